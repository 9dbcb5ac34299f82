"""How one player's sums went, for that player alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from war_client.presenter import sums
from war_client.presenter.view import Wording
from war_game.cards import Card, rank
from war_game.events import Number, Reveal
from war_game.rules import Rules
from war_game.war import maths

MOST_FACTS = 5


def _questions(history: Sequence[Reveal], seat: int) -> Iterator[tuple[tuple[Card, ...], Number | None]]:
    """Each pair that the seat turned, with its answer. A pair left standing in a war is shown again, but not asked."""
    last: tuple[int, tuple[Card, ...]] | None = None
    for before, reveal in pairwise(history):
        if cards := sums.pair(reveal, seat):
            if before.counts[seat] or (reveal.round, cards) != last:
                yield cards, reveal.answers[seat]
            last = reveal.round, cards


def practice(rules: Rules, history: Sequence[Reveal], seat: int) -> list[Wording]:
    """A sum with no answer is no mistake: it may have been a stand-in's."""
    questions = list(_questions(history, seat))
    answered = [(cards, answer) for cards, answer in questions if answer is not None]
    wrong = [cards for cards, answer in answered if not maths.is_right(answer, maths.value(rules, cards))]
    if not questions:
        return []
    score = _score(len(answered) - len(wrong), len(answered), len(questions) - len(answered))
    lines = [Wording(score, score)]
    if facts := _most_missed(wrong):
        text, spoken = (", ".join(sums.fact(rules, cards, spoken) for cards in facts) for spoken in (False, True))
        lines.append(Wording(f"To practise: {text}", f"To practise: {spoken}."))
    return lines


def _score(right: int, answered: int, unanswered: int) -> str:
    if not answered:
        return "The cards did the sums this time. Try some next game!"
    if not right:
        return f"You had a go at {answered}. These take practice, so keep going!"
    rest = f" {unanswered} more went by." if unanswered else ""
    return f"You had {right} of {answered} right.{rest}{' Well done!' if right == answered else ''}"


def _most_missed(wrong: Sequence[Sequence[Card]]) -> list[list[Card]]:
    """The same two numbers are one fact, whatever their suits and their order."""
    examples = {tuple(sorted(map(rank, cards))): sorted(cards) for cards in wrong}
    missed = Counter(tuple(sorted(map(rank, cards))) for cards in wrong)
    return [examples[numbers] for numbers, _ in missed.most_common(MOST_FACTS)]
