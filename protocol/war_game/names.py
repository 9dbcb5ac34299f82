"""The games that menus offer, and what games are called on screen.

Commands, logs and files use `Rules.title` instead, which is what people type.
"""

from dataclasses import replace
from functools import lru_cache

from war_game.descriptions import with_value
from war_game.errors import BadInput
from war_game.options import OPTIONS
from war_game.rules import VARIANTS, Rules, Variant, as_served, make_rules, parse_rules
from war_words import listed, tr, trn

SHORT_GAME = make_rules("quick", ["face-down=1"])
"""What menus call the short game. It lays one card face down, because with three, a fifth of four-player matches
end within nine rounds."""
GAMES = (
    VARIANTS["family"],
    VARIANTS["quick"]._replace(rules=SHORT_GAME),
    *(variant for name, variant in VARIANTS.items() if name not in ("family", "quick")),
)
"""The games that players know by name, the default first: the variants, with the short game in place of `quick`."""
_QUICK_ROUNDS = 50
_SLOW_ROUNDS = 30
"""How many rounds fill five minutes. Choices, or a war for every 2, make rounds slow."""


def menu_form(rules: Rules) -> Rules:
    """The form in which menus offer a game: it lasts about five minutes, and nobody is out before the end.

    Casino War and the games of one pass are short already, and their rules allow no rescue.
    """
    if rules.rescue or rules.game == "casino" or rules.winnings == "scored":
        return rules
    if rules.is_maths:
        return replace(rules, rescue=VARIANTS["times"].rules.rescue, score="points")
    rounds = rules.max_rounds or (_SLOW_ROUNDS if rules.has_choices or rules.twos_war else _QUICK_ROUNDS)
    return replace(rules, rescue=VARIANTS["family"].rules.rescue, max_rounds=rounds)


_NAMED_GAMES = (*GAMES, *(game._replace(rules=menu_form(game.rules)) for game in GAMES))


def game_name(rules: Rules) -> str:
    """What a game is called on screen, such as "Adding", "Adding, up to 5" or "Adding with house rules".

    The menus' form of a long game gives its rounds, as in "Classic, 50 rounds", to tell it from the whole game.
    """
    rules = as_served(rules)
    game = named_after(rules)
    changed = rules.differences(game.rules)
    if not changed and rules.max_rounds != VARIANTS[game.rules.variant].rules.max_rounds:
        changed = ["max-rounds"]
    name = game.name()
    if game.rules.variant == "times" and "tables" in changed:
        numbers = listed(map(str, rules.tables))
        name = trn("{numbers} times table", "{numbers} times tables", len(rules.tables), numbers=numbers)
        changed = [option for option in changed if option != "tables"]
    if not changed:
        return name
    value = rules.value(changed[0])
    tag = OPTIONS[changed[0]].words_for(value).tag
    if tag and len(changed) == 1:
        return tr("{game}, {change}", game=name, change=with_value(tag, value))
    return tr("{game} with house rules", game=name)


def named_after(rules: Rules) -> Variant:
    """The game whose name these rules go by.

    That is a game with just these rules, or else the one that they were made from. If its name would mislead, as
    "Adding" would for a game changed to multiply, it is the nearest game whose name is true.
    """
    return _nearest_game(rules, rules.variant)


@lru_cache(maxsize=256)
def _nearest_game(rules: Rules, variant: str) -> Variant:
    """Cached, as every view of a table names its game. Equal rules may differ in variant, so that is given too."""

    def is_true(game: Variant) -> bool:
        return game.rules.game == rules.game and game.named_for not in rules.differences(game.rules)

    def distance(game: Variant) -> tuple[bool, bool, int]:
        return game.rules != rules, game.rules.variant != variant, len(rules.differences(game.rules))

    return min(filter(is_true, _NAMED_GAMES), key=distance)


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


def variant_name(variant: str) -> str:
    """What menus call the variant that commands know by this name."""
    return VARIANTS[variant].name() if variant in VARIANTS else name_if_known(variant)
