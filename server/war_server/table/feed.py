"""A match's reveals as encoded frames, worked out ahead of what has been shown.

Reveals that need only flips are already decided, so they are made in batches, while the engine is warm in the
processor's caches. The price is that a departure must first rewind the engine, by replaying the record.
"""

from collections import deque

from war_game.bots import HOUSE_STRATEGIES
from war_game.events import Asks, Choice, Move, Result, Reveal
from war_game.strategy import SeatedStrategy
from war_game.view import View
from war_protocol.fairness import Record
from war_protocol.messages import End
from war_protocol.wire import encode, encode_all, unpack

RECENT = 16
"""How many shown reveals are kept for a client that comes back."""


class Feed:
    """Runs a match's engine, and holds the frames that it has produced.

    Reveals up to `shown` have been sent, and those up to `last` are worked out. Only the last of them can bring a
    question, change who must flip, or end the match.
    """

    __slots__ = (
        "_base", "_bots", "_end", "_frames", "_house", "fighters", "last", "match", "playing", "record",
        "shown",
    )  # fmt: skip

    def __init__(self, record: Record, house: dict[int, str], shown: int) -> None:
        self.record = record
        self._house = house  # each house bot's strategy, by seat
        self._end = b""
        self.replay_to(shown)

    def replay_to(self, upto: int) -> None:
        """Play the record from the start, as far as reveal `upto` or its last move. Raises ValueError if it cannot."""
        match = self.record.deal()
        rules, opening = match.game.rules, match.opening()
        bots = {
            seat: SeatedStrategy(HOUSE_STRATEGIES[name], View(rules, seat, opening), self.record.seed + bytes([seat]))
            for seat, name in self._house.items()
            if rules.has_choices
        }
        recent = deque([opening], RECENT)
        for reveal in match.replay(self.record.moves, upto):
            recent.append(reveal)
            for bot in bots.values():
                bot.see(reveal)
        if match.game.n < upto:
            raise ValueError(f"the record stops at reveal {match.game.n}, before {upto}")
        self.match, self._bots = match, bots
        self._frames = encode_all(list(recent))
        self._base = recent[0].n  # the number of the first frame
        self.shown = self.last = match.game.n
        self._note_seats()

    def _note_seats(self) -> None:
        """Copy from the engine who is still in, and who takes part in the next reveal.

        The engine runs ahead, so this is done only when all that it has worked out has been shown.
        """
        self.playing, self.fighters = self.match.game.playing.copy(), self.match.game.fighters.copy()

    @property
    def asks(self) -> Asks:
        """The questions that are open now."""
        return self.match.asks if self.shown == self.last else {}

    @property
    def result(self) -> Result | None:
        """How the match ends, if the last reveal ends it."""
        return self.match.game.result

    @property
    def last_move(self) -> int:
        """The number of the reveal that the latest move brought, or 0 if there has been no move."""
        moves = self.record.moves
        return moves[-1].n if moves else 0

    def show(self, upto: int) -> bytes:
        """Count the reveals up to `upto` as shown, and return their frames."""
        frames = b"".join(self._between(self.shown, upto))
        self.shown = upto
        if upto == self.last:
            self._note_seats()
        return frames

    def show_next(self) -> bytes:
        """A faster `show` for just the next reveal, which must not be `last`."""
        self.shown += 1
        return self._frames[self.shown - self._base]

    def recent(self, seen: int) -> list[Reveal]:
        """The reveals shown after `seen`, as far as they are kept. The current one is always included."""
        return [unpack(frame[4:], Reveal) for frame in self._between(min(seen, self.shown - 1), self.shown)]

    def _between(self, after: int, upto: int) -> list[bytes]:
        return self._frames[max(0, after + 1 - self._base) : upto + 1 - self._base]

    def extend(self, most: int) -> None:
        """Work out up to `most` further reveals that need only flips. Call it only when every frame has been shown."""
        if reveals := self.match.run(most):
            self._add(reveals)

    def move(self, move: Move) -> None:
        """Play a move, and add it to the record. For an interruption, first rewind with `replay_to(shown)`."""
        self._add([self.match.move(move)])
        self.record.moves.append(move)

    def house_choice(self, seat: int) -> Choice:
        """A house bot's answer to its open question. For any other seat it is None, the default move."""
        return self._bots[seat].answer(self.match.asks[seat]) if seat in self._bots else None

    def conclude(self) -> None:
        """Write the result into the record."""
        self.record.result = self.result

    def end_frame(self) -> bytes:
        """The `end` message. It can be large, so it is encoded once, however many come back for it."""
        if not self._end:
            self._end = encode(End(self.record))
        return self._end

    def _add(self, reveals: list[Reveal]) -> None:
        """Encode new reveals and show them to the house bots. Only the last `RECENT` of the older frames are kept."""
        self._base += max(0, len(self._frames) - RECENT)
        del self._frames[:-RECENT]
        self._frames += encode_all(reveals)
        self.last = self.match.game.n
        for bot in self._bots.values():
            for reveal in reveals:
                bot.see(reveal)
