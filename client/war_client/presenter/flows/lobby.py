"""A server's lobby: its tables, and the ways to them."""

from msgspec import structs

from war_client.presenter import boards, club_words, sentences
from war_client.presenter.context import Flow, Quitting, Until
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.flows.items import BACK, invite_item
from war_client.presenter.flows.new_table import design_table
from war_client.presenter.flows.seating import Connection
from war_client.presenter.flows.tournament import TournamentScreen
from war_client.presenter.games import NEEDS_NEWER, SHORT_GAME, game_name, games_among
from war_client.presenter.menu import Menu, ask, nothing
from war_client.presenter.tournament_call import STILL_IN, CalledAway
from war_client.presenter.view import Board, Item
from war_client.session.newer_rules import are_known, needs_newer_release
from war_game.errors import BadInput
from war_game.rules import Rules, parse_rules
from war_protocol import messages as m
from war_protocol.text import table_code

TRIES = 3


class Lobby:
    """Its first line is always the way to the other people, so Enter does the same however the list changes."""

    def __init__(self, connection: Connection, name: str, only_watching: bool = False) -> None:
        self.connection, self.context, self.session = connection, connection.context, connection.session
        self.own_name, self.only_watching = name, only_watching
        self.tournament = TournamentScreen(connection, only_watching)

    @property
    def name(self) -> str:
        return self.connection.name

    def attend(self, flow: Flow[None]) -> Flow[None]:
        """Say who we are, and run a flow. If a tournament calls, drop that for it, and come back to the lobby."""
        tournament_call = self.connection.tournament_call
        yield from self.connection.identify(self.own_name, self.only_watching)
        tournament_call.on_duty = not self.only_watching
        try:
            while True:
                try:
                    yield from flow
                    if not (tournament_call.on_duty and tournament_call.has_news):
                        return
                except CalledAway:
                    pass
                flow = self._by_way_of_the_tournament()
        finally:
            tournament_call.on_duty = False

    def _by_way_of_the_tournament(self) -> Flow[None]:
        yield from self.tournament.visit()
        yield from self.browse(None)

    def run(self, hosted_game: Rules | None = None) -> Flow[None]:
        """Begin at a new table for the hosted game, if there is one, or else in any unfinished match."""
        yield from self.attend(self._begin(hosted_game))

    def _begin(self, hosted_game: Rules | None) -> Flow[None]:
        connection, context = self.connection, self.context
        refusal = None
        if hosted_game:
            join = structs.replace(self.connection.blank_join, rules=hosted_game.text, open="public", host=True)
            refusal = yield from self._sit(join)
        elif not self.only_watching and (ticket := (yield from connection.ticket_for(None))):
            refusal = yield from connection.sit(None, ticket)
            if context.settings.scripted and not refusal:
                return
        yield from self.browse(refusal)

    def browse(self, refusal: m.Error | None) -> Flow[None]:
        """Until the player leaves."""
        while True:
            if refusal:
                self.context.notice = refusal.message
            self._ask_for_the_list()
            picked = yield Menu("Lobby", self._text, self._items, closable=self.context.settings.can_quit)
            if picked in (None, "leave"):
                return
            refusal = yield from self._go(picked)

    # The list

    def _ask_for_the_list(self) -> None:
        self.session.tables = None
        self.session.seek(m.Browse())

    def _wait_for_the_list(self) -> Flow[None]:
        self.context.notice = "Looking for the others..."
        yield Until(lambda: self.session.tables)
        self.context.notice = ""

    @property
    def _tables(self) -> list[m.Listing]:
        return self.session.tables.tables if self.session.tables and self.session.online else []

    @property
    def _company(self) -> m.Listing | None:
        """The table that Enter leads to. People who are waiting need one more sooner than those who are playing."""
        known = [table for table in self._tables if are_known(table.rules)]
        if self.only_watching:
            return max(known, key=lambda table: (table.people, table.phase == "playing"), default=None)
        inviting = [table for table in known if table.people and len(table.names) < table.size]
        return max(inviting, key=lambda table: (table.phase == "waiting", table.people), default=None)

    # Going to a table

    def _go(self, picked: str) -> Flow[m.Error | None]:
        match picked:
            case "company" if self.only_watching:
                return (yield from self._watch_the_others())
            case "company":
                return (yield from self._join_the_others())
            case "code":
                return (yield from self._go_by_code())
            case "open":
                if join := (yield from design_table(self.connection.blank_join, self.connection.welcome.variants)):
                    return (yield from self._sit(join))
            case "invite":
                yield from invite_browsers(self.context)
            case "sign_up":
                self.session.club.enter(True)
                yield from self.tournament.visit()
            case "tournament":
                yield from self.tournament.visit()
            case "standings":
                yield Menu("Standings", nothing, lambda: [BACK], boards=self._standings)
            case "name":
                yield from self.connection.change_name()
            case "host" if self.connection.host_menu:
                yield from self.connection.host_menu()
            case _:
                return (yield from self._go_to_listed(picked.removeprefix("table ")))
        return None

    def _go_to_listed(self, table: str) -> Flow[m.Error | None]:
        listing = next((listing for listing in self._tables if listing.table == table), None)
        if listing and not are_known(listing.rules):
            return needs_newer_release(listing.rules)
        if listing and self._can_join(listing):
            return (yield from self._sit(structs.replace(self.connection.blank_join, table=table)))
        return (yield from self._watch(table))

    def _join_the_others(self) -> Flow[m.Error | None]:
        """The list may be a second old, so it is fetched again before opening a table, or if a seat has just gone."""
        if self.session.tables and not self._company:
            self._ask_for_the_list()
        for _ in range(TRIES):
            yield from self._wait_for_the_list()
            refusal = yield from self.connection.sit(self._join_for_company())
            if not (refusal and refusal.code in ("table_full", "no_table")):
                break
            self._ask_for_the_list()
        return self._after_playing(refusal)

    def _join_for_company(self) -> m.Join:
        """With nobody there it names no table, so the server seats together all who ask at the same moment."""
        if table := self._company:
            return structs.replace(self.connection.blank_join, table=table.table, wait=table.phase != "waiting")
        return structs.replace(self.connection.blank_join, rules=self._usual_game.text)

    def _watch_the_others(self) -> Flow[m.Error | None]:
        yield from self._wait_for_the_list()
        if table := self._company:
            return (yield from self._watch(table.table))
        return m.Error("no_table", "There is no game to watch yet.")

    def _go_by_code(self) -> Flow[m.Error | None]:
        if not (typed := (yield ask("A private table", "What is its code?"))):
            return None
        try:
            code = table_code(typed)
        except BadInput as error:
            return m.Error("bad_request", str(error))
        if self.only_watching:
            return (yield from self._watch(code=code))
        return (yield from self._sit(structs.replace(self.connection.blank_join, code=code)))

    def _watch(self, table: str | None = None, code: str | None = None) -> Flow[m.Error | None]:
        return (yield from self.connection.sit(m.Watch(table, code, self.name), watch_only=self.only_watching))

    def _sit(self, join: m.Join) -> Flow[m.Error | None]:
        return self._after_playing((yield from self.connection.sit_or_watch(join)))

    def _after_playing(self, refusal: m.Error | None) -> m.Error | None:
        if self.context.settings.scripted and not (refusal or self.connection.tournament_call.has_news):
            raise Quitting
        return refusal

    @property
    def _usual_game(self) -> Rules:
        return next((game.rules for game in games_among(self.connection.welcome.variants)), SHORT_GAME)

    def _can_join(self, table: m.Listing) -> bool:
        return not self.only_watching and table.phase == "waiting" and len(table.names) < table.size

    # What is shown

    def _text(self) -> list[str]:
        if not self.session.online:
            return [sentences.RECONNECTING]
        membership, tables = self.session.club, self.session.tables
        own = [club_words.score_of(membership, self.name)]
        if membership.entry.rival:
            own.append(club_words.own_part(membership))
        text = [f"Hello, {self.name}." if self.name else "Hello.", *filter(None, own), *self.connection.invitation()]
        if tables and tables.total > len(tables.tables):
            text.append(f"There are {tables.total:,} tables; here are some.")
        return text

    def _standings(self) -> list[Board]:
        return boards.standings_boards(self.session.club.standings, self.name)

    def _items(self) -> list[Item]:
        """A tournament comes first for someone who is in it, or can be."""
        items = self._ways_to_play()
        if tournament := self.tournament.lobby_item():
            leads = self.session.club.entry.state in ("open", *STILL_IN)
            items.insert(0 if leads else 1, tournament)
        if self.session.club.standings.total:
            items.append(Item("standings", "Standings"))
        if self.connection.hosting:
            items.append(invite_item(self.context.settings))
        if self.connection.host_menu:
            items.append(Item("host", "Host's menu"))
        if not self.only_watching:
            items.append(Item("name", "Change my name"))
        return [*items, Item("leave", "Leave")]

    def _ways_to_play(self) -> list[Item]:
        items, company = [self._first_item()], self._company
        for table in self._tables:
            if table is not company or not (self.only_watching or self._can_join(table)):
                items.append(self._table_item(table))
        if self.only_watching:
            items.append(Item("code", "Watch a private table", "with its code"))
        else:
            items.insert(1, Item("open", "Open a table", "choose the game and who may join"))
            items.insert(2, Item("code", "Join a private table", "with its code"))
        return items

    def _first_item(self) -> Item:
        if table := self._company:
            game, names = game_name(parse_rules(table.rules)), sentences.listed(table.names)
            if self.only_watching:
                return Item("company", f"Watch {names}", game)
            when = "waiting for players" if table.phase == "waiting" else "watch, then play the next"
            return Item("company", f"Join {names}", f"{game}: {when}")
        if self.only_watching:
            return Item("company", "Watch a game", "there is none yet" if self.session.tables else "")
        detail = f"{game_name(self._usual_game)}, with whoever comes next" if self.session.tables else ""
        return Item("company", "Play", detail)

    def _table_item(self, table: m.Listing) -> Item:
        id, names = f"table {table.table}", sentences.listed(table.names)
        if not are_known(table.rules):
            return Item(id, f"Table of {names}" if names else "A table", NEEDS_NEWER)
        game = game_name(parse_rules(table.rules))
        if self._can_join(table):
            return Item(id, f"Join {game}", f"{len(table.names)} of {table.size}: {names}")
        return Item(id, f"Watch {game}", names)
