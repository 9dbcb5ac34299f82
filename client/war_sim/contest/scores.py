"""From the matches to a ranking, with intervals that hold the true score 95 times in 100."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from war_sim.contest.entries import Entry, Note
from war_sim.contest.schedule import Leg
from war_sim.tally import Z


class Score(NamedTuple):
    entry: str
    wins: int
    draws: int
    losses: int
    score: tuple[float, float, float]  # percent, with a draw as half a win, and its interval
    against: dict[str, float]  # the same, for each rival
    errors: int
    never_moved: bool
    place: int = 0


class Results(NamedTuple):
    scores: list[Score]  # best first
    notes: list[Note]


def rank(entries: list[Entry], legs: tuple[Leg, Leg]) -> list[Score]:
    scores = sorted((_score(entry, entries, legs) for entry in entries), key=lambda each: -each.score[0])
    percents = [each.score[0] for each in scores]
    return [each._replace(place=1 + percents.index(each.score[0])) for each in scores]


def _score(entry: Entry, entries: list[Entry], legs: tuple[Leg, Leg]) -> Score:
    by_rival = {
        rival.name: list(zip(*(_results(leg, entry, rival) for leg in legs), strict=True))
        for rival in entries
        if rival is not entry
    }
    matches = [result for deals in by_rival.values() for deal in deals for result in deal]
    by_deal = {rival: list(map(fmean, deals)) for rival, deals in by_rival.items()}
    against = {rival: 100 * fmean(deals) for rival, deals in by_deal.items()}
    counts, conduct = (matches.count(1), matches.count(0.5), matches.count(0)), entry.conduct
    never_moved = conduct.questions > 0 and not conduct.own_moves
    return Score(entry.name, *counts, interval(list(by_deal.values())), against, conduct.errors, never_moved)


def _results(leg: Leg, entry: Entry, rival: Entry) -> list[float]:
    return leg[entry, rival] if (entry, rival) in leg else [1 - result for result in leg[rival, entry]]


def _squares(scores: Sequence[float]) -> float:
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
    freedom, mean = max(1, len(scores) - len(groups)), fmean(scores)
    student = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    reach = student * sqrt((squares + 0.25) / freedom / len(scores))
    return 100 * mean, 100 * max(0, mean - reach), 100 * min(1, mean + reach)
