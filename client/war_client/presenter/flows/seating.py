"""Connecting to a server, and taking a place at one of its tables."""

from collections.abc import Callable, Sequence

from msgspec import structs

from war_client.presenter.autosave import Autosave
from war_client.presenter.context import Context, Flow, SwitchPlayer, Until
from war_client.presenter.flows.at_table import TableStay
from war_client.presenter.flows.identity import SigningIn, ask_name
from war_client.presenter.flows.items import ok_item
from war_client.presenter.flows.player_menu import change_name
from war_client.presenter.flows.trust import establish_trust
from war_client.presenter.menu import Menu, pick
from war_client.presenter.own_player import OwnPlayer
from war_client.presenter.requests import Connect, ConnectCompanion, Disconnect, GetSecret, ListTickets, OwnServer
from war_client.presenter.tournament_call import CalledAway, TournamentCall
from war_client.presenter.view import Item
from war_client.session.membership import secret_for
from war_client.session.pins import Contact
from war_client.session.session import Session
from war_client.session.ticket import Ticket
from war_game.names import rules_if_known
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.club import SignIn, You
from war_protocol.fairness import SECRET_SIZE
from war_protocol.pictures import emoji_of
from war_protocol.text import Address, fold
from war_shell import Failure
from war_words import tr


def connect(
    context: Context, server: Address | OwnServer, solo: bool = False, expected: str = ""
) -> Flow["Connection"]:
    """Return once we are welcomed by a server that we trust, which with `expected` must have that fingerprint.

    If the connection fails for good, then or later, the flow gets a Failure.
    """
    if isinstance(server, OwnServer):
        address, remembered_as, expected = server.address, None, server.fingerprint
    else:
        address, remembered_as = server, str(server)
    notice = context.notice
    context.notice = tr("Connecting to {address}...", address=address)
    session: Session = yield Connect(address)
    connection = Connection(context, session, solo)
    try:
        yield Until(lambda: session.welcome)
        context.notice = ""
        connection.server_id = connection.welcome.server
        yield from establish_trust(context, Contact(connection.server_id, session.server_key, remembered_as), expected)
    except BaseException:
        connection.close()
        raise
    context.notice = notice
    return connection


class Connection:
    """Our connection to one server, and who we are there. It closes when its `with` block ends."""

    def __init__(self, context: Context, session: Session, solo: bool) -> None:
        self.context = context
        self.session = session
        self.solo = solo
        self.invitation: Callable[[], Sequence[str]] = lambda: ()  # for a host: how others can join
        self.hosting = False  # whether the server is our own, and open to others
        self.host_menu: Callable[[], Flow[None]] | None = None  # for someone with the host's powers
        self.server_id = ""  # the one pinned with its key, whatever a later welcome may claim
        self._device_secret = b""  # without one, we are a guest
        self._name_as_guest: str | None = None  # set once we have said who we are
        self.tournament_call = context.tournament_call = TournamentCall(session, context.clock)
        self.player = context.player = OwnPlayer(session, context.clock)
        self.autosave = context.autosave = Autosave(session, solo, context.settings, context.clock, context.post)

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is SwitchPlayer and self.session.committed:  # so that the others are not told of a lost connection
            self.session.send(m.Away(True))
        self.close()

    def close(self) -> None:
        self.context.autosave = self.context.tournament_call = self.context.player = None
        self.context.post(Disconnect())

    @property
    def welcome(self) -> m.Welcome:
        assert self.session.welcome
        return self.session.welcome

    # Who we are

    @property
    def name(self) -> str:
        """What the server calls us, which the host may change at any time."""
        return self.session.club.name or self._name_as_guest or ""

    @property
    def blank_join(self) -> m.Join:
        """A request to sit at any table, for any game. The session fills in its hash."""
        return m.Join(self.name, bytes(SECRET_SIZE))

    def identify(self, name: str, only_watching: bool = False) -> Flow[None]:
        """Sign in as a terminal's own player, unless someone is signed in. Raises Failure if they do not get in."""
        if self._name_as_guest is not None:
            return
        if not (signing_in := (yield from self._begin_signing_in())):
            self._name_as_guest = name
            return
        signing_in.insists = not only_watching
        if not ((yield from signing_in.as_profile(name)) or only_watching):  # anyone may watch without a name
            raise Failure(tr("You did not join."))
        self._finish_signing_in()

    def sign_in(
        self, name: str = "", again: str = "", someone_else: bool = False, has_played: bool = False
    ) -> Flow[None]:
        """Find out who is playing, and sign them in. After this, `identify` does nothing.

        `name` is what this device's player was last called, if that is known. `again` is the id of a player who is
        only coming back, as after a reload, and is asked nothing. `someone_else` follows a `SwitchPlayer`.
        If the device `has_played` here and its player has been erased, `name` is not used again: it may be a rude one.
        """
        context = self.context
        let_in_as = context.let_in_as
        claims_to_be = context.claims_to_be
        context.let_in_as = context.claims_to_be = None
        if not (signing_in := (yield from self._begin_signing_in())):
            self._name_as_guest = name or (
                yield from ask_name(context, tr("Welcome to War"), tr("What is your name?"), closable=False)
            )
            return
        if has_played and self.session.club.knows_devices:
            name = ""
        if let_in_as and (yield from signing_in.again(let_in_as.id)):
            yield Menu(
                tr("The host has let you in"),
                lambda: [tr("You are now {name}.", name=self.name)],
                lambda: [ok_item()],
                picture=emoji_of(let_in_as.animal),
            )
        elif someone_else:
            if claims_to_be:
                self.session.club.ask_about(claims_to_be.id)
            is_proved = claims_to_be is not None and (yield from signing_in.as_known(claims_to_be))
            if not (is_proved or (yield from signing_in.as_someone_else(context.last_player))):
                raise Failure(tr("You did not join."))
        elif not ((again and (yield from signing_in.again(again))) or (yield from signing_in.as_usual(name))):
            raise Failure(tr("You did not join."))
        self._finish_signing_in()

    def is_for_the_class_only(self) -> Flow[bool]:
        """Ask the server whether only those on its class list may play."""
        yield from self._begin_signing_in()
        faces = self.session.club.faces
        return faces is not None and faces.closed

    def _begin_signing_in(self) -> Flow[SigningIn | None]:
        """Tell the server which device this is. Return None if it has no secret, so that its player is a guest."""
        self.player.signed_in = False
        self.session.club.stop_asking_host()
        self.session.club.follow()
        try:
            self._device_secret = yield GetSecret()
        except Failure as error:
            self.context.notice = " ".join([str(error), tr("You play as a guest, with no score.")])
            return None
        signing_in = SigningIn(self.context, self.session.club, self._secret)
        yield from signing_in.greet()
        return signing_in

    def _finish_signing_in(self) -> None:
        self._name_as_guest = ""
        self.player.signed_in = not self.context.settings.scripted  # a script has no use for its own menu
        self.context.last_player = self.session.club.you

    def change_name(self) -> Flow[None]:
        if self._device_secret:
            yield from change_name(self.context, self.session.club)
        else:
            question = tr("What shall we call you here?")
            name = yield from ask_name(self.context, tr("Change my name"), question, default=self.name)
            self._name_as_guest = name or self.name

    def _secret(self, companion: str = "") -> bytes:
        return secret_for(self._device_secret, self.session.server_key, companion)

    # Tables

    def ticket_for(self, join: m.Join | None) -> Flow[Ticket | None]:
        """Our latest unfinished match on this server, unless the player has asked for something else."""
        tickets: list[Ticket] = yield ListTickets()
        for ticket in tickets:
            if (commit := ticket.commit) and ticket.server == self.server_id and self.owns(ticket):
                same_rules = not join or join.rules is None or parse_rules(join.rules) == rules_if_known(commit.rules)
                same_table = not join or (join.code in (None, ticket.code) and join.players in (0, len(commit.names)))
                if same_rules and same_table:
                    return ticket
        return None

    def owns(self, ticket: Ticket) -> bool:
        """Whether a ticket is this player's. One that names nobody belongs to the device's own player."""
        membership = self.session.club
        owner = ticket.player or (membership.faces.own if membership.faces else "")
        return not (owner and membership.player_id) or owner == membership.player_id

    def sit(
        self,
        wish: m.Join | m.Watch | None,
        ticket: Ticket | None = None,
        watch_only: bool = False,
        share: bool = False,
        pairing: str = "",
    ) -> Flow[m.Error | None]:
        """Stay at a table until the player leaves it. Return the server's refusal, if that is what ended it.

        A watcher who gave a name is offered a seat, unless `watch_only`. With `share`, a second player sits too.
        `pairing` is the table's id, if a tournament has called us to it.
        """
        session = self.session
        stay = TableStay(
            self.context,
            session,
            self.tournament_call,
            self._sign_in_second,
            invitation=self.invitation,
            hosting=self.hosting,
            solo=self.solo,
            watch_only=watch_only,
            pairing=pairing,
        )
        try:
            with self.context.showing(stay.page):
                if ticket and ticket.companion:
                    second = yield from self._bring_back_second(ticket.companion)
                    stay.second_player.seat(second, "", ticket.companion)
                session.seek(wish, ticket)
                if share:
                    yield from stay.add_second_player()
                yield from stay.run_dialogs()
        except CalledAway:
            stay.leave()
            raise
        finally:
            if stay.tournament.is_ours:
                played = stay.feed.match is not None and not stay.scene.refusal
                self.tournament_call.note_leaving(stay.tournament.table_id, for_good=played)
            self.autosave.save_ticket()
            if not stay.second_player.committed:  # there is no match to come back to, so no seat is kept
                if session.table:
                    session.leave()
                # This comes second, so that the ticket just saved still has both seats if a gateway is only stopping.
                stay.second_player.release()
        session.wish = None
        return stay.scene.refusal

    def _sign_in_second(self) -> Flow[Session | None]:
        """Connect a second player, who signs in as the first does. Return None if they give up."""
        second: Session = yield ConnectCompanion()
        if not self._device_secret:  # a guest, like the first
            question = tr("What is the second player's name?")
            name = yield from ask_name(self.context, tr("Two players here"), question, default=tr("Player 2"))
            second.club.you = You(name)
            return second if name else None
        signing_in = SigningIn(self.context, second.club, self._secret, beside=self.session.club.player_id)
        second.club.address = self.session.club.address
        yield from signing_in.greet()
        return second if (yield from signing_in.ask_who()) else None

    def _bring_back_second(self, ticket: Ticket) -> Flow[Session]:
        """Connect a second player who has a seat, and sign them in again, or they would be a guest at their next table.

        It does not wait for the answer, since the ticket gets them their seat even if they are refused.
        """
        second: Session = yield ConnectCompanion()
        second.club.address = self.session.club.address
        if ticket.player and self.session.club.knows_devices:
            second.club.name_device(self._secret())
            second.club.request(SignIn(ticket.player, again=True))
        elif ticket.player and self._device_secret:
            second.club.identify(self._secret(fold(ticket.name)), ticket.name)
        return second

    def sit_or_watch(self, join: m.Join | None, ticket: Ticket | None = None) -> Flow[m.Error | None]:
        """Go back to the ticket's seat, or else where the `join` says."""
        can_ask = not self.context.settings.scripted
        refusal = yield from self.sit(None if ticket else join, ticket)
        if refusal and refusal.code == "no_seat" and ticket and join:
            items = [Item("new", tr("Play a new one"), icon="▶️"), Item("leave", tr("Leave"), icon="🚪")]
            if can_ask and (yield pick(tr("Your last match is over"), items, refusal.text)) != "new":
                return None
            refusal = yield from self.sit(join)
        if refusal and refusal.code == "table_full" and join and can_ask:
            items = [
                Item("wait", tr("Wait for a seat"), tr("and watch until one is free"), icon="🪑"),
                Item("watch", tr("Watch it"), icon="👀"),
                Item("back", tr("Never mind"), icon="↩️"),
            ]
            picked = yield pick(tr("That table is taken"), items, refusal.text)
            if picked == "wait":
                return (yield from self.sit(structs.replace(join, wait=True)))
            if picked == "watch":
                return (yield from self.sit(m.Watch(join.table, join.code, join.name)))
        return refusal

    def sit_or_fail(self, join: m.Join | None, ticket: Ticket | None) -> Flow[None]:
        """Sit as `sit_or_watch` does, but raise Failure if refused. It is for when there is no lobby to go back to."""
        if refusal := (yield from self.sit_or_watch(join, ticket)):
            raise Failure(refusal.text)
