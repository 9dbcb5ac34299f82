"""From the matches to a ranking, with intervals that hold the true score 95 times in 100."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from war_sim.contest.entries import Contestant, FileNote
from war_sim.contest.schedule import DRAW, LOSS, WIN, Leg, Recording
from war_sim.tally import Z


class Score(NamedTuple):
    """One entry's line in the ranking."""

    entry: str
    wins: int
    draws: int
    losses: int
    score: tuple[float, float, float]  # percent, with a draw as half a win, and its interval
    against: dict[str, float]  # its percentage against each rival
    errors: int
    never_moved: bool
    place: int = 0


class Results(NamedTuple):
    """All that a contest reports."""

    scores: list[Score]  # best first
    notes: list[FileNote]
    recordings: dict[tuple[str, str], Recording]  # as `Schedule` keeps them


def rank(entries: list[Contestant], legs: tuple[Leg, Leg]) -> list[Score]:
    """Score the entries, and sort them best first. Equal scores share a place."""
    scores = sorted((_score(entry, entries, legs) for entry in entries), key=lambda each: -each.score[0])
    percents = [each.score[0] for each in scores]
    return [each._replace(place=1 + percents.index(each.score[0])) for each in scores]


def _score(entry: Contestant, entries: list[Contestant], legs: tuple[Leg, Leg]) -> Score:
    by_rival = {
        rival.name: list(zip(*(_results(leg, entry, rival) for leg in legs), strict=True))
        for rival in entries
        if rival is not entry
    }
    matches = [result for deals in by_rival.values() for deal in deals for result in deal]
    by_deal = {rival: list(map(fmean, deals)) for rival, deals in by_rival.items()}
    against = {rival: 100 * fmean(deals) for rival, deals in by_deal.items()}
    return Score(
        entry=entry.name,
        wins=matches.count(WIN),
        draws=matches.count(DRAW),
        losses=matches.count(LOSS),
        score=interval(list(by_deal.values())),
        against=against,
        errors=entry.conduct.errors,
        never_moved=entry.conduct.never_moved,
    )


def _results(leg: Leg, entry: Contestant, rival: Contestant) -> list[float]:
    """An entry's points against a rival on each deal of one leg."""
    if (entry, rival) in leg:
        return leg[entry, rival]
    return [WIN - points for points in leg[rival, entry]]


def _squares(scores: Sequence[float]) -> float:
    """The sum of the squared differences from the mean."""
    mean = fmean(scores)
    return sum((score - mean) ** 2 for score in scores)


def interval(by_rival: Sequence[Sequence[float]]) -> tuple[float, float, float]:
    """The mean in percent, and its interval, from each rival's list of scores on each deal.

    A deal's two matches are one observation, since they share their cards. The rivals are fixed, so only the spread
    within each counts. Half a win's worth is added to that, or a few equal scores would claim to be certain.
    """
    scores = [score for deals in by_rival for score in deals]
    groups = by_rival if len(scores) > len(by_rival) else [scores]
    squares = sum(map(_squares, groups))
    freedom = max(1, len(scores) - len(groups))
    mean = fmean(scores)
    # A series that approximates Student's t for 95%, with these degrees of freedom.
    student = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    reach = student * sqrt((squares + 0.25) / freedom / len(scores))
    return 100 * mean, 100 * max(0, mean - reach), 100 * min(1, mean + reach)
