"""One strategy, playing a seat in many matches at once. It is the same in this process and in another."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Protocol

from msgspec import Struct

from war_game.events import Ask, Choice, Result, Reveal
from war_game.rules import parse_rules
from war_game.strategy import Report, SeatedStrategy, Strategy
from war_game.view import View


class Start(Struct, array_like=True):
    rules: str
    seat: int
    seed: bytes
    now: Reveal


class Turn(Struct, array_like=True, gc=False):
    """All that is new in one match. It holds nothing that a person at that seat would not know."""

    match: int
    start: Start | None
    reveals: Sequence[Reveal]
    ask: Ask | None = None
    result: Result | None = None


class Thinker(Protocol):
    @property
    def sees(self) -> bool:
        """Whether it wants every reveal. If not, the latest will do."""

    def think(self, turns: Sequence[Turn]) -> Sequence[Choice] | None:
        """A choice for each turn, which is None where nothing was asked. With none at all, it has given up."""


class Brain:
    def __init__(self, strategy: type[Strategy], report: Report, seed_shared: Callable[[int], None] | None = None):
        """`seed_shared` seeds the generators that all matches share, like `random`'s own. It is called for each turn,
        with a number that depends on that match alone, so no match is affected by which others are being played.
        """
        self.strategy, self.report, self.seed_shared = strategy, report, seed_shared
        self._seeds: dict[int, Iterator[int]] = {}
        self.sees = strategy.see is not Strategy.see
        self._players: dict[int, SeatedStrategy] = {}

    def before_each_call(self) -> None:
        """For whoever watches the time that the strategy takes."""

    def think(self, turns: Sequence[Turn]) -> list[Choice]:
        return list(map(self._take, turns))

    def _take(self, turn: Turn) -> Choice:
        if self.seed_shared:
            if turn.start:
                self._seeds[turn.match] = count(int.from_bytes(turn.start.seed[:8]))
            self.seed_shared(next(self._seeds[turn.match]))
        if start := turn.start:
            self.before_each_call()
            view = View(parse_rules(start.rules), start.seat, start.now)
            self._players[turn.match] = SeatedStrategy(self.strategy, view, start.seed, self.report)
        player = self._players[turn.match]
        for reveal in turn.reveals:
            self.before_each_call()
            player.see(reveal)
        self.before_each_call()
        if turn.result:
            self._seeds.pop(turn.match, None)
            self._players.pop(turn.match).match_over(turn.result)
        return player.answer(turn.ask) if turn.ask else None
