"""The games that menus offer, their groups, and what they are called on screen."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from war_client.presenter.rules_summary import in_brief
from war_game.names import GAMES, SHORT_GAME, game_name, name_if_known, named_after, rules_if_known
from war_game.rules import CLASSIC, Rules, Variant
from war_words import Phrase

__all__ = ["SHORT_GAME", "game_name", "name_if_known", "rules_if_known"]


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
    label: Phrase
    about: Phrase
    has: Callable[[Rules], bool]


_FROM_ABROAD = ("bataille", "razboi", "pyanitsa", "bettelmann", "tod-und-leben")
MATHS = Group(
    "group-maths", Phrase("Maths"), Phrase("add, subtract, multiply, fractions"), lambda rules: rules.is_maths
)
_MAIN_GROUPS = (
    Group(
        "group-short",
        Phrase("More short games"),
        Phrase("once through the deck"),
        lambda rules: rules.winnings == "scored",
    ),
    Group(
        "group-choices",
        Phrase("With choices"),
        Phrase("more than luck"),
        lambda rules: rules.has_choices and not rules.is_maths,
    ),
    MATHS,
    Group(
        "group-abroad",
        Phrase("From other countries"),
        Phrase("France, Germany, Russia and more"),
        lambda rules: rules.variant in _FROM_ABROAD,
    ),
)


def is_ungrouped(rules: Rules) -> bool:
    """Whether a game is listed at the top of the menu, outside any group. The two most popular games are."""
    return rules in (SHORT_GAME, CLASSIC)


def _is_left_over(rules: Rules) -> bool:
    return not (is_ungrouped(rules) or any(group.has(rules) for group in _MAIN_GROUPS))


_THE_REST = Group("group-twist", Phrase("With a twist"), Phrase("one rule is different"), _is_left_over)
GROUPS = {group.id: group for group in (*_MAIN_GROUPS, _THE_REST)}
"""The groups by id, in the menu's order. A game may be in more than one."""
