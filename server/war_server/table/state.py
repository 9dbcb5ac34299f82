"""The parts of a table, and the changes that span several of them."""

from collections.abc import Callable
from typing import Literal

from msgspec import structs

from war_game.events import Departure
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import SECRET_SIZE, hashed
from war_protocol.reasons import Reason
from war_server.settings import Settings
from war_server.table.checkpoint import Checkpoint, Mark
from war_server.table.clocks import MatchClock
from war_server.table.commands import Newcomer
from war_server.table.consent import Consent
from war_server.table.deal import Deal
from war_server.table.effects import Changed, Log, Step
from war_server.table.line import Line
from war_server.table.play import Play
from war_server.table.roster import Arrival, Roster, Seat
from war_server.table.saving import SavedTable, Saving, copy_id
from war_server.table.setup import Setup

Random = Callable[[int], bytes]
"""A source of so many random bytes, such as `os.urandom`."""


class TableState:
    """All that a table knows. The handlers and `settle` work on this, and `Table` adds the way in."""

    __slots__ = (
        "barred_until", "changed_by", "clock", "deal", "idle_since", "life", "lone", "play", "random", "restarts",
        "roster", "saving", "settings", "setup",
    )  # fmt: skip

    def __init__(self, setup: Setup, settings: Settings, random: Random, now: float) -> None:
        self.setup, self.random = setup, random
        self.settings = settings.for_tournament() if setup.tournament else settings
        self.life: Literal["awake", "asleep", "closed"] = "awake"
        self.roster = Roster([], now)
        self.changed_by = 0  # the id of the seat that chose the next game
        self.idle_since: float | None = None  # since when those who are ready have waited for an idler
        self.deal: Deal | None = None
        self.restarts: list[str] = []  # the deals abandoned since the last match
        self.barred_until: float | None = None  # after a spoilt deal, it takes no newcomers for a while
        self.play: Play | None = None  # the latest match, kept after its end for those who missed that
        self.clock: MatchClock | None = None
        self.saving = Saving()
        self.lone: Seat | None = None  # a person who waits alone, and may be moved to where others are

    def restore(self, saved: SavedTable, mark: Mark, now: float) -> None:
        """Take up a stored table with everyone away. Raises ValueError if it is damaged."""
        roster = self.roster = Roster([seat.seat(now) for seat in saved.seats], now)
        if room := saved.room:
            roster.hosted, roster.line, roster.tally = room.hosted, Line(room.line), room.tally
        if record := saved.record:
            self.play = Play(record, roster.seats, Checkpoint(now, mark), "over" if record.result else "running")
            for seat in saved.seats:
                if seat.leaving and seat.index is not None:
                    self.play.leave(seat.index, seat.leaving)
            self.play.summoned = frozenset(s.index for s in saved.seats if s.summoned and s.index is not None)
            self.clock = MatchClock(self.play, self.settings)
        self.saving.note_restored(self.setup, roster, self.play)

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

    def expects(self, key: str) -> bool:
        """Whether a place in line, or a player's seat, is being kept for the person with this key."""
        return key in self.roster.line.keys or any(seat.player == key and seat.absent for seat in self.roster.seats)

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
        seat = Seat(player.name, player=player.player, animal=player.animal, bot=player.bot)
        if player.host and not roster.seats:
            roster.hosted = seat.host = True
        roster.add(seat)
        self.take_wishes(seat, player, step.now)
        news = f"{seat.name} sat down for {self.setup.rules.title}"
        if player.connection in roster.watchers:
            roster.seat_watcher(player.connection, seat)
            step.emit(Log(f"{news}, after watching"))
        else:
            roster.attach(Arrival(player.connection, seat), news, step)
        self.issue_token(seat, step)

    def take_wishes(self, seat: Seat, player: Newcomer, now: float) -> None:
        """Note what the seat's new owner has said. Whoever sits down beside a dealer is ready, and a dealer is not."""
        beside_dealer = any(other.host and other.here for other in self.roster.seats)
        ready = bool(player.hash) and (player.ready or beside_dealer) and not seat.host
        seat.consent = Consent(player.hash, ready, now)
        seat.ask_again = player.ask_again
        seat.dozing = player.dozing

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

    def retire(self, step: Step) -> None:
        """Leave memory, because nobody is at the table. One that has never been dealt leaves the store too."""
        if self.play:
            self.sleep(Refusal(Reason.table_deserted), step)
        else:
            self.close(Refusal(Reason.table_deserted), step)

    def close(self, why: Refusal, step: Step) -> None:
        self.life = "closed"
        self._send_away(why, step)

    def abandon(self, why: Refusal, step: Step) -> None:
        """Close the table because its players have gone. A match that was under way is decided first, so it counts."""
        if self.play and self.play.stage == "running":
            self.play.break_off()
        self.close(why, step)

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
        self.changed_by = 0
        self.roster.deal_in()
        if self.setup.split_from:
            self.setup = structs.replace(self.setup, split_from="")
        checkpoint = Checkpoint(now, pace=self.play.checkpoint.pace if self.play else 0)
        self.play = Play(deal.record(), self.roster.seats, checkpoint, "dealt")
        self.clock = MatchClock(self.play, self.settings)
