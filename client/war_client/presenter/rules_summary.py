"""The rules in force at a table, told in three ways: briefly above the cards, in full on the Help page, and as the
reason for a round's outcome. Each option's own words come from `war_game.options`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from war_client.presenter.card_names import card_sign
from war_client.presenter.sums import pair
from war_game.cards import JACK, JOKER, Card, rank
from war_game.casino import STARTING_CHIPS, TIE_PAYS
from war_game.descriptions import Words, with_value
from war_game.events import Reveal
from war_game.names import game_name
from war_game.options import OPTIONS
from war_game.rules import VARIANTS, Rules, as_served, parse_rules
from war_game.war import maths
from war_game.war.judge import Strengths, Verdicts, strongest, twisted, verdicts
from war_words import Phrase, current_catalogue, tr, trn

_MOST_IMPORTANT_FIRST = (
    "low-wins",
    "twos-war",
    "underdog",
    "tables",
    "maths",
    "lowest-beats-ace",
    "wars-to-win",
    "face-down=rank",
    "fight",
    "jokers",
    "prisoners",
    "hand",
    "pickup=chosen",
    "winnings",
    "deal",
    "max-rounds",
    "score",
    "rescue",
    "face-down",
    "highest",
    "deck",
    "short",
    "pickup",
    "tie-bonus",
    "decks",
)
"""The order in which options, or single values of them, are told. A narrow screen has room for only the first few.

An option that is not listed is told before these.
"""
_SURPRISING_NOTES = {
    "two": Phrase("A 2 means WAR!"),
    "underdog": Phrase("A face-down jack steals the war!"),
    "consolation": Phrase("The war's loser takes the cards that tied."),
    "unbreakable": Phrase("Those who tied have no cards left."),
    "split": Phrase("A last tie: everyone scores their own cards."),
}


@lru_cache(maxsize=256)
def _words_in_force(rules: Rules) -> Mapping[str, Words]:
    """The words for each option's value in these rules, by the option's name, with the most important first."""

    def position(name: str) -> int:
        for entry in (rules.setting(name), name):
            if entry in _MOST_IMPORTANT_FIRST:
                return _MOST_IMPORTANT_FIRST.index(entry)
        return -1

    names = sorted(rules.options(), key=position)
    if rules.winnings != "under":  # won cards are shuffled or never played again, so their order does not matter
        names.remove("pickup")
    return {name: OPTIONS[name].words_for(rules.value(name)) for name in names}


class Heading(NamedTuple):
    """What every view of a table says of its rules."""

    name: str
    in_brief: tuple[str, ...]
    round_limit: int


def heading(rules: Rules) -> Heading:
    return _heading(rules.text, current_catalogue())


@lru_cache(maxsize=256)
def _heading(rules_text: str, _language: object) -> Heading:
    rules = parse_rules(rules_text)
    return Heading(game_name(rules), in_brief(rules), as_served(rules).max_rounds)


def in_brief(rules: Rules) -> tuple[str, ...]:
    """A few words on each thing that sets this game apart, for the line above the cards."""
    rules = as_served(rules)
    in_force = _words_in_force(rules)
    briefs = {name: with_value(words.brief, rules.value(name)) for name, words in in_force.items() if words.brief}
    if rules.game == "casino":
        briefs.pop("max-rounds", None)  # its words are about cards, not chips
        return tr("Beat the house's card to win your bet"), *briefs.values()
    if rules.for_points:
        briefs.pop("score")
        briefs["max-rounds"] = tr("Most points after round {count} wins", count=rules.max_rounds)
        if rules.short == "draw":
            briefs["short"] = tr("Too few for a war: the end")
    if rules == VARIANTS["family"].rules:  # the chant counts it out, and the rest then fit on one line
        briefs.pop("face-down")
    if rules.variant == "family" and rules.rescue:
        briefs = {"rescue": briefs.pop("rescue"), **briefs}  # it is what sets this game apart
    if rules.tables:
        briefs.pop("maths")
    if rules.is_maths:  # leave out what all the maths variants share
        briefs.pop("deck")
        if rules.low_wins:
            briefs["low-wins"] = tr("Lowest answer wins")
        if rules.face_down == VARIANTS["sums"].rules.face_down:
            briefs.pop("face-down")
    return tuple(briefs.values()) or (tr("Highest card wins"), tr("Aces are high"), tr("A tie is war"))


def reasons(rules: Rules, reveal: Reveal, card_words: Callable[[Card, bool], str]) -> Iterator[str]:
    """Name each rule without which these cards would have had another outcome. `card_words` names or writes a card."""
    if rules.game == "casino" or not any(reveal.cards):
        return
    if rules.is_maths:
        yield from _maths_reasons(rules, reveal)
        return
    if not (twists := _twists(rules.text)):
        return
    best_seats, _ = verdicts(rules).of(reveal.cards)
    if not _decided_by(best_seats, reveal) or (rules.underdog and _winner_laid_a_jack(reveal)):
        return
    for twist in twists:
        if beaten := _card_beaten_by(twist, best_seats, reveal.cards):
            best = reveal.cards[best_seats[0]]
            yield twist.why(best=card_words(best, rules.has_numbers), beaten=card_words(beaten, rules.has_numbers))


class _Twist(NamedTuple):
    """An option that can change which card wins, the sentence that says so, and the verdicts without it."""

    option: str
    why: Phrase
    otherwise: Verdicts


@lru_cache(maxsize=256)
def _twists(rules_text: str) -> list[_Twist]:
    rules = parse_rules(rules_text)
    in_force = _words_in_force(rules).items()
    return [_Twist(name, words.why, verdicts(rules.without(name))) for name, words in in_force if words.why]


def _sole(seats: Sequence[int]) -> int | None:
    """The seat that wins if these are the best, or None if they tie."""
    return seats[0] if len(seats) == 1 else None


def _decided_by(best_seats: Sequence[int], reveal: Reveal) -> bool:
    """Whether the best cards settled this reveal, and not a 2, a thief, or a rival who left or ran out of cards."""
    overruled = any(note.kind in ("two", "unopposed") for note in reveal.notes)
    return reveal.winner == _sole(best_seats) and not overruled


def _winner_laid_a_jack(reveal: Reveal) -> bool:
    """Whether the winner of a war had a jack with which to steal it, and so did not need the best card."""
    if reveal.winner is None or not (reveal.stakes and reveal.down and reveal.down[reveal.winner]):
        return False
    return JACK in map(rank, reveal.stakes[reveal.winner][-reveal.down[reveal.winner] :])


def _card_beaten_by(twist: _Twist, best_seats: tuple[int, ...], cards: Sequence[Card]) -> Card | None:
    """The card that would have been best without this option, or None if the option made no difference."""
    if twist.option == "jokers":  # this option adds cards, and does not change how they are judged
        winner = _sole(best_seats)
        if winner is None or rank(cards[winner]) != JOKER:
            return None
        return max((card for card in cards if card and rank(card) != JOKER), default=None)
    expected_seats, expected_war = twist.otherwise.of(cards)
    war_either_way = len(best_seats) > 1 and expected_war
    return None if expected_seats == best_seats or war_either_way else cards[expected_seats[0]]


def _maths_reasons(rules: Rules, reveal: Reveal) -> Iterator[str]:
    pairs = {seat: cards for seat in range(len(reveal.second)) if (cards := pair(reveal, seat))}
    values: Strengths = {seat: maths.value(rules, cards) for seat, cards in pairs.items()}
    right = {seat: value for seat, value in values.items() if maths.is_right(reveal.answers[seat], value)}
    if len(values) < 2:
        return
    best_seats = strongest(twisted(rules, right or values))
    if not _decided_by(best_seats, reveal):
        return
    if not right:
        yield tr("Nobody had the right answer, so the cards decide.")
    elif _sole(strongest(twisted(rules, values))) != reveal.winner:
        yield tr("Only right answers can win.")
    elif rules.low_wins and _sole(strongest(right)) != reveal.winner:
        yield tr("The lowest value wins.")


def surprise(rules: Rules, reveal: Reveal) -> str:
    """The one reason to show beside the cards. It is empty if the round went as anyone would expect."""
    if rules.rescue and any(note.kind == "split" for note in reveal.notes):
        return tr("A last tie: everyone takes back their own cards.")
    for note in reveal.notes:
        if note.kind in _SURPRISING_NOTES:
            return _SURPRISING_NOTES[note.kind]()
    return next(reasons(rules, reveal, card_sign), "")


def explain(rules: Rules) -> Iterator[str]:
    """The lines of the Help page: how the game is played, and then what each option adds."""
    rules = as_served(rules)
    in_force = _words_in_force(rules)
    helps = {name: with_value(words.help, rules.value(name)) for name, words in in_force.items() if words.help}
    if rules.tables:
        helps["maths"] = helps.pop("tables")
    if rules.is_maths:  # it says what a player does in each round, so it opens the page
        yield helps.pop("maths")
    if rules.is_maths and rules.for_points:
        helps["score"] = tr("A right answer is one point. Taking the cards is one more.")
    if rules.for_points and rules.short == "draw":
        helps["short"] = tr("Too few cards for a war? The match ends, and most points wins.")
    if rules.cards_up > 1 and rules.short == "last-card":
        helps["short"] = tr("Too few cards for a war? Your last two cards go face up.")
    if rules.face_down == "rank" and rules.jokers:
        helps["face-down"] += " " + tr("A joker counts 15.")
    if rules.winnings == "scored" and not rules.face_down:  # nobody can be short of cards for a war
        helps.pop("short")
    yield from _explain_casino(rules) if rules.game == "casino" else _explain_war(rules)
    yield from helps.values()


def _explain_war(rules: Rules) -> Iterator[str]:
    yield _who_wins_a_round(rules)
    if rules.has_numbers:
        yield tr("The cards go from 1 to {highest}.", highest=rules.highest)
    else:
        yield tr("From low to high: {lowest} to 10, jack, queen, king, ace.", lowest=rules.ranks[0])
    yield _war_of_the_tied(rules) if rules.fight == "tied" else _war_of_everyone(rules)
    if rules.winnings == "scored":
        yield tr("The piles are played through once. Most cards won wins.")
        yield tr("If the last cards tie, everyone scores their own cards from the pot.")
    elif rules.rescue:
        yield tr("Nobody is ever out.")
    else:
        yield tr("With no cards you are out. The last player left wins.")
    if rules.for_points:
        yield trn(
            "After {count} round, most points wins. If points are equal, most cards wins.",
            "After {count} rounds, most points wins. If points are equal, most cards wins.",
            rules.max_rounds,
        )
    elif rules.max_rounds:
        yield trn(
            "After {count} round, most cards wins. Equal most is a draw.",
            "After {count} rounds, most cards wins. Equal most is a draw.",
            rules.max_rounds,
        )


def _who_wins_a_round(rules: Rules) -> str:
    if rules.is_maths and rules.low_wins:
        return tr("The lowest right answer takes all the cards. If nobody is right, the cards decide.")
    if rules.is_maths:
        return tr("The highest right answer takes all the cards. If nobody is right, the cards decide.")
    if rules.low_wins:
        return tr("Everyone turns a card. The lowest takes them all.")
    return tr("Everyone turns a card. The highest takes them all.")


def _war_of_everyone(rules: Rules) -> str:
    if rules.face_down == "rank":
        return tr("A tie for best is a war: everyone lays as many cards as the tied card counts, the last face up.")
    if rules.face_down == 0 and rules.cards_up > 1:
        return tr("A tie for best is a war: everyone turns two more.")
    if rules.face_down == 0:
        return tr("A tie for best is a war: everyone turns one more.")
    if rules.cards_up > 1:
        return trn(
            "A tie for best is a war: everyone lays {count} card face down and turns two more.",
            "A tie for best is a war: everyone lays {count} cards face down and turns two more.",
            rules.face_down,
        )
    return trn(
        "A tie for best is a war: everyone lays {count} card face down and turns one more.",
        "A tie for best is a war: everyone lays {count} cards face down and turns one more.",
        rules.face_down,
    )


def _war_of_the_tied(rules: Rules) -> str:
    if rules.face_down == "rank":
        return tr(
            "A tie for best is a war: everyone who tied lays as many cards as the tied card counts, the last face up."
        )
    if rules.face_down == 0 and rules.cards_up > 1:
        return tr("A tie for best is a war: everyone who tied turns two more.")
    if rules.face_down == 0:
        return tr("A tie for best is a war: everyone who tied turns one more.")
    if rules.cards_up > 1:
        return trn(
            "A tie for best is a war: everyone who tied lays {count} card face down and turns two more.",
            "A tie for best is a war: everyone who tied lays {count} cards face down and turns two more.",
            rules.face_down,
        )
    return trn(
        "A tie for best is a war: everyone who tied lays {count} card face down and turns one more.",
        "A tie for best is a war: everyone who tied lays {count} cards face down and turns one more.",
        rules.face_down,
    )


def bets_in_brief() -> str:
    """What the two bets of Casino War are, for the place where they are asked."""
    return tr("Beat the house to win it. A tie bet wins {odds} to 1 if you tie.", odds=TIE_PAYS)


def _explain_casino(rules: Rules) -> Iterator[str]:
    chips = trn("You start with {count} play chip.", "You start with {count} play chips.", STARTING_CHIPS)
    decks = trn("Aces are high, in {count} deck.", "Aces are high, in {count} decks.", rules.decks)
    yield f"{chips} {decks}"
    yield tr(
        "Bet an even number. If your card beats the house's, you win that many chips. If it is lower, you lose them."
    )
    yield tr("On a tie, surrender half your bet, or go to war: bet as much again, and you and the house get new cards.")
    if rules.tie_bonus:
        yield tr("In a war, a higher card wins one bet, an equal card wins two, and a lower card loses both.")
    else:
        yield tr("In a war, a higher or equal card wins one bet, and a lower card loses both.")
    yield tr(
        "A tie bet is an extra bet that the first cards tie. If they do, each chip wins {odds}. If not, you lose it.",
        odds=TIE_PAYS,
    )
    yield tr("With too few chips for a war, you surrender. With too few to bet, you are out.")
    if rules.max_rounds:
        yield trn(
            "Most chips after {count} round wins. Alone, you win if you are ahead.",
            "Most chips after {count} rounds wins. Alone, you win if you are ahead.",
            rules.max_rounds,
        )
    else:
        yield tr("Most chips at the end wins. Alone, you win if you are ahead.")
