"""How a bot gets its strategy's answers.

A user's strategy is asked from a thread, so that the bots' connections keep running however long it takes.
"""

import asyncio
from collections.abc import Callable
from typing import Protocol

from msgspec import structs

from war_client.bots import process
from war_client.bots.brain import Brain, MatchStart, MatchUpdate
from war_client.bots.budget import Budget
from war_client.bots.faults import Faults
from war_client.bots.strategies import InFile
from war_game.errors import BadInput
from war_game.events import Choice
from war_game.strategy import Report, Strategy
from war_shell import Failure

MAX_BATCH = 10_000
OnChoice = Callable[[Choice], object]


class Adviser(Protocol):
    """Passes a bot's updates to its strategy, and the strategy's choices back."""

    does_maths: bool
    """Whether the strategy answers sums. Every other question has a default move that is fit to play."""

    def ask(self, update: MatchUpdate, on_choice: OnChoice) -> None:
        """Call `on_choice` with the strategy's choice, now or later. Updates are handled in order."""


class BuiltInAdviser:
    """Runs a built-in strategy in this process, and answers at once."""

    def __init__(self, strategy: type[Strategy], report: Report) -> None:
        self.brain = Brain(strategy, report)
        self.does_maths = self.brain.does_maths

    def ask(self, update: MatchUpdate, on_choice: OnChoice) -> None:
        on_choice(self.brain.think([update])[0])


class ProcessAdviser:
    """Runs a user's strategy in one process, for all the bots that use it.

    If that process has to be ended, a new one takes up their matches with new instances of the strategy.
    """

    def __init__(self, strategy: InFile, budget: Budget, faults: Faults) -> None:
        self.strategy = strategy
        self.budget = budget
        self.faults = faults
        started = process.start(strategy, budget, faults.add)
        self.process: process.StrategyProcess | None = started
        self.does_maths = started.found[started.name].does_maths
        self._waiting: asyncio.Queue[tuple[MatchUpdate, OnChoice]] = asyncio.Queue()
        self._starts: dict[int, MatchStart] = {}  # where a new process would take up each match
        self._known: set[int] = set()  # the matches that the current process has been told of

    def ask(self, update: MatchUpdate, on_choice: OnChoice) -> None:
        self._waiting.put_nowait((update, on_choice))

    async def run(self) -> None:
        """Send the waiting updates to the process in batches, and deliver its choices, until cancelled."""
        try:
            while True:
                batch = [await self._waiting.get(), *self._take_waiting(MAX_BATCH)]
                updates = [self._with_start_if_new(update) for update, _ in batch]
                choices = await asyncio.to_thread(self._think, updates)
                if choices is None:
                    # The process failed. Make default moves, also for the updates that queued up meanwhile.
                    late = self._take_waiting(self._waiting.qsize())
                    for update, _ in late:
                        self._with_start_if_new(update)
                    batch += late
                    self._known.clear()
                    choices = [None] * len(batch)
                for (_, on_choice), choice in zip(batch, choices, strict=True):
                    on_choice(choice)
                    self._waiting.task_done()
        finally:
            self.close()

    def _take_waiting(self, most: int) -> list[tuple[MatchUpdate, OnChoice]]:
        return [self._waiting.get_nowait() for _ in range(min(self._waiting.qsize(), most))]

    async def caught_up(self) -> None:
        """Wait until every update so far has been handled."""
        await self._waiting.join()

    def close(self) -> None:
        if self.process:
            self.process.close()

    def _think(self, updates: list[MatchUpdate]) -> list[Choice] | None:
        """Get the choices from the process, starting one if need be. Return None if it fails."""
        try:
            self.process = self.process or process.start(self.strategy, self.budget, self.faults.add)
            return self.process.think(updates)
        except (Failure, BadInput) as error:
            self.faults.add(f"{error} The default move is made instead, and the strategy starts afresh.")
            self.process = None
            return None

    def _with_start_if_new(self, update: MatchUpdate) -> MatchUpdate:
        """Note how far the update's match has got, and add a `start` if the process does not know the match."""
        start = update.start or self._starts[update.match]
        self._starts[update.match] = structs.replace(start, now=update.reveals[-1]) if update.reveals else start
        if update.match in self._known:
            return update
        self._known.add(update.match)
        return structs.replace(update, start=start)
