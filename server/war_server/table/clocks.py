"""A running match's deadlines: the grace for those who dropped, the turn time, and the pace of stand-ins."""

from math import inf, nextafter

from war_protocol.messages import Defaulted, Waiting
from war_server.settings import ANNOUNCE_AFTER, UNATTENDED_PACE, Settings
from war_server.table.commands import Connection
from war_server.table.effects import Log, Step
from war_server.table.pause import Pause
from war_server.table.play import Play

LONG_REST = 0.75
"""Seconds for which a fast table's clock rests."""
FAST_REVEALS = 5
"""A table is fast if it shows this many reveals between two checks of its clock, which is more than people flip."""
SLOW_SECONDS = 0.5
"""Seconds between reveals above which a table is slow. Its clock never rests, since that would save nothing."""


class Stopwatch:
    """Times the wait for one reveal, and starts again when it is asked about another."""

    __slots__ = ("_reveal", "_since")

    def __init__(self) -> None:
        self._reveal: int | None = None
        self._since = 0.0

    def since(self, reveal: int, now: float) -> float:
        """When the wait at this reveal began, which is now if it was not already being timed."""
        if reveal != self._reveal:
            self._reveal = reveal
            self._since = now
        return self._since

    def stop(self) -> None:
        self._reveal = None

    def leave_out(self, seconds: float) -> None:
        """Do not count these seconds as part of the wait."""
        self._since += seconds


class MatchClock:
    """Enforces a running match's deadlines, and tells everyone whom they are waiting for.

    After a reveal the clock may *rest*: it checks no deadline until `rests_until`. So a fast table is checked only now
    and then, and its flips can take the fast path meanwhile.
    """

    __slots__ = (
        "_announced",
        "_held",
        "_hold_has_ended",
        "_shown",
        "_shown_at",
        "_told",
        "_wait",
        "pause",
        "play",
        "rests_until",
        "settings",
    )

    def __init__(self, play: Play, settings: Settings) -> None:
        self.play, self.settings = play, settings
        self.pause = Pause()
        self._held = False
        self._hold_has_ended = False  # until the deadlines have been started afresh
        self.rests_until: float | None = None
        self._shown = play.feed.shown - 1  # how far the match had been shown at the last check
        self._shown_at = 0.0
        self._wait = Stopwatch()  # times the wait for the next reveal
        self._announced: list[tuple[int, bool]] = []  # the seats in the last `waiting`, and whether each was away
        self._told: tuple[Connection, ...] = ()  # those who have had it

    @property
    def forfeits_held(self) -> bool:
        """Whether the tournament is on hold, so that no grace or turn runs out. Afterwards, each starts afresh."""
        return self._held

    @forfeits_held.setter
    def forfeits_held(self, held: bool) -> None:
        self._hold_has_ended |= self._held and not held
        self._held = held

    def _start_afresh(self, now: float) -> None:
        """Give every seat its whole grace and its whole turn, and forget the turns that it has missed."""
        stand_ins, shown = self.play.stand_ins, self.play.feed.shown
        self._hold_has_ended = False
        self._wait.stop()
        self._announced = []
        stand_ins.timeouts.clear()
        for index, seat in self.play.seats.items():
            seat.away_since = now
            stand_ins.note_absence(index, shown, -stand_ins.absent_for(index, shown))

    def tick(self, now: float) -> None:
        """End the clock's rest, if its time is up."""
        if self.rests_until is not None and self.rests_until <= now:
            self.rests_until = None

    def stop(self) -> None:
        """Stop timing the turn, because no player is connected."""
        self._wait.stop()
        self.rests_until = None

    def set_paused(self, seat: int, paused: bool, now: float) -> None:
        if paused:
            self.pause.begin(seat, now)
        elif self.pause.by is not None:
            self._resume(now)

    def _resume(self, now: float) -> None:
        """End a pause. The turn time and each grace go on from where they stood."""
        play, since = self.play, self.pause.since
        self.pause.end(now)
        self._wait.leave_out(now - since)
        for index, seat in play.seats.items():
            if seat.away:
                play.stand_ins.note_absence(index, play.feed.shown, max(since, seat.away_since) - now)

    def paused_for(self, since: float, now: float) -> float:
        """The seconds between `since` and `now` that fall in the current pause, or 0 if there is none."""
        return 0 if self.pause.by is None else now - max(since, self.pause.since)

    def grace_ends(self, seat: int) -> float:
        """When an absent seat's time to come back runs out. Earlier absences since the last reveal count against it."""
        play = self.play
        return play.seats[seat].away_since + self.settings.grace - play.stand_ins.absent_for(seat, play.feed.shown)

    def enforce(self, audience: tuple[Connection, ...], step: Step) -> bool:
        """Act on a deadline that has passed, and return whether there was one."""
        if self._hold_has_ended:
            self._start_afresh(step.now)
        if self.pause.by is not None:
            if not step.passed(self.pause.runs_out):
                self._announce([], 0, audience, step)
                return False
            self._resume(step.now)
            return True
        acted = False
        if self.rests_until is None:
            deciders = self.play.deciders()
            acted = self._end_grace(deciders, step) or self._enforce_turn_time(deciders, audience, step)
            if not acted:
                self._rest_after_reveals(step.now)
        if self.rests_until is not None:
            # Ask for a time after now, so that the rest ends at the same tick whether or not the fast path is used.
            step.wake(max(self.rests_until, nextafter(step.now, inf)))
        return acted

    def _rest_after_reveals(self, now: float) -> None:
        """Begin a rest if reveals have been shown since the last check, unless the table is slow."""
        progress = self.play.feed.shown - self._shown
        if not progress:
            return
        if progress >= FAST_REVEALS:
            self.rests_until = now + LONG_REST
        elif progress > 1 or now - self._shown_at < SLOW_SECONDS:
            self.rests_until = now + ANNOUNCE_AFTER
        self._shown = self.play.feed.shown
        self._shown_at = now

    def _end_grace(self, deciders: list[int], step: Step) -> bool:
        """Forfeit, or give a stand-in to, one seat whose grace has run out. Return whether there was one."""
        play = self.play
        for seat in deciders:
            if play.seats[seat].away and not self._held and step.passed(self.grace_ends(seat)):
                if self.settings.forfeit:
                    self._forfeit(seat, "did not come back", step)
                else:
                    self._stand_in(seat, step)
                return True
        return False

    def _enforce_turn_time(self, deciders: list[int], audience: tuple[Connection, ...], step: Step) -> bool:
        """Make the default move for each seat whose turn time has run out, and return whether anything was done.

        Outside a tournament, the turn is timed only while some connected player is being kept waiting.
        """
        play, shown = self.play, self.play.feed.shown
        if self._shown != shown:
            self._announced = []
        if play.waits_for_store:
            self._wait.stop()
            return False
        if not deciders:
            return self._play_on_slowly(step)
        owing = play.owing()
        nobody_waits = all(seat in owing or seat in play.stand_ins.seats for seat in play.present())
        if nobody_waits and not self.settings.room_waits:
            self._wait.stop()
            self._announce([], 0, audience, step)
            return False
        since = self._wait.since(shown, step.now)
        deadlines = {
            seat: since + turn_time + play.stand_ins.absent_for(seat, shown)
            for seat in owing
            if (turn_time := self._turn_time(seat)) and play.seats[seat].connection is not None
        }
        if step.passed(since + ANNOUNCE_AFTER):
            self._announce(owing, min(deadlines.values(), default=step.now) - step.now, audience, step)
        late = [seat for seat, deadline in deadlines.items() if step.passed(deadline)]
        for seat in late:
            step.send(play.seats[seat].owner, Defaulted(shown + 1))
            play.make_default_move(seat)
            if not play.stand_ins.note_timeout(seat):
                continue
            if self.settings.room_waits:
                self._forfeit(seat, "has stopped playing", step)
            else:
                self._stand_in(seat, step)
        return bool(late)

    def _turn_time(self, seat: int) -> float:
        """The seconds that a seat has for its turn, or 0 for no limit. People have a separate limit for sums."""
        if self._held:
            return 0
        works_it_out = self.play.feed.match.game.rules.is_maths and not self.play.seats[seat].bot
        return self.settings.maths_turn_time if works_it_out else self.settings.turn_time

    def _play_on_slowly(self, step: Step) -> bool:
        """Allow one reveal every `UNATTENDED_PACE` seconds, when there is no seat to wait for.

        Return whether it did.
        """
        turn, shown = self.play.turn, self.play.feed.shown
        if turn.granted > shown or not step.passed(self._wait.since(shown, step.now) + UNATTENDED_PACE):
            return False
        turn.grant(shown + 1)
        return True

    def _announce(self, owing: list[int], seconds: float, audience: tuple[Connection, ...], step: Step) -> None:
        """Tell everyone which seats the next reveal waits for, if that has changed, and tell those who came since."""
        news = [(seat, self.play.seats[seat].away) for seat in owing]
        if news != self._announced:
            readers = audience
        elif news and audience != self._told:
            told = set(self._told)
            readers = tuple(connection for connection in audience if connection not in told)
        else:
            return
        self._announced = news
        self._told = audience
        step.send(readers, Waiting(self.play.feed.shown + 1, owing, max(0, round(seconds, 1))))

    def _forfeit(self, seat: int, cause: str, step: Step) -> None:
        step.emit(Log(f"{self.play.seats[seat].name} {cause}, and forfeits"))
        self.play.leave(seat, "forfeited")

    def _stand_in(self, seat: int, step: Step) -> None:
        step.emit(Log(f"a stand-in plays for {self.play.seats[seat].name}"))
        self.play.stand_ins.take_over(seat)
