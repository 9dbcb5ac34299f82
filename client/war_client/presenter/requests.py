"""What the presenter asks of the world, and what the world tells it.

Requests are carried out in order. Each is answered with what its docstring names, or None, or else with a `Failure`.
"""

from collections.abc import Sequence

from msgspec import Struct

from war_client.session.pins import Contact
from war_client.session.profiles import Held, Profile
from war_client.session.session import Event
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker
from war_game.events import Reveal
from war_protocol.fairness import Record
from war_protocol.host_words import Errand
from war_protocol.text import Address


class Request(Struct): ...


class Exit(Request):
    """The last request of all."""

    error: Exception | None = None


# A connection, and what is kept of it


class Connect(Request):
    """Answered at once with a `Session`, whose events are then given to the presenter."""

    address: Address


class Disconnect(Request): ...


class GetSecret(Request):
    """Answered with this player's device secret, once that is on the disk."""


class PinServer(Request):
    """Answered with None once its key is pinned. Without `replace`, with the `Change` if another key is in the way."""

    contact: Contact
    replace: bool


class ConnectCompanion(Request):
    """A second `Session`, in place of any before it. It ends with the first, and its events come as `ToCompanion`."""


class ToCompanion(Struct):
    event: "Event | TicketChanged"


class TicketChanged(Struct):
    """News from `Session.on_ticket`. An urgent `SaveTicket` that it leads to must be done before that call returns."""


class GaveUp(Struct):
    """News that the connection has failed for good."""

    reason: str


class SaveTicket(Request):
    ticket: Ticket
    solo: bool
    urgent: bool = False  # nothing more may be sent until it is on the disk


class ListTickets(Request):
    """Answered with the saved tickets, latest first."""


class SaveReplay(Request):
    match: MatchTracker


# Replays


class ListReplays(Request):
    """Answered with `SavedReplays`."""

    most: int
    skip: int = 0  # this many of the latest


class SavedReplay(Struct):
    path: str
    date: str
    record: Record | None = None  # if it can be read
    you: int | None = None


class SavedReplays(Struct):
    folder: str
    latest_first: Sequence[SavedReplay]
    has_older: bool = False


class ReadReplay(Request):
    """Answered with a `CheckedReplay`."""

    path: str


class CheckedReplay(Struct):
    record: Record
    you: int | None
    history: Sequence[Reveal]
    problems: Sequence[str] = ()  # from this account's own copies of the match


# Profiles


class FindProfiles(Request):
    """Let go of the claimed profile, and answer with `FoundProfiles`. Those with a wanted seat are preferred."""

    name: str
    solo: bool = False
    server: str | None = None

    def wants(self, held: Held) -> bool:
        if self.solo:
            return held.solo
        return self.server in (None, held.ticket.server)


class FoundProfiles(Struct):
    profiles: Sequence[Profile]
    unreadable: Sequence[str]


class ClaimProfile(Request):
    """Lock one of those just found, or a new one. Answered with the name that it holds."""

    index: int | None


class ListSeats(Request):
    """Answered with the claimed profile's list of `Held`, latest first."""


class SaveName(Request):
    name: str
    afresh: bool = False  # as someone whom no server knows


# A server of our own


class StartServer(Request):
    """Answered with an `OwnServer`. One for solo play is closed to the network, and has no turn clock."""

    solo: bool = False
    free_chat: bool = False
    variants_off: tuple[str, ...] = ()
    turn_time: int = 30
    name: str = ""  # the host's, which those nearby see


class OwnServer(Struct):
    address: Address
    lan: Sequence[str]  # the addresses that others should type
    fingerprint: str = ""
    warning: str = ""  # about its key


class OwnServerMoved(Struct):
    """News that those addresses have changed."""

    lan: Sequence[str]


class OpenToBrowsers(Request):
    """Answered with the port that serves the page, until `StopServer`."""


class StopServer(Request): ...


class Order(Request):
    """Answered with the server's `Answer`."""

    command: Errand


# Servers nearby


class StartDiscovery(Request):
    """`Nearby` is then heard at each change."""


class StopDiscovery(Request): ...


class NearbyServer(Struct):
    name: str
    address: Address
    service: str = ""  # as it is announced, which begins with the `service_prefix` of its id


class Nearby(Struct):
    servers: Sequence[NearbyServer] = ()
    searching: bool = True


News = ToCompanion | TicketChanged | GaveUp | OwnServerMoved | Nearby
