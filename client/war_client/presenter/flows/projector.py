"""A television or projector: how to join, and then the busiest table, or a tournament. Nobody acts on it."""

from collections.abc import Callable, Sequence

from msgspec import structs

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.requests import OwnServer
from war_client.presenter.screen.stages import CALL, only_match, round_title, screen_of
from war_client.presenter.screen_view import ScreenView
from war_client.presenter.sentences import RECONNECTING
from war_client.presenter.table.live import LiveTable
from war_client.session.newer_rules import are_known
from war_protocol import messages as m


def project(context: Context, server: OwnServer, invitation: Callable[[], Sequence[str]]) -> Flow[None]:
    with (yield from connect(context, server)) as connection:
        projector = Projector(connection, invitation)
        context.screen = projector.view
        connection.session.club.follow(live=True)
        while True:
            yield from projector.show_casual_play()
            yield from projector.show_tournament()


class Projector:
    def __init__(self, connection: Connection, invitation: Callable[[], Sequence[str]]) -> None:
        self.connection, self.invitation = connection, invitation
        self.context, self.session, self.club = connection.context, connection.session, connection.session.club
        self._match_title = ""  # while a tournament's table is on show
        self._screen: ScreenView | None = None
        self._made_from: object = None

    def view(self) -> ScreenView:
        """It is asked for at every card turned, and made only when there is news."""
        news = self.club.tournament, self.club.standings
        if self._match_title:
            screen = ScreenView("match", self._match_title)
        elif self._screen and news == self._made_from:
            screen = self._screen
        else:
            screen = self._screen = screen_of(*news, "".join(self.invitation()[:1]))
            self._made_from = news
        return screen if self.session.online else structs.replace(screen, alert=RECONNECTING)

    def _has_tournament(self) -> bool:
        return self.club.tournament.stage != "none"

    def _invite(self) -> str:
        self.context.notice = "\n".join([CALL, *self.invitation()[:1]])
        return self.context.notice

    def show_casual_play(self) -> Flow[None]:
        while not self._has_tournament():
            yield from self._show_the_busiest()
        self.session.leave()

    def _show_the_busiest(self) -> Flow[None]:
        """A server that shuts down puts its farewell in the notice, which would outlast its return."""
        session, notice = self.session, self._invite()
        session.tables = None
        session.seek(m.Browse())
        yield Until(lambda: self._has_tournament() or _busiest(session.tables) or self.context.notice != notice)
        if not self._has_tournament() and (listing := _busiest(session.tables)):
            yield from self._watch(listing.table, lambda table: self._has_tournament() or _is_deserted(table))

    def show_tournament(self) -> Flow[None]:
        while self._has_tournament():
            yield Until(lambda: not self._has_tournament() or only_match(self.club.tournament))
            if table_id := only_match(self.club.tournament):
                yield from self._show_match(table_id)

    def _show_match(self, table_id: str) -> Flow[None]:
        """Its last cards are played out before the podium gives the winner away."""
        tournament = self.club.tournament

        def is_done(table: LiveTable) -> bool:
            return only_match(self.club.tournament) != table_id and (table.results_up or not table.ending)

        self._invite()
        self._match_title = round_title(tournament)
        yield from self._watch(table_id, is_done)
        self._match_title = ""
        yield Until(lambda: self.club.tournament is not tournament)  # or a refusal would be asked for over and over

    def _watch(self, table_id: str, is_done: Callable[[LiveTable], bool]) -> Flow[None]:
        context = self.context
        table = LiveTable(context.settings, context.clock, context.story, self.session, self.connection.invitation)
        with context.showing(table):
            self.session.seek(m.Watch(table_id))
            yield Until(lambda: table.refusal or table.table)
            yield Until(lambda: table.refusal or is_done(table))
        self.session.leave()


def _busiest(tables: m.Tables | None) -> m.Listing | None:
    with_people = [table for table in tables.tables if table.people and are_known(table.rules)] if tables else []
    return max(with_people, key=lambda table: table.people, default=None)


def _is_deserted(table: LiveTable) -> bool:
    return not table.table or all(seat.state not in ("here", "stand_in") for seat in table.table.seats)
