"""The one way to drive a game. A match is its rules, its key and its moves: those three repeat it exactly."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from war_game.casino import Casino
from war_game.errors import IllegalMove
from war_game.events import Asks, Move, Reveal
from war_game.game import Game
from war_game.rules import Rules
from war_game.war import battle, ending, pot, shortcut
from war_game.war.board import Board, Piles

ENGINE = 1
"""Changes whenever the same rules, key and moves would give another match."""
ENDLESS = 2**31
"""More reveals than any match has."""


class Match:
    """A game of War or Casino War in progress. `run` plays until there is a question, and `move` answers it."""

    def __init__(self, rules: Rules, seats: int, key: bytes, piles: Piles | None = None) -> None:
        rules.check_seats(seats)
        self.game: Game
        self._end_round: Callable[[], None]
        self._shortcut: shortcut.Shortcut | None = None  # stays None under rules that it cannot play
        if rules.game == "casino":
            self.game = casino = Casino(rules, seats, key)
            self._script = casino.play()
            self._end_round = casino.end_round
        else:
            self.game = board = Board(rules, seats, key, piles)
            cycles = ending.CycleWatch() if ending.can_cycle(rules) else None
            self._script = battle.play(board, cycles)
            self._end_round = partial(ending.end_round, board)
            self._shortcut = shortcut.Shortcut(board, cycles) if shortcut.applies(rules) else None
        self.asks: Asks = {}  # the open questions
        self.answered: Asks = {}  # the questions that were answered last
        self.moves: list[Move] = []
        self.sums_asked: list[tuple[Asks, Move]] = []  # in maths War, with their answers
        self._before_departure: list[int] = []  # the game's standing just before the latest seat left

    def opening(self) -> Reveal:
        """Reveal 0: the table as dealt."""
        return Reveal(0, 0, (), tuple(self.game.counts()), points=(0,) * len(self.game.points))

    def last_standing(self) -> list[int]:
        """Each seat's points, cards or chips as the match ended. If a departure ended it, they are from just before."""
        result = self.game.result
        return self._before_departure if result and result.by_departure else self.game.standing()

    def run(self, most: int = ENDLESS) -> list[Reveal]:
        """Play up to `most` reveals that need no choice, and return them.

        It stops early at a question, at the end, or when the seats that must flip have changed.
        """
        reveals: list[Reveal] = []
        game = self.game
        playing = len(game.playing)
        sitting_out = game.sitting_out
        upto = game.n + most
        while not self.asks and game.result is None:
            if len(game.playing) != playing or game.sitting_out != sitting_out:
                break
            if self._shortcut and playing == 2 and not game.at_war:
                self._shortcut.play(upto, reveals)
            if game.n >= upto or game.result:
                break
            step = next(self._script)
            if isinstance(step, dict):
                self.asks = step
            else:
                reveals.append(step)
        return reveals

    def play_out(self) -> None:
        """Play a newly dealt match to its end, with every choice made by default. It keeps no reveals and no moves."""
        game = self.game
        game.watched = False
        defaults = [None] * len(game.seats)
        while game.result is None:
            if self._shortcut and not game.at_war and len(game.playing) == 2:
                self._shortcut.play(ENDLESS, None)
            if game.result is None and isinstance(next(self._script), dict):
                self._script.send(defaults)

    def move(self, move: Move) -> Reveal:
        """Make a move, and return the reveal that it causes.

        A move answers all the open questions. When none are open, it may take a seat out or finish the match early.
        """
        game = self.game
        if game.result is not None or move.n != game.n + 1:
            raise IllegalMove(f"No move can be made at reveal {move.n}.")
        if move.finish:
            return self._finish_early(move)
        if move.seat is not None:
            if self.asks or move.seat not in game.playing:
                raise IllegalMove(f"Seat {move.seat + 1} cannot leave at reveal {move.n}.")
            self.moves.append(move)
            self._before_departure = game.standing()
            game.leave(move.seat, move.why)
            if isinstance(game, Board) and game.chooser == move.seat:  # the round was waiting only for its choices
                pot.pick_up(game)
            return game.reveal()
        if not self.asks or len(move.choices) != len(game.seats):
            raise IllegalMove(f"The choices at reveal {move.n} answer no question.")
        for seat, choice in enumerate(move.choices):
            if seat in self.asks:
                self.asks[seat].check(choice)
            elif choice is not None:
                raise IllegalMove(f"Seat {seat + 1} had nothing to choose at reveal {move.n}.")
        if game.rules.is_maths and next(iter(self.asks.values())).kind == "answer":
            self.sums_asked.append((self.asks, move))
        self.answered = self.asks
        self.asks = {}
        self.moves.append(move)
        reveal = self._script.send(move.choices)
        assert isinstance(reveal, Reveal)
        return reveal

    def _finish_early(self, move: Move) -> Reveal:
        game = self.game
        if self.asks or move.choices or move.seat is not None or game.round >= game.last_round:
            raise IllegalMove(f"The match cannot be finished early at reveal {move.n}.")
        self.moves.append(move)
        game.call_last_round(move.called)
        if not game.at_war:
            self._end_round()
        return game.reveal()

    def abandon(self) -> None:
        """End the match with no winner, because everyone has gone. It is no move, so a replay does not repeat it."""
        self._before_departure = self.game.standing()
        self.game.finish("forfeited", {})

    def replay(self, moves: Sequence[Move], upto: int = ENDLESS) -> Iterator[Reveal]:
        """Make recorded moves, then go on as far as reveal `upto`, the next question or the end."""
        for move in moves:
            yield from self._run_to(move.n - 1)
            if not move.interrupts:
                self.run(1)
            yield self.move(move)
        yield from self._run_to(upto)

    def _run_to(self, n: int) -> Iterator[Reveal]:
        while self.game.n < n and (reveals := self.run(min(n - self.game.n, 256))):
            yield from reveals
