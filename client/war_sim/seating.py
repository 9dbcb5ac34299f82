"""Turning the strategies of a simulation into thinkers."""

import random
from collections.abc import Callable, Sequence
from hashlib import sha256

from msgspec import convert, to_builtins

from war_client.bots import strategies
from war_client.bots.brain import Brain, Thinker, Turn
from war_client.bots.budget import Budget
from war_game.bots import STRATEGIES
from war_game.errors import BadInput
from war_game.events import Choice
from war_game.rules import Rules
from war_game.strategy import Strategy, reraise

Named = str | type[Strategy]
"""A strategy as `--strategy` names it, or a class."""


class OwnBrain(Brain):
    """For a class that was handed to the API. It runs in the caller's process, and its errors are the caller's."""

    def think(self, turns: Sequence[Turn]) -> list[Choice]:
        """It gets copies such as the network would deliver, with lists of its own."""
        return super().think(convert(to_builtins(turns, builtin_types=[bytes]), list[Turn]))


def deal_round(named: Sequence[Named], seats: int) -> tuple[Named, ...]:
    if len(named) > seats:
        raise BadInput(f"There are {len(named)} strategies for {seats} seats. Add players.")
    return tuple(named[seat % len(named)] for seat in range(seats))


class Seats:
    """Each seat's file has a process of its own, until `close`."""

    def __init__(self, named: Sequence[Named], rules: Rules, budget: Budget, seed: int) -> None:
        self.thinkers: dict[int, Thinker] = {}
        self.faults: list[str] = []
        self._closers: list[Callable[[], None]] = []
        try:
            for seat, each in enumerate(named):
                self._seat(seat, strategies.find(each) if isinstance(each, str) else each, rules, budget, seed)
        except BaseException:
            self.close()
            raise

    def _seat(
        self, seat: int, strategy: type[Strategy] | strategies.InFile, rules: Rules, budget: Budget, seed: int
    ) -> None:
        if isinstance(strategy, strategies.InFile):
            from war_client.bots import process  # psutil is slow to import

            self.thinkers[seat] = started = process.start(strategy, budget, self.faults.append, load_seed(seed))
            self._closers.append(started.close)
        elif strategy not in STRATEGIES.values():
            self.thinkers[seat] = OwnBrain(strategy, reraise, random.seed)
        elif rules.has_choices and strategy is not Strategy:
            self.thinkers[seat] = Brain(strategy, reraise)

    def close(self) -> None:
        for close in self._closers:
            close()


def load_seed(seed: int) -> bytes:
    """For whatever chance a file uses as it loads."""
    return sha256(f"war load {seed}".encode()).digest()
