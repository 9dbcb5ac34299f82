"""Plays many matches abreast, so that one message carries a strategy's reveals and questions for all of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from war_client.bots.brain import Brain, Start, Thinker, Turn
from war_game.bots import STRATEGIES
from war_game.events import Choice, Move, Reveal
from war_game.match import Match

MOST_REVEALS = 200
"""Of one match in one step."""
Map = Callable[..., Iterable[Any]]


class Sitting:
    """A match with its thinkers, by seat. A seat with none makes the default moves."""

    __slots__ = ("abandoned", "choices", "keeps_moves", "match", "starts", "thinkers", "untold")

    def __init__(self, match: Match, key: bytes, thinkers: Mapping[int, Thinker], keeps_moves: bool = False) -> None:
        self.match, self.thinkers, self.keeps_moves = match, thinkers, keeps_moves
        rules = match.game.rules.text
        self.starts = {
            seat: Start(rules, seat, _seed(key, seat, each), match.opening()) for seat, each in thinkers.items()
        }
        self.untold: dict[int, list[Reveal]] = {seat: [] for seat in thinkers}
        self.choices: list[Choice] = []
        self.abandoned = False

    def advance(self) -> None:
        """Make the move that has been chosen, and go on to the next question."""
        match, reveals = self.match, []
        if match.asks:
            reveals.append(match.move(Move(match.game.n + 1, self.choices)))
            if not self.keeps_moves:
                match.moves.clear()
        reveals += match.run(MOST_REVEALS) if self.thinkers else match.run(watched=False)
        self.choices = [None] * len(match.game.seats)
        for untold in self.untold.values():
            untold += reveals

    def turn(self, number: int, seat: int) -> Turn | None:
        """A seat hears nothing until it has to answer, or the match ends, or much has happened."""
        ask, result, untold = self.match.asks.get(seat), self.match.game.result, self.untold[seat]
        if not (ask or result or len(untold) >= MOST_REVEALS):
            return None
        self.untold[seat] = []
        reveals = untold if self.thinkers[seat].sees else untold[-1:]
        return Turn(number, self.starts.pop(seat, None), reveals, ask, result)


def _seed(key: bytes, seat: int, thinker: Thinker) -> bytes:
    """The key gives the cards, and a generator gives away its seed, so a user's strategy gets only a hash."""
    seed = key + bytes([seat])
    is_built_in = isinstance(thinker, Brain) and thinker.strategy in STRATEGIES.values()
    return seed if is_built_in else sha256(b"war strategy" + seed).digest()


def play(sittings: Sequence[Sitting], each: Map = map, ended: Callable[[int], object] = lambda count: None) -> None:
    """To their ends, but for those of a thinker that gives up. `each` may have the thinkers think at the same time."""
    going = dict(enumerate(sittings))
    while going:
        turns: dict[Thinker, list[Turn]] = defaultdict(list)
        seats: dict[Thinker, list[int]] = defaultdict(list)
        for number, sitting in going.items():
            sitting.advance()
            for seat, thinker in sitting.thinkers.items():
                if turn := sitting.turn(number, seat):
                    turns[thinker].append(turn)
                    seats[thinker].append(seat)
        answers = each(lambda thinker, its_turns: thinker.think(its_turns), turns, turns.values())
        for thinker, choices in zip(turns, answers, strict=True):
            if choices is None:
                for turn in turns[thinker]:
                    going[turn.match].abandoned = True
                continue
            for turn, seat, choice in zip(turns[thinker], seats[thinker], choices, strict=True):
                if turn.ask:
                    going[turn.match].choices[seat] = choice
        count = len(going)
        going = {number: one for number, one in going.items() if not (one.abandoned or one.match.game.result)}
        ended(count - len(going))
