"""When a tournament takes a player away from whatever they are doing."""

from war_client.presenter.clock import Clock
from war_client.presenter.page import Page
from war_client.session.session import Event, Session
from war_protocol import club
from war_protocol import messages as m
from war_shell import Failure

RETRY_AFTER = 2.0
STILL_IN = ("waiting", "playing")
ENTERED = (*STILL_IN, "out")
"""States of a player's `Entry`."""


class CalledAway(Exception):
    """Raised in a flow, wherever it is paused, when the tournament wants the player."""


class TournamentCall:
    def __init__(self, session: Session, clock: Clock) -> None:
        self.session, self.clock = session, clock
        self.on_duty = False  # only while a flow is there to catch `CalledAway`
        self.has_news = False  # for the tournament's screen, which comes up as soon as the player is free
        self.ran_to_its_end = False  # or else one that has gone was called off
        self._took_part = False
        self._finished_at = ""  # a table, which the server may not yet have told us is behind us
        self._rests_until = 0.0

    def hear(self, event: Event) -> Failure | None:
        """Return why we cannot go on, if we find on reconnecting that we are no longer who we were."""
        membership = self.session.club
        match event:
            case club.Entry():
                if self._took_part and event.state in ("over", "none"):
                    self.has_news = True
                self._took_part = event.state in ENTERED
            case club.Tournament() if event.stage != "none":
                self.ran_to_its_end = event.stage == "over"
            case club.Taken() if membership.name and membership.reply is not event:
                return Failure("The host has handed your name to another device.")
            case m.Error(code="locked") if membership.name and membership.reply is not event:
                return Failure(event.message)
        return None

    def note_leaving(self, table: str, for_good: bool) -> None:
        """From a table of the tournament's. If its match is still to be played, we try again in a moment."""
        self.has_news = True
        if for_good:
            self._finished_at = table
        else:
            self._rests_until = self.clock.now + RETRY_AFTER

    @property
    def next_table(self) -> str:
        """The one that waits for us, unless we are there or on our way."""
        session, entry = self.session, self.session.club.entry
        if entry.state != "playing" or entry.table == self._finished_at or self.wake_at or not session.online:
            return ""
        if session.table:
            there = session.table.table == entry.table and session.table.you is not None
        else:  # a ticket may be for that very table
            there = bool(session.ticket) or (isinstance(session.wish, m.Join) and session.wish.table == entry.table)
        return "" if there else entry.table

    @property
    def wake_at(self) -> float | None:
        return self._rests_until if self._rests_until > self.clock.now else None

    def summons(self, shown: Page | None) -> bool:
        if not self.on_duty:
            return False
        if self.next_table:
            return not (shown and shown.delays_next_match)
        return self.has_news and not (shown and shown.delays_news)
