"""Running one strategy in many matches at once. The same code runs in our process and in a strategy's own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Protocol

from msgspec import Struct

from war_client.bots.faults import describe
from war_game.events import Ask, Choice, Result, Reveal
from war_game.rules import parse_rules
from war_game.strategy import MakeStrategy, Report, SeatedStrategy, Strategy
from war_game.view import View


class MatchStart(Struct, array_like=True):
    """What a new instance of a strategy needs to take a seat, at the deal or in the middle of a match."""

    rules: str
    seat: int
    seed: bytes
    now: Reveal


class MatchUpdate(Struct, array_like=True, gc=False):
    """All that is new for one seat of one match. It holds nothing that a person at that seat would not know."""

    match: int  # any number that tells this match from the strategy's others
    start: MatchStart | None  # only in the first update
    reveals: Sequence[Reveal]
    ask: Ask | None = None
    result: Result | None = None


class Thinker(Protocol):
    """Anything that answers updates for a strategy, whether in this process or by asking another."""

    @property
    def sees(self) -> bool:
        """Whether it wants every reveal. If not, the latest will do."""

    @property
    def failures(self) -> Mapping[int, str]:
        """The errors that cost it a move when it last thought, by match."""

    def think(self, updates: Sequence[MatchUpdate]) -> Sequence[Choice] | None:
        """Return a choice for each update, which is None where nothing was asked.

        Return None in place of the list if the strategy has failed and cannot go on.
        """


class Brain:
    """A `Thinker` that runs a strategy in this process, with an instance of it for each match.

    `seed_shared` seeds the generators that all matches share, like the `random` module's. It is called before each
    update with a number that depends on that match alone, so no match is affected by the others being played.
    """

    def __init__(self, strategy: MakeStrategy, report: Report, seed_shared: Callable[[int], None] | None = None):
        self.strategy = strategy
        self.report = report
        self.seed_shared = seed_shared
        self._seeds: dict[int, Iterator[int]] = {}
        self.sees = getattr(strategy, "see", None) is not Strategy.see  # a function may make one that does
        self.does_maths = getattr(strategy, "answer", None) is not Strategy.answer
        self.failures: dict[int, str] = {}
        self._players: dict[int, SeatedStrategy] = {}

    def before_each_call(self) -> None:
        """Called before each call of the strategy. A subclass overrides it to show that progress is being made."""

    def think(self, updates: Sequence[MatchUpdate]) -> list[Choice]:
        self.failures = {}
        return list(map(self._handle, updates))

    def _handle(self, update: MatchUpdate) -> Choice:
        if self.seed_shared:
            if update.start:
                self._seeds[update.match] = count(int.from_bytes(update.start.seed[:8]))
            self.seed_shared(next(self._seeds[update.match]))
        if start := update.start:
            self.before_each_call()
            view = View(parse_rules(start.rules), start.seat, start.now)
            self._players[update.match] = SeatedStrategy(self.strategy, view, start.seed, self.report)
        player = self._players[update.match]
        for reveal in update.reveals:
            self.before_each_call()
            player.see(reveal)
        self.before_each_call()
        if update.result:
            self._seeds.pop(update.match, None)
            self._players.pop(update.match).match_over(update.result)
        if not update.ask:
            return None
        choice = player.answer(update.ask)
        if player.error:
            self.failures[update.match] = describe(player.error)
        return choice
