"""The flow of a player who comes by a link in a browser: they sign in, and go straight to where they belong."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct, structs

from war_client.presenter.context import Context, Flow, SwitchPlayer, Until
from war_client.presenter.flows.coming_back import (
    KeptTournamentScreen,
    PlaceKeeper,
    look_at_seat,
    place_to_go_back_to,
    return_to_table,
)
from war_client.presenter.flows.identity import await_reply
from war_client.presenter.flows.lobby import Lobby, LobbyOptions
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.flows.table_finder import UsualTable
from war_client.presenter.menu import pick
from war_client.presenter.place import Place
from war_client.presenter.requests import ListTickets, OwnServer, SavePlace
from war_client.presenter.sign_in_pages import someone_else_item
from war_client.presenter.tournament_call import ENTERED, STILL_IN
from war_client.presenter.view import Item
from war_client.session.session import SEAT_LOST
from war_client.session.ticket import Ticket
from war_game.errors import BadInput
from war_protocol import club
from war_protocol import messages as m
from war_protocol.text import table_code
from war_shell import Failure
from war_words import tr

GONE = (*SEAT_LOST, "no_table")
"""The error codes that mean that the place to which we were going back no longer exists."""


class Venue(Struct, frozen=True):
    """What a gateway offers to all its players."""

    server: OwnServer
    game: m.Join
    """The table to open if nobody else is there."""
    link_to: Callable[[str], str]
    """Gives the link that leads to the private table with some code."""


def walk_in(context: Context, venue: Venue, name: str, place: Place, code: str) -> Flow[None]:
    """Run a player's page, starting from `place`. `code` is that of the private table which their link leads to.

    It never returns. If the server cannot be reached it raises Failure, and the page tries again by itself.
    """
    return WalkIn(context, venue, name, place, code).run()


class WalkIn:
    """One page's players, one after another. Each has a connection of their own."""

    def __init__(self, context: Context, venue: Venue, name: str, place: Place, code: str) -> None:
        self.context = context
        self.venue = venue
        self.name = name
        self.place = place
        self.code = code
        self._seat_left: Place | None = None  # where the last player sat, if they handed over between matches
        self._takes_over = False  # whether the player has asked to play here, and not on their other device

    def run(self) -> Flow[None]:
        while True:
            yield SavePlace(self.place, self.name)
            connection = yield from connect(self.context, self.venue.server)
            try:
                with connection:
                    yield from self._visit(connection)
            except SwitchPlayer:
                left_a_seat = self.place.where == "seat" and not (
                    connection.session.ticket or self.place.via_tournament
                )
                self._seat_left = structs.replace(self.place, results=None) if left_a_seat else None
                self.code = ""
                self.place = self.place.moved("switching")
            except Failure as error:
                if connection.session.club.is_replaced:
                    yield from self._offer_to_play_here()
                    continue
                if self.place.is_signed_in:
                    self.place = self.place.moved("arriving")
                yield pick(tr("You are not connected"), [Item("again", tr("Join again"), icon="🔁")], str(error))

    def _offer_to_play_here(self) -> Flow[None]:
        """Say that the player has carried on elsewhere, and wait. Not even a restart takes their seat back unasked."""
        yield SavePlace(self.place.moved("menu"), self.name)
        items = [Item("here", tr("Play here"), icon="▶️"), someone_else_item()]
        menu = pick(tr("You carried on elsewhere"), items, tr("{name} is now on another device.", name=self.name))
        menu.closable = False
        self._takes_over = (yield menu) == "here"
        self.place = self.place.moved("arriving" if self._takes_over else "switching")

    def _visit(self, connection: Connection) -> Flow[None]:
        """Sign a player in, and stay with them. It returns only if they are to be connected again, at `self.place`."""
        yield from self._sign_in(connection)
        ticket = yield from _ticket_for(connection)
        is_arriving = self.place.where == "arriving"
        if is_arriving and ticket and (seat := (yield from place_to_go_back_to(connection, ticket, self.place))):
            self.place = seat
            return
        keeper = PlaceKeeper(connection, self.place)
        connection.autosave.listener = keeper.hear
        lobby = self._lobby(connection)
        lobby.tournament = KeptTournamentScreen(keeper)
        try:
            yield from lobby.run_with(self._arrive(lobby, ticket))
        finally:
            self.place = keeper.place
            self.name = connection.name

    def _sign_in(self, connection: Connection) -> Flow[None]:
        place = self.place
        again = place.player if place.is_signed_in else ""
        yield from connection.sign_in(self.name, again, place.where == "switching", has_played=bool(place.player))
        membership = connection.session.club
        if self._takes_over and membership.knows_devices:  # only a sign-in that is not a mere return takes a seat over
            membership.request(club.SignIn(membership.player_id))
            yield from await_reply(membership)
        self._takes_over = False
        self.name = connection.name
        if membership.player_id != place.player:
            self.place = Place("arriving", membership.player_id)
        elif not place.is_signed_in:
            self.place = self.place.moved("arriving")
        own_player = membership.faces.own if membership.faces else ""
        yield SavePlace(self.place, self.name, own_player or membership.player_id)

    def _lobby(self, connection: Connection) -> Lobby:
        session = connection.session
        link_to = lru_cache(1)(self.venue.link_to)  # since every view asks for it
        connection.invitation = lambda: [link_to(session.table.code)] if session.table and session.table.code else []
        # Unless the table's size is fixed, its opener says when to deal, or two quick children would start alone.
        game = self.venue.game
        usual_table = UsualTable(game.rules, game.players, opener_deals=not game.players)
        # A browser has no first screen, so its lobby offers what that screen would.
        options = LobbyOptions(can_leave=False, offers_playing_alone=True, offers_replays=True, usual_table=usual_table)
        return Lobby(connection, self.name, options)

    def _arrive(self, lobby: Lobby, ticket: Ticket | None) -> Flow[None]:
        """Go back to our place, or else to the link's table or the other people. Then show the lobby."""
        place = self.place
        code = self.code
        self.code = ""
        seat_left = self._seat_left
        self._seat_left = None
        refusal = None
        if place.where == "arriving":
            refusal = yield from (_follow_link(lobby, code) if code else _go_where_the_people_are(lobby, seat_left))
        elif place.where != "menu":
            refusal = yield from return_to_table(lobby.connection, place, ticket)
            if refusal and refusal.code in GONE and not (place.via_tournament or place.code):
                refusal = yield from _go_where_the_people_are(lobby)
        if place.via_tournament:
            yield from _hear_the_news(lobby)
            yield from lobby.tournament.visit()
            refusal = None
        yield from lobby.browse(refusal)


def check_in(context: Context, server: OwnServer, name: str, place: Place) -> Flow[None]:
    """Bring up to date what is stored of an absent player's match and tournament. It shows nothing, and never ends."""
    with (yield from connect(context, server)) as connection:
        yield from connection.sign_in(name, place.player, has_played=True)
        session = connection.session
        session.seek(m.Browse())
        yield Until(lambda: session.tables)  # the server sends any news of a tournament before the tables
        yield SavePlace(structs.replace(place, in_tournament=session.club.entry.state in STILL_IN), name)
        ticket = yield from _ticket_for(connection)
        if ticket and ticket.commit:
            yield from look_at_seat(connection, ticket)
        yield Until(lambda: False)


def _ticket_for(connection: Connection) -> Flow[Ticket | None]:
    tickets: list[Ticket] = yield ListTickets()
    return next((ticket for ticket in tickets if ticket.server == connection.server_id), None)


def _follow_link(lobby: Lobby, code: str) -> Flow[m.Error | None]:
    """Sit at the private table with this code, or get in line there. No table is opened for an unknown code."""
    try:
        code = table_code(code)
    except BadInput:
        return m.Error("bad_request", tr("That link does not lead to a table."))
    return (
        yield from lobby.finder.sit(structs.replace(lobby.connection.blank_join, code=code, existing=True, wait=True))
    )


def _hear_the_news(lobby: Lobby) -> Flow[None]:
    lobby.finder.ask_for_tables()
    yield from lobby.finder.wait_for_tables()  # the server sends any news of a tournament before the tables


def _go_where_the_people_are(lobby: Lobby, seat_left: Place | None = None) -> Flow[m.Error | None]:
    """Go to the tournament, or the table where this device's last player has left a seat, or else the others."""
    yield from _hear_the_news(lobby)
    if lobby.session.club.entry.state in ("open", *ENTERED):
        yield from lobby.tournament.visit()
        return None
    if seat_left:
        refusal = yield from return_to_table(lobby.connection, seat_left, None)
        if not (refusal and refusal.code in GONE):
            return refusal
    return (yield from lobby.finder.go_to_the_others())
