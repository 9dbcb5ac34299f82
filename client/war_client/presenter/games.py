"""The games that menus offer, their groups, and what they are called on screen."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from war_client.session.newer_rules import are_known
from war_game.rules import CLASSIC, VARIANTS, Rules, Variant, make_rules, parse_rules
from war_words import Phrase

SHORT_GAME = make_rules("quick", ["face-down=1"])
"""With three cards face down, four players' wars eat their piles, and a fifth of matches end within nine rounds."""
_SHORT = Variant(SHORT_GAME, Phrase("40 rounds, with plenty of wars"))
NEEDS_NEWER = "needs a newer release"


def game_name(rules: Rules) -> str:
    return "Short game" if rules == SHORT_GAME else rules.title


def about(rules: Rules) -> str:
    """One line about the variant that these rules are made from."""
    return VARIANTS[rules.variant].about()


def name_if_known(rules: str) -> str:
    return game_name(parse_rules(rules)) if are_known(rules) else f"a game that {NEEDS_NEWER}"


def games_among(variants: Collection[str]) -> list[Variant]:
    """The short game comes first, and stands for the variant that it is made from."""
    others = [variant for name, variant in VARIANTS.items() if name != SHORT_GAME.variant]
    return [game for game in (_SHORT, *others) if game.rules.variant in variants]


class Group(NamedTuple):
    label: str
    meaning: str
    has: Callable[[Rules], bool]


_FROM_ABROAD = ("bataille", "razboi", "pyanitsa", "bettelmann", "tod-und-leben")
MATHS = Group("Maths", "add, subtract, multiply, fractions", lambda rules: rules.is_maths)
_KINDS = (
    Group("More short games", "once through the deck", lambda rules: rules.winnings == "scored"),
    Group("With choices", "more than luck", lambda rules: rules.has_choices and not rules.is_maths),
    MATHS,
    Group("From other countries", "France, Germany, Russia and more", lambda rules: rules.variant in _FROM_ABROAD),
)


def is_ungrouped(rules: Rules) -> bool:
    """The two games that most people come for are not put away in a group."""
    return rules in (SHORT_GAME, CLASSIC)


def _has_a_twist(rules: Rules) -> bool:
    return not (is_ungrouped(rules) or any(group.has(rules) for group in _KINDS))


GROUPS = {group.label: group for group in (*_KINDS, Group("With a twist", "one rule is different", _has_a_twist))}
"""A game may be in two."""
