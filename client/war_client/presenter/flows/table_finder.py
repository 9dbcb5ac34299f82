"""Getting from the lobby to a table: the server's list of tables, and the ways of joining or watching one."""

from msgspec import Struct, structs

from war_client.presenter.context import Flow, Quitting
from war_client.presenter.flows.dialogs import offer_to_open_code
from war_client.presenter.flows.seating import Connection
from war_client.presenter.games import games_among
from war_client.presenter.menu import ask
from war_game.errors import BadInput
from war_game.names import SHORT_GAME, menu_form
from war_game.rules import Rules, parse_rules
from war_protocol import messages as m
from war_protocol.text import clean, table_code
from war_words import tr


class UsualTable(Struct, frozen=True):
    """The table that is opened for a player who finds nobody to join."""

    rules: str | None = None
    """None means the first game that the server offers."""
    players: int = 0
    """0 means that the number of seats is not fixed."""
    opener_deals: bool = False
    """Whether the player who opens it says when to deal."""


class TableFinder:
    """Takes one person to a table. Each way there returns once they have left it, with the refusal if there was one."""

    def __init__(self, connection: Connection, only_watching: bool, usual_table: UsualTable) -> None:
        self.connection = connection
        self.context = connection.context
        self.session = connection.session
        self.only_watching = only_watching
        self.usual_table = usual_table

    # The list of tables

    def ask_for_tables(self) -> None:
        self.session.tables = None
        self.session.seek(m.Browse())

    def wait_for_tables(self) -> Flow[None]:
        return self.context.wait_saying(tr("Looking for the others..."), lambda: self.session.tables)

    @property
    def tables(self) -> list[m.Listing]:
        return self.session.tables.tables if self.session.tables and self.session.online else []

    @property
    def best_table(self) -> m.Listing | None:
        """The table where the other people are, which the lobby's first item leads to.

        For a watcher it is the one with most people. For a player it must have a seat that no person is using,
        and a table that is waiting for players comes before one in the middle of a match.
        """
        if self.only_watching:
            return max(self.tables, key=lambda table: (table.people, table.phase == "playing"), default=None)
        with_room = [table for table in self.tables if 0 < table.people < table.size]
        return max(with_room, key=lambda table: (table.phase == "waiting", table.people), default=None)

    @property
    def usual_game(self) -> Rules:
        if self.usual_table.rules:
            return parse_rules(self.usual_table.rules)
        offered = [game.rules for game in games_among(self.connection.welcome.variants)]
        if self.context.settings.scripted and SHORT_GAME in offered:
            return SHORT_GAME  # which scripts were promised in release 0.2.0
        return menu_form(offered[0]) if offered else SHORT_GAME

    def can_join(self, table: m.Listing) -> bool:
        return not self.only_watching and table.phase == "waiting" and len(table.names) < table.size

    # The ways to a table

    def go_to_the_others(self) -> Flow[m.Error | None]:
        """Go where the people are. For a player the server decides, and opens the usual table if there is no room."""
        if not self.only_watching:
            return (yield from self._join_the_others())
        yield from self.wait_for_tables()
        if table := self.best_table:
            return (yield from self._watch(table.table))
        return m.Error("no_table", tr("There is no game to watch yet."))

    def go_to_listed(self, table: m.Listing) -> Flow[m.Error | None]:
        """Join a table from the list if that is possible, and otherwise watch it."""
        if self.can_join(table):
            return (yield from self.sit(structs.replace(self.connection.blank_join, table=table.table)))
        return (yield from self._watch(table.table))

    def go_by_code(self) -> Flow[m.Error | None]:
        """Ask for a private table's code, and join or watch it. An unknown code may be a slip, so that asks first."""
        to_correct = ""
        while typed := (yield ask(tr("A private table"), tr("What is its code?"), default=to_correct)):
            # A script goes back with an empty line, so it gets no default.
            to_correct = "" if self.context.settings.scripted else clean(typed)
            try:
                code = table_code(typed)
            except BadInput as error:
                return m.Error("bad_request", str(error))
            if self.only_watching:
                return (yield from self._watch(code=code))
            join = structs.replace(self.connection.blank_join, code=code)
            refusal = yield from self.sit(structs.replace(join, existing=True))
            if not (refusal and refusal.code == "no_table"):
                return refusal
            picked = yield from offer_to_open_code(code)
            if picked == "open":
                return (yield from self.sit(join))
            if picked is None:
                break
        return None

    def sit(self, join: m.Join) -> Flow[m.Error | None]:
        refusal = yield from self.connection.sit_or_watch(join)
        self._quit_if_script_is_done(refusal)
        return refusal

    def _join_the_others(self) -> Flow[m.Error | None]:
        usual = self.usual_table
        join = structs.replace(self.connection.blank_join, others=True, wait=True)
        join = structs.replace(join, rules=self.usual_game.text, players=usual.players, host=usual.opener_deals)
        return (yield from self.sit(join))

    def _watch(self, table: str | None = None, code: str | None = None) -> Flow[m.Error | None]:
        watch = m.Watch(table, code, self.connection.name)
        return (yield from self.connection.sit(watch, watch_only=self.only_watching))

    def _quit_if_script_is_done(self, refusal: m.Error | None) -> None:
        """End the program once a script has played at its one table, unless a tournament has something to show it."""
        if self.context.settings.scripted and not (refusal or self.connection.tournament_call.has_news):
            raise Quitting
