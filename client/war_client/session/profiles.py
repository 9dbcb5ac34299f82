"""A profile: a player's name, their secret, and the seats to come back to."""

from msgspec import Struct

from war_client.session.ticket import Ticket
from war_protocol.text import clean


class Held(Struct):
    """A seat in an unfinished match, with what it takes to find its server again."""

    ticket: Ticket
    solo: bool
    at: float  # when it was saved, in seconds since 1970
    hosted: bool = False  # whether the match is on this profile's own server
    address: str = ""  # where a guest found the server


class Profile(Struct):
    """What is stored for one player of this account."""

    name: str = ""
    seats: list[Held] = []
    secret: bytes = b""  # made when first needed. No server is sent it, only what `secret_for` makes of it

    def __post_init__(self) -> None:
        self.name = clean(self.name)
