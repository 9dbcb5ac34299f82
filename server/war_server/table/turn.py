"""Gathering what the next reveal needs from the seats: their flips, and their answers to any questions."""

from collections.abc import Iterable, Sequence

from war_game.errors import IllegalMove
from war_game.events import Ask, Asks, Choice
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason


class Turn:
    """A flip stands until it is used or withdrawn. An answer is sealed until the turn closes, and the first stands."""

    __slots__ = ("answers", "flipped", "granted")

    def __init__(self, seats: int) -> None:
        self.flipped = [0] * seats  # each seat is ready up to this reveal
        self.granted = 0  # reveals up to this one need no more flips
        self.answers: dict[int, Choice] = {}

    def flip(self, seat: int, n: int) -> bool:
        """Return whether it went further than the seat's last."""
        if n <= self.flipped[seat]:
            return False
        self.flipped[seat] = n
        return True

    def withdraw(self, seat: int, shown: int) -> None:
        self.flipped[seat] = min(self.flipped[seat], shown)

    def grant(self, n: int) -> None:
        self.granted = max(self.granted, n)

    def answer(self, seat: int, ask: Ask, choice: Choice) -> None:
        try:
            ask.check(choice)
        except IllegalMove as error:
            raise Refusal(Reason.illegal_choice, detail=str(error)) from None
        self.answers[seat] = choice

    def close(self, n: int) -> None:
        """A move has been made for reveal `n`."""
        self.answers, self.granted = {}, n

    def all_flipped(self, seats: Iterable[int]) -> int:
        return max(self.granted, min(map(self.flipped.__getitem__, seats)))

    def any_flipped(self, seats: Iterable[int]) -> int:
        return max([self.granted, *map(self.flipped.__getitem__, seats)])

    def owing(self, deciders: Sequence[int], asks: Asks, shown: int) -> list[int]:
        """The seats that hold up the next reveal."""
        flips = needs_flips(asks)
        return [
            seat
            for seat in deciders
            if (seat not in self.answers if seat in asks else flips and self.flipped[seat] <= shown)
        ]


def needs_flips(asks: Asks) -> bool:
    """Whether the next reveal turns cards, so that the seats with no question must flip."""
    return not asks or next(iter(asks.values())).turns_cards
