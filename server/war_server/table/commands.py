"""All that a table can be told."""

from msgspec import Struct

from war_protocol import messages as m
from war_protocol.errors import Refusal

Connection = int
"""A table knows connections only by these ids."""


def key_of(player: str, name: str) -> str:
    """What a table knows someone by when they come back: their player's id, or a guest's name."""
    return player or f"guest {name}"


class Newcomer(Struct, frozen=True):
    """Someone who wants a seat."""

    name: str
    connection: Connection
    hash: bytes  # of the randomness that they will add to the shuffle; empty if they have yet to send a fresh one
    ready: bool
    bot: bool = False
    host: bool = False
    player: str = ""  # whose standings its matches count for; empty for a guest
    animal: str = ""
    ask_again: bool = False  # as in `Join`
    dozing: bool = False  # their connection has said `away`

    @property
    def key(self) -> str:
        return key_of(self.player, self.name)


class Sit(Struct, frozen=True):
    """Seat these players, and house bots of these strategies, all at once."""

    players: list[Newcomer]
    house: list[str] = []


class Queue(Struct, frozen=True):
    """Watch, or go on watching, and sit down as soon as a seat is free between matches."""

    player: Newcomer


class Resume(Struct, frozen=True):
    """Take a seat back by its token. The client has seen `match` as far as reveal `seen`."""

    connection: Connection
    token_hash: bytes
    match: str
    seen: int
    dozing: bool = False


class Reclaim(Struct, frozen=True):
    """A player is back at a match without the seat's token, and is given a new one."""

    connection: Connection
    player: str
    dozing: bool = False


class Watch(Struct, frozen=True):
    connection: Connection
    name: str = ""


class Say(Struct, frozen=True):
    connection: Connection
    text: str
    animal: str = ""


class Doze(Struct, frozen=True):
    """A seated or watching connection has said whether its person is away."""

    connection: Connection
    dozing: bool


class Drop(Struct, frozen=True):
    """The connection is lost."""

    connection: Connection


class Replace(Struct, frozen=True):
    """Hang up on a connection whose person has come on another. Their seat or place in line is kept for that one."""

    connection: Connection


class Release(Struct, frozen=True):
    """A player is at another table, so free any place that is kept for them here, unless it is in a match."""

    player: str


class Leave(Struct, frozen=True):
    """Give up a seat, or stop watching. It is answered with `Left`."""

    connection: Connection


class Remove(Struct, frozen=True):
    """The host takes the seat with this id off the table."""

    seat: int
    why: Refusal


class KeepOut(Struct, frozen=True):
    """Say whether the seat with this id is to be dealt no more matches, since only the class may play."""

    seat: int
    kept_out: bool


class RenameSeat(Struct, frozen=True):
    """Give the seat with this id a new name. A match's record keeps the name that it was dealt with."""

    seat: int
    name: str
    player: str = ""  # whose the seat now is, if that has changed too
    animal: str = ""


class RenameWatcher(Struct, frozen=True):
    connection: Connection
    name: str


class HoldForfeits(Struct, frozen=True):
    """While most of a tournament is away, as when the Wi-Fi is down, nobody at its tables forfeits."""

    held: bool


class Summon(Struct, frozen=True):
    """A tournament has matches for these players, and no others. They may leave this table's match at no cost."""

    players: frozenset[str]


class Forfeit(Struct, frozen=True):
    """Close a tournament's table that both players have deserted, and give its match to this player or to nobody."""

    winner: str
    why: Refusal


class CallTime(Struct, frozen=True):
    """The host makes the round in progress the last."""


InMatch = m.Flip | m.Choose | m.Pause | m.Resign | m.Clocks | m.Finish
BetweenMatches = m.Ready | m.Invite | m.Dismiss | m.Change | m.Start
SeatMessage = InMatch | BetweenMatches | m.Open


class FromSeat(Struct, frozen=True, gc=False):
    """A message that only someone with a seat may send."""

    connection: Connection
    message: SeatMessage


class Stored(Struct, frozen=True):
    """The write that `Store` or `Erase` asked for is on the disk."""


class StoreFailed(Struct, frozen=True):
    """A write has failed. It will be tried again, until it can be answered with `Stored`."""

    cause: str


class Tick(Struct, frozen=True):
    """The time that a `Wake` asked for has come."""


class Sleep(Struct, frozen=True):
    """Leave memory, to be woken from the store when someone comes back."""


class Retire(Struct, frozen=True):
    """Make room in memory, because nobody is at the table."""


class Close(Struct, frozen=True):
    """Leave memory and the store, for good."""

    why: Refusal


Command = (
    Sit | Queue | Resume | Reclaim | Watch | Say | Doze | Drop | Leave | Remove | KeepOut | RenameSeat | RenameWatcher
    | HoldForfeits
    | Replace | Release
    | Summon | Forfeit | CallTime | FromSeat | Stored | StoreFailed | Tick | Sleep | Retire | Close
)  # fmt: skip
