"""Who will play a chosen game: the house's bots, or whoever comes to a new table."""

from collections.abc import Sequence

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.context import Flow
from war_client.presenter.flows.game_picker import GamePicker, any_game
from war_client.presenter.flows.house_rules import change_option, option_items
from war_client.presenter.games import game_name
from war_client.presenter.menu import pick
from war_client.presenter.view import Item
from war_game.rules import VARIANTS, Rules
from war_protocol.messages import Join


def choose_house_bot(rules: Rules) -> Flow[str | None]:
    """A strategy for house bots. Nothing is asked where a game has no choices, since then they all play alike."""
    if not rules.has_choices:
        return "smart"
    easy, hard = (
        ("slips now and then", "never slips") if rules.is_maths else ("chooses at random", "makes good choices")
    )
    strategy: str | None = yield pick("Easy or hard?", [Item("random", "Easy", easy), Item("smart", "Hard", hard)])
    return strategy


def choose_solo_game(blank: Join, offered: Sequence[str] = tuple(VARIANTS)) -> Flow[Join | None]:
    picker = GamePicker(offered)
    while rules := (yield from picker.choose()):
        if (bots := (yield from _choose_rivals(rules))) is not None:
            return structs.replace(blank, rules=rules.text, players=len(bots) + 1, house=bots)
    return None


def _choose_rivals(rules: Rules) -> Flow[list[str] | None]:
    """A strategy for each house bot."""
    counts = [size - 1 for size in rules.seats]
    if len(counts) == 1:
        return (yield from _choose_bots(rules, counts[0]))
    items = [Item(str(count), sentences.counted(count, "bot") if count else "Only the house") for count in counts]
    picked = None
    while picked := (yield pick("Against how many?", items, selected=picked)):
        if (bots := (yield from _choose_bots(rules, int(picked)))) is not None:
            return bots
    return None


def _choose_bots(rules: Rules, count: int) -> Flow[list[str] | None]:
    if count == 0:
        return []
    strategy = yield from choose_house_bot(rules)
    return [strategy] * count if strategy else None


def design_table(blank: Join, offered: Sequence[str]) -> Flow[Join | None]:
    picker = GamePicker(offered)
    while rules := (yield from picker.choose()):
        if join := (yield from _set_up_table(blank, rules)):
            return join
    return None


def _set_up_table(blank: Join, rules: Rules) -> Flow[Join | None]:
    players, private, picked = 0, False, None
    while True:
        sizes = [0, *rules.seats] if len(rules.seats) > 1 else list(rules.seats)
        players = players if players in sizes else sizes[0]
        items = [
            Item("go", "Open the table"),
            Item("players", "Players", str(players or f"up to {rules.seats[-1]}")),
            Item("private", "Who may join", "those with its code" if private else "anyone"),
            *option_items(rules, any_game),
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
            rules = yield from change_option(rules, picked, any_game)
