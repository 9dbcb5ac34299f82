"""A profile: a player's name, their secret, and the seats to come back to."""

from msgspec import Struct

from war_client.session.ticket import Ticket
from war_protocol.text import clean


class Held(Struct):
    ticket: Ticket
    solo: bool
    at: float
    hosted: bool = False  # on this profile's own server
    address: str = ""  # where a guest found the server


class Profile(Struct):
    name: str = ""
    seats: list[Held] = []
    secret: bytes = b""  # made when first needed. No server is sent it, only what `secret_for` makes of it

    def __post_init__(self) -> None:
        self.name = clean(self.name)
