"""A session's side of being a player: who we are on this server, its standings, and its tournament."""

import hmac
from collections.abc import Callable

from msgspec import Struct, structs

from war_protocol import club
from war_protocol import messages as m

News = club.You | club.Taken | club.Standings | club.Tournament | club.Entry | m.Answered


def secret_for(device_secret: bytes, server_key: bytes, companion: str = "") -> bytes:
    """Of no use on any other server, since none can show this key. `companion` is for a second player at one screen."""
    return hmac.digest(device_secret, server_key + companion.encode(), "sha256")


class Membership:
    """Like the session, it remembers what was asked, and asks again after a drop."""

    def __init__(self, send: Callable[[Struct], None]) -> None:
        self._send = send
        self._identity: club.Identify | None = None
        self._following: club.Follow | None = None
        self._entering: bool | None = None  # until the server has shown that it heard
        self.name = ""  # as the server knows us; empty for a guest
        self.player_id = ""
        self.reply: club.You | club.Taken | m.Error | None = None  # to the latest `identify`
        self.standings, self.tournament, self.entry = club.Standings(), club.Tournament(), club.Entry()

    def identify(self, secret: bytes, name: str, rename: bool = False, bot: bool = False) -> None:
        """Only once the server's key is trusted."""
        self._identity, self.reply = club.Identify(secret, name, rename, bot), None
        self._send(self._identity)

    def follow(self, live: bool = False) -> None:
        self._following = club.Follow(live)
        self._send(self._following)

    def enter(self, enter: bool) -> None:
        self._entering = enter
        self._send(club.Enter(enter))

    def welcomed(self) -> None:
        for message in (self._identity, self._following):
            if message:
                self._send(message)
        if self._entering is not None:
            self.enter(self._entering)

    def hear(self, news: News | m.Error) -> None:
        match news:
            case club.You() if self._identity:
                self.name, self.player_id, self.reply = news.name, news.id, news
                self._identity = structs.replace(self._identity, name=news.name, rename=False)
            case club.Taken() | m.Error(code="locked" | "name_refused") if self._identity and not self.reply:
                self.reply = news
                if self.name:  # it was a new name that we asked for, and we keep the old
                    self._identity = structs.replace(self._identity, name=self.name, rename=False)
            case club.Standings():
                self.standings = news
            case club.Tournament():
                self.tournament = news
            case club.Entry():
                self.entry = news
                if news.state != ("open" if self._entering else "waiting"):
                    self._entering = None
