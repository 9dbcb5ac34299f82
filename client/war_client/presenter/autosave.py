"""Saves a session's ticket, with which it can get its seat back, and the replay of each match that it finishes."""

from collections.abc import Callable

from war_client.presenter.clock import Clock
from war_client.presenter.known_names import KnownNames
from war_client.presenter.requests import RenameInReplays, Request, SaveReplay, SaveTicket
from war_client.presenter.settings import Settings
from war_client.session.session import Event, Session
from war_protocol.messages import End

SAVE_EVERY = 0.2


class Autosave:
    def __init__(
        self, session: Session, solo: bool, settings: Settings, clock: Clock, post: Callable[[Request], None]
    ) -> None:
        self.session = session
        self.solo = solo
        self.settings = settings
        self.clock = clock
        self.post = post
        self.due: float | None = None
        self.listener: Callable[[Event], None] = lambda event: None  # hears every event but the reveals
        self._names = KnownNames()
        self._unsaved_names: dict[str, str] = {}

    def note_reveal(self) -> None:
        if self.settings.saves_every_round and self.due is None:
            self.due = self.clock.now + SAVE_EVERY

    def hear(self, event: Event) -> None:
        if isinstance(event, End) and (match := self.session.match) and match.you is not None:
            self.post(SaveReplay(match))
        self._save_names(event)
        self.listener(event)

    def _save_names(self, event: Event) -> None:
        """Pass on each name that is news, once someone is signed in, since it may replace one in an earlier replay."""
        self._unsaved_names.update({id: self._names.by_id[id] for id in self._names.learn(event)})
        if self._unsaved_names and self.session.club.player_id:
            self.post(RenameInReplays(self._unsaved_names))
            self._unsaved_names = {}

    def wake(self) -> None:
        if self.due is not None and self.due <= self.clock.now:
            self.save_ticket()

    def ticket_changed(self) -> None:
        """Save the ticket. During a match that is urgent: it must be stored before the session sends its next move."""
        ticket = self.session.ticket
        self.save_ticket(urgent=bool(ticket and ticket.commit))

    def save_ticket(self, urgent: bool = False) -> None:
        self.due = None
        if ticket := self.session.ticket:
            membership = self.session.club
            ticket.player = "" if membership.is_profiles_player else membership.player_id or ticket.player
            self.post(SaveTicket(ticket, self.solo, urgent))
