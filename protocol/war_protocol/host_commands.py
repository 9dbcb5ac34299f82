"""What a host can ask of a server, and its answers. The console, the hosting client and the host's page all use these.

They travel in a `host` message, with the secret from the server's data folder. A client that starts
`war-server --typed-console` also reads a few frames from its standard output.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from war_protocol import club
from war_protocol.errors import Refusal, Values, for_consoles, in_words, safe_values
from war_protocol.limits import LimitMet
from war_protocol.outcomes import Outcome
from war_protocol.pictures import Pictures
from war_protocol.progress import Day, Progress
from war_protocol.text import Text, clean
from war_protocol.wire import Message

LEAGUE_ROUNDS, MAX_LEAGUE_ROUNDS = 5, 50
MAX_PUPILS = 500
"""The most names on the class list."""


class Who(Message):
    """Asks for the list of `People`."""


class Remove(Message):
    """Sends someone off the server. `table` tells apart guests who have the same name."""

    name: str
    table: str = ""


class Ban(Message):
    name: str


class Unban(Message):
    name: str


class Rename(Message):
    name: str
    new: str
    table: str = ""


class Give(Message):
    """Lets in the device that is asking to be this player, or else the next to ask. With `to`, merges two players."""

    name: str
    to: str = ""
    request: int = 0
    """The id of the request to agree to, if several devices have asked for the name."""


class Forget(Message):
    """Deletes a player, their standings and their progress."""

    name: str


class Reset(Message):
    """Clears the players, their records and all tournaments. The class list, the bans and the lock stay."""


class Lock(Message):
    """Stops letting newcomers in, or lets them in again."""

    locked: bool


class Deny(Message):
    """Turns down the requests to be this player, or only the one with that id."""

    name: str
    request: int = 0


class Unblock(Message):
    """Ends the wait that wrong tries at secret pictures have caused at this address, or else at every address."""

    address: str = ""


class Add(Message):
    """Puts a name on the class list. A player who has that name already keeps their record."""

    name: str


class Unlist(Message):
    """Takes a player off the class list. They keep their record."""

    name: str


class CloseList(Message):
    """Says whether only those on the class list may play."""

    closed: bool


class NewPictures(Message):
    """Gives a player new secret pictures, which the answer names."""

    name: str


class ShowClass(Message):
    """Asks for the `ClassList`."""


class ShowAbandoned(Message):
    """Asks for the `Abandoned` tables."""


class Clear(Message):
    """Erases the abandoned tables that this address opened or this name sat at, or else all of them."""

    whose: str = ""


class NoteLimit(Message):
    """A gateway's report that browsers have met one of its limits, most recently at this address."""

    limit: str
    address: Text
    times: Annotated[int, Meta(ge=1, le=10**9)] = 1


class OpenSignUp(Message):
    """Opens a tournament for players to enter. `rounds` is for a league."""

    kind: club.Kind
    rules: str = ""
    rounds: Annotated[int, Meta(ge=1, le=MAX_LEAGUE_ROUNDS)] = LEAGUE_ROUNDS


class Start(Message):
    """Closes the sign-up, and starts the tournament. Given a tournament's id, it starts no other."""

    tournament: str = ""


class FinishRound(Message):
    """Calls time on the tournament's current round. Given a tournament's id or a round's number, it ends no other."""

    tournament: str = ""
    round: int = 0


class CallOff(Message):
    """Cancels the tournament, or puts a finished one away. Given a tournament's id, it touches no other."""

    tournament: str = ""


class ShowPast(Message):
    """Asks for the `Past` tournaments."""


class ShowProgress(Message):
    """Asks for a player's `Progress`."""

    name: str


class ShowStandings(Message):
    """Asks for a `Report`."""


class Export(Message):
    """Asks for a `Sheet`."""


class ExportPart(Message):
    """Asks for a `SheetPart`: the first, or the one that follows an earlier part's `go_on_after`."""

    after: str = ""


class Done(Message):
    """Says in a sentence what a command did or, if not `ok`, why it was refused."""

    message: Text
    ok: bool = True
    reason: Text = ""
    values: Values = {}

    @classmethod
    def of(cls, outcome: Outcome, **values: str | int) -> "Done":
        values = safe_values(values)
        return cls(clean(for_consoles(outcome.name, values)), True, outcome.name, values)

    @classmethod
    def refused(cls, refusal: Refusal) -> "Done":
        return cls(str(refusal), False, refusal.reason.name, refusal.values)

    @property
    def text(self) -> str:
        """The message in the reader's language."""
        return in_words(self.reason, self.values, self.message)


class Person(Struct, frozen=True):
    name: Text
    doing: Literal["seated", "watching", "lobby", "absent", "banned"]
    table: Text = ""
    address: Text | None = None
    """None while not connected."""
    guest: bool = False
    here: bool = False
    """Whether a live page or terminal of theirs has been heard from in the last few seconds."""
    animal: Text = ""
    listed: bool = False
    """Whether they are on the class list."""
    reported: bool = False
    """Whether the address is only what a gateway says of its browser."""
    id: Text = ""
    """The player's id. It is empty for a guest."""
    bot: bool = False
    in_match: bool = False
    """Whether they are seated at a match that is being played."""
    entered: bool = False
    """Whether they have signed up for the tournament, and are still in it."""
    today: Day = Day()
    """Their results today. Its sums include those of a match that is still being played."""


class SignInRequest(Struct, frozen=True):
    """A device that is waiting for the host to let it be a player."""

    id: int
    name: Text
    playing_as: Text = ""
    """The name that it goes by meanwhile."""
    address: Text = ""
    reported: bool = False
    """Whether the address is only what a gateway says of its browser."""
    new: bool = False
    """Whether it is a newcomer, whom the lock or a closed class list keeps out, and who has no record yet."""


class Stop(Struct, frozen=True):
    """An address where wrong tries at secret pictures have stopped a device, and any that are new there since."""

    address: Text
    names: list[Text]
    """The players whose pictures were tried."""
    reported: bool = False
    """Whether the address is only what a gateway says of its browser."""


class Pupil(Struct, frozen=True):
    name: Text
    animal: Text
    pictures: Pictures


class ClassList(Message):
    """The class list, with everyone's secret pictures. Only the host is ever sent these."""

    pupils: list[Pupil]
    closed: bool


class People(Message):
    people: list[Person]
    locked: bool
    requests: list[SignInRequest] = []
    stops: list[Stop] = []
    limits: list[LimitMet] = []
    """The limits that people have met lately, the most recent first."""
    list_closed: bool = False


class Opener(Struct, frozen=True):
    """An address, how many abandoned tables it opened, and the names that are commonest at them."""

    address: Text
    tables: int
    names: list[Text]


class Abandoned(Message):
    """How many stored casual tables are not in use, and the addresses that opened most of them."""

    total: int
    openers: list[Opener]


class Unclear(Message):
    """Several people fit the name, so nothing was done."""

    people: list[Person]


class Report(Message):
    standings: club.Standings
    tournament: club.Tournament


class Past(Message):
    """The finished tournaments, latest first. Each has its entrants and their places, but no pairings."""

    tournaments: list[club.Tournament]


class Sheet(Message):
    """The players' results as a CSV file, and how many players it has."""

    csv: bytes
    players: int


class SheetPart(Message):
    """A few players' results and progress, for a workbook."""

    packed: bytes
    """A list of `results.PlayerResults`, in msgpack."""
    players: int
    go_on_after: Text = ""
    """It is empty in the last part."""


Command = (
    Who | Remove | Ban | Unban | Rename | Give | Forget | Reset | Lock
    | Deny | Unblock | Add | Unlist | CloseList | NewPictures | ShowClass | ShowAbandoned | Clear | NoteLimit
    | OpenSignUp | Start | FinishRound | CallOff | ShowStandings | ShowPast | ShowProgress | Export | ExportPart
)  # fmt: skip
Answer = Done | People | Unclear | Report | Sheet | SheetPart | ClassList | Abandoned | Past | Progress

# What a child server tells its parent


class Started(Message):
    """The first message from a server that has started."""

    port: int
    lan: list[str]
    """The addresses that others should type."""
    fingerprint: str
    warning: str = ""


class Moved(Message):
    """Gives the new addresses that others should type, whenever they change."""

    lan: list[str]


class Failed(Message):
    """Says why the server could not start, in place of `Started`."""

    message: str


ToParent = Started | Moved | Failed
TO_PARENT: dict[str, type[ToParent]] = {kind.__struct_config__.tag: kind for kind in get_args(ToParent)}
