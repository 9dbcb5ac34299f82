"""The parts of a table, and the changes that span several of them."""

from collections.abc import Callable
from typing import Literal

from war_game.events import Departure
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import SECRET_SIZE, hashed
from war_server.settings import Settings
from war_server.table.checkpoint import Checkpoint, Mark
from war_server.table.clocks import MatchClock
from war_server.table.commands import Newcomer
from war_server.table.consent import Consent
from war_server.table.deal import Deal
from war_server.table.effects import Changed, Log, Step
from war_server.table.play import Play
from war_server.table.roster import Arrival, Roster, Seat
from war_server.table.saving import SavedTable, Saving, copy_id
from war_server.table.setup import Setup

Random = Callable[[int], bytes]
"""A source of so many random bytes, such as `os.urandom`."""


class TableState:
    """All that a table knows. The handlers and `settle` work on this, and `Table` adds the way in."""

    __slots__ = (
        "barred_until", "clock", "deal", "idle_since", "life", "play", "random", "restarts", "roster", "saving",
        "settings", "setup",
    )  # fmt: skip

    def __init__(self, setup: Setup, settings: Settings, random: Random, now: float) -> None:
        self.setup, self.random = setup, random
        self.settings = settings.for_tournament() if setup.tournament else settings
        self.life: Literal["awake", "asleep", "closed"] = "awake"
        self.roster = Roster([], now)
        self.idle_since: float | None = None  # since when those who are ready have waited for an idler
        self.deal: Deal | None = None
        self.restarts: list[str] = []  # the deals abandoned since the last match
        self.barred_until: float | None = None  # after a spoilt deal, it takes no newcomers for a while
        self.play: Play | None = None  # the latest match, kept after its end for those who missed that
        self.clock: MatchClock | None = None
        self.saving = Saving()

    def restore(self, saved: SavedTable, mark: Mark, now: float) -> None:
        """Take up a stored match with everyone away. Raises ValueError if it is damaged."""
        seats = [Seat(s.name, s.token_hash, s.house, s.index, s.wins, s.gone, s.player, s.id) for s in saved.seats]
        self.roster = Roster(seats, now)
        self.play = Play(saved.record, seats, Checkpoint(now, mark), "over" if saved.record.result else "running")
        for seat in saved.seats:
            if seat.leaving and seat.index is not None:
                self.play.leave(seat.index, seat.leaving)
        self.clock = MatchClock(self.play, self.settings)
        self.saving = Saving(self.play)

    @property
    def unfinished(self) -> Play | None:
        """The latest match, unless it is over."""
        return self.play if self.play and self.play.stage != "over" else None

    @property
    def phase(self) -> m.Phase:
        if self.play and self.play.stage == "running":
            return "playing"
        return "dealing" if self.deal or self.unfinished else "waiting"

    @property
    def is_copy(self) -> bool:
        """Whether this is a copy made by `saving.keep_ending`, which only one seat's old token can find."""
        seats = self.roster.seats
        return bool(seats) and copy_id(seats[0].token_hash) == self.setup.id

    @property
    def has_room(self) -> bool:
        """Whether the table is between matches, with a seat free."""
        if self.setup.tournament and self.play:
            return False
        return self.life == "awake" and self.phase == "waiting" and len(self.roster.seats) < self.setup.size

    def grace_ends(self, seat: Seat, now: float) -> float:
        """When an absent seat's time to come back runs out, allowing for any pause so far."""
        if self.clock and self.unfinished and seat.index is not None:
            return self.clock.grace_ends(seat.index) + self.clock.paused_for(seat.away_since, now)
        return seat.away_since + self.settings.grace

    @property
    def paused_by(self) -> str:
        """The name of the player who has paused the clocks, or an empty string."""
        clock = self.clock
        if clock and clock.pause.by is not None and self.unfinished:
            return clock.play.seats[clock.pause.by].name
        return ""

    # Coming

    def seat(self, player: Newcomer, step: Step) -> None:
        """Give a newcomer or a watcher a seat and a new token."""
        roster = self.roster
        hosted = any(seat.host and seat.here for seat in roster.seats)
        host = player.host and not roster.seats
        consent = Consent(player.hash, (player.ready or hosted) and not host, step.now)
        seat = Seat(player.name, player=player.player, animal=player.animal, bot=player.bot, host=host, consent=consent)
        roster.add(seat)
        news = f"{seat.name} sat down for {self.setup.rules.title}"
        if player.connection in roster.watchers:
            roster.seat_watcher(player.connection, seat)
            step.emit(Log(f"{news}, after watching"))
        else:
            roster.attach(Arrival(player.connection, seat), news, step)
        self.issue_token(seat, step)

    def issue_token(self, seat: Seat, step: Step) -> None:
        """Send the seat's owner a new token to resume with. The table keeps only its hash."""
        token = bytes.fromhex(self.setup.id) + self.random(SECRET_SIZE)
        self.roster.lock(seat, hashed(token))
        step.send(seat.owner, m.Seated(token))

    # Going

    def disconnect(self, seat: Seat, step: Step) -> None:
        """Part a seat from its connection, and withdraw its unused flips."""
        if seat.connection is not None:
            self.roster.detach(seat.connection, step)
        if (play := self.unfinished) and seat.index is not None:
            play.withdraw(seat.index)

    def unseat(self, seat: Seat, step: Step, why: Departure = "resigned") -> None:
        """Take a seat from its owner for good, and so out of any match in play."""
        removed = why == "forfeited"
        step.emit(Log(f"the host removed {seat.name}" if removed else f"{seat.name} left"))
        self.disconnect(seat, step)
        self.roster.vacate(seat, removed)
        if (play := self.unfinished) and seat.index is not None:
            play.leave(seat.index, why)
        else:
            self.roster.clear_vacated()

    def wake(self) -> None:
        self.life = "awake"

    def sleep(self, why: Refusal | None, step: Step) -> None:
        """Send everyone away and have the exact position stored, so that the table can leave memory."""
        self.life = "asleep"
        self._send_away(why, step)
        self.saving.touch()
        if self.play:
            self.play.rest()

    def close(self, why: Refusal, step: Step) -> None:
        self.life = "closed"
        self._send_away(why, step)

    def _send_away(self, why: Refusal | None, step: Step) -> None:
        if why:
            step.send(self.roster.audience, m.Error.of(why))
        self.roster.detach_all(step)
        step.emit(Changed())

    # Dealing

    def set_up(self, setup: Setup, step: Step) -> None:
        self.setup = setup
        step.emit(Changed())

    def commit_to_deal(self, now: float) -> None:
        """Begin a deal with a new seed."""
        self.deal = Deal(self.setup.rules, self.roster.seats, self.random(SECRET_SIZE), self.restarts, now)

    def abandon_deal(self, deal: Deal) -> None:
        self.deal, self.restarts = None, [*self.restarts, deal.commit.id]

    def bar(self, until: float | None, step: Step) -> None:
        """Seat no newcomers until this time, or lift that bar if it is None."""
        self.barred_until = until
        step.emit(Changed())

    def start_match(self, deal: Deal, now: float) -> None:
        self.deal, self.restarts, self.barred_until = None, [], None
        self.roster.deal_in()
        checkpoint = Checkpoint(now, pace=self.play.checkpoint.pace if self.play else 0)
        self.play = Play(deal.record(), self.roster.seats, checkpoint, "dealt")
        self.clock = MatchClock(self.play, self.settings)
