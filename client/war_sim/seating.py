"""Turning the strategies of a simulation into thinkers."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path

from msgspec import convert, to_builtins

from war_client.bots import strategies
from war_client.bots.brain import Brain, MatchUpdate, Thinker
from war_client.bots.budget import Budget
from war_game.bots import STRATEGIES
from war_game.errors import BadInput
from war_game.events import Choice
from war_game.rules import Rules
from war_game.strategy import MakeStrategy, Strategy, reraise

Named = str | MakeStrategy
"""A strategy as `--strategy` names it, or a class, or a function that makes one."""


class OwnBrain(Brain):
    """A brain for a strategy that was passed to `simulate`. It runs in the caller's process, and errors are raised."""

    def think(self, updates: Sequence[MatchUpdate]) -> list[Choice]:
        """Give the strategy copies with lists of their own, as the network would deliver them."""
        return super().think(convert(to_builtins(updates, builtin_types=[bytes]), list[MatchUpdate]))


def name_of(named: Named) -> str:
    """A short name for a strategy, however it was given."""
    if isinstance(named, str):
        return Path(named).name
    return str(getattr(named.func if isinstance(named, partial) else named, "__name__", "strategy"))


def deal_round(named: Sequence[Named], seats: int) -> tuple[Named, ...]:
    """Give each seat a strategy, going round the list again if it is too short."""
    if len(named) > seats:
        raise BadInput(f"There are {len(named)} strategies for {seats} seats. Add players.")
    return tuple(named[seat % len(named)] for seat in range(seats))


class Seats:
    """The thinkers for a simulation's seats. A strategy from a file has a process for each seat, until `close`."""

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
        self, seat: int, strategy: MakeStrategy | strategies.InFile, rules: Rules, budget: Budget, seed: int
    ) -> None:
        """Give a seat its thinker. A built-in strategy that would only make default moves needs none."""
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
    """The seed for any random numbers that a user's file draws while it loads."""
    return sha256(f"war load {seed}".encode()).digest()
