"""Choosing a game, and designing a table for it."""

from collections.abc import Sequence

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow
from war_client.presenter.games import game_name, games_among
from war_client.presenter.menu import ask, pick
from war_client.presenter.view import Item
from war_game.errors import BadInput
from war_game.rules import OPTIONS, VARIANTS, Rules, make_rules, parse_rules, value_text, values_text
from war_protocol.messages import Join


def game_items(offered: Sequence[str], seated: int = 0) -> list[Item]:
    """The offered games that have room for those who are seated already. Each one's id is its rules."""
    games = [game for game in games_among(offered) if seated <= game.rules.seats[-1]]
    return [Item(game.rules.text, game_name(game.rules), game.meaning) for game in games]


def choose_variant(offered: Sequence[str], seated: int = 0) -> Flow[Rules | None]:
    picked = yield pick("Which game?", game_items(offered, seated))
    return parse_rules(picked) if picked else None


def choose_house_bot(rules: Rules) -> Flow[str | None]:
    """A strategy for house bots. Nothing is asked where a game has no choices, since then they all play alike."""
    if not rules.has_choices:
        return "smart"
    items = [Item("random", "Easy", "chooses at random"), Item("smart", "Hard", "makes good choices")]
    strategy: str | None = yield pick("Easy or hard?", items)
    return strategy


def choose_solo_game(blank: Join, offered: Sequence[str] = tuple(VARIANTS)) -> Flow[Join | None]:
    if (rules := (yield from choose_variant(offered))) is None:
        return None
    items = [
        Item(str(size), sentences.counted(size - 1, "bot") if size > 1 else "Only the house") for size in rules.seats
    ]
    if (picked := (yield pick("Against how many?", items)) if len(items) > 1 else items[0].id) is None:
        return None
    join = structs.replace(blank, rules=rules.text, players=int(picked))
    if join.players == 1:
        return join
    strategy = yield from choose_house_bot(rules)
    return structs.replace(join, house=[strategy] * (join.players - 1)) if strategy else None


def design_table(context: Context, blank: Join, offered: Sequence[str]) -> Flow[Join | None]:
    if (rules := (yield from choose_variant(offered))) is None:
        return None
    players, private, picked = 0, False, None
    while True:
        sizes = [0, *rules.seats] if len(rules.seats) > 1 else list(rules.seats)
        players = players if players in sizes else sizes[0]
        items = [
            Item("go", "Open the table"),
            Item("players", f"players: {players or f'up to {rules.seats[-1]}'}", "how many seats it has"),
            Item("private", "private" if private else "public", "a code is needed" if private else "anyone may join"),
            *(
                Item(name, rules.setting(name).replace("=", ": "), OPTIONS[name].metadata["meaning"])
                for name in rules.options()
            ),
        ]
        picked = yield pick(f"A table: {game_name(rules)}", items, "Pick a line to change it.", selected=picked)
        if picked is None:
            return None
        if picked == "go":
            join = structs.replace(blank, rules=rules.text, players=players, host=True)
            return structs.replace(join, open="private" if private else "public")
        if picked == "players":
            players = sizes[(sizes.index(players) + 1) % len(sizes)]
        elif picked == "private":
            private = not private
        else:
            rules = yield from _change_option(context, rules, picked)


def _change_option(context: Context, rules: Rules, name: str) -> Flow[Rules]:
    values, meaning = OPTIONS[name].metadata["values"], OPTIONS[name].metadata["meaning"].capitalize() + "."
    current = value_text(rules.value(name))
    if len(values) > 9:
        value = yield ask(name, meaning, f"From {values_text(values)}.", default=current)
    else:
        value = yield pick(name, [Item(text, text) for text in map(value_text, values)], meaning, selected=current)
    try:
        return make_rules(rules.variant, [*rules.text.split()[1:], f"{name}={value or current}"])
    except BadInput as error:
        context.notice = str(error)
        return rules
