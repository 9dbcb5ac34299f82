"""The messages about players, standings and tournaments. A client that sends none of them is a guest, and gets none."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from war_game.events import Count
from war_protocol.fairness import Secret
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
    """A known secret keeps the name that it has here, unless `rename`."""

    secret: Secret
    name: str
    rename: bool = False
    bot: bool = False


class Follow(Message):
    """Asks for `standings` and `tournament`, now and whenever they change. With `live`, card counts are changes."""

    live: bool = False


class Enter(Message):
    """Signs up for the tournament, or withdraws from it."""

    enter: bool


# To a client


class You(Message):
    name: Text
    id: Text = ""
    """The player's id, which their seats and their rows in the standings and the tournament carry too."""


class Taken(Message):
    """The name is another player's, and `free` is nobody's."""

    name: Text
    free: Text


class Tally(Struct, frozen=True, omit_defaults=True):
    played: Count = 0
    won: Count = 0
    streak: Count = 0
    best: Count = 0
    """The longest streak."""


class Standing(Struct, frozen=True):
    name: Text
    today: Tally
    ever: Tally
    id: Text = ""
    place: Count = 0
    """In the list that this row is in. Equals share a place, and rows of `near` have none."""


class Standings(Message):
    today: list[Standing] = []
    ever: list[Standing] = []
    total: Count = 0
    near: list[Standing] = []
    """The reader's own, then those of the others at the reader's table."""


class Entrant(Struct, omit_defaults=True):
    name: Text
    place: Count = 0
    bot: bool = False
    here: bool = False
    out: bool = False
    points: Count = 0
    won: Count = 0
    drawn: Count = 0
    lost: Count = 0
    lead: int = 0
    """Cards or chips more than the rivals had, over the matches that were played out."""
    id: Text = ""


class Pairing(Struct, omit_defaults=True):
    round: Count
    sides: Annotated[list[Count], Meta(max_length=2)]
    """Indexes into `entrants`. One alone has a bye."""
    decision: Decision = ""
    winner: Count | None = None
    table: Text = ""
    """Set while there is a match to watch."""
    counts: Annotated[list[Count], Meta(max_length=2)] = []
    draws: Count = 0


class Tournament(Message):
    stage: Stage = "none"
    kind: Kind = "knockout"
    rules: Text = ""
    round: Count = 0
    rounds: Count = 0
    seconds: Count = 0
    """Until this round's tables open."""
    entrants: Annotated[list[Entrant], Meta(max_length=MAX_ENTRANTS)] = []
    """Best first, or in the order that they signed up."""
    pairings: list[Pairing] = []
    locked: bool = False
    """The server is, so no stranger can enter."""

    def __post_init__(self) -> None:
        for pairing in self.pairings:
            named = all(side < len(self.entrants) for side in pairing.sides)
            if not named or pairing.winner not in (None, *pairing.sides):
                raise ValueError("a pairing names no entrant")


class Entry(Message):
    """Where the reader stands in the tournament. It is all that a bot needs."""

    state: Literal["none", "open", "closed", "waiting", "playing", "out", "over"] = "none"
    table: Text = ""
    """While `playing`: the table to join."""
    rival: Text = ""
    seconds: Count = 0
    place: Count = 0
