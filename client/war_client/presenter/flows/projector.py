"""The page for a television or projector. It shows how to join, the liveliest table, or a tournament."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import structs

from war_client.presenter import boards
from war_client.presenter.clock import earliest
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.at_table import page_for_watching
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.intents import Intent
from war_client.presenter.known_names import KnownNames
from war_client.presenter.page import Page
from war_client.presenter.requests import OwnServer, ToCompanion
from war_client.presenter.screen import following
from war_client.presenter.screen.stages import match_screen, only_match, screen_of, todays_best
from war_client.presenter.screen_view import ScreenView
from war_client.presenter.sentences import why_offline
from war_client.presenter.table.part import plainly
from war_client.presenter.table.table_page import TablePage
from war_client.session.session import Event
from war_protocol import messages as m
from war_words import listed, tr

ENDING_SECONDS = 10.0
"""The least time for which a match's ending is shown, even if its players have dealt again or left."""
LONGEST_ENDING = 30.0
"""Seconds after which a casual match's ending gives way to today's best, if its players just sit there."""
LEAST_STAY = 20.0
"""The least time for which a table is watched while its cards are turning."""
LEAST_LOOK = 2.0
"""The least time for which any table is watched, so that news of the others can catch up."""
BEST_NAMED = 3


def project(context: Context, server: OwnServer, invitation: Callable[[], Sequence[str]]) -> Flow[None]:
    """Keep the projector's page up for as long as the gateway runs. `invitation` gives the addresses for phones."""
    with (yield from connect(context, server)) as connection:
        projector = Projector(connection, invitation)
        connection.session.club.follow(live=True)
        with context.showing(projector):
            while True:
                yield from projector.show_casual_play()
                yield from projector.show_tournament()


class Projector(Page):
    """A page that nobody acts on. While it watches a table, it passes news and the time on to that table's page."""

    def __init__(self, connection: Connection, invitation: Callable[[], Sequence[str]]) -> None:
        self.connection = connection
        self.invitation = invitation
        self.context = connection.context
        self.session = connection.session
        self.club = connection.session.club
        self._table: TablePage | None = None  # the one that it has asked to watch
        self._is_watching = False  # whether the server has agreed to that
        self._refused: set[str] = set()  # the tables that it was refused since it last watched one
        self._link = ""
        self._match_screen: ScreenView | None = None  # for the tournament's table that it last asked to watch
        self._screen: ScreenView | None = None
        self._made_from: object = None
        self._ending: ScreenView | None = None  # the latest results, until they have had their time
        self._ending_until = 0.0
        self._names = KnownNames()
        # A table tells of a new name before the club does, so an ending that is kept meanwhile has both names.
        self._names_by_kind: defaultdict[type, KnownNames] = defaultdict(KnownNames)
        self._watching_since = 0.0

    def view(self) -> ScreenView:
        screen = self._ending if self._ending and not self._results_are_up else self._live_screen()
        return structs.replace(screen, alert=self._alert(shows_a_table=bool(screen.table)))

    def _live_screen(self) -> ScreenView:
        screen = self._club_screen()
        table = self._table.view() if self._table and self._has_something_to_show(self._table) else None
        if table and self._match_screen:
            screen = self._match_screen
        elif table and (best := todays_best(self.club.standings)):
            names = listed(each.name for each in best[:BEST_NAMED])
            table = structs.replace(table, elsewhere=tr("Today's best: {names}", names=names))
        return structs.replace(screen, table=table, link=self._link)

    def _has_something_to_show(self, table: TablePage) -> bool:
        """Whether to draw the table that is being watched. A casual one where nothing happens gives way to the room."""
        scene = table.scene
        if not self._is_watching or self._match_screen:
            return self._is_watching
        if scene.stage == "waiting":
            return not todays_best(self.club.standings)
        if scene.results_up:
            return scene.results_older_at(LONGEST_ENDING) is not None
        return bool(scene.outcome) or not (scene.table and following.has_stalled(self.club.here, scene.table.table))

    def _alert(self, shows_a_table: bool) -> str:
        """The banner across the top. A table has no other place to say that the tournament is on hold."""
        if not self.session.online:
            return why_offline(self.session)
        return boards.on_hold() if shows_a_table and self.club.tournament.on_hold else ""

    def _club_screen(self) -> ScreenView:
        """Show the standings or the tournament. A view is made for every card turned, so this is kept until news."""
        news = self.club.tournament, self.club.standings, self.club.here
        if not self._screen or news != self._made_from:
            self._link = "".join(self.invitation()[:1])
            self._screen = screen_of(self.club.tournament, self.club.standings, self._link, self.club.here)
            self._made_from = news
        return self._screen

    def act(self, intent: Intent) -> None:
        return

    def hear(self, event: Event | ToCompanion) -> None:
        replaced = [*self._names.learn(event).values(), *self._names_by_kind[type(event)].learn(event).values()]
        if any(replaced):
            self._ending = None  # it may hold the name that was replaced
        if self._table:
            self._table.hear(event)

    @property
    def wake_at(self) -> float | None:
        ending = self._ending_until if self._ending else None
        if not self._table:
            return ending
        stays = (self._watching_since + seconds for seconds in (LEAST_LOOK, LEAST_STAY))
        stays_to_come = (at for at in stays if at > self.context.clock.now)
        return earliest(ending, self._table.wake_at, self._table.scene.results_older_at(LONGEST_ENDING), *stays_to_come)

    def wake(self) -> None:
        if self._table:
            self._table.wake()

    def settle(self) -> None:
        if self._table:
            scene = self._table.scene
            if scene.outcome and scene.caught_up and _is_moving_on(self._table):
                scene.show_results()
            self._table.settle()
        self._keep_the_ending()

    @property
    def _results_are_up(self) -> bool:
        return self._is_watching and self._table is not None and self._table.scene.results_up

    def _keep_the_ending(self) -> None:
        """Keep a still copy of the results, to show if the table moves on before the room has read them."""
        if self._results_are_up and self._table and (since := self._table.scene.results_since) is not None:
            self._ending_until = since + ENDING_SECONDS
            screen = self._live_screen()
            if screen.table:
                still = structs.replace(screen.table, prompt=plainly(""), celebration=None)
                self._ending = structs.replace(screen, table=still)
        if self._ending_until <= self.context.clock.now:
            self._ending = None

    # Choosing what to show

    def _has_tournament(self) -> bool:
        return self.club.tournament.stage != "none"

    def show_casual_play(self) -> Flow[None]:
        """Show the liveliest table, and then the next, until a tournament opens."""
        while not self._has_tournament():
            self._screen = None  # so that the address is looked up again
            self.session.tables = None
            self.session.seek(m.Browse())
            yield Until(lambda: self._has_tournament() or self._best_table())
            if not self._has_tournament() and (listing := self._best_table()):
                yield from self._watch(listing.table, self._is_time_to_move_on)
        self._ending = None  # the class is waiting to sign up
        self.session.leave()

    def _best_table(self) -> m.Listing | None:
        tables = self.session.tables.tables if self.session.tables else []
        return following.best_table(tables, self.club.here, self._refused)

    def _is_time_to_move_on(self, page: TablePage) -> bool:
        """Whether to leave a casual table. One that still has people is not left soon, or before its ending is read."""
        scene = page.scene
        if self._has_tournament() or not scene.table or _is_deserted(page):
            return True
        if self._ending or (scene.outcome and not scene.results_up):
            return False
        tables = following.interests(self.club.here)
        people = tables.pop(scene.table.table, following.Interest(False, 0)).people
        is_lively = scene.table.phase != "waiting" and not following.has_stalled(self.club.here, scene.table.table)
        if self.context.clock.now < self._watching_since + (LEAST_STAY if is_lively else LEAST_LOOK):
            return False
        own = following.Interest(is_lively and people > 0, people)
        return any(own.is_worth_leaving_for(tables[each]) for each in tables if each not in self._refused)

    def show_tournament(self) -> Flow[None]:
        while self._has_tournament():
            yield Until(lambda: not self._has_tournament() or only_match(self.club.tournament))
            if table_id := only_match(self.club.tournament):
                yield from self._show_match(table_id)

    def _show_match(self, table_id: str) -> Flow[None]:
        """Watch a tournament's match to its last cards, so that the podium does not give the winner away early."""
        tournament = self.club.tournament

        def is_done(table: TablePage) -> bool:
            return only_match(self.club.tournament) != table_id and (table.scene.results_up or not table.scene.outcome)

        self._match_screen = match_screen(tournament, self._link)
        yield from self._watch(table_id, is_done)
        self._match_screen = None
        yield Until(lambda: self.club.tournament is not tournament)  # if it was refused, ask again only after news

    def _watch(self, table_id: str, is_done: Callable[[TablePage], bool]) -> Flow[None]:
        context = self.context
        table = page_for_watching(context, self.session, self.connection.invitation)
        context.story.clear()
        self._table = table
        self.session.seek(m.Watch(table_id))
        yield Until(lambda: table.scene.refusal or table.scene.table)
        if table.scene.refusal:
            self._refused.add(table_id)
        else:
            self._refused.clear()
            self._is_watching = True
            self._watching_since = context.clock.now
            yield Until(lambda: table.scene.refusal or is_done(table))
        self._table = None
        self._is_watching = False
        self.session.leave()


def _is_moving_on(table: TablePage) -> bool:
    """Whether a finished match's table may soon deal again or be gone, so that its results cannot wait."""
    now = table.scene.table
    if not now or _is_deserted(table):
        return True
    return now.phase != "playing" and any(seat.ready and seat.state != "house" for seat in now.seats)


def _is_deserted(table: TablePage) -> bool:
    return not table.scene.table or all(seat.state not in ("here", "stand_in") for seat in table.scene.table.seats)
