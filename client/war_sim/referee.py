"""Plays many matches side by side, so that one message carries a strategy's reveals and questions for all of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from war_client.bots.brain import Brain, MatchStart, MatchUpdate, Thinker
from war_game.bots import STRATEGIES
from war_game.events import Ask, Choice, Move, Reveal
from war_game.match import Match

MOST_REVEALS = 200
"""The most reveals that one match plays in one step. A seat with this many untold is sent them."""
Map = Callable[..., Iterable[Any]]


class FailedMove(NamedTuple):
    """A move that was made by default, because the seat's strategy raised an error or answered illegally."""

    n: int
    seat: int
    error: str


class RefereedMatch:
    """A match being played by strategies, with what each seat has yet to be told.

    `thinkers` is by seat. A seat that has none makes the default moves.
    """

    __slots__ = (
        "asked",
        "choices",
        "failures",
        "keeps_moves",
        "key",
        "match",
        "moved",
        "starts",
        "thinkers",
        "untold",
    )

    def __init__(self, match: Match, key: bytes, thinkers: Mapping[int, Thinker], keeps_moves: bool = False) -> None:
        self.match = match
        self.key = key
        self.thinkers = thinkers
        self.keeps_moves = keeps_moves
        rules = match.game.rules.text
        self.starts = {
            seat: MatchStart(rules, seat, _seed(key, seat, each), match.opening()) for seat, each in thinkers.items()
        }
        self.untold: dict[int, list[Reveal]] = {seat: [] for seat in thinkers}
        self.choices: list[Choice] = []
        self.failures: list[FailedMove] = []  # only if it keeps its moves
        self.asked: set[tuple[int, str]] = set()  # each seat with each kind of question that it has had
        self.moved: set[int] = set()  # the seats that have made a move other than by default

    def advance(self) -> None:
        """Make the move that has been chosen, and go on to the next question, or to the end if nobody can be asked."""
        match = self.match
        if not (self.thinkers or self.keeps_moves):
            match.play_out()
            return
        reveals = []
        if match.asks:
            reveals.append(match.move(Move(match.game.n + 1, self.choices)))
            if not self.keeps_moves:
                match.moves.clear()
        reveals += match.run(MOST_REVEALS)
        self.choices = [None] * len(match.game.seats)
        for untold in self.untold.values():
            untold += reveals

    def choose(self, seat: int, ask: Ask, choice: Choice, error: str | None) -> None:
        self.choices[seat] = choice
        self.asked.add((seat, ask.kind))
        if choice is not None:
            self.moved.add(seat)
        elif error and self.keeps_moves:
            self.failures.append(FailedMove(ask.n, seat, error))

    def take_update(self, number: int, seat: int) -> MatchUpdate | None:
        """Return what to send a seat now, or None. `number` identifies this match to the strategy.

        To save messages, a seat is sent nothing until it has to answer, the match ends, or many reveals have built up.
        """
        ask = self.match.asks.get(seat)
        result = self.match.game.result
        untold = self.untold[seat]
        if not (ask or result or len(untold) >= MOST_REVEALS):
            return None
        self.untold[seat] = []
        reveals = untold if self.thinkers[seat].sees else untold[-1:]
        return MatchUpdate(number, self.starts.pop(seat, None), reveals, ask, result)


def _seed(key: bytes, seat: int, thinker: Thinker) -> bytes:
    """The seed for a seat's `self.random`.

    A user's strategy gets only a hash of the match's key. A generator's seed can be recovered, and the key would give
    away the cards.
    """
    seed = key + bytes([seat])
    is_built_in = isinstance(thinker, Brain) and thinker.strategy in STRATEGIES.values()
    return seed if is_built_in else sha256(b"war strategy" + seed).digest()


def play(
    matches: Sequence[RefereedMatch], map_thinkers: Map = map, on_ended: Callable[[int], object] = lambda count: None
) -> None:
    """Play the matches to their ends. If a thinker fails, its matches are abandoned.

    Pass a pool's `map` as `map_thinkers` to have the thinkers work at the same time. After each step, `on_ended` is
    told how many matches ended in it.
    """
    unfinished = dict(enumerate(matches))
    while unfinished:
        updates: dict[Thinker, list[MatchUpdate]] = defaultdict(list)
        seats: dict[Thinker, list[int]] = defaultdict(list)
        ended = set()
        for number, refereed in unfinished.items():
            refereed.advance()
            if refereed.match.game.result:
                ended.add(number)
            for seat, thinker in refereed.thinkers.items():
                if update := refereed.take_update(number, seat):
                    updates[thinker].append(update)
                    seats[thinker].append(seat)
        answers = map_thinkers(lambda thinker, its_updates: thinker.think(its_updates), updates, updates.values())
        for thinker, choices in zip(updates, answers, strict=True):
            if choices is None:
                ended.update(update.match for update in updates[thinker])
                continue
            failures = thinker.failures
            for update, seat, choice in zip(updates[thinker], seats[thinker], choices, strict=True):
                if update.ask:
                    unfinished[update.match].choose(seat, update.ask, choice, failures.get(update.match))
        for number in ended:
            del unfinished[number]
        on_ended(len(ended))
