"""How a bot gets its answers. A user's strategy is asked from a thread, so the connections go on whatever it does."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from msgspec import structs

from war_client.bots import process
from war_client.bots.brain import Brain, Start, Turn
from war_client.bots.budget import Budget
from war_client.bots.faults import Faults
from war_client.bots.strategies import InFile
from war_game.errors import BadInput
from war_game.events import Choice
from war_game.strategy import Report, Strategy
from war_shell import Failure

MOST_AT_ONCE = 10_000
Then = Callable[[Choice], object]


class Adviser(Protocol):
    def ask(self, turn: Turn, then: Then) -> None:
        """Call `then` with the choice, now or later. Turns are taken in order."""


class BuiltInAdviser:
    def __init__(self, strategy: type[Strategy], report: Report) -> None:
        self.brain = Brain(strategy, report)

    def ask(self, turn: Turn, then: Then) -> None:
        then(self.brain.think([turn])[0])


class ProcessAdviser:
    """One process serves every bot with this strategy. If it has to be ended, another carries on with new instances."""

    def __init__(self, strategy: InFile, budget: Budget, faults: Faults) -> None:
        self.strategy, self.budget, self.faults = strategy, budget, faults
        self.process: process.StrategyProcess | None = process.start(strategy, budget, faults.add)
        self._waiting: asyncio.Queue[tuple[Turn, Then]] = asyncio.Queue()
        self._starts: dict[int, Start] = {}  # each match, as a new instance would have to take it up
        self._known: set[int] = set()  # to this process

    def ask(self, turn: Turn, then: Then) -> None:
        self._waiting.put_nowait((turn, then))

    async def run(self) -> None:
        """Until cancelled."""
        try:
            while True:
                batch = [await self._waiting.get(), *self._take_waiting(MOST_AT_ONCE)]
                turns = [self._introduced(turn) for turn, _ in batch]
                choices = await asyncio.to_thread(self._think, turns)
                if choices is None:  # whatever came meanwhile has waited long enough too
                    late = self._take_waiting(self._waiting.qsize())
                    for turn, _ in late:
                        self._introduced(turn)
                    batch, self._known = batch + late, set()
                    choices = [None] * len(batch)
                for (_, then), choice in zip(batch, choices, strict=True):
                    then(choice)
                    self._waiting.task_done()
        finally:
            self.close()

    def _take_waiting(self, most: int) -> list[tuple[Turn, Then]]:
        return [self._waiting.get_nowait() for _ in range(min(self._waiting.qsize(), most))]

    async def caught_up(self) -> None:
        await self._waiting.join()

    def close(self) -> None:
        if self.process:
            self.process.close()

    def _think(self, turns: list[Turn]) -> list[Choice] | None:
        try:
            self.process = self.process or process.start(self.strategy, self.budget, self.faults.add)
            return self.process.think(turns)
        except (Failure, BadInput) as error:
            self.faults.add(f"{error} The default move is made instead, and the strategy starts afresh.")
            self.process = None
            return None

    def _introduced(self, turn: Turn) -> Turn:
        """With a start, if its match is new to this process."""
        start = turn.start or self._starts[turn.match]
        self._starts[turn.match] = structs.replace(start, now=turn.reveals[-1]) if turn.reveals else start
        if turn.match in self._known:
            return turn
        self._known.add(turn.match)
        return structs.replace(turn, start=start)
