"""Picks the leaders of a ranked list. They are the only players whose places a class is shown."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

from war_protocol.club import Entrant, Standing, Tally, Tournament

PODIUM = 3
"""The number of places that are named at the end of a tournament."""
MOST_LEADERS = 10
FEWEST_LEFT_OUT = 2
"""If only one player were left out, everyone would know who came last."""

Ranked = TypeVar("Ranked", bound=Entrant | Standing)


def leading_entrants(tournament: Tournament) -> list[Entrant]:
    """A tournament's leaders. While it is being played, a bye or a forfeit alone makes nobody a leader."""

    def has_scored(entrant: Entrant) -> int:
        return entrant.won or entrant.drawn or entrant.place == 1 or (tournament.stage == "over" and entrant.points)

    return _leaders(tournament.entrants, has_scored)


def leading_players(best: Sequence[Standing], tally_of: Callable[[Standing], Tally]) -> list[Standing]:
    return _leaders(best, lambda standing: tally_of(standing).won)


def _leaders(ranked: Sequence[Ranked], has_scored: Callable[[Ranked], int]) -> list[Ranked]:
    """Those of the podium and the top half who have scored. Players who share a place are all in, or all out."""
    leaders: list[Ranked] = []
    for place, holders in groupby(filter(has_scored, ranked), key=lambda each: each.place):
        with_them = [*leaders, *holders]
        if len(with_them) > _most_down_to(place, len(ranked)):
            break
        leaders = with_them
    return leaders


def _most_down_to(place: int, players: int) -> int:
    """How many leaders there may be, if the last of them has this place."""
    if place == 1:
        return MOST_LEADERS
    return min(MOST_LEADERS, players - FEWEST_LEFT_OUT if place <= PODIUM else players // 2)
