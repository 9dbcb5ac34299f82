"""One match at a table. A reveal is sent once the seats have flipped or answered, and it is safely stored."""

from collections.abc import Container, Iterator
from typing import Literal

from war_game.events import Asks, Choice, Departure, Move
from war_protocol.errors import Refusal
from war_protocol.fairness import Record
from war_protocol.messages import LONGEST_MATCH
from war_protocol.reasons import Reason
from war_server.table.checkpoint import Checkpoint
from war_server.table.commands import Connection
from war_server.table.effects import Send, Step
from war_server.table.feed import Feed
from war_server.table.roster import Seat
from war_server.table.stand_ins import StandIns
from war_server.table.turn import Turn, needs_flips

BURST = 64
"""The most reveals that a table sends before other tables get a turn.

A flip that runs further ahead than this counts against the sender's rate limit.
"""

Stage = Literal["dealt", "running", "over"]
"""A match is `dealt` until the store has it, then `running`, and `over` once its end has been sent."""


class Play:
    """A match in progress: what the seats have asked for, and the reveals that follow.

    A `seat` here is an index in the match. An *interruption* is a departure or an early finish. It is noted when it is
    asked for, and becomes a move in the record once that cannot change a reveal that somebody has seen.
    """

    __slots__ = (
        "agreed", "calling_time", "checkpoint", "decided", "declined_by", "feed", "finishers", "id", "leaving", "seats",
        "stage", "stand_ins", "summoned", "time_is_up", "turn",
    )  # fmt: skip

    def __init__(self, record: Record, seats: list[Seat], checkpoint: Checkpoint, stage: Stage) -> None:
        self.id = record.commit().id
        self.checkpoint = checkpoint
        self.stage = stage
        self.decided = record.result is not None  # the result is fixed, though it may not have been shown yet
        self.seats = {seat.index: seat for seat in seats if seat.index is not None}
        house = {index: seat.house for index, seat in self.seats.items() if seat.house}
        self.feed = Feed(record, house, checkpoint.mark.shown)
        self.turn = Turn(len(record.names))
        self.stand_ins = StandIns()
        self.leaving: dict[int, Departure] = {}  # accepted, oldest first, and not yet in effect
        self.summoned: frozenset[int] = frozenset()  # the seats whose players a tournament has a match for
        self.finishers: frozenset[int] = frozenset()  # the seats that have voted to finish early
        self.declined_by: int | None = None  # the seat that turned the last offer to finish down
        self.agreed: frozenset[int] = frozenset()  # those voters, once the vote is closed and cannot be taken back
        self.time_is_up = False  # the host has called time, so the rest of the round waits for nobody
        self.calling_time = False  # the host or the round limit has called time, which is not yet in the record

    @property
    def waits_for_store(self) -> bool:
        """Whether the next reveal cannot be sent until a write has finished."""
        return self.checkpoint.pending and self.feed.shown >= self.checkpoint.safe

    @property
    def interruption_waits(self) -> bool:
        """Whether a departure or an early finish is due, and is not yet in the record."""
        return bool(self.leaving) or self.calling_time or (bool(self.finishers) and self._all_would_finish())

    def _all_would_finish(self) -> bool:
        """Whether every person still in has voted to finish early. A seat that a stand-in plays need not vote."""
        people = {seat for seat in self.feed.playing if not self.seats[seat].house} - self.stand_ins.seats
        return bool(people) and people <= self.finishers and not self.decided

    def decides(self, seat: int) -> bool:
        """Whether the seat's owner is the one who plays it.

        Someone who left once they were out is not `leaving`, but a crash can rewind the match to when they were in.
        """
        has_no_owner = self.seats[seat].house or self.seats[seat].gone or seat in self.leaving
        return not (has_no_owner or seat in self.stand_ins.seats or self.time_is_up)

    def deciders(self) -> list[int]:
        """The seats that the next reveal waits for: those that take part in it, and are played by their owners."""
        return [seat for seat in self.feed.fighters if self.decides(seat)]

    def present(self) -> Iterator[int]:
        """The seats whose owners are connected."""
        return (index for index, seat in self.seats.items() if seat.here)

    def owing(self) -> list[int]:
        """The seats that have yet to flip or answer for the next reveal."""
        return self.turn.owing(self.deciders(), self.feed.asks, self.feed.shown)

    # Moves

    def flip(self, seat: int, n: int) -> bool:
        """Note that a seat is ready up to reveal `n`. Return whether the flip was new, and within `BURST` reveals."""
        return self.turn.flip(seat, n) and n <= self.feed.shown + BURST

    def withdraw(self, seat: int) -> None:
        """Take back the seat's unused flips."""
        self.turn.withdraw(seat, self.feed.shown)

    def choose(self, seat: int, n: int, choice: Choice) -> bool:
        """Note a seat's answer for reveal `n`, and return whether it was new. A late or repeated one is ignored."""
        feed = self.feed
        late = n <= feed.shown or n == feed.last_move
        repeated = n == feed.shown + 1 and seat in self.turn.answers
        if late or repeated:
            return False
        if n != feed.shown + 1 or not (ask := feed.asks.get(seat)):
            raise Refusal(Reason.no_question, n=n)
        self.turn.answer(seat, ask, choice)
        return True

    def make_default_move(self, seat: int) -> None:
        """Flip for a seat whose time has run out, and give the default answer to any question that it has."""
        self.turn.flip(seat, self.feed.shown + 1)
        if seat in self.feed.asks:
            self.turn.answer_by_default(seat)

    def leave(self, seat: int, why: Departure) -> None:
        """Note that a seat is leaving the match. `advance` puts that into the record when it safely can."""
        if seat in self.feed.playing and not self.decided:
            self.leaving.setdefault(seat, why)

    def seats_to_summon(self, players: Container[str]) -> frozenset[int]:
        """What `summoned` should be, if a tournament wants these players. A seat that is leaving stays as it was."""
        return frozenset(
            index
            for index, seat in self.seats.items()
            if (index in self.summoned if index in self.leaving else seat.player in players)
        )

    def break_off(self) -> None:
        """Decide the match where it stands, because nobody is left to play it or to be shown it.

        Those who were leaving go first, in order. If that does not end the match, nobody wins it.
        """
        if self.decided:
            return
        feed = self.feed
        feed.replay_to(feed.shown)
        for seat, why in self.leaving.items():
            if seat in feed.match.game.playing and not feed.result:
                feed.move(self._departure(seat, why))
        if not feed.result:
            feed.match.abandon()
        self._conclude()

    def _conclude(self) -> None:
        self.feed.conclude()
        self.decided = True

    def agree_to_finish(self, seat: int, agree: bool) -> None:
        """Note a vote to finish early. A no takes the seat's own vote back or, if it has none, ends the offer."""
        if agree:
            self.finishers |= {seat}
            self.declined_by = None
        elif seat in self.finishers:
            self.finishers -= {seat}
        elif self.finishers and seat in self.feed.playing:
            self.finishers = frozenset()
            self.declined_by = seat

    def call_time(self) -> None:
        """Make the round in progress the last, and let the rest of it go on without waiting for the players."""
        if not self.time_is_up:
            self.time_is_up = self.calling_time = True

    def claim(self, seen: int) -> None:
        """Accept a returning client's word that it saw reveal `seen` before a crash.

        Every seat must have flipped that far, so nobody has to again. It is believed only up to the stored bound.
        """
        self.turn.grant(min(seen, self.checkpoint.unsure))

    def rest(self) -> None:
        """Have the exact position stored, because the table is going to sleep."""
        if not self.decided:
            self.checkpoint.rest(self.feed.shown, self.feed.last_move)

    # What follows from them

    def begin(self) -> None:
        self.stage = "running"

    def end(self) -> None:
        self.stage = "over"

    @property
    def all_shown(self) -> bool:
        """Whether the result is stored and the last reveal has been sent."""
        return self.decided and self.feed.shown == self.feed.last and not self.checkpoint.pending

    def advance(self, audience: tuple[Connection, ...], step: Step) -> None:
        """Send reveals and record moves, until the match must wait for a seat, the store, or its next turn."""
        feed, checkpoint = self.feed, self.checkpoint
        stop = feed.shown + BURST
        while True:
            if feed.shown == feed.last and not feed.match.asks and not feed.result:
                self._work_ahead()
            if self.interruption_waits and self._may_interrupt():
                feed.replay_to(feed.shown)
                self._interrupt(step)
            elif asks := feed.asks:
                if not self._answered(asks):
                    return
                self._move(self._answers(asks), step)
            elif (due := self._due()) == feed.last and feed.result and not self.decided:
                self._conclude()
                self.turn.grant(feed.last)
                checkpoint.hold_for_result(feed.last)
            elif due == feed.shown:
                return
            elif feed.shown >= checkpoint.safe:
                if not checkpoint.pending:
                    checkpoint.renew(feed.shown, step.now)
                return
            elif feed.shown >= stop:
                step.wake(step.now)
                return
            else:
                step.emit(Send(audience, feed.show(min(due, checkpoint.safe, stop))))
                if feed.shown >= checkpoint.renew_at and not (checkpoint.pending or self.decided):
                    checkpoint.renew(feed.shown, step.now)

    def _work_ahead(self) -> None:
        """Work out the next reveals, stopping at the server's round limit so that time is called in that very round."""
        game = self.feed.match.game
        rounds_left = LONGEST_MATCH - game.round
        if rounds_left <= 0 and game.round < game.last_round:
            self.calling_time = True
        self.feed.extend(max(1, min(self.checkpoint.batch, rounds_left)))

    def _allowed(self) -> int:
        """The furthest reveal that the flips allow.

        If there is no seat to wait for, anyone who is connected may flip to hurry the match along.
        """
        deciders = self.deciders()
        return self.turn.all_flipped(deciders) if deciders else self.turn.any_flipped(self.present())

    def _due(self) -> int:
        """The reveal to show up to, if the store allows. While an interruption waits, that is at most the next."""
        feed = self.feed
        furthest = min(feed.shown + 1, feed.last) if self.interruption_waits else feed.last
        if self.turn.granted >= furthest:
            return furthest
        return max(feed.shown, min(self._allowed(), furthest))

    def _answered(self, asks: Asks) -> bool:
        """Whether the open questions have all the answers and flips that they need."""
        feed = self.feed
        if deciders := self.deciders():
            return not self.turn.owing(deciders, asks, feed.shown)
        return not needs_flips(asks) or self._allowed() > feed.shown

    def _answers(self, asks: Asks) -> Move:
        """The move that answers the open questions. A person's seat with no answer makes the default choice."""
        feed, answers = self.feed, self.turn.answers
        choices: list[Choice] = [None] * len(feed.match.game.seats)
        for seat in asks:
            choices[seat] = answers[seat] if seat in answers else feed.house_choice(seat)
        return Move(feed.shown + 1, choices, passed=self.turn.passes(asks) or ())

    def _may_interrupt(self) -> bool:
        """Drop the interruptions that no longer matter, and return whether one can be the next reveal.

        It can if nobody may have seen a different reveal there before a crash. That is so past `checkpoint.unsure`. It
        is also so for a reveal that waits for answers, and for a match's last, as those are stored before they are
        sent.
        """
        feed = self.feed
        if feed.result and max(feed.shown, feed.last_move) == feed.last:  # the match is ending anyway
            self.leaving = {}
            self._close_the_vote()
        self.leaving = {seat: why for seat, why in self.leaving.items() if seat in feed.playing}
        next_is_last = feed.result and feed.shown + 1 == feed.last
        unseen = feed.asks or next_is_last or feed.shown >= self.checkpoint.unsure
        return self.interruption_waits and bool(unseen) and feed.last_move <= feed.shown

    def _interrupt(self, step: Step) -> None:
        """Put one interruption into the record: the oldest departure, or else the early finish."""
        n, game = self.feed.shown + 1, self.feed.match.game
        if self.leaving:
            seat, why = next(iter(self.leaving.items()))
            self._move(self._departure(seat, why), step)
            return
        finish = Move(n, finish=True, called=self.calling_time)
        self._close_the_vote()
        if game.round < game.last_round:
            self._move(finish, step)

    def _departure(self, seat: int, why: Departure) -> Move:
        """The move by which a seat leaves. Two who share a device both leave when one is summoned, in either order."""
        game = self.feed.match.game
        rivals = set(game.playing) - {seat}
        called_away = seat in self.summoned or (bool(rivals) and rivals <= self.summoned)
        return Move(game.n + 1, seat=seat, why=why, called_away=called_away)

    def _close_the_vote(self) -> None:
        """End the vote to finish early, and any call of time. The votes that were cast stay on show."""
        self.agreed |= self.finishers
        self.finishers = frozenset()
        self.calling_time = False

    def _move(self, move: Move, step: Step) -> None:
        """Add a move to the record, and hold back its reveal until the move is stored."""
        self.feed.move(move)
        self.turn.close(move.n)
        self.checkpoint.hold_for_move(self.feed.shown, step.now)
