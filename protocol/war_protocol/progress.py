"""A player's progress: their results day by day, and how each fact of maths has gone.

Only the player and the host are ever sent it.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from war_game.cards import HIGHEST_NUMBER
from war_game.events import Count
from war_protocol.text import Text
from war_protocol.wire import Message

MOST_DAYS = 400
"""How many days are kept for a player: the latest on which they played. Older ones stay in the totals."""
LATEST_ANSWERS = 3
"""How many of a fact's latest answers decide whether it is known."""

Operation = Literal["sum", "difference", "product", "fraction"]
Mastery = Literal["known", "shaky", "missed"]
Number = Annotated[int, Meta(ge=1, le=HIGHEST_NUMBER)]


class Day(Struct, frozen=True, array_like=True):
    """A player's matches and sums on one date, which is written like 2027-01-31."""

    date: Text = ""
    played: Count = 0
    won: Count = 0
    answered: Count = 0
    right: Count = 0

    def __add__(self, other: "Day") -> "Day":
        return Day(
            self.date or other.date,
            self.played + other.played,
            self.won + other.won,
            self.answered + other.answered,
            self.right + other.right,
        )


class Fact(Struct, frozen=True, array_like=True):
    """One sum, such as 3 times 7, and how a player has done at it. The order of its numbers makes no difference."""

    operation: Operation
    smaller: Number
    larger: Number
    right: Count = 0
    missed: Count = 0
    latest: Annotated[tuple[bool, ...], Meta(max_length=LATEST_ANSWERS)] = ()
    """Whether each of the latest answers was right, oldest first. Release 0.2.0 kept only the misses, and no order."""

    @property
    def key(self) -> tuple[Operation, int, int]:
        return self.operation, self.smaller, self.larger

    @property
    def mastery(self) -> Mastery:
        """It is missed if the last answer was wrong, known if the latest were all right, and otherwise shaky."""
        if self.latest and not self.latest[-1]:
            return "missed"
        return "known" if self.latest and all(self.latest) else "shaky"

    def followed_by(self, later: "Fact") -> "Fact":
        latest = (*self.latest, *later.latest)[-LATEST_ANSWERS:]
        return Fact(*self.key, self.right + later.right, self.missed + later.missed, latest)


class AskProgress(Message):
    """Asks for the sender's own `Progress`."""


class Progress(Message):
    """All that is kept of how one player has done."""

    name: Text = ""
    animal: Text = ""
    days: Annotated[list[Day], Meta(max_length=MOST_DAYS)] = []
    """Oldest first."""
    earlier: Day = Day()
    """What the player's totals hold besides those days. It has no date."""
    facts: list[Fact] = []
