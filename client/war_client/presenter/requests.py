"""The requests that the presenter makes of the network and the disk, their answers, and news that comes unasked."""

from collections.abc import Sequence

from msgspec import Struct

from war_client.presenter.place import Place
from war_client.session.pins import Contact
from war_client.session.profiles import Held, Profile
from war_client.session.session import Event
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker
from war_game.events import Reveal
from war_protocol.fairness import Record
from war_protocol.host_words import Errand
from war_protocol.text import Address


class Request(Struct):
    """A job that needs input or output, such as connecting or saving a file, which the presenter cannot do itself.

    A flow yields a request, and the runner carries it out and sends back the answer. Requests are carried out in order.
    The answer is None unless the request's docstring names one. If the job fails, a `Failure` is raised in the flow.
    """


class Exit(Request):
    """End the program, with an error if there is one. No request follows it."""

    error: Exception | None = None


# The connection, and the tickets and replays that it leads to


class Connect(Request):
    """Start connecting to a server. Answered at once with a `Session`, whose events then go to the presenter."""

    address: Address


class Disconnect(Request):
    """Close the connection to the server."""


class GetSecret(Request):
    """Get the secret by which servers recognise this player's device. Answered with it once it is on the disk."""


class PinServer(Request):
    """Remember a server's key for later visits.

    If another key is remembered for it and `replace` is false, nothing is saved, and the answer is a `Change`.
    """

    contact: Contact
    replace: bool


class ConnectCompanion(Request):
    """Connect a second player at the same screen, in place of any earlier one. Answered with their `Session`.

    It closes when the first player's does, and its events arrive wrapped in `ToCompanion`.
    """


class ToCompanion(Struct):
    """News from the second player's session."""

    event: "Event | TicketChanged | GaveUp"


class TicketChanged(Struct):
    """News that the session's ticket has changed, and may need saving.

    It comes from `Session.on_ticket`. If it leads to an urgent `SaveTicket`, that must be done before the call returns.
    """


class GaveUp(Struct):
    """News that the connection has failed for good."""

    reason: str


class SaveTicket(Request):
    """Save a ticket, with which the player can get their seat back after a restart."""

    ticket: Ticket
    solo: bool
    urgent: bool = False  # nothing more may be sent until it is on the disk


class ListTickets(Request):
    """List the saved tickets. Answered with a list of `Ticket`, latest first."""


class SavePlace(Request):
    """Save who is playing at a browser, and where they are. It does not wait for the disk, and never fails."""

    place: Place
    name: str
    own_player: str = ""  # the id of the device's first player, if it is known


class SaveReplay(Request):
    """Save a finished match as a replay."""

    match: MatchTracker


# Replays


class RenameInReplays(Request):
    """Show these players, given by their ids, under these names in the saved replays."""

    names: dict[str, str]


class ListReplays(Request):
    """List a page of the saved replays. Answered with `SavedReplays`."""

    most: int
    skip: int = 0  # how many of the latest to leave out


class SavedReplay(Struct):
    path: str
    date: str
    record: Record | None = None  # None if the file cannot be read
    you: int | None = None
    names: Sequence[str] = ()  # what the seats are called now, if that is known


class SavedReplays(Struct):
    folder: str
    latest_first: Sequence[SavedReplay]
    has_older: bool = False


class ReadReplay(Request):
    """Read a replay and check it. Answered with a `CheckedReplay`."""

    path: str


class CheckedReplay(Struct):
    record: Record
    you: int | None
    history: Sequence[Reveal]
    problems: Sequence[str] = ()  # how it differs from this account's own copies of the match
    names: Sequence[str] = ()  # what the seats are called now, if that is known


# Profiles


class FindProfiles(Request):
    """Release the profile in use, and look for those that may be this player's. Answered with `FoundProfiles`.

    Profiles that hold a seat which the search `wants` are preferred.
    """

    name: str
    solo: bool = False
    server: str | None = None

    def wants(self, held: Held) -> bool:
        """Whether this seat is on the server that the player is going to."""
        if self.solo:
            return held.solo
        return self.server in (None, held.ticket.server)


class FoundProfiles(Struct):
    profiles: Sequence[Profile]
    unreadable: Sequence[str]  # a sentence about each profile that could not be read


class ClaimProfile(Request):
    """Lock one of the profiles just found for our use, or a new one if `index` is None. Answered with its name."""

    index: int | None


class ListSeats(Request):
    """List the seats that the claimed profile holds. Answered with a list of `Held`, latest first."""


class SaveName(Request):
    """Save the player's name in their profile."""

    name: str
    afresh: bool = False  # whether to start again as a player whom no server knows


class ChangeLanguage(Request):
    """Speak this language from now on, and remember it for this computer."""

    code: str


# A server of our own


class StartServer(Request):
    """Start a server. Answered with an `OwnServer`. A `solo` one is closed to the network, and has no turn clock."""

    solo: bool = False
    free_chat: bool = False
    variants_off: tuple[str, ...] = ()
    turn_time: int = 30
    name: str = ""  # the host's name, which players nearby see in their list of games


class OwnServer(Struct):
    """A server that this program started, or that a gateway serves. Its key is trusted without asking."""

    address: Address
    lan: Sequence[str]  # the addresses that others should type
    fingerprint: str = ""
    warning: str = ""  # anything that the host should be told about its key


class OwnServerMoved(Struct):
    """News that the addresses at which others reach our server have changed."""

    lan: Sequence[str]


class OpenToBrowsers(Request):
    """Serve the browsers' page until `StopServer`. Answered with its port."""


class StopServer(Request):
    """Stop the server that `StartServer` started."""


class StopHosting(Request):
    """Stop the gateway that shows this host's page, and any server that it started. No request follows it."""


class Order(Request):
    """Send one of the host's commands to the server. Answered with its `Answer`."""

    command: Errand


class ReadList(Request):
    """Read a file of names for the class list. Answered with its text."""

    path: str


# Servers nearby


class StartDiscovery(Request):
    """Start searching the network for servers. Each change then arrives as a `Nearby`."""


class StopDiscovery(Request):
    """Stop searching for servers."""


class NearbyServer(Struct):
    name: str
    address: Address
    service: str = ""  # its name on the network, which begins with the `service_prefix` of the server's id


class Nearby(Struct):
    """News of the servers that the search has found so far."""

    servers: Sequence[NearbyServer] = ()
    searching: bool = True


News = ToCompanion | TicketChanged | GaveUp | OwnServerMoved | Nearby
