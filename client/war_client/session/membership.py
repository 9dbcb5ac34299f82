"""The part of a session that is about the club: who we are on this server, its standings, and its tournament."""

import hmac
from collections.abc import Callable

from msgspec import Struct, structs

from war_protocol import club
from war_protocol import messages as m

News = club.FromClub | m.Answered


def secret_for(device_secret: bytes, server_key: bytes, companion: str = "") -> bytes:
    """Derive the secret that identifies a player to one server.

    It depends on the server's key, so that server cannot use it to pose as the player elsewhere. `companion` is the
    name of a second player at the same screen.
    """
    return hmac.digest(device_secret, server_key + companion.encode(), "sha256")


class Membership:
    """What we know of the club, and what we have asked of it, so that we can ask again after a drop."""

    def __init__(self, send: Callable[[Struct], None]) -> None:
        self._send = send
        self._identity: club.Identify | None = None
        self._following: club.Follow | None = None
        self._entering: bool | None = None  # a request to enter or withdraw, until the server confirms it
        self.name = ""  # as the server knows us; empty for a guest
        self.player_id = ""
        self.animal = ""  # a key of `ANIMALS`
        self.here = club.Here()
        self.reply: club.You | club.Taken | m.Error | None = None  # the answer to the latest `identify`
        self.standings, self.tournament, self.entry = club.Standings(), club.Tournament(), club.Entry()

    def identify(self, secret: bytes, name: str, rename: bool = False, bot: bool = False) -> None:
        """Tell the server who we are. This sends our secret, so call it only once the server's key is trusted."""
        self._identity = club.Identify(secret, name, rename, bot)
        self.reply = None
        self._send(self._identity)

    def follow(self, live: bool = False) -> None:
        """Ask to be sent the standings and the tournament whenever they change."""
        self._following = club.Follow(live)
        self._send(self._following)

    def enter(self, enter: bool) -> None:
        """Sign up for the tournament, or withdraw from it."""
        self._entering = enter
        self._send(club.Enter(enter))

    def welcomed(self) -> None:
        """Repeat our requests on a new connection."""
        for message in (self._identity, self._following):
            if message:
                self._send(message)
        if self._entering is not None:
            self.enter(self._entering)

    def hear(self, news: News | m.Error) -> None:
        match news:
            case club.You() if self._identity:
                self.name, self.player_id, self.reply = news.name, news.id, news
                self.animal = news.animal
                self._identity = structs.replace(self._identity, name=news.name, rename=False)
            case club.Taken() | m.Error(code="locked" | "name_refused") if self._identity and not self.reply:
                self.reply = news
                if self.name:  # a change of name was refused, so we keep the old one
                    self._identity = structs.replace(self._identity, name=self.name, rename=False)
            case club.Here():
                self.here = news
            case club.Standings():
                self.standings = news
            case club.Tournament():
                self.tournament = news
            case club.Entry():
                self.entry = news
                if news.state != ("open" if self._entering else "waiting"):
                    self._entering = None
