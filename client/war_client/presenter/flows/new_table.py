"""Setting up a new table: either a game against the server's bots, or a table that other people can join."""

from collections.abc import Sequence

from msgspec import structs

from war_client.presenter.context import Flow
from war_client.presenter.faces import ROBOT
from war_client.presenter.flows.game_picker import GamePicker, any_game
from war_client.presenter.flows.house_rules import change_option, option_items
from war_client.presenter.menu import pick
from war_client.presenter.view import Item
from war_game.names import game_name
from war_game.rules import VARIANTS, Rules
from war_protocol.messages import Join
from war_words import tr, trn


def choose_house_bot(rules: Rules) -> Flow[str | None]:
    """Ask how well the bots should play, and return that strategy. In a game with no choices, nothing is asked."""
    if not rules.has_choices:
        return "smart"
    easy = Item(
        "random", tr("Easy"), tr("slips now and then") if rules.is_maths else tr("chooses at random"), icon="🙂"
    )
    hard = Item("smart", tr("Hard"), tr("never slips") if rules.is_maths else tr("makes good choices"), icon="😎")
    strategy: str | None = yield pick(tr("Easy or hard?"), [easy, hard])
    return strategy


def choose_solo_game(blank: Join, offered: Sequence[str] = tuple(VARIANTS)) -> Flow[Join | None]:
    """Ask for a game and the bots to play against, and return `blank` with those filled in."""
    picker = GamePicker(offered)
    while rules := (yield from picker.choose()):
        if (bots := (yield from _choose_rivals(rules))) is not None:
            return structs.replace(blank, rules=rules.text, players=len(bots) + 1, house=bots)
    return None


def _choose_rivals(rules: Rules) -> Flow[list[str] | None]:
    """Ask how many bots will play and how well, and return a strategy for each."""
    counts = [size - 1 for size in rules.seats]
    if len(counts) == 1:
        return (yield from _choose_bots(rules, counts[0]))
    items = [
        Item(str(count), trn("{count} bot", "{count} bots", count), icon=ROBOT * count)
        if count
        else Item("0", tr("Only the house"), icon="🎩")
        for count in counts
    ]
    picked = None
    while picked := (yield pick(tr("Against how many?"), items, selected=picked)):
        if (bots := (yield from _choose_bots(rules, int(picked)))) is not None:
            return bots
    return None


def _choose_bots(rules: Rules, count: int) -> Flow[list[str] | None]:
    if count == 0:
        return []
    strategy = yield from choose_house_bot(rules)
    return [strategy] * count if strategy else None


def design_table(blank: Join, offered: Sequence[str]) -> Flow[Join | None]:
    """Ask for a game and who may join it, and return `blank` with those filled in."""
    picker = GamePicker(offered)
    while rules := (yield from picker.choose()):
        if join := (yield from _set_up_table(blank, rules)):
            return join
    return None


def _set_up_table(blank: Join, rules: Rules) -> Flow[Join | None]:
    players = 0  # 0 lets in as many as the game allows
    private = False
    picked = None
    while True:
        sizes = [0, *rules.seats] if len(rules.seats) > 1 else list(rules.seats)
        players = players if players in sizes else sizes[0]
        items = [
            Item("go", tr("Open the table")),
            Item("players", tr("Players"), str(players) if players else tr("up to {most}", most=rules.seats[-1])),
            Item("private", tr("Who may join"), tr("those with its code") if private else tr("anyone")),
            *option_items(rules, any_game),
        ]
        title = tr("A table: {game}", game=game_name(rules))
        picked = yield pick(title, items, tr("Pick a line to change it."), selected=picked)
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
