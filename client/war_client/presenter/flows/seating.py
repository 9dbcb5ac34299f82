"""Connecting to a server, and taking a place at one of its tables."""

from collections.abc import Callable, Sequence

from msgspec import structs

from war_client.presenter.autosave import Autosave
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows import dialogs
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.flows.identity import introduce
from war_client.presenter.flows.trust import establish_trust
from war_client.presenter.menu import ask, pick
from war_client.presenter.requests import Connect, ConnectCompanion, Disconnect, GetSecret, ListTickets, OwnServer
from war_client.presenter.table.club import ClubTable
from war_client.presenter.tournament_call import CalledAway, TournamentCall
from war_client.presenter.view import Item
from war_client.session.membership import secret_for
from war_client.session.pins import Contact
from war_client.session.session import Session
from war_client.session.ticket import Ticket
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.fairness import SECRET_SIZE
from war_protocol.names import clean_name
from war_protocol.text import Address, fold
from war_shell import Failure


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
    notice, context.notice = context.notice, f"Connecting to {address}..."
    session: Session = yield Connect(address)
    connection = Connection(context, session, solo)
    try:
        yield Until(lambda: session.welcome)
        context.notice, connection.server_id = "", connection.welcome.server
        yield from establish_trust(context, Contact(connection.server_id, session.server_key, remembered_as), expected)
    except BaseException:
        connection.close()
        raise
    context.notice = notice
    return connection


class Connection:
    """Ours to one server, until its `with` ends."""

    def __init__(self, context: Context, session: Session, solo: bool) -> None:
        self.context, self.session, self.solo = context, session, solo
        self.invitation: Callable[[], Sequence[str]] = lambda: ()  # for a host: how others can join
        self.hosting = False  # whether the server is our own, and open to others
        self.host_menu: Callable[[], Flow[None]] | None = None  # for someone with the host's powers
        self.server_id = ""  # the one pinned with its key, whatever a later welcome may claim
        self._device_secret = b""  # without one, we are a guest
        self._name_as_guest: str | None = None  # set once we have said who we are
        self.tournament_call = context.tournament_call = TournamentCall(session, context.clock)
        self.autosave = context.autosave = Autosave(session, solo, context.clock, context.post)

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.context.autosave = self.context.tournament_call = None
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
        """It names no table and no game. The session fills in its hash."""
        return m.Join(self.name, bytes(SECRET_SIZE))

    def identify(self, name: str, only_watching: bool = False) -> Flow[None]:
        """Say who is playing, unless that has been done. Raises Failure if the server will not have them."""
        if self._name_as_guest is not None:
            return
        self._name_as_guest = name
        self.session.club.follow()
        try:
            self._device_secret = yield GetSecret()
        except Failure as error:
            self.context.notice = f"{error} You play as a guest, with no score."
            return
        if not (yield from introduce(self.context, self.session.club, self._secret(), name, insist=not only_watching)):
            if not only_watching:
                raise Failure("You did not join.")
            self._name_as_guest = ""  # anyone may watch without a name

    def change_name(self) -> Flow[None]:
        typed = yield ask("Change my name", "What shall we call you here?", default=self.name)
        if not (name := clean_name(typed or "")):
            return
        if self._device_secret:
            yield from introduce(self.context, self.session.club, self._secret(), name, rename=True)
        else:
            self._name_as_guest = name

    def _secret(self, companion: str = "") -> bytes:
        return secret_for(self._device_secret, self.session.server_key, companion)

    # Tables

    def ticket_for(self, join: m.Join | None) -> Flow[Ticket | None]:
        """Our latest unfinished match on this server, unless the player has asked for something else."""
        tickets: list[Ticket] = yield ListTickets()
        for ticket in tickets:
            if (commit := ticket.commit) and ticket.server == self.server_id and not ticket.is_newer:
                same_rules = not join or join.rules is None or parse_rules(join.rules) == parse_rules(commit.rules)
                same_table = not join or (join.code in (None, ticket.code) and join.players in (0, len(commit.names)))
                if same_rules and same_table:
                    return ticket
        return None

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
        context, session = self.context, self.session
        table = ClubTable(context.settings, context.clock, context.story, session, self.invitation)
        table.between.watch_only = watch_only
        table.may_invite = self.hosting
        table.tournament_call, table.pairing, table.is_own_pairing = self.tournament_call, pairing, bool(pairing)
        if pairing:
            table.bell.call()
        try:
            with context.showing(table):
                if ticket and ticket.companion:
                    table.seat_companion((yield ConnectCompanion()), "", ticket.companion)
                session.seek(wish, ticket)
                if share:
                    yield from self._share(table)
                yield from self._run_dialogs(table)
        except CalledAway:
            table.release_companion()
            session.leave()
            raise
        finally:
            if table.is_own_pairing:
                self.tournament_call.note_leaving(table.pairing, for_good=table.match is not None and not table.refusal)
            self.autosave.save_ticket()
            if not table.committed:  # quitting, with no match to come back to
                table.release_companion()
            if session.table and not table.committed:
                session.leave()
        session.wish = None
        return table.refusal

    def _run_dialogs(self, table: ClubTable) -> Flow[None]:
        """Auto-play pauses while a dialog is open."""
        while not table.refusal:
            yield Until(lambda: table.wanted_dialog or table.refusal)
            dialog, was_auto = table.take_dialog(), table.auto
            if dialog == "menu":  # which must find auto-play as it was, to offer what goes with it
                yield from dialogs.choose_action(table)
                continue
            if was_auto:
                table.toggle_auto()
            if dialog == "leave" and (yield from dialogs.confirm_leaving(table, self.solo)):
                table.release_companion()
                self.session.leave()
                return
            if dialog == "help":
                yield from dialogs.show_help(table, self.session.server_key)
            elif dialog == "add_bot":
                yield from dialogs.add_bot(table)
            elif dialog == "change_game":
                yield from dialogs.change_game(table)
            elif dialog == "finish":
                yield from dialogs.offer_to_finish(table)
            elif dialog == "share":
                yield from self._share(table)
            elif dialog == "invite":
                yield from invite_browsers(
                    self.context, lambda: [seat.name for seat in table.table.seats] if table.table else []
                )
            elif dialog == "chat":
                yield from dialogs.chat(table)
            if was_auto and not table.auto:
                table.toggle_auto()

    def _share(self, table: ClubTable) -> Flow[None]:
        """The second player is known to the server by this device and the name typed."""
        yield Until(lambda: table.table or table.refusal)
        typed = yield ask("Two players here", "What is the second player's name?", default="Player 2")
        if not (typed and table.table):
            return
        name = clean_name(typed) or "Player 2"
        companion: Session = yield ConnectCompanion()
        if self._device_secret:
            secret = self._secret(fold(name))
            if not (yield from introduce(self.context, companion.club, secret, name)):
                return
        if table.table:
            table.seat_companion(companion, companion.club.name or name)

    def sit_or_watch(self, join: m.Join | None, ticket: Ticket | None = None) -> Flow[m.Error | None]:
        """Go back to the ticket's seat, or else where the `join` says."""
        can_ask = not self.context.settings.scripted
        refusal = yield from self.sit(None if ticket else join, ticket)
        if refusal and refusal.code == "no_seat" and ticket and join:
            items = [Item("new", "Play a new one"), Item("leave", "Leave")]
            if can_ask and (yield pick("Your last match is over", items, refusal.message)) != "new":
                return None
            refusal = yield from self.sit(join)
        if refusal and refusal.code == "table_full" and join and can_ask:
            items = [
                Item("wait", "Wait for a seat", "and watch until one is free"),
                Item("watch", "Watch it"),
                Item("back", "Never mind"),
            ]
            picked = yield pick("That table is taken", items, refusal.message)
            if picked == "wait":
                return (yield from self.sit(structs.replace(join, wait=True)))
            if picked == "watch":
                return (yield from self.sit(m.Watch(join.table, join.code, join.name)))
        return refusal

    def sit_or_fail(self, join: m.Join | None, ticket: Ticket | None) -> Flow[None]:
        """For when there is no lobby to go back to."""
        if refusal := (yield from self.sit_or_watch(join, ticket)):
            raise Failure(refusal.message)
