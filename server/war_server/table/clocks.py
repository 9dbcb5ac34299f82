"""A running match's deadlines: the grace for those who dropped, the turn time, and the pace of stand-ins."""

from math import inf, nextafter

from war_protocol.messages import Defaulted, Waiting
from war_server.settings import ANNOUNCE_AFTER, UNATTENDED_PACE, Settings
from war_server.table.commands import Connection
from war_server.table.effects import Log, Step
from war_server.table.pause import Pause
from war_server.table.play import Play

FAST, LONG_REST = 5, 0.75
"""So many reveals between two looks are more than people flip, and the clock then rests for so many seconds."""
SLOW = 0.5
"""With so many seconds between reveals, a rest would spare no look, and waking from it would cost one."""


class Stopwatch:
    """Says since when one and the same thing has been going on."""

    __slots__ = ("_since", "_what")

    def __init__(self) -> None:
        self._what: int | None = None
        self._since = 0.0

    def since(self, what: int, now: float) -> float:
        if what != self._what:
            self._what, self._since = what, now
        return self._since

    def stop(self) -> None:
        self._what = None

    def leave_out(self, seconds: float) -> None:
        self._since += seconds


class MatchClock:
    """After a reveal it rests a moment, so that a fast table is looked at every so often, not at every flip."""

    __slots__ = ("_announced", "_shown", "_shown_at", "_wait", "pause", "play", "rests_until", "settings")

    def __init__(self, play: Play, settings: Settings) -> None:
        self.play, self.settings = play, settings
        self.pause = Pause()
        self.rests_until: float | None = None
        self._shown = play.feed.shown - 1  # at the last look
        self._shown_at = 0.0
        self._wait = Stopwatch()  # on the reveal that somebody is waiting for
        self._announced: list[tuple[int, bool]] = []  # whom everyone was told that they wait for, and if away

    def tick(self, now: float) -> None:
        if self.rests_until is not None and self.rests_until <= now:
            self.rests_until = None

    def stop(self) -> None:
        self._wait.stop()
        self.rests_until = None

    def set_paused(self, seat: int, paused: bool, now: float) -> None:
        if paused:
            self.pause.begin(seat, now)
        elif self.pause.by is not None:
            self._resume(now)

    def _resume(self, now: float) -> None:
        """The turn and each grace go on from where they stood."""
        play, since = self.play, self.pause.since
        self.pause.end(now)
        self._wait.leave_out(now - since)
        for index, seat in play.seats.items():
            if seat.away:
                play.stand_ins.note_absence(index, play.feed.shown, max(since, seat.away_since) - now)

    def paused_for(self, since: float, now: float) -> float:
        """How much of the time since then a pause that is still on has taken."""
        return 0 if self.pause.by is None else now - max(since, self.pause.since)

    def grace_ends(self, seat: int) -> float:
        play = self.play
        return play.seats[seat].away_since + self.settings.grace - play.stand_ins.absent_for(seat, play.feed.shown)

    def enforce(self, audience: tuple[Connection, ...], step: Step) -> bool:
        """Act on a deadline that has passed, and return whether there was one."""
        if self.pause.by is not None:
            if not step.passed(self.pause.runs_out):
                self._announce([], 0, audience, step)
                return False
            self._resume(step.now)
            return True
        acted = False
        if self.rests_until is None:
            deciders = self.play.deciders()
            acted = self._end_grace(deciders, step) or self._hurry(deciders, audience, step)
            if not acted and (progress := self.play.feed.shown - self._shown):
                self._shown += progress
                if progress > 1 or step.now - self._shown_at < SLOW:
                    self.rests_until = step.now + (LONG_REST if progress >= FAST else ANNOUNCE_AFTER)
                self._shown_at = step.now
        if self.rests_until is not None:  # never "now": it ends at the same tick whether or not the fast path is used
            step.wake(max(self.rests_until, nextafter(step.now, inf)))
        return acted

    def _end_grace(self, deciders: list[int], step: Step) -> bool:
        play = self.play
        for seat in deciders:
            if play.seats[seat].away and step.passed(self.grace_ends(seat)):
                if self.settings.forfeit:
                    self._forfeit(seat, "did not come back", step)
                else:
                    self._stand_in(seat, step)
                return True
        return False

    def _hurry(self, deciders: list[int], audience: tuple[Connection, ...], step: Step) -> bool:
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
            if (turn_time := self._turn_time(seat)) and play.seats[seat].here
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
        works_it_out = self.play.feed.match.game.rules.is_maths and not self.play.seats[seat].bot
        return self.settings.maths_turn_time if works_it_out else self.settings.turn_time

    def _play_on_slowly(self, step: Step) -> bool:
        turn, shown = self.play.turn, self.play.feed.shown
        if turn.granted > shown or not step.passed(self._wait.since(shown, step.now) + UNATTENDED_PACE):
            return False
        turn.grant(shown + 1)
        return True

    def _announce(self, owing: list[int], seconds: float, audience: tuple[Connection, ...], step: Step) -> None:
        news = [(seat, self.play.seats[seat].away) for seat in owing]
        if news != self._announced:
            self._announced = news
            step.send(audience, Waiting(self.play.feed.shown + 1, owing, max(0, round(seconds, 1))))

    def _forfeit(self, seat: int, cause: str, step: Step) -> None:
        step.emit(Log(f"{self.play.seats[seat].name} {cause}, and forfeits"))
        self.play.leave(seat, "forfeited")

    def _stand_in(self, seat: int, step: Step) -> None:
        step.emit(Log(f"a stand-in plays for {self.play.seats[seat].name}"))
        self.play.stand_ins.take_over(seat)
