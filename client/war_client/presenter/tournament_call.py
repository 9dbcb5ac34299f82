"""Deciding when a tournament interrupts a player, to take them to their match or to show them its end."""

from war_client.presenter.clock import Clock
from war_client.presenter.page import Page
from war_client.session.session import Event, Session
from war_protocol import club
from war_protocol import messages as m
from war_shell import Failure
from war_words import tr

RETRY_AFTER = 2.0
"""Seconds before a player is called again to a table that they left without playing its match."""
STILL_IN = ("waiting", "playing")
"""The states of an `Entry` whose player may have more matches to play."""
ENTERED = (*STILL_IN, "out")
"""The states of an `Entry` whose player has entered a tournament that is not over."""


class CalledAway(Exception):
    """Raised in a flow, wherever it is paused, when the tournament wants the player."""


class TournamentCall:
    """Follows one player's part in the tournament, and tells the presenter when to raise `CalledAway`."""

    def __init__(self, session: Session, clock: Clock) -> None:
        self.session = session
        self.clock = clock
        self.on_duty = False  # whether a flow is ready to catch `CalledAway`; if not, nobody is called
        self.has_news = False  # whether the tournament's screen should come up as soon as the player is free
        self.ran_to_its_end = False  # whether the last tournament finished, and was not called off
        self._took_part = False
        self._answered: str | None = None  # the id of the last tournament to whose sign-up the player said yes or no
        self._finished_table = ""  # where we last played; our entry may go on naming it for a moment
        self._retry_at = 0.0

    def hear(self, event: Event) -> Failure | None:
        """Take note of an event. Return a Failure if, after reconnecting, the server no longer accepts our name."""
        membership = self.session.club
        match event:
            case club.Entry():
                if self._took_part and event.state in ("over", "none"):
                    self.has_news = True
                self._took_part = event.state in ENTERED
                if self._took_part:
                    self.note_answer()
            case club.Tournament() if event.stage != "none":
                self.ran_to_its_end = event.stage == "over"
            case club.Taken() if membership.name and membership.reply is not event:
                return Failure(tr("The host has handed your name to another device."))
            case m.Error(code="locked") if membership.name and membership.reply is not event:
                return Failure(event.text)
        return None

    @property
    def leads_to_sign_up(self) -> bool:
        """Whether signing up is the player's main action: the sign-up is open, and they have not said yes or no."""
        membership = self.session.club
        if membership.entry.state != "open" or membership.tournament.stage != "signing_up":
            return False
        return self.on_duty and self._answered != membership.tournament.id

    def note_answer(self) -> None:
        """Note that the player has made up their mind about this tournament, so that they are not led to it again."""
        self._answered = self.session.club.tournament.id

    def note_leaving(self, table: str, for_good: bool) -> None:
        """Note that the player has left their tournament table. Unless `for_good`, they are soon called back to it."""
        self.has_news = True
        if for_good:
            self._finished_table = table
        else:
            self._retry_at = self.clock.now + RETRY_AFTER

    @property
    def next_table(self) -> str:
        """The id of the table that the player should go to now. It is "" if there is none, or they are going there."""
        session = self.session
        entry = session.club.entry
        if entry.state != "playing" or entry.table == self._finished_table or self.wake_at or not session.online:
            return ""
        if session.table:
            there = session.table.table == entry.table and session.table.you is not None
        else:  # we may be on our way, by resuming a seat or by joining
            there = bool(session.ticket) or (isinstance(session.wish, m.Join) and session.wish.table == entry.table)
        return "" if there else entry.table

    @property
    def wake_at(self) -> float | None:
        """The time at which the player will be called again, if we are waiting to retry."""
        return self._retry_at if self._retry_at > self.clock.now else None

    def summons(self, shown: Page | None) -> bool:
        """Whether to interrupt the player now, to take them to their next table or to show the tournament's news.

        The page on show may delay either. Nobody is interrupted unless a flow is ready to catch `CalledAway`.
        """
        if not self.on_duty:
            return False
        if self.next_table:
            return not (shown and shown.delays_next_match)
        return self.has_news and not (shown and shown.delays_news)
