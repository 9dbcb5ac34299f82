"""Gathering what the next reveal needs from the seats: their flips, and their answers to any questions."""

from collections.abc import Iterable, Sequence

from war_game.errors import IllegalMove
from war_game.events import Ask, Asks, Choice
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason


class Turn:
    """The flips and answers that the seats have given.

    A flip stands until it is used or withdrawn. An answer is kept from the other seats until all are in.
    """

    __slots__ = ("answers", "flipped", "granted", "timed_out")

    def __init__(self, seats: int) -> None:
        self.flipped = [0] * seats  # each seat is ready up to this reveal
        self.granted = 0  # reveals up to this one need no more flips
        self.answers: dict[int, Choice] = {}
        self.timed_out: frozenset[int] = frozenset()  # the seats whose answers were given for them

    def flip(self, seat: int, n: int) -> bool:
        """Note that a seat is ready up to reveal `n`, and return whether that is further than before."""
        if n <= self.flipped[seat]:
            return False
        self.flipped[seat] = n
        return True

    def withdraw(self, seat: int, shown: int) -> None:
        self.flipped[seat] = min(self.flipped[seat], shown)

    def grant(self, n: int) -> None:
        """Let the reveals up to `n` be shown without anyone's flip."""
        self.granted = max(self.granted, n)

    def answer(self, seat: int, ask: Ask, choice: Choice) -> None:
        try:
            ask.check(choice)
        except IllegalMove as error:
            raise Refusal(Reason.illegal_choice, detail=str(error)) from None
        self.answers[seat] = choice

    def answer_by_default(self, seat: int) -> None:
        self.answers[seat] = None
        self.timed_out |= {seat}

    def passes(self, asks: Asks) -> list[int]:
        """The seats whose owners chose to give no answer to a sum."""
        blank = [seat for seat, choice in self.answers.items() if choice is None and asks[seat].kind == "answer"]
        return sorted(set(blank) - self.timed_out)

    def close(self, n: int) -> None:
        """Clear the answers, because a move has been made for reveal `n`. That reveal needs no more flips."""
        self.answers = {}
        self.timed_out = frozenset()
        self.granted = n

    def all_flipped(self, seats: Iterable[int]) -> int:
        """The furthest reveal that is granted, or that all of these seats are ready for."""
        return max(self.granted, min([self.flipped[seat] for seat in seats]))

    def any_flipped(self, seats: Iterable[int]) -> int:
        """The furthest reveal that is granted, or that any of these seats is ready for."""
        furthest = max((self.flipped[seat] for seat in seats), default=0)
        return max(self.granted, furthest)

    def owing(self, deciders: Sequence[int], asks: Asks, shown: int) -> list[int]:
        """The seats that hold up the next reveal."""
        flips = needs_flips(asks)
        owing = []
        for seat in deciders:
            owes_answer = seat in asks and seat not in self.answers
            owes_flip = seat not in asks and flips and self.flipped[seat] <= shown
            if owes_answer or owes_flip:
                owing.append(seat)
        return owing


def needs_flips(asks: Asks) -> bool:
    """Whether the next reveal turns cards, so that the seats with no question must flip."""
    return not asks or next(iter(asks.values())).turns_cards
