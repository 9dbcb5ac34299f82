"""The games that menus offer: their pictures, ages, lengths and groups."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from war_client.presenter.rules_summary import in_brief
from war_game.lengths import SECONDS
from war_game.names import GAMES, SHORT_GAME, named_after
from war_game.rules import CLASSIC, Rules, Variant
from war_words import Phrase, tr

SMALL_NUMBERS = 5
"""The highest card in a maths game for beginners."""
FIRST_GAMES = 6
"""How many games the first menu shows."""


class Look(NamedTuple):
    """How a game is shown to someone who reads little."""

    picture: str
    age: int
    """The youngest age that it suits, judged by the counting and choosing that it asks for."""


LOOKS = {
    "family": Look("🏠", 4),
    "classic": Look("👑", 5),
    "original": Look("✋", 7),
    "peace": Look("🌈", 5),
    "sums": Look("➕", 6),
    "times": Look("🧮", 7),
    "jokers": Look("🃏", 5),
    "underdog": Look("🎭", 6),
    "automatic": Look("💥", 5),
    "quick": Look("⏩", 4),
    "one-down": Look("👇", 4),
    "prisoners": Look("🔒", 8),
    "tactical": Look("📚", 9),
    "differences": Look("➖", 6),
    "products": Look("🔢", 8),
    "fractions": Look("🍕", 10),
    "bataille": Look("🥐", 5),
    "razboi": Look("🏰", 6),
    "pyanitsa": Look("⛄", 6),
    "bettelmann": Look("🥨", 4),
    "tod-und-leben": Look("🔴", 4),
    "casino": Look("🎲", 12),
}
"""Each variant's look, in the order in which games get a place in the first menu."""


class Offer(NamedTuple):
    """A game in a menu, and the rules that picking it gives."""

    game: Variant
    rules: Rules


def first_games(games: Sequence[Variant]) -> list[Variant]:
    """Those of these games that the first menu shows."""
    order = list(LOOKS)
    return sorted(games, key=lambda game: order.index(game.rules.variant))[:FIRST_GAMES]


def runs_long(rules: Rules) -> bool:
    """Whether a game goes on until one player has every card."""
    return not rules.max_rounds and rules.winnings != "scored"


def length_in_words(rules: Rules, seats: int | None) -> str:
    """How long a game from the menus usually takes, for this many players, or for any number that can play it."""
    by_seats = SECONDS[rules.title]
    seconds = [by_seats[seats]] if seats in by_seats else list(by_seats.values())
    least = _minutes(min(seconds))
    most = _minutes(max(seconds))
    if least == most:
        return tr("{minutes} min", minutes=most)
    return tr("{least}-{most} min", least=least, most=most)


def _minutes(seconds: int) -> int:
    """Round a length to whole minutes, or to fives if it is long, since long games vary widely."""
    step = 5 if seconds > 15 * 60 else 1
    return max(1, round(seconds / 60 / step) * step)


def about(rules: Rules) -> str:
    """One line about a game. A changed game lists its rules, since its variant's own line may no longer be true."""
    game = named_after(rules)
    return game.about() if game.rules == rules else " · ".join(in_brief(rules))


def games_among(variants: Collection[str]) -> list[Variant]:
    """The games to offer, given the names of the variants allowed."""
    return [game for game in GAMES if game.rules.variant in variants]


class Group(NamedTuple):
    """A submenu of games that have something in common."""

    id: str
    picture: str
    label: Phrase
    about: Phrase
    has: Callable[[Rules], bool]


_FROM_ABROAD = ("bataille", "razboi", "pyanitsa", "bettelmann", "tod-und-leben")
MATHS = Group(
    "group-maths", "🔢", Phrase("Maths"), Phrase("add, subtract, multiply, fractions"), lambda rules: rules.is_maths
)
_MAIN_GROUPS = (
    Group(
        "group-short",
        "⏩",
        Phrase("Short games"),
        Phrase("40 rounds, or once through the deck"),
        lambda rules: rules.winnings == "scored" or rules == SHORT_GAME,
    ),
    Group(
        "group-choices",
        "🤔",
        Phrase("With choices"),
        Phrase("more than luck"),
        lambda rules: rules.has_choices and not rules.is_maths,
    ),
    MATHS,
    Group(
        "group-abroad",
        "🌍",
        Phrase("From other countries"),
        Phrase("France, Germany, Russia and more"),
        lambda rules: rules.variant in _FROM_ABROAD,
    ),
)


def is_ungrouped(rules: Rules) -> bool:
    """Whether a game is in no group. The two that always lead the first menu need none."""
    return rules in (GAMES[0].rules, CLASSIC)


def _is_left_over(rules: Rules) -> bool:
    return not (is_ungrouped(rules) or any(group.has(rules) for group in _MAIN_GROUPS))


_THE_REST = Group("group-twist", "🌀", Phrase("With a twist"), Phrase("one rule is different"), _is_left_over)
GROUPS = {group.id: group for group in (*_MAIN_GROUPS, _THE_REST)}
"""The groups by id, in the menu's order. A game may be in more than one."""
