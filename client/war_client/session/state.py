"""What a session knows, and how it sends. `session.py`, `dealing.py` and `following.py` all work on this."""

from collections.abc import Callable

from msgspec import Struct

from war_client.session.membership import Membership
from war_client.session.shuffle import ShuffleSecret
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker
from war_protocol import messages as m
from war_protocol.fairness import Commit


class Dropped(Struct):
    """The event that a session's listener is given when the connection is lost."""


Event = m.Reply | Dropped


class SessionState:
    """One player's state on one server: their seat, their table and their match."""

    def __init__(self, random: Callable[[int], bytes]) -> None:
        self.random = random
        self.listener: Callable[[Event], None] = lambda event: None
        self.on_ticket: Callable[[], None] = lambda: None  # must save the ticket, or `hold` until it is saved
        self.online = False
        self.server_has_stopped = False  # whether it said that it was stopping, and has not welcomed us since
        self.club = Membership(self.send)
        self.welcome: m.Welcome | None = None
        self.server_key = b""  # the connection sets it, and makes sure that it never changes
        self.wish: m.Join | m.Watch | m.Browse | None = None  # what to ask for whenever we hold no ticket
        self.ticket: Ticket | None = None
        self.tables: m.Tables | None = None
        self.table: m.Table | None = None
        self.match: MatchTracker | None = None
        self.consents = False  # whether the player has agreed to the next deal
        self._write: Callable[[Struct], None] | None = None
        self._holds = 0  # calls of `hold` that are not yet released
        self._unsent: list[Struct] = []  # what was sent during a hold
        self.secret = ShuffleSecret(random)
        self.abandoned_deals: list[str] = []  # ids of the deals that were restarted, which the record must list
        self.resuming = False  # from sending a resume until its table arrives

    def send(self, message: Struct) -> None:
        """Send a message to the server. While we are offline, it is discarded."""
        if self.online and self._holds:
            self._unsent.append(message)
        elif self.online and self._write:
            self._write(message)

    def hold(self) -> None:
        """Queue outgoing messages until `release`, so that a ticket can be saved in the background first."""
        self._holds += 1

    def release(self) -> None:
        """End one `hold`. After the last, the queued messages are sent."""
        self._holds -= 1
        unsent, self._unsent = self._unsent, []
        for message in unsent:
            self.send(message)

    def store_commit(self, commit: Commit | None, taken_over: bool = False) -> None:
        """Save the commitment of a new match in the ticket, or with None, that no match is under way."""
        if self.ticket and (commit or self.ticket.commit):
            self.ticket.commit = commit
            self.ticket.taken_over = taken_over
            self.ticket.seen = 0
            self.ticket.resigned = self.ticket.agreed_to_finish = False
            self.on_ticket()
