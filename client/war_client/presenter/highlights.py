"""Finds one good and true thing to say about each player's match, such as that they won its biggest war.

It reads only the public reveals, so every screen finds the same.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from war_client.presenter import sums
from war_client.presenter.card_names import the_card
from war_game.cards import ACE, NO_CARD, Card, rank
from war_game.events import Reveal
from war_game.rules import Rules
from war_game.war import maths
from war_words import Phrase, Plural


class Kind(NamedTuple):
    """How one kind of highlight is shown."""

    picture: str
    plain: Phrase | Plural | None
    """The sentence for anyone who did it. With none, only a record is told."""
    record: Plural | None = None
    """The sentence for someone who did better at it than everyone else."""
    least: int = 1
    """The lowest figure that is worth telling."""


KINDS = {
    "all_right": Kind("💯", Phrase("Got every answer right"), least=2),
    # A lower count of right answers would tell the table how many were wrong.
    "right": Kind("🧠", None, Plural("Most right answers: {count}", "Most right answers: {count}"), least=2),
    "war": Kind(
        "💥",
        Plural("Won {count} card in one war", "Won {count} cards in one war"),
        Plural("Won the biggest war: {count} card", "Won the biggest war: {count} cards"),
    ),
    "rescues": Kind(
        "🎁",
        Plural("Gave {count} rescue", "Gave {count} rescues"),
        Plural("Gave the most rescues: {count}", "Gave the most rescues: {count}"),
    ),
    "bet": Kind(
        "💰",
        Plural("Won {count} chip on one bet", "Won {count} chips on one bet"),
        Plural("Biggest win: {count} chip", "Biggest win: {count} chips"),
    ),
    "comeback": Kind(
        "🚀",
        Plural("Came back from {low} to {high} card", "Came back from {low} to {high} cards"),
        Plural("Best comeback: from {low} to {high} card", "Best comeback: from {low} to {high} cards"),
        least=6,
    ),
    "aces": Kind(
        "✨",
        Plural("Turned {count} ace", "Turned {count} aces"),
        Plural("Turned the most aces: {count}", "Turned the most aces: {count}"),
    ),
    "run": Kind(
        "🔥",
        Plural("Won {count} round in a row", "Won {count} rounds in a row"),
        Plural("Longest run: {count} round in a row", "Longest run: {count} rounds in a row"),
        least=2,
    ),
    "sum": Kind("💡", Phrase("Worked out {fact}")),
    "rounds": Kind(
        "👏",
        Plural("Won {count} round", "Won {count} rounds"),
        Plural("Won the most rounds: {count}", "Won the most rounds: {count}"),
    ),
    "fought": Kind("💪", Plural("Fought in {count} war", "Fought in {count} wars")),
    "card": Kind("🎈", Phrase("Turned {card}")),
    "number": Kind("🎈", Phrase("Turned a card worth {count}")),
}
"""The most striking come first. Everyone who turned a card has one of the last two."""
_ORDER = list(KINDS)
_FROM_NOTHING = Plural("Came back from no cards to {count}", "Came back from no cards to {count}")
_BEST_FROM_NOTHING = Plural("Best comeback: from no cards to {count}", "Best comeback: from no cards to {count}")


class Highlight(NamedTuple):
    """Something that one seat did. The greater its `figure`, the better they did it."""

    kind: str
    figure: int
    low: int = 0
    """The count of cards from which a comeback began."""
    cards: Sequence[Card] = ()
    """The card that was turned, or the two of a sum."""
    is_record: bool = False

    @property
    def picture(self) -> str:
        return KINDS[self.kind].picture

    def sentence(self, rules: Rules, spoken: bool = False) -> str:
        kind = KINDS[self.kind]
        words = kind.record if self.is_record else kind.plain
        assert words
        if self.kind == "comeback" and self.low == 0:
            return (_BEST_FROM_NOTHING if self.is_record else _FROM_NOTHING)(count=self.figure)
        if self.kind == "comeback":
            high = self.low + self.figure
            return words(count=high, low=self.low, high=high)
        fact = sums.fact(rules, self.cards, spoken) if self.kind == "sum" else ""
        card = the_card(self.cards[0]) if self.kind == "card" else ""
        return words(count=self.figure, fact=fact, card=card)


def highlights(rules: Rules, history: Sequence[Reveal], winner: int | None) -> dict[int, Highlight]:
    """Pick a highlight for each seat that turned a card, with as many different kinds as there can be.

    A perfect score is always told, whoever else has one. The winner has been celebrated already, and so gets what the
    others leave.
    """
    options = {
        seat: [highlight for highlight in each if highlight.kind == "all_right"] or each
        for seat, each in enumerate(candidates(rules, history))
        if each
    }

    def merit(picks: Sequence[Highlight]) -> tuple[int, int]:
        others = [pick for seat, pick in zip(options, picks, strict=True) if seat != winner]
        return len({pick.kind for pick in picks}), -sum(map(_dullness, others))

    # However the others choose, one of a seat's best few is still free.
    shortlists = [sorted(each, key=_dullness)[: len(options)] for each in options.values()]
    return dict(zip(options, max(product(*shortlists), key=merit), strict=True))


def _dullness(highlight: Highlight) -> int:
    """Records come before everything else, and otherwise the order is that of `KINDS`."""
    is_special = highlight.is_record or highlight.kind == "all_right"
    return _ORDER.index(highlight.kind) + (0 if is_special else len(KINDS))


def candidates(rules: Rules, history: Sequence[Reveal]) -> list[list[Highlight]]:
    """Everything that could be said of each seat."""
    seats = range(len(history[0].counts) if history else 0)
    measured = [{each.kind: each for each in _measure(rules, history, seat)} for seat in seats]
    found: list[list[Highlight]] = [[] for _ in seats]
    for seat in seats:
        for name, highlight in measured[seat].items():
            kind = KINDS[name]
            rivals = [each[name].figure for each in measured if each is not measured[seat] and name in each]
            is_record = bool(kind.record and rivals) and highlight.figure > max(*rivals, 1)
            if highlight.figure >= kind.least and (is_record or kind.plain):
                found[seat].append(highlight._replace(is_record=is_record))
    return found


def _measure(rules: Rules, history: Sequence[Reveal], seat: int) -> Iterator[Highlight]:
    """Give a seat's figure for each kind that this game has, however low it is."""
    turns = list(_turns(rules, history, seat))
    if not turns:
        return
    cards = [reveal.cards[seat] for reveal in turns]
    notes = [(reveal.round, note) for reveal in history for note in reveal.notes]
    if rules.game == "casino":
        payouts = [(round, note) for round, note in notes if note.seat == seat and note.kind in ("won", "tie_won")]
        rounds_won = [round for round, note in payouts if note.kind == "won"]
        yield Highlight("bet", max((note.count for _, note in payouts), default=0))
    else:
        pots = [reveal for reveal in history if reveal.winner == seat]
        rounds_won = [reveal.round for reveal in pots]
        yield Highlight("war", max((reveal.pot for reveal in pots if reveal.wars), default=0))
        yield Highlight("rescues", sum(note.kind == "rescue" and note.other == seat for _, note in notes))
        yield Highlight("fought", sum(bool(reveal.down) for reveal in turns))
        yield _comeback(history, seat)
    yield Highlight("rounds", len(rounds_won))
    yield Highlight("run", _longest_run(rounds_won))
    if rules.is_maths:
        yield from _answers(rules, turns, seat)
    if not rules.low_wins:
        yield Highlight("aces", sum(rank(card) == ACE for card in cards))
    best = min(cards) if rules.low_wins else max(cards)
    yield Highlight("number" if rules.has_numbers else "card", rank(best), cards=(best,))


def _turns(rules: Rules, history: Sequence[Reveal], seat: int) -> Iterator[Reveal]:
    """The reveals in which a seat turned a card. In a war, a seat that can lay nothing shows its last card again."""
    showing = NO_CARD
    for before, now in pairwise(history):
        if not (now.cards and now.cards[seat]) or any(note.kind == "unopposed" for note in now.notes):
            continue
        may_be_a_twin = rules.is_maths and before.counts[seat] > 0  # small numbers are played with two decks
        if not now.down or now.cards[seat] != showing or may_be_a_twin:
            yield now
        showing = now.cards[seat]


def _answers(rules: Rules, turns: Sequence[Reveal], seat: int) -> Iterator[Highlight]:
    asked = [((reveal.cards[seat], reveal.second[seat]), reveal.answers[seat]) for reveal in turns]
    right = [cards for cards, answer in asked if maths.is_right(answer, maths.value(rules, cards))]
    yield Highlight("right", len(right))
    if len(right) == len(asked):
        yield Highlight("all_right", len(right))
    if right:
        yield Highlight("sum", 1, cards=max(right, key=lambda cards: rank(cards[0]) * rank(cards[1])))


def _comeback(history: Sequence[Reveal], seat: int) -> Highlight:
    """Find the greatest climb from fewer cards than were dealt. Cards that were given start a new climb.

    The climb of a seat that was rescued is from no cards, as the table saw. It counts only once the seat has won enough
    beyond the gift for that to be a comeback in itself.
    """
    dealt = low = history[0].counts[seat]
    best = Highlight("comeback", 0)
    was_helped = False
    gift = 0
    for reveal in history:
        for note in reveal.notes:
            if note.kind == "restart" or (note.kind in ("rescue", "reload") and note.seat == seat):
                was_helped = True
                gift = note.count if note.kind == "rescue" else 0
        if reveal.at_war or not reveal.cards:
            continue
        count = reveal.counts[seat]
        if was_helped:
            low = 0 if gift else count
        low = min(low, count)
        was_helped = False
        is_earned = not gift or count - gift >= KINDS["comeback"].least
        if is_earned and low < dealt and count - low > best.figure:
            best = Highlight("comeback", count - low, low)
    return best


def _longest_run(rounds: Sequence[int]) -> int:
    """The length of the longest stretch of consecutive numbers."""
    stretches = groupby(round - index for index, round in enumerate(rounds))
    return max((len(list(stretch)) for _, stretch in stretches), default=0)
