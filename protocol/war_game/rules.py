"""The options, the variants that name sets of them, and how both are written as text."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from war_game.cards import ACE, ONE, SEVEN, SIX, TEN, TWO
from war_game.errors import BadInput, pick
from war_words import Phrase

ROUND_LIMIT = 100_000
MAX_SEATS = 4
YES_NO = (False, True)
_LOWEST_RANKS = {"standard": TWO, "skat": SEVEN, "thirty-six": SIX, "numbers": ONE}


def option(values: Sequence[Any], meaning: str, default: Any = None, games: str = "war") -> Any:
    about = {"values": values, "meaning": meaning, "games": games.split()}
    return field(default=values[0] if default is None else default, metadata=about)


@dataclass(frozen=True)
class Rules:
    """Every option, with `classic`'s values as defaults. Two names for the same options compare equal."""

    variant: str = field(default="classic", compare=False)
    game: str = "war"
    deck: str = option(tuple(_LOWEST_RANKS), "from 2, 7 or 6 to ace, or numbers from 1 to 10")
    jokers: int = option(range(4), "jokers in the deck; a joker ranks above an ace")
    deal: str = option(("even", "by-colour"), "deal evenly, or red suits against black")
    face_down: int | Literal["rank"] = option((*range(6), "rank"), "cards laid face down in a war", default=3)
    fight: str = option(("all", "tied"), "who goes to war: everyone, or those who tied")
    short: str = option(("last-card", "lose", "restart", "reload", "draw"), "when a seat cannot pay for a war")
    pickup: str = option(
        ("shuffled", "winner-first", "loser-first", "seat-order", "best-first", "chosen", "as-laid"),
        "the order in which the pot goes under the pile",
    )
    winnings: str = option(("under", "side-pile", "scored"), "where won cards go")
    low_wins: bool = option(YES_NO, "the lowest card wins")
    twos_war: bool = option(YES_NO, "any 2 turned face up declares a war")
    underdog: bool = option(YES_NO, "a face-down jack steals a lost war")
    prisoners: bool = option(YES_NO, "a winner may keep a card, to play later")
    hand: int = option((0, 3), "cards in a hand, from which each round is opened")
    lowest_beats_ace: bool = option(YES_NO, "the deck's lowest card beats an ace")
    maths: str = option(("no", "sum", "difference", "product", "fraction"), "turn two cards, and work out their value")
    highest: int = option(range(4, TEN + 1), "the highest card in the numbers deck", default=TEN)
    wars_to_win: int = option(range(10), "wars that win the match; 0 for no such end")
    decks: int = option(range(1, 9), "decks in the casino's shoe", default=6, games="casino")
    tie_bonus: bool = option(YES_NO, "a second tie in the casino wins two bets", games="casino")
    max_rounds: int = option(range(ROUND_LIMIT + 1), "rounds until most cards wins; 0 for no limit", games="war casino")

    @property
    def seats(self) -> range:
        return range(2, 3) if self.deal == "by-colour" else VARIANTS[self.variant].seats

    @cached_property
    def last_round(self) -> int:
        return self.max_rounds or ROUND_LIMIT

    @cached_property
    def ranks(self) -> range:
        """Those in the deck, jokers aside."""
        top = self.highest if self.deck == "numbers" else ACE
        return range(_LOWEST_RANKS[self.deck], top + 1)

    @cached_property
    def is_maths(self) -> bool:
        return self.maths != "no"

    @cached_property
    def cards_up(self) -> int:
        """How many cards a seat turns at a time."""
        return 2 if self.is_maths else 1

    @cached_property
    def asks_winner(self) -> bool:
        return self.prisoners or self.pickup == "chosen"

    @cached_property
    def has_choices(self) -> bool:
        return self.asks_winner or self.hand > 0 or self.is_maths or self.game == "casino"

    @cached_property
    def text(self) -> str:
        """The variant and every option that sets these rules apart from it or from `classic`."""
        return " ".join([self.variant, *self.changes(CLASSIC, VARIANTS[self.variant].rules)])

    @cached_property
    def title(self) -> str:
        return " ".join([self.variant, *self.changes(VARIANTS[self.variant].rules)])

    @cached_property
    def _not_classic(self) -> dict[str, object]:
        values = ((each, getattr(self, each.name)) for each in fields(self) if each.name != "variant")
        return {each.name: value for each, value in values if value != each.default}

    def keeps_to(self, supported: Mapping[str, Container[object]]) -> bool:
        """Whether every field is as in `classic`, or has a value that `supported` lists under its name."""
        return all(value in supported.get(name, ()) for name, value in self._not_classic.items())

    def value(self, name: str) -> Any:
        return getattr(self, OPTIONS[name].name)

    def setting(self, name: str) -> str:
        return f"{name}={value_text(self.value(name))}"

    def changes(self, *others: "Rules") -> list[str]:
        return [self.setting(name) for name in OPTIONS if any(self.value(name) != o.value(name) for o in others)]

    def options(self) -> list[str]:
        """The names of the options that mean something in this game."""
        return [name for name, option in OPTIONS.items() if self.game in option.metadata["games"]]

    def check_seats(self, seats: int) -> None:
        if seats not in self.seats:
            cause = "deal=by-colour" if self.deal == "by-colour" else self.variant
            raise BadInput(f"{cause} is for {values_text(self.seats)} players, not {seats}.")


class Variant(NamedTuple):
    rules: Rules
    about: Phrase
    seats: range = range(2, MAX_SEATS + 1)

    @property
    def meaning(self) -> str:
        """The line about the variant, in English."""
        return self.about.english


OPTIONS = {option.name.replace("_", "-"): option for option in fields(Rules) if option.metadata}
CLASSIC = Rules()
_ONE_PASS = Rules(deck="skat", face_down=0, winnings="scored")
_MATHS = Rules(deck="numbers", face_down=2, max_rounds=20)
_BATAILLE = Rules("bataille", face_down=1, fight="tied")
VARIANTS = {
    variant.rules.variant: variant
    for variant in (
        Variant(CLASSIC, Phrase("one, two, three, four, I declare war")),
        Variant(Rules("quick", twos_war=True, max_rounds=40), Phrase("40 rounds, more wars: a short game")),
        Variant(Rules("one-down", face_down=1), Phrase("a war lays just one card face down")),
        Variant(Rules("jokers", jokers=2), Phrase("two jokers that beat the aces")),
        Variant(Rules("peace", low_wins=True), Phrase("the lowest card wins")),
        Variant(Rules("automatic", twos_war=True), Phrase("any 2 declares a war")),
        Variant(Rules("underdog", underdog=True), Phrase("a face-down jack steals a lost war")),
        Variant(Rules("prisoners", prisoners=True), Phrase("capture cards and play them later")),
        Variant(Rules("original", hand=3), Phrase("choose your card from a hand of three")),
        Variant(Rules("tactical", pickup="chosen"), Phrase("the winner puts the pot in order")),
        Variant(replace(_ONE_PASS, variant="bettelmann"), Phrase("32 cards, one pass, most cards won"), range(2, 3)),
        Variant(
            replace(_ONE_PASS, variant="tod-und-leben", deal="by-colour"),
            Phrase("one pass, red against black"),
            range(2, 3),
        ),
        Variant(Rules("casino", "casino", max_rounds=20), Phrase("bet play chips against the house"), range(1, 5)),
        Variant(_BATAILLE, Phrase("France, Poland: only the tied go to war")),
        Variant(Rules("razboi", face_down="rank", fight="tied"), Phrase("Romania: a tie of nines lays nine cards")),
        Variant(
            replace(_BATAILLE, variant="pyanitsa", deck="thirty-six", lowest_beats_ace=True),
            Phrase("Russia: 36 cards, and a 6 beats an ace"),
        ),
        Variant(replace(_MATHS, variant="sums", maths="sum"), Phrase("add your two cards")),
        Variant(
            replace(_MATHS, variant="differences", maths="difference"), Phrase("take the smaller card from the larger")
        ),
        Variant(replace(_MATHS, variant="products", maths="product"), Phrase("multiply your two cards")),
        Variant(replace(_MATHS, variant="fractions", maths="fraction"), Phrase("put the smaller card over the larger")),
    )
}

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
    ("maths", "face-down", lambda r: r.is_maths and r.face_down not in (0, 2, 4), "cards are laid in pairs"),
    ("maths", "hand", lambda r: r.is_maths and r.hand, "the pair comes from the pile"),
    ("maths", "prisoners", lambda r: r.is_maths and r.prisoners, "a prisoner would break up a pair"),
    ("maths", "jokers", lambda r: r.is_maths and r.jokers, "a joker is not a number"),
    ("maths", "underdog", lambda r: r.is_maths and r.underdog, "there are no jacks"),
    ("maths", "lowest-beats-ace", lambda r: r.is_maths and r.lowest_beats_ace, "only a pair's value counts"),
    ("maths", "twos-war", lambda r: r.is_maths and r.twos_war, "only a pair's value counts"),
]
_SYNONYMS = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def values_text(values: Sequence[Any]) -> str:
    if isinstance(values, range) and len(values) > 1:
        return f"{values[0]} to {values[-1]}"
    if isinstance(values[0], int) and isinstance(values[-1], str):
        return f"{values[0]} to {values[-2]}, or {values[-1]}"
    return ", ".join(map(value_text, values))


def _parse_value(name: str, typed: str) -> object:
    values = OPTIONS[name].metadata["values"]
    if values is YES_NO:
        return pick(f"{name} value", _SYNONYMS.get(typed.lower(), typed), ("no", "yes")) == "yes"
    if isinstance(values[0], str):
        return pick(f"{name} value", typed.lower().replace("color", "colour"), values)
    if re.fullmatch("[0-9]{1,9}", typed) and int(typed) in values:
        return int(typed)
    if typed.lower() in values[-1:]:  # a word after the numbers
        return typed.lower()
    raise BadInput(f"{name} cannot be {typed[:40]!r}. It takes {values_text(values)}.")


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
        changes[OPTIONS[name].name] = _parse_value(name, value[0].strip())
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
    """Read `Rules.text`, the form that travels and is stored: `quick face-down=1`."""
    variant, *settings = text.split() or ["classic"]
    return make_rules(variant, settings)
