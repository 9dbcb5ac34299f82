"""Who plays whom, on which cards."""

import json
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from itertools import combinations, islice

from war_game.events import Result
from war_game.match import Match
from war_sim import referee
from war_sim.contest.entries import Entries, Entry
from war_sim.progress import progress_bar

ROUND_LIMIT = 400
MATCHES, MOST_DEALS, FEWEST_DEALS = 4000, 200, 2
ABREAST = 2000
Pair = tuple[Entry, Entry]
Leg = dict[Pair, list[float]]
"""For each pair, the first's result on each deal: 1, 0.5 or 0."""


def deals_for(entries: int) -> int:
    return max(FEWEST_DEALS, min(MOST_DEALS, MATCHES // max(1, entries * (entries - 1))))


class _DroppedOut(Exception): ...


class Schedule:
    """Each pair has deals of its own, which follow from the seed and their names, and so owe nothing to other entries.

    They are played from one seat in the first leg, and from the other in the second. Every process is replaced in
    between, or an entry could remember the cards that its rival now holds.
    """

    def __init__(self, entries: Entries, deals: int, pool: Executor) -> None:
        self.entries, self.deals, self.pool = entries, deals, pool
        self.field: list[Entry] = []

    def play(self) -> tuple[Leg, Leg] | None:
        """None unless two entries last. When one drops out, the rest begin again, since they may remember it."""
        while len(self.entries.working) > 1:
            self.field = sorted(self.entries.working, key=lambda entry: entry.name)
            count = len(self.field)
            with suppress(_DroppedOut), progress_bar(count * (count - 1) * self.deals, "matches") as played:
                first_leg = self._leg(played, swapped=False)
                list(self.pool.map(self.entries.start, self.field))
                return first_leg, self._leg(played, swapped=True)
            list(self.pool.map(self.entries.begin_again, self.entries.working))
        return None

    def _leg(self, played: Callable[[int], object], swapped: bool) -> Leg:
        def after_each_step(ended: int) -> None:
            if any(entry.left_out for entry in self.field):
                raise _DroppedOut
            played(ended)

        leg: Leg = {pair: [] for pair in combinations(self.field, 2)}
        to_play = ((pair, index) for index in range(self.deals) for pair in leg)
        while wave := list(islice(to_play, ABREAST)):
            sittings = [self._sitting(pair, index, swapped) for pair, index in wave]
            referee.play(sittings, self.pool.map, after_each_step)
            for (pair, _), sitting in zip(wave, sittings, strict=True):
                assert sitting.match.game.result
                leg[pair].append(_points(sitting.match.game.result, 1 if swapped else 0))
        return leg

    def _sitting(self, pair: Pair, index: int, swapped: bool) -> referee.Sitting:
        key = json.dumps(["war-contest", self.entries.seed, pair[0].name, pair[1].name, index]).encode()
        return referee.Sitting(Match(self.entries.rules, 2, key), key, dict(enumerate(pair[::-1] if swapped else pair)))


def _points(result: Result, seat: int) -> float:
    if result.winner is None:
        return 0.5
    return 1 if result.winner == seat else 0
