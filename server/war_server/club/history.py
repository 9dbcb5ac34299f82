"""What a server stores of a player's progress. It is a row apart from the player's own, which stays small."""

import re
from collections.abc import Iterable, Iterator
from typing import cast

from msgspec import Struct

from war_game.marking import Attempt
from war_game.war.maths import SIGNS
from war_protocol.progress import MOST_DAYS, Day, Fact, Operation, Progress
from war_server.club.players import Player, Score

HISTORY_PREFIX = "history:"
"""What comes before the player's id in such a row's key."""


class History(Struct, frozen=True, array_like=True):
    """A player's days, oldest first, and the facts that they have met."""

    days: tuple[Day, ...] = ()
    facts: tuple[Fact, ...] = ()

    def followed_by(self, later: "History") -> "History":
        """The two histories as one, without any days that are then too many."""
        days = {day.date: day for day in self.days}
        for day in later.days:
            days[day.date] = days.get(day.date, Day()) + day
        facts = {fact.key: fact for fact in self.facts}
        for fact in later.facts:
            facts[fact.key] = facts[fact.key].followed_by(fact) if fact.key in facts else fact
        return History(tuple(days[date] for date in sorted(days)[-MOST_DAYS:]), tuple(facts.values()))


def of_one_match(date: str, won: bool, operation: str, attempts: Iterable[Attempt]) -> History:
    """The history that one match adds. It may have a fact several times, which `followed_by` puts together."""
    kind = cast(Operation, operation)
    facts = tuple(
        Fact(kind, each.smaller, each.larger, right=int(each.right), missed=int(not each.right), latest=(each.right,))
        for each in attempts
    )
    return History((Day(date, 1, int(won), len(facts), sum(fact.right for fact in facts)),), facts)


def as_day(date: str, score: Score) -> Day:
    return Day(date, score.tally.played, score.tally.won, score.sums.answered, score.sums.right)


def from_totals(player: Player) -> History:
    """The history of a player who has none stored, such as one of release 0.2.0's: their last day, and their misses."""
    days = (as_day(player.day, player.on_that_day),) if player.day else ()
    return History(days, tuple(_missed_facts(player.ever.sums.missed)))


def _missed_facts(missed: Iterable[tuple[str, int]]) -> Iterator[Fact]:
    """Read back the facts that a player's totals hold as text, such as "7 - 3 = 4"."""
    for written, times in missed:
        for operation, sign in SIGNS.items():
            if found := re.match(rf"(\d+){re.escape(sign)}(\d+) =", written):
                smaller, larger = sorted(map(int, found.groups()))
                yield Fact(cast(Operation, operation), smaller, larger, missed=times)


def progress(player: Player, history: History) -> Progress:
    """A player's history as a message."""
    ever = as_day("", player.ever)
    kept = sum(history.days, Day())
    earlier = Day(
        played=max(0, ever.played - kept.played),
        won=max(0, ever.won - kept.won),
        answered=max(0, ever.answered - kept.answered),
        right=max(0, ever.right - kept.right),
    )
    facts = sorted(history.facts, key=lambda fact: fact.key)
    return Progress(player.name, player.animal, list(history.days), earlier, facts)
