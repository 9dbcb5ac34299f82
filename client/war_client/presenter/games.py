"""The games that menus offer, their groups, and what they are called on screen."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from war_game.errors import BadInput
from war_game.rules import CLASSIC, VARIANTS, Rules, Variant, make_rules, parse_rules
from war_words import Phrase, tr

SHORT_GAME = make_rules("quick", ["face-down=1"])
"""The game that menus offer first. It lays one card face down, because with three, a fifth of four-player matches
end within nine rounds."""
_SHORT = Variant(SHORT_GAME, Phrase("Short game"), Phrase("40 rounds, with plenty of wars"))


def game_name(rules: Rules) -> str:
    """What a game is called on screen: the name of its variant, and any options that were changed."""
    if rules == SHORT_GAME:
        return _SHORT.name()
    variant = VARIANTS[rules.variant]
    return " ".join([variant.name(), *rules.changes(variant.rules)])


def about(rules: Rules) -> str:
    """One line about the variant that these rules are made from."""
    return VARIANTS[rules.variant].about()


def rules_if_known(text: str) -> Rules | None:
    """Read rules from their text, or return None if they come from a newer release and are unknown to us."""
    try:
        return parse_rules(text)
    except BadInput:
        return None


def name_if_known(text: str) -> str:
    """Name a game from the text of its rules, or say that it needs a newer release."""
    rules = rules_if_known(text)
    return game_name(rules) if rules else tr("a game that needs a newer release")


def games_among(variants: Collection[str]) -> list[Variant]:
    """The games to offer, given the names of the variants allowed. The short game is first, in place of `quick`."""
    others = [variant for name, variant in VARIANTS.items() if name != SHORT_GAME.variant]
    return [game for game in (_SHORT, *others) if game.rules.variant in variants]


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
