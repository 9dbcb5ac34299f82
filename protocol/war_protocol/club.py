"""The messages about players, standings and tournaments. A client that sends none of them is a guest, and gets none."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from war_game.events import Count
from war_protocol.fairness import Secret
from war_protocol.pictures import Pictures
from war_protocol.progress import AskProgress, Progress
from war_protocol.text import Text
from war_protocol.wire import Message

MIN_ENTRANTS, MAX_ENTRANTS = 3, 256
POINTS_FOR_A_WIN, POINTS_FOR_A_DRAW = 2, 1
Kind = Literal["knockout", "league"]
Stage = Literal["none", "signing_up", "playing", "over"]
Decision = Literal["", "played", "forfeit", "bye", "lot"]
"""How a pairing was decided. Empty while it is open."""

# To the server


class Identify(Message):
    """Says which player the sender is. A secret that the server knows keeps its old name, unless `rename` is set."""

    secret: Secret
    name: str
    rename: bool = False
    bot: bool = False


class Device(Message):
    """Says which device a connection is from, without signing anyone in. It is answered with `Faces`."""

    secret: Secret
    address: Text = ""
    """From a gateway: its browser's address, which the host is shown as reported."""
    about: Text = ""
    """The id of a player whom this device is showing, so that `Faces` keeps it told of their name."""


class NewPlayer(Message):
    """After `Device`: makes a player and signs them in. It is answered with `You`, or with `Taken`."""

    name: str


class SignIn(Message):
    """After `Device`: signs in as a known player, in place of whoever was. It is answered with `You`, or refused."""

    player: Text
    pictures: Pictures = ()
    again: bool = False
    """Whether the same person is only coming back, after a reload or a lost connection, and so needs no pictures."""
    old_secret: Secret | None = None
    """The secret by which release 0.2.0 knew a second player at this device, if they were one."""


class AskHost(Message):
    """After `Device`: asks the host to let this device be that player. `LetIn` comes if the host agrees."""

    player: Text = ""
    name: str = ""
    """In place of `player`: the name of a newcomer, whom the lock or a closed class list keeps out."""


class Edit(Message):
    """Changes the signed-in player. What is empty stays as it is. It is answered with `You` or `Taken`, or refused."""

    name: str = ""
    animal: Text = ""
    pictures: Pictures = ()
    old_pictures: Pictures = ()
    declines_pictures: bool = False
    """Says that the player was offered secret pictures and wants none, so that they are not asked again."""


class Follow(Message):
    """Asks for `standings` and `tournament`, now and whenever they change. With `live`, also when card counts do."""

    live: bool = False
    patient: bool = False
    """Whether the results at other tables may wait while a match is being played at the sender's own."""


class Enter(Message):
    """Signs up for the tournament, or withdraws from it."""

    enter: bool


# To a client


class Face(Struct, frozen=True, omit_defaults=True):
    """A player, as someone who is signing in sees them."""

    id: Text
    name: Text
    animal: Text = ""
    has_pictures: bool = False
    open: bool = False
    """Whether this device can sign in as them with no pictures."""


class Faces(Message):
    """Whom a device could be. It comes again whenever that changes."""

    played_here: list[Face] = []
    """Those who have played on this device, latest first."""
    own: Text = ""
    """The id of the device's first player, whom `Identify` signs in."""
    class_list: list[Face] = []
    closed: bool = False
    """Whether only those on the class list may play."""
    locked: bool = False
    """Whether the server is locked against newcomers."""
    about: Face | None = None
    """The player whom `Device` asked about."""


class LetIn(Message):
    """The host has agreed to this device's `AskHost`, so its next `SignIn` as that player needs no pictures."""

    face: Face


class Neighbour(Struct, frozen=True, omit_defaults=True):
    """A person who is here."""

    name: Text
    animal: Text = ""
    player: Text = ""
    table: Text = ""
    """The public table that they are at. It is empty in the lobby, and at a private or a tournament's table."""
    doing: Literal["lobby", "waiting", "playing", "watching"] = "lobby"
    stalled: bool = False
    """Whether they are playing a match at a public table in which no card has been turned for half a minute."""


class Here(Message):
    """For those who follow: the people who are here, the reader too, or the first 40 of them. Bots are left out."""

    people: list[Neighbour] = []
    total: Count = 0


class You(Message):
    """The player whom the reader is signed in as. It comes again whenever they change."""

    name: Text
    id: Text = ""
    """The player's id, which their seats and their rows in the standings and the tournament carry too."""
    animal: Text = ""
    has_pictures: bool = False
    offer_pictures: bool = False
    """Whether to offer the player secret pictures now: they have played a match, have none, and were never asked."""
    name_fixed: bool = False
    """Whether only the host can change the name, because it is on the class list or the host chose it."""


class Taken(Message):
    """Says that the `name` asked for is another player's. `free` is a name that nobody has."""

    name: Text
    free: Text
    owner: Face | None = None


class Tally(Struct, frozen=True, omit_defaults=True):
    """A player's matches and wins over some period."""

    played: Count = 0
    won: Count = 0
    streak: Count = 0
    best: Count = 0
    """The longest streak."""


class Standing(Struct, frozen=True):
    """One player's row in the standings."""

    name: Text
    today: Tally
    ever: Tally
    id: Text = ""
    place: Count = 0
    """The row's place in its list. Equals share a place, and rows of `near` have none."""
    animal: Text = ""


class Standings(Message):
    """The best players of today and of all time."""

    today: list[Standing] = []
    ever: list[Standing] = []
    total: Count = 0
    near: list[Standing] = []
    """The reader's own row, then those of the others at the reader's table."""
    requests: Count = 0
    """How many devices are waiting for the host to let them be a player. The host's `Who` says which."""
    stopped: Count = 0
    """How many devices are stopped for wrong tries at secret pictures. The host's `Who` says where."""
    shut: bool = False
    """Whether newcomers have to ask the host, because of the lock or a closed class list."""


class Entrant(Struct, omit_defaults=True):
    """One player in a tournament, and their results so far."""

    name: Text
    place: Count = 0
    """It is 0 for someone who leads an unfinished tournament and cannot yet be called first."""
    bot: bool = False
    here: bool = False
    out: bool = False
    points: Count = 0
    won: Count = 0
    drawn: Count = 0
    lost: Count = 0
    lead: int = 0
    """Cards or chips more than the rivals had, over the matches in which a card was turned."""
    id: Text = ""
    animal: Text = ""
    shared: bool = False
    """Whether another entrant has the same place."""


class Pairing(Struct, omit_defaults=True):
    """Two entrants who meet in a round, or one who has a bye."""

    round: Count
    sides: Annotated[list[Count], Meta(max_length=2)]
    """Indexes into `entrants`. One alone has a bye."""
    decision: Decision = ""
    winner: Count | None = None
    table: Text = ""
    """Set while there is a match to watch."""
    counts: Annotated[list[Count], Meta(max_length=2)] = []
    draws: Count = 0
    match_round: Count = 0
    """The round that the match itself has reached. Only those who follow live are told."""


class Tournament(Message):
    """How the server's tournament stands."""

    stage: Stage = "none"
    kind: Kind = "knockout"
    rules: Text = ""
    round: Count = 0
    rounds: Count = 0
    seconds: Count = 0
    """The seconds until this round's tables open."""
    entrants: Annotated[list[Entrant], Meta(max_length=MAX_ENTRANTS)] = []
    """Best first, or in the order that they signed up."""
    pairings: list[Pairing] = []
    locked: bool = False
    """Whether the server is locked, so that no stranger can enter without asking the host."""
    on_hold: bool = False
    """Whether most of those in undecided matches are away, so that nobody forfeits."""
    id: Text = ""
    """It differs from one sign-up to the next, so that a host's command can say which it means."""
    ended_on: Text = ""
    """The date on which it ended, if it has."""

    def __post_init__(self) -> None:
        for pairing in self.pairings:
            named = all(side < len(self.entrants) for side in pairing.sides)
            if not named or pairing.winner not in (None, *pairing.sides):
                raise ValueError("a pairing names no entrant")

    @property
    def winners(self) -> list[Entrant]:
        """Those who came first, once it is over: the champion, or several who share the place, or nobody."""
        return [entrant for entrant in self.entrants if entrant.place == 1] if self.stage == "over" else []


class Entry(Message):
    """Tells one player how they stand in the tournament, and which table to join. A bot needs no other message."""

    state: Literal["none", "open", "closed", "waiting", "playing", "out", "over"] = "none"
    table: Text = ""
    """While `playing`: the table to join."""
    rival: Text = ""
    seconds: Count = 0
    place: Count = 0
    shared: bool = False
    """Whether another entrant has the same place."""


ToClub = Identify | Device | NewPlayer | SignIn | AskHost | Edit | Follow | Enter | AskProgress
FromClub = You | Taken | Faces | LetIn | Here | Standings | Tournament | Entry | Progress
