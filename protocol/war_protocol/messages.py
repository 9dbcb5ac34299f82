"""Every message, as a validated type. Those of players and tournaments are in `club.py`.

`Reveal`, `Ask` and `Commit` are defined beside the code that makes them.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from war_game.events import Ask, Choice, Count, Reveal, SeatIndex
from war_game.match import ENDLESS
from war_game.rules import LONGEST_MATCH as LONGEST_MATCH
from war_protocol import club, host_commands
from war_protocol.errors import Refusal, Values, in_words
from war_protocol.fairness import Commit, Record, Secret
from war_protocol.reasons import Reason
from war_protocol.text import Text
from war_protocol.wire import Message

VERSIONS = range(1, 2)
"""The versions of the protocol that this release speaks."""
PING_AFTER = 3
SILENCE_LIMIT = 10
"""Either end pings after `PING_AFTER` seconds of silence, and hangs up after `SILENCE_LIMIT`."""
START_AFTER = 10
"""Seconds that a seat must have been ready before it may `start` without those who are not."""
PHRASES = ("Hello!", "Good luck!", "Wow!", "Oh no!", "So close!", "One moment, please.", "Good game!", "Again?")
"""The only chat that is allowed from watchers, and from everyone if the server has no `free_chat`."""

Number = Annotated[int, Meta(ge=0, le=ENDLESS)]
Seconds = Annotated[float, Meta(ge=0, le=1e9)]
Phase = Literal["waiting", "dealing", "playing"]


class Ping(Message): ...


class Pong(Message): ...


# To the server


class Hello(Message):
    """A client's first message, with the range of protocol versions that it speaks."""

    min: int
    max: int
    secret: str = ""
    """The host's secret, with which a program on the server's computer is let in even when the server is full."""


class Join(Message):
    """Asks for a seat. `hash` is of the randomness that the sender will add to the shuffle."""

    name: str
    hash: Secret
    rules: str | None = None
    players: Annotated[int, Meta(ge=0, le=4)] = 0
    code: str | None = None
    table: str | None = None
    open: Literal["public", "private"] | None = None
    bot: bool = False
    house: Annotated[list[str], Meta(max_length=3)] = []
    key: Annotated[bytes, Meta(min_length=16, max_length=32)] | None = None
    host: bool = False
    wait: bool = False
    others: bool = False
    """Whether to go where people are, if anyone is at a public table. If not, the other fields choose as usual."""
    existing: bool = False
    """With `code`: whether to refuse an unknown code, and not open a table with it."""
    ask_again: bool = False
    """Whether the server may withdraw this seat's agreement, as when someone else changes the game.

    It is a choice because a client of release 0.2.0 cannot agree to one deal twice.
    """


class Resume(Message):
    """Takes a seat back by its token. The sender has seen `match` as far as reveal `seen`."""

    token: Annotated[bytes, Meta(max_length=64)]
    match: str = ""
    seen: Number = 0
    away: bool = False
    """The sender is only looking, so the seat stays away: nobody is led to its table, and it is not moved."""


class Watch(Message):
    table: str | None = None
    code: str | None = None
    name: str = ""


class Browse(Message):
    """Asks for `tables`, now and whenever the list changes."""


class Leave(Message): ...


class Ready(Message):
    """Agrees to the next deal, with the hash of fresh randomness for its shuffle."""

    hash: Secret


class Open(Message):
    """Gives the randomness behind the sender's hash, once the server has sent its `commit`."""

    value: Secret


class Flip(Message):
    """Says that the sender is ready for every reveal up to `n`."""

    n: Number


class Pause(Message):
    """Withdraws the sender's unused flips, as when auto-play is paused. It stops no clock."""


class Choose(Message):
    """Answers the question that was asked before reveal `n`. No `choice` makes the default move."""

    n: Number
    choice: Choice = None


class Resign(Message): ...


class Clocks(Message):
    """Pauses the whole table's clocks, or starts them again."""

    paused: bool


class Finish(Message):
    """Votes to make the round in progress the last, or takes that vote back, or else turns down the others' offer."""

    agree: bool


class Change(Message):
    """Changes the table's game, between matches."""

    rules: str


class Start(Message):
    """Asks to deal without the seats that are not ready."""


class Away(Message):
    """Says whether the sender's person has stopped looking, though the connection is kept. It needs no seat."""

    away: bool


class Invite(Message):
    """Seats a house bot."""

    strategy: str = "smart"


class Dismiss(Message):
    """Sends a house bot away."""

    seat: SeatIndex


class Say(Message):
    text: str


class Host(Message):
    """Carries one of the host's commands, with the secret that shows that the sender is the host."""

    secret: str
    command: host_commands.Command


# To a client


class Welcome(Message):
    """Answers `hello`, with the version chosen, the server's id, and what the host allows."""

    version: int
    server: Text
    variants: list[Text]
    free_chat: bool


class Error(Message):
    code: Text
    message: Text
    reason: Text = ""
    values: Values = {}

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        return cls(refusal.code, str(refusal), refusal.reason.name, refusal.values)

    @property
    def text(self) -> str:
        """The message in the reader's language."""
        return in_words(self.reason, self.values, self.message)


class Listing(Struct):
    """One public table in a `tables` message."""

    table: Text
    rules: Text
    size: Annotated[int, Meta(ge=1, le=4)]
    names: list[Text]
    phase: Phase
    people: Count = 0


class Tables(Message):
    tables: list[Listing]
    total: Count


class Seated(Message):
    """Gives the secret token with which the reader can resume their seat."""

    token: Annotated[bytes, Meta(max_length=64)]


class Sitter(Struct, omit_defaults=True):
    """One seat in a `table` message."""

    name: Text
    state: Literal["here", "away", "stand_in", "house", "gone"] = "here"
    ready: bool = False
    wins: Count = 0
    grace: Seconds = 0
    host: bool = False
    finish: bool = False
    id: Count = 0
    """The seat's number at this table. It stays the same when the name changes, or other seats come and go."""
    player: Text = ""
    """The id of the player who sits there. A guest or a house bot has none."""
    animal: Text = ""
    declined: bool = False
    """Whether this seat turned down the last offer to finish early."""


class Table(Message):
    """How the reader's table stands. It is sent whenever that changes."""

    table: Text
    rules: Text
    size: Annotated[int, Meta(ge=1, le=4)]
    fixed: bool
    phase: Phase
    seats: Annotated[list[Sitter], Meta(max_length=4)]
    you: SeatIndex | None = None
    code: Text = ""
    watchers: Count = 0
    paused: Text = ""
    next: Annotated[list[Text], Meta(max_length=4)] = []
    tournament: bool = False
    in_line: Count = 0
    """The reader's place among those who are waiting for a seat, from 1. Those who are away do not count."""
    stand_ins: bool = False
    """Whether a seat whose grace runs out gets a stand-in, and does not forfeit."""
    changed_by: Count = 0
    """The id of the seat that has changed the rules since the last deal, if one has."""

    def __post_init__(self) -> None:
        for number, sitter in enumerate(self.seats, 1):  # a server of release 0.2.0 or older gives no ids
            sitter.id = sitter.id or number


class Redeal(Message):
    """Says that the deal starts again, because the seats named in `failed` spoilt it."""

    failed: list[Text]


class Snapshot(Message):
    """The state of a match, sent when it begins or the reader arrives. The last of `reveals` is the current one."""

    match: Text
    rules: Text
    names: Annotated[list[Text], Meta(min_length=1, max_length=4)]
    reveals: Annotated[list[Reveal], Meta(min_length=1)]
    you: SeatIndex | None = None
    missed: Count = 0
    ids: Annotated[list[Count], Meta(max_length=4)] = []
    """For each of `names`, the `id` that its seat has in `table` messages."""

    commit: Commit | None = None
    """The match's commitment, for a player who comes back to it without naming it, as from another device."""

    def __post_init__(self) -> None:
        if len(self.ids) != len(self.names):  # a server of release 0.2.0 or older gives no ids
            self.ids = list(range(1, len(self.names) + 1))


class Waiting(Message):
    """Says that reveal `n` is waiting for these seats, which have `seconds` left, or no limit if that is 0."""

    n: Count
    seats: list[SeatIndex]
    seconds: Seconds = 0


class Defaulted(Message):
    """Says that the reader's time for reveal `n` ran out, and the default move was made."""

    n: Count


class End(Message):
    """Ends a match, with the record from which the reader can verify it."""

    record: Record


class Said(Message):
    """Passes on what someone at the table has said."""

    name: Text
    text: Text
    watcher: bool = False
    animal: Text = ""


class Left(Message):
    """Answers `leave`, once that is stored."""


class Limits(Message):
    """Tells a follower that the list of limits that people have met has changed. The host's `Who` gives the list."""


class Answered(Message):
    """Answers a `host` message."""

    answer: host_commands.Answer


Request = (
    Hello | Ping | Pong | Join | Resume | Watch | Browse | Leave | Ready | Open | Flip | Pause | Choose | Resign
    | Clocks | Finish | Change | Start | Away | Invite | Dismiss | Say | Host | club.ToClub
)  # fmt: skip
Reply = (
    Welcome | Error | Ping | Pong | Tables | Seated | Table | Commit | Redeal | Snapshot | Reveal | Ask | Waiting
    | Defaulted | End | Said | Left | Answered | Limits | club.FromClub
)  # fmt: skip
TO_SERVER: dict[str, type[Request]] = {kind.__struct_config__.tag: kind for kind in get_args(Request)}
TO_CLIENT: dict[str, type[Reply]] = {kind.__struct_config__.tag: kind for kind in get_args(Reply)}


def negotiate(hello: Hello) -> int:
    """Pick the highest version that both ends speak."""
    version = min(hello.max, VERSIONS[-1])
    if version >= max(hello.min, VERSIONS[0]):
        return version
    reason = Reason.old_server if hello.min > VERSIONS[-1] else Reason.old_client
    raise Refusal(reason, client=f"{hello.min} to {hello.max}", server=f"{VERSIONS[0]} to {VERSIONS[-1]}")
