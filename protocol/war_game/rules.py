"""The rules of a match, the variants that name sets of rules, and how rules are written as text and read back."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from war_game.cards import ACE, ONE, SEVEN, SIX, TEN, TWO
from war_game.descriptions import YES_NO
from war_game.errors import BadInput, pick
from war_game.options import OPTIONS, ROUND_LIMIT, Options
from war_words import Phrase

MAX_SEATS = 4
LONGEST_MATCH = 5_000
"""The round in which a server calls time on any match."""
_LOWEST_RANKS = {"standard": TWO, "skat": SEVEN, "thirty-six": SIX, "numbers": ONE}


@dataclass(frozen=True)
class Rules(Options):
    """The rules of one match: a value for every option, and what follows from those values.

    Rules with the same values are equal, whichever variant they were made from.
    """

    variant: str = field(default="classic", compare=False)
    game: str = "war"

    @property
    def seats(self) -> range:
        """The numbers of players who can play."""
        return range(2, 3) if self.deal == "by-colour" else VARIANTS[self.variant].seats

    @cached_property
    def last_round(self) -> int:
        return self.max_rounds or ROUND_LIMIT

    @cached_property
    def ranks(self) -> range:
        """The ranks in the deck, apart from jokers."""
        top = self.highest if self.deck == "numbers" else ACE
        return range(_LOWEST_RANKS[self.deck], top + 1)

    @cached_property
    def has_numbers(self) -> bool:
        """Whether the deck is the one of numbers, in which 11 and 12 are not a jack and a queen."""
        return self.deck == "numbers"

    @cached_property
    def is_maths(self) -> bool:
        return self.maths != "no"

    @cached_property
    def cards_up(self) -> int:
        """How many of its own cards a seat turns at a time."""
        return 2 if self.is_maths and not self.tables else 1

    @cached_property
    def for_points(self) -> bool:
        return self.score == "points"

    @cached_property
    def asks_winner(self) -> bool:
        """Whether the winner of a round has a choice to make about the pot."""
        return self.prisoners or self.pickup == "chosen"

    @cached_property
    def has_choices(self) -> bool:
        return self.asks_winner or self.hand > 0 or self.is_maths or self.game == "casino"

    @cached_property
    def text(self) -> str:
        """The rules as they are sent and stored: the variant, and each option that differs from it or `classic`."""
        return " ".join([self.variant, *self.changes(CLASSIC, VARIANTS[self.variant].rules)])

    @cached_property
    def title(self) -> str:
        """The rules as someone would type them: the variant, and each option that differs from it."""
        return " ".join([self.variant, *self.changes(VARIANTS[self.variant].rules)])

    @cached_property
    def _not_classic(self) -> dict[str, object]:
        values = ((each, getattr(self, each.name)) for each in fields(self) if each.name != "variant")
        return {each.name: value for each, value in values if value != each.default}

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, _attribute(name)) for name in OPTIONS}

    def keeps_to(self, supported: Mapping[str, Container[object]]) -> bool:
        """Whether every field is as in `classic`, or has a value that `supported` lists under its name."""
        return all(value in supported.get(name, ()) for name, value in self._not_classic.items())

    def value(self, name: str) -> Any:
        """The value of an option, given its name as it is typed."""
        return self._values[name]

    def without(self, name: str) -> "Rules":
        """These rules with one option put back to its default."""
        return replace(self, **{_attribute(name): OPTIONS[name].default})

    def setting(self, name: str) -> str:
        """An option and its value as text, such as `face-down=1`."""
        return f"{name}={value_text(self.value(name))}"

    def differences(self, *others: "Rules") -> list[str]:
        """The names of the options in which these rules differ from any of the others."""
        different = {name for other in others for name, _ in self._values.items() - other._values.items()}
        return [name for name in OPTIONS if name in different]

    def changes(self, *others: "Rules") -> list[str]:
        """The settings in which these rules differ from any of the others."""
        return [self.setting(name) for name in self.differences(*others)]

    def options(self) -> list[str]:
        """The names of the options that mean something in this game."""
        return [name for name, option in OPTIONS.items() if self.game in option.games]

    def check_seats(self, seats: int) -> None:
        if seats not in self.seats:
            cause = "deal=by-colour" if self.deal == "by-colour" else self.variant
            raise BadInput(f"{cause} is for {values_text(self.seats)} players, not {seats}.")


class Variant(NamedTuple):
    """A named set of rules. Commands and files know it by `rules.variant`, and players by `name`."""

    rules: Rules
    name: Phrase
    about: Phrase
    """One line for menus. It is true only while no option is changed."""
    named_for: str = ""
    """The option that the name speaks of, if any. A game in which it is changed goes by another name."""
    seats: range = range(2, MAX_SEATS + 1)

    @property
    def meaning(self) -> str:
        """The line about the variant, in English."""
        return self.about.english


CLASSIC = Rules()
_ONE_PASS = Rules(deck="skat", face_down=0, winnings="scored")
_MATHS = Rules(deck="numbers", face_down=2, max_rounds=20)
_BATAILLE = Rules("bataille", face_down=1, fight="tied")
_VARIANTS = (
    Variant(CLASSIC, Phrase("Classic"), Phrase("one, two, three, four, I declare war")),
    Variant(
        Rules("quick", twos_war=True, max_rounds=40), Phrase("Short game"), Phrase("40 rounds, with plenty of wars")
    ),
    Variant(
        Rules("one-down", face_down=1),
        Phrase("One card down"),
        Phrase("a war lays just one card face down"),
        "face-down",
    ),
    Variant(Rules("jokers", jokers=2), Phrase("Jokers"), Phrase("two jokers that beat the aces"), "jokers"),
    Variant(Rules("peace", low_wins=True), Phrase("Peace"), Phrase("the lowest card wins"), "low-wins"),
    Variant(Rules("automatic", twos_war=True), Phrase("Twos mean war"), Phrase("any 2 declares a war"), "twos-war"),
    Variant(
        Rules("underdog", underdog=True),
        Phrase("Sneaky jacks"),
        Phrase("a face-down jack steals a lost war"),
        "underdog",
    ),
    Variant(
        Rules("prisoners", prisoners=True),
        Phrase("Prisoners"),
        Phrase("capture cards and play them later"),
        "prisoners",
    ),
    Variant(Rules("original", hand=3), Phrase("Pick a card"), Phrase("choose your card from a hand of three"), "hand"),
    Variant(
        Rules("tactical", pickup="chosen"),
        Phrase("Stack the pot"),
        Phrase("the winner puts the pot in order"),
        "pickup",
    ),
    Variant(
        replace(_ONE_PASS, variant="bettelmann"),
        Phrase("German game"),
        Phrase("32 cards, one pass, most cards won"),
        "winnings",
        seats=range(2, 3),
    ),
    Variant(
        replace(_ONE_PASS, variant="tod-und-leben", deal="by-colour"),
        Phrase("Red and black"),
        Phrase("one pass, red against black"),
        "deal",
        seats=range(2, 3),
    ),
    Variant(
        Rules("casino", game="casino", max_rounds=20),
        Phrase("Casino"),
        Phrase("bet play chips against the house"),
        seats=range(1, 5),
    ),
    Variant(_BATAILLE, Phrase("French game"), Phrase("France, Poland: only the tied go to war"), "fight"),
    Variant(
        Rules("razboi", face_down="rank", fight="tied"),
        Phrase("Romanian game"),
        Phrase("Romania: a tie of nines lays nine cards"),
        "face-down",
    ),
    Variant(
        replace(_BATAILLE, variant="pyanitsa", deck="thirty-six", lowest_beats_ace=True),
        Phrase("Russian game"),
        Phrase("Russia: 36 cards, and a 6 beats an ace"),
        "lowest-beats-ace",
    ),
    Variant(replace(_MATHS, variant="sums", maths="sum"), Phrase("Adding"), Phrase("add your two cards"), "maths"),
    Variant(
        replace(_MATHS, variant="differences", maths="difference"),
        Phrase("Subtracting"),
        Phrase("take the smaller card from the larger"),
        "maths",
    ),
    Variant(
        replace(_MATHS, variant="products", maths="product"),
        Phrase("Multiplying"),
        Phrase("multiply your two cards"),
        "maths",
    ),
    Variant(
        replace(_MATHS, variant="fractions", maths="fraction"),
        Phrase("Fractions"),
        Phrase("put the smaller card over the larger"),
        "maths",
    ),
    Variant(
        Rules("family", face_down=1, twos_war=True, rescue=6, max_rounds=30),
        Phrase("Family game"),
        Phrase("30 rounds, and nobody is ever out"),
    ),
    Variant(
        replace(_MATHS, variant="times", maths="product", rescue=8, score="points"),
        Phrase("Times tables"),
        Phrase("multiply for points, and nobody is out"),
        "maths",
    ),
)
VARIANTS = {variant.rules.variant: variant for variant in _VARIANTS}

_CLASHES: list[tuple[str, str, Callable[[Rules], object], str]] = [
    ("deal", "jokers", lambda r: r.deal == "by-colour" and r.jokers, "a joker has no colour"),
    ("underdog", "face-down", lambda r: r.underdog and not r.face_down, "the jack must lie face down"),
    ("hand", "prisoners", lambda r: r.hand and r.prisoners, "both choose the card to play"),
    ("twos-war", "deck", lambda r: r.twos_war and TWO not in r.ranks, "that deck has no twos"),
    ("pickup", "winnings", lambda r: r.pickup == "chosen" and r.winnings != "under", "the order would not matter"),
    ("prisoners", "winnings", lambda r: r.prisoners and r.winnings == "scored", "scored cards are never played"),
    ("fight", "twos-war", lambda r: r.fight == "tied" and r.twos_war, "a 2 starts a war in which nobody has tied"),
    ("fight", "winnings", lambda r: r.fight == "tied" and r.winnings == "scored", "the piles would end unevenly"),
    ("face-down", "twos-war", lambda r: r.face_down == "rank" and r.twos_war, "a 2 starts a war with no tied rank"),
    ("face-down", "deck", lambda r: r.face_down == "rank" and r.deck == "numbers", "it counts with the court cards"),
    ("lowest-beats-ace", "low-wins", lambda r: r.lowest_beats_ace and r.low_wins, "the lowest card wins already"),
    ("lowest-beats-ace", "deck", lambda r: r.lowest_beats_ace and r.deck == "numbers", "the ace is its lowest card"),
    ("underdog", "deck", lambda r: r.underdog and r.deck == "numbers", "that deck has no jacks"),
    ("jokers", "deck", lambda r: r.jokers and r.deck == "numbers", "a joker is not a number"),
    ("highest", "deck", lambda r: r.highest != TEN and r.deck != "numbers", "it needs deck=numbers"),
    ("maths", "deck", lambda r: r.is_maths and r.deck != "numbers", "it needs deck=numbers"),
    ("maths", "face-down", lambda r: r.cards_up == 2 and r.face_down not in (0, 2, 4), "cards are laid in pairs"),
    ("maths", "hand", lambda r: r.is_maths and r.hand, "the pair comes from the pile"),
    ("maths", "prisoners", lambda r: r.is_maths and r.prisoners, "a prisoner would break up a pair"),
    ("maths", "jokers", lambda r: r.is_maths and r.jokers, "a joker is not a number"),
    ("maths", "underdog", lambda r: r.is_maths and r.underdog, "there are no jacks"),
    ("maths", "lowest-beats-ace", lambda r: r.is_maths and r.lowest_beats_ace, "only a pair's value counts"),
    ("maths", "twos-war", lambda r: r.is_maths and r.twos_war, "only a pair's value counts"),
    ("tables", "maths", lambda r: r.tables and r.maths != "product", "it needs maths=product"),
    ("rescue", "max-rounds", lambda r: r.rescue and not r.max_rounds, "with nobody out, it needs a last round"),
    ("rescue", "winnings", lambda r: r.rescue and r.winnings == "scored", "one pass ends when a pile is empty"),
    ("rescue", "short", lambda r: r.rescue and r.short in ("lose", "draw"), "running out must not end anyone's game"),
    ("rescue", "maths", lambda r: r.rescue % r.cards_up, "cards are turned in pairs, so it must be even"),
    ("score", "max-rounds", lambda r: r.for_points and not r.max_rounds, "points are counted after a last round"),
    ("score", "winnings", lambda r: r.for_points and r.winnings == "scored", "both say who wins"),
    ("score", "wars-to-win", lambda r: r.for_points and r.wars_to_win, "both say who wins"),
]
"""Options that can clash: their two names, a test for the clash, and the reason to give."""
_SYNONYMS = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


def _attribute(name: str) -> str:
    """The field of `Rules` that holds the option with this name."""
    return name.replace("-", "_")


def value_text(value: object) -> str:
    """Write a value as it is typed in a command."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return "+".join(map(str, value)) or "no"
    return str(value)


def values_text(values: Sequence[Any]) -> str:
    """Write the values that an option takes, for `--help` and for errors."""
    if isinstance(values, range) and len(values) > 1:
        return f"{values[0]} to {values[-1]}"
    if isinstance(values[0], int) and isinstance(values[-1], str):
        return f"{values[0]} to {values[-2]}, or {values[-1]}"
    return ", ".join(map(value_text, values))


def takes_text(name: str) -> str:
    """Write what an option takes, for `--help` and for errors."""
    option = OPTIONS[name]
    values = values_text(option.values)
    return f"no, or numbers from {values}, as in 7 or 2+5+10" if option.takes_several else values


def _parse_several(name: str, typed: str) -> tuple[int, ...]:
    if _SYNONYMS.get(typed.lower(), typed.lower()) == "no":
        return ()
    numbers = re.split(r"[\s+,;&/]+", typed)
    if not all(re.fullmatch("[0-9]{1,9}", number) and int(number) in OPTIONS[name].values for number in numbers):
        raise BadInput(f"{name} cannot be {typed[:40]!r}. It takes {takes_text(name)}.")
    return tuple(sorted(set(map(int, numbers))))


def _parse_value(name: str, typed: str) -> object:
    values = OPTIONS[name].values
    if OPTIONS[name].takes_several:
        return _parse_several(name, typed)
    if values is YES_NO:
        return pick(f"{name} value", _SYNONYMS.get(typed.lower(), typed), ("no", "yes")) == "yes"
    if isinstance(values[0], str):
        return pick(f"{name} value", typed.lower().replace("color", "colour"), values)
    if re.fullmatch("[0-9]{1,9}", typed) and int(typed) in values:
        return int(typed)
    if typed.lower() in values[-1:]:  # numbers may be followed by one word, as face-down has "rank"
        return typed.lower()
    raise BadInput(f"{name} cannot be {typed[:40]!r}. It takes {takes_text(name)}.")


def split_settings(typed: str) -> list[str]:
    """Split what someone typed into its settings. It may hold several, as in "face-down=1, short=lose"."""
    typed = typed.strip(" ,;")
    return re.split(r"[,;\s]+(?=[\w-]+\s*=)", typed) if typed.count("=") > 1 else [typed]


def make_rules(variant: str = "classic", settings: Sequence[str] = ()) -> Rules:
    """Apply `KEY=VALUE` settings to a variant, and refuse a mix that makes no sense."""
    rules = VARIANTS[pick("variant", variant, VARIANTS)].rules
    changes: dict[str, Any] = {}
    for setting in settings:
        key, *value = re.split("[=:]", setting, maxsplit=1)
        name = pick("rule", key, OPTIONS)
        if not value:
            raise BadInput(f"{name} needs a value, as in {rules.setting(name)}.")
        if name not in rules.options():
            raise BadInput(f"{name} is not an option of {rules.variant}, which has {', '.join(rules.options())}.")
        changes[_attribute(name)] = _parse_value(name, value[0].strip())
    rules = replace(rules, **changes)
    clashes = [
        f"{rules.setting(one)} does not go with {rules.setting(other)}: {reason}."
        for one, other, clash, reason in _CLASHES
        if clash(rules)
    ]
    if clashes:
        raise BadInput(" ".join(clashes[:2]))
    return rules


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Rules:
    """Read rules from their `text`, such as `quick face-down=1`."""
    variant, *settings = text.split() or ["classic"]
    return make_rules(variant, settings)


def as_served(rules: Rules) -> Rules:
    """These rules as a server plays them. It calls time in round `LONGEST_MATCH`, so no higher limit is in force."""
    return replace(rules, max_rounds=LONGEST_MATCH) if rules.max_rounds > LONGEST_MATCH else rules
