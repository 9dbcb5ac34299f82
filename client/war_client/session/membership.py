"""The part of a session that is about the club: who we are on this server, its standings, and its tournament."""

import hmac
from collections.abc import Callable

from msgspec import Struct, structs

from war_protocol import club
from war_protocol import messages as m

News = club.FromClub | m.Answered | m.Limits
Request = club.Identify | club.NewPlayer | club.SignIn | club.Edit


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
        self._device: club.Device | None = None
        self._identity: club.Identify | club.SignIn | None = None  # what signs us in again on a new connection
        self._request: Request | None = None  # until it is answered
        self._returning = False  # whether `_identity` has been sent again, and is not yet answered
        self._following: club.Follow | None = None
        self._entering: bool | None = None  # a request to enter or withdraw, until the server confirms it
        self.address = ""  # a gateway sets it to its browser's
        self.you = club.You("")
        self.faces: club.Faces | None = None  # the answer to `name_device`
        self.knows_devices = False  # whether the server gave that answer. Release 0.2.0 does not
        self.reply: club.You | club.Taken | m.Error | None = None  # the answer to the latest `request`
        self._asking: club.AskHost | None = None  # until the host answers
        self.host_answer: club.LetIn | m.Error | None = None
        self.signed_out: m.Error | None = None  # why the server would not have us back after a drop
        self.is_replaced = False  # whether the server hung up because our player carried on elsewhere
        self.handled: object = None  # the latest message that answered something asked here
        self.here = club.Here()
        self.standings = club.Standings()
        self.tournament = club.Tournament()
        self.entry = club.Entry()

    @property
    def name(self) -> str:
        """What the server calls us. It is empty for a guest."""
        return self.you.name

    @property
    def player_id(self) -> str:
        return self.you.id

    @property
    def is_profiles_player(self) -> bool:
        """Whether we signed in with `identify`, as the player whom a terminal's profile stands for."""
        return isinstance(self._identity, club.Identify)

    @property
    def has_progress(self) -> bool:
        """Whether the server keeps our progress. Release 0.2.0 keeps none, and a guest has none."""
        return self.knows_devices and bool(self.player_id)

    @property
    def animal(self) -> str:
        return self.you.animal

    @property
    def asking_to_be(self) -> str:
        """The id of the known player whom we have asked the host to let us be, if there is one."""
        return self._asking.player if self._asking else ""

    def latest(self, face: club.Face) -> club.Face:
        """The same player as the server last described them, since the host may have renamed them."""
        faces = self.faces or club.Faces()
        known = [*faces.played_here, *faces.class_list, *filter(None, [faces.about])]
        return next((each for each in known if each.id == face.id), face)

    # What we ask

    def name_device(self, secret: bytes) -> None:
        """Tell the server which device this is. This sends our secret, so the server's key must be trusted first."""
        self._device = club.Device(secret, self.address)
        self.faces = None
        self._send(self._device)

    def ask_about(self, player: str) -> None:
        """Have the server keep us told of a player whom this device does not know. See `latest`."""
        if self._device and self.knows_devices:
            self._device = structs.replace(self._device, address=self.address, about=player)
            self._send(self._device)

    def identify(self, secret: bytes, name: str, bot: bool = False) -> None:
        """Sign in as this device's own player. This too sends our secret."""
        self.request(club.Identify(secret, name, bot=bot))

    def rename(self, name: str) -> None:
        if isinstance(self._identity, club.Identify) and not self.knows_devices:
            self.request(structs.replace(self._identity, name=name, rename=True))
        else:
            self.request(club.Edit(name=name))

    def request(self, request: Request) -> None:
        """Ask to sign in, or to change our player. The answer is put in `reply`."""
        self._request = request
        self.reply = None
        if not self._returning:
            self._send(request)

    def ask_host(self, player: str = "", name: str = "") -> None:
        """Ask the host to let this device be that player, or a newcomer with that name. See `host_answer`."""
        self._asking = club.AskHost(player, name)
        self.host_answer = None
        self._send(self._asking)

    def stop_asking_host(self) -> None:
        self._asking = None
        self.host_answer = None

    def follow(self, live: bool = False) -> None:
        """Ask to be sent the standings and the tournament whenever they change.

        A match's page shows no standings, so it can wait for them. The projector, which follows `live`, cannot.
        """
        self._following = club.Follow(live, patient=not live)
        self._send(self._following)

    def enter(self, enter: bool) -> None:
        """Sign up for the tournament, or withdraw from it."""
        self._entering = enter
        self._send(club.Enter(enter))

    def welcomed(self) -> None:
        """Repeat our requests on a new connection.

        An unanswered `request` waits until we are signed in again, so that the two answers cannot be confused.
        """
        self._returning = self._identity is not None
        if self._device and (self.knows_devices or self.faces is None):
            self._send(structs.replace(self._device, address=self.address))
        for message in (self._identity or self._request, self._following):
            if message:
                self._send(message)
        if self._asking:
            self._send(self._asking)
        if self._entering is not None:
            self.enter(self._entering)

    # What we hear

    def hear(self, news: News | m.Error) -> None:
        match news:
            case club.Faces():
                self.faces = news
                self.knows_devices = True
            case m.Error(code="bad_message") if self._device and self.faces is None:
                self.faces = club.Faces()
                self.handled = news
            case club.LetIn() if self._asking and self._asking.player in ("", news.face.id):
                self._take_host_answer(news)
            case m.Error(reason="host_said_no" | "too_many_requests" | "request_lapsed") if self._asking:
                self._take_host_answer(news)
            case m.Error(reason="host_said_no" | "request_lapsed"):
                self.handled = news  # we had stopped waiting for it
            case club.You():
                self._take_you(news)
            case club.Taken() | m.Error(code="locked" | "name_refused"):
                self._take_refusal(news)
            case m.Error(code="storage" | "slow_down") if self._request and not self._returning:
                self._take_reply(news)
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

    def _take_you(self, you: club.You) -> None:
        """Note who we are. A `You` also comes unasked, as when the host renames us."""
        if self._returning:
            self._finish_returning()
        elif (request := self._request) and self._answers(you, request):
            self._take_reply(you)
            if isinstance(request, club.Identify):
                self._identity = request
            elif not isinstance(request, club.Edit):
                self._identity = club.SignIn(you.id, again=True)
        if isinstance(self._identity, club.Identify):
            self._identity = structs.replace(self._identity, name=you.name, rename=False)
        elif self._identity:
            self._identity = club.SignIn(you.id, again=True)  # the host may have merged us into another player
        self.you = you

    def _answers(self, you: club.You, request: Request) -> bool:
        if isinstance(request, club.SignIn):
            return you.id == request.player or you.id != self.player_id
        return not isinstance(request, club.NewPlayer) or you.id != self.player_id

    def _take_refusal(self, refusal: club.Taken | m.Error) -> None:
        if self._returning:
            if isinstance(refusal, m.Error):
                self.signed_out = refusal
            self._finish_returning()
        elif self._request:
            self._take_reply(refusal)
        elif self._asking and isinstance(refusal, m.Error):
            self._take_host_answer(refusal)

    def _finish_returning(self) -> None:
        self._returning = False
        if self._request:
            self._send(self._request)

    def _take_reply(self, reply: club.You | club.Taken | m.Error) -> None:
        self._request = None
        self.reply = self.handled = reply

    def _take_host_answer(self, answer: club.LetIn | m.Error) -> None:
        self._asking = None
        self.host_answer = self.handled = answer
