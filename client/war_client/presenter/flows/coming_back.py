"""Keeping track of where a browser's player is, and taking them back there after a restart."""

from copy import copy

from msgspec import structs

from war_client.presenter.context import Flow, Until
from war_client.presenter.flows.seating import Connection
from war_client.presenter.flows.tournament import TournamentScreen
from war_client.presenter.place import Place, Where
from war_client.presenter.requests import SavePlace
from war_client.presenter.table.gathering import companions
from war_client.presenter.table.table_page import TablePage
from war_client.presenter.tournament_call import STILL_IN
from war_client.session.session import Event
from war_client.session.ticket import Ticket
from war_protocol import messages as m


class PlaceKeeper:
    """Follows a signed-in player's session, and saves their place whenever it changes."""

    def __init__(self, connection: Connection, place: Place) -> None:
        self.connection = connection
        self.session = connection.session
        self.place = place
        self.via_tournament = place.via_tournament
        self._name = connection.name
        self._results: Ticket | None = None
        self._owes_results = place.results is not None  # they were up before the restart, so they need no second tap

    def hear(self, event: Event) -> None:
        if isinstance(event, m.End):
            self._results = copy(self.session.ticket)
        elif self._owes_results and self.session.table:
            self._owes_results = False
            page = self.connection.context.page
            if isinstance(page, TablePage) and page.scene.outcome:
                page.scene.show_results()
        self.update()

    def update(self) -> None:
        session = self.session
        if not session.table and (session.ticket or isinstance(session.wish, m.Join | m.Watch)):
            return  # we are on our way to a table
        if session.consents or not (session.match and session.match.record):
            self._results = None
        place = Place(
            where=self._where(),
            player=session.club.player_id,
            in_tournament=session.club.entry.state in STILL_IN,
            via_tournament=self.via_tournament,
            table=session.table.table if session.table else "",
            code=session.table.code if session.table else "",
            results=self._results,
        )
        if place != self.place or self.connection.name != self._name:
            self.place = place
            self._name = self.connection.name
            self.connection.context.post(SavePlace(place, self._name))

    def _where(self) -> Where:
        if not self.session.table:
            return "menu"
        if self.session.ticket:
            return "seat"
        return "line" if self.session.table.in_line else "watching"


class KeptTournamentScreen(TournamentScreen):
    """The tournament's screen, which tells a `PlaceKeeper` when the player comes to it and leaves it."""

    def __init__(self, keeper: PlaceKeeper) -> None:
        super().__init__(keeper.connection, only_watching=False)
        self.keeper = keeper

    def visit(self) -> Flow[None]:
        self.keeper.via_tournament = True
        self.keeper.update()
        yield from super().visit()
        self.keeper.via_tournament = False
        self.keeper.update()


def return_to_table(connection: Connection, place: Place, ticket: Ticket | None) -> Flow[m.Error | None]:
    """Sit, queue or watch again at the place's table, until the player leaves it. Return any refusal."""
    code = place.code or None
    table = None if code else place.table or None
    if place.where == "watching":
        return (yield from connection.sit(m.Watch(table, code, connection.name), watch_only=place.via_tournament))
    join = structs.replace(connection.blank_join, table=table, code=code, existing=True, wait=True)
    ticket = copy(place.results) or ticket
    if place.where == "line" or not ticket:
        return (yield from connection.sit(join))
    if place.via_tournament:  # if the seat has gone and is needed, the tournament calls us to it
        return (yield from connection.sit(None, ticket, pairing="" if code else place.table))
    return (yield from connection.sit(join if table or code else None, ticket))


def look_at_seat(connection: Connection, ticket: Ticket) -> Flow[None]:
    """Resume a ticket's seat without showing it, and wait for the server's answer.

    If its match has ended meanwhile, that saves the replay, and clears the match from the stored ticket.
    """
    context = connection.context
    session = connection.session
    context.notice = ""
    session.look_at(copy(ticket))
    yield Until(lambda: session.table or not session.ticket or context.notice)  # a refusal becomes the notice
    context.notice = ""


def place_to_go_back_to(connection: Connection, ticket: Ticket, arriving: Place) -> Flow[Place | None]:
    """Find out whether a ticket's seat has a match to finish, or a missed result that others are still looking at.

    Only the server can say: the match may have ended since, or have been dealt when the ticket could not be saved.
    If there is neither, the seat is given up.
    """
    session = connection.session
    yield from look_at_seat(connection, ticket)
    table = session.table
    seat = arriving.moved("seat")
    if not table:
        return seat if session.ticket else None
    seat = structs.replace(seat, table=table.table, code=table.code, via_tournament=bool(table.tournament))
    has_ended = session.match and session.match.record
    if session.ticket and (table.phase != "waiting" or (table.tournament and not has_ended)):
        return seat
    if session.ticket and has_ended and not table.tournament and companions(table):
        return structs.replace(seat, results=ticket)
    session.leave()  # even without a ticket, since we may have been left watching or in a line
    return None
