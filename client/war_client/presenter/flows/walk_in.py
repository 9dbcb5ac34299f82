"""The flow of a player who comes by a link in a browser: they give a name once, and go straight to the other people."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.lobby import Lobby, LobbyOptions
from war_client.presenter.flows.seating import connect
from war_client.presenter.flows.table_finder import UsualTable
from war_client.presenter.menu import ask, pick
from war_client.presenter.requests import ListTickets, OwnServer, SaveName
from war_client.presenter.tournament_call import ENTERED
from war_client.presenter.view import Item
from war_client.session.session import SEAT_LOST
from war_client.session.ticket import Ticket
from war_protocol import messages as m
from war_protocol.names import clean_name
from war_shell import Failure
from war_words import tr


def walk_in(context: Context, server: OwnServer, name: str, game: m.Join) -> Flow[None]:
    """Run a player's page. It never returns. `game` describes the table to open if nobody else is there."""
    # Unless the table's size is fixed, the first to come says when to deal, or two quick children would start alone.
    usual_table = UsualTable(game.rules, game.players, opener_deals=not game.players)
    # A browser has no first screen, so its lobby offers what that screen would.
    options = LobbyOptions(
        can_leave=False, offers_playing_alone=True, offers_replays=True, saves_name=True, usual_table=usual_table
    )
    while not name:
        name = yield from _ask_name()
    while True:
        connection = None
        try:
            with (yield from connect(context, server)) as connection:
                lobby = Lobby(connection, name, options)
                yield from lobby.run_with(_arrive(lobby))
        except Failure as error:
            if connection and connection.name:
                name = connection.name
            yield pick(tr("You are not connected"), [Item("again", tr("Join again"))], str(error))


def _ask_name() -> Flow[str]:
    menu = ask(tr("Welcome to War"), tr("What is your name?"))
    menu.closable = False
    if name := clean_name((yield menu) or ""):
        yield SaveName(name)
    return name


def _arrive(lobby: Lobby) -> Flow[None]:
    """Go back to our seat if we still have one, or else to the tournament or the other people. Then show the lobby."""
    connection = lobby.connection
    tickets: list[Ticket] = yield ListTickets()
    had_seat = False
    refusal = None
    # A seat is resumed even between matches. Otherwise, after a restart, its owner would sit down beside it.
    for ticket in tickets:
        if ticket.server == connection.server_id:
            refusal = yield from connection.sit(None, ticket)
            had_seat = not (refusal and refusal.code in SEAT_LOST)
    if not had_seat:
        refusal = yield from _go_where_the_people_are(lobby)
    yield from lobby.browse(refusal)


def _go_where_the_people_are(lobby: Lobby) -> Flow[m.Error | None]:
    lobby.finder.ask_for_tables()
    yield from lobby.finder.wait_for_tables()  # the server sends any news of a tournament before the tables
    if lobby.session.club.entry.state in ("open", *ENTERED):
        yield from lobby.tournament.visit()
        return None
    return (yield from lobby.finder.go_to_the_others())
