"""The games that menus offer, and what they are called on screen."""

from collections.abc import Collection

from war_game.rules import VARIANTS, Rules, Variant, make_rules

SHORT_GAME = make_rules("quick", ["face-down=1"])
"""With three cards face down, four players' wars eat their piles, and a fifth of matches end within nine rounds."""
_SHORT = Variant(SHORT_GAME, "40 rounds, with plenty of wars")
NEEDS_NEWER = "needs a newer release"


def game_name(rules: Rules) -> str:
    return "Short game" if rules == SHORT_GAME else rules.title


def games_among(variants: Collection[str]) -> list[Variant]:
    """The short game comes first, and stands for the variant that it is made from."""
    others = [variant for name, variant in VARIANTS.items() if name != SHORT_GAME.variant]
    return [game for game in (_SHORT, *others) if game.rules.variant in variants]
