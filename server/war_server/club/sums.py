"""How a player's answers went in maths War."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from war_game.events import Count
from war_game.marking import Attempt
from war_game.war import maths


class Sums(Struct, frozen=True, array_like=True):
    """How many sums a player answered, and which they got wrong."""

    answered: Count = 0
    missed: tuple[tuple[str, Count], ...] = ()
    """Each sum that was missed and how often, most often first. Only a few hundred different sums exist."""

    @property
    def right(self) -> int:
        return max(0, self.answered - sum(times for _, times in self.missed))

    def __add__(self, other: "Sums") -> "Sums":
        if not other.missed:
            return Sums(self.answered + other.answered, self.missed)
        missed = Counter(dict(self.missed)) + Counter(dict(other.missed))
        return Sums(self.answered + other.answered, tuple(missed.most_common()))


def sums_of(operation: str, attempts: Sequence[Attempt]) -> Sums:
    """Add up a match's sums, in the form that is stored."""
    missed = Counter(maths.written(operation, each.smaller, each.larger) for each in attempts if not each.right)
    return Sums(len(attempts), tuple(missed.most_common()))
