"""Who plays whom, on which cards."""

import json
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple

from msgspec import msgpack

from war_game.events import Result
from war_game.match import Match
from war_sim import referee
from war_sim.contest.entries import Contestant, Entries
from war_sim.progress import progress_bar

ROUND_LIMIT = 400
"""The round limit of a contest whose rules have none."""
TARGET_MATCHES = 4000
MOST_DEALS = 200
FEWEST_DEALS = 2
MATCHES_AT_ONCE = 2000
RECORDED_DEALS = 3
"""How many of each pair's deals have their moves kept, to pick a match to watch from."""
WIN = 1.0
DRAW = 0.5
LOSS = 0.0
Pair = tuple[Contestant, Contestant]
Leg = dict[Pair, list[float]]
"""Half of a contest: for each pair, the first entry's points on each deal, which are `WIN`, `DRAW` or `LOSS`."""


def deals_for(entries: int) -> int:
    """How many deals each pair plays by default, so that the contest has about `TARGET_MATCHES` in all."""
    return max(FEWEST_DEALS, min(MOST_DEALS, TARGET_MATCHES // max(1, entries * (entries - 1))))


class Recording(NamedTuple):
    """One match of a contest, kept so that it can be watched."""

    key: bytes
    names: tuple[str, str]  # by seat
    moves: bytes  # packed, since there may be thousands of recordings
    failures: list[referee.FailedMove]


class _DroppedOut(Exception):
    """An entry has been left out in the middle of the contest."""


class Schedule:
    """Plays every entry against every other, in two legs.

    Each pair has deals of its own, which follow from the seed and their names, and so do not depend on other entries.
    The second leg plays the same deals with the seats swapped. Every process is replaced in between, or an entry could
    remember the cards that its rival now holds.
    """

    def __init__(self, entries: Entries, deals: int, pool: Executor, records: bool) -> None:
        self.entries = entries
        self.deals = deals
        self.pool = pool
        self.records = records
        self.field: list[Contestant] = []
        self.recordings: dict[tuple[str, str], Recording] = {}
        """If it `records`: for each entry and rival, one of their first matches in which that entry was not beaten."""

    def play(self) -> tuple[Leg, Leg] | None:
        """Play both legs and return them, or None if fewer than two entries keep working.

        When an entry drops out, the rest begin again, since what they remember of it could change their scores.
        """
        while len(self.entries.contestants) > 1:
            self.field = sorted(self.entries.contestants, key=lambda entry: entry.name)
            self.recordings.clear()
            count = len(self.field)
            with suppress(_DroppedOut), progress_bar(count * (count - 1) * self.deals, "matches") as played:
                first_leg = self._leg(played, swapped=False)
                list(self.pool.map(self.entries.start, self.entries.working))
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
        while wave := list(islice(to_play, MATCHES_AT_ONCE)):
            matches = [self._new_match(pair, index, swapped) for pair, index in wave]
            referee.play(matches, self.pool.map, after_each_step)
            for (pair, _), refereed in zip(wave, matches, strict=True):
                assert refereed.match.game.result
                leg[pair].append(_points(refereed.match.game.result, 1 if swapped else 0))
                if refereed.keeps_moves:
                    self._record(refereed, pair[::-1] if swapped else pair)
        return leg

    def _new_match(self, pair: Pair, index: int, swapped: bool) -> referee.RefereedMatch:
        key = json.dumps(["war-contest", self.entries.seed, pair[0].name, pair[1].name, index]).encode()
        first, second = pair
        thinkers = {0: second, 1: first} if swapped else {0: first, 1: second}
        keeps_moves = self.records and index < RECORDED_DEALS
        return referee.RefereedMatch(Match(self.entries.rules, 2, key), key, thinkers, keeps_moves)

    def _record(self, refereed: referee.RefereedMatch, by_seat: Pair) -> None:
        """Keep a match for its winner, in place of any draw, or a draw for whoever has no match yet."""
        match = refereed.match
        assert match.game.result
        winner = match.game.result.winner
        names = by_seat[0].name, by_seat[1].name
        recording = Recording(refereed.key, names, msgpack.encode(match.moves), refereed.failures)
        for seat, its_pairing in enumerate([names, names[::-1]]):
            if seat == winner or (winner is None and its_pairing not in self.recordings):
                self.recordings[its_pairing] = recording


def _points(result: Result, seat: int) -> float:
    if result.winner is None:
        return DRAW
    return WIN if result.winner == seat else LOSS
