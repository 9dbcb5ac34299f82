"""A server's lobby: who is here, the ways to a table, the tournament and the standings."""

from msgspec import Struct, structs

from war_client.presenter import boards, club_words, neighbours, sentences
from war_client.presenter.context import Flow, SwitchPlayer
from war_client.presenter.flows.browsers import invite_browsers
from war_client.presenter.flows.items import alone_item, back_item, invite_item, replays_item
from war_client.presenter.flows.new_table import design_table
from war_client.presenter.flows.player_menu import confirm_switching
from war_client.presenter.flows.replays import choose_replay
from war_client.presenter.flows.seating import Connection
from war_client.presenter.flows.table_finder import TableFinder, UsualTable
from war_client.presenter.flows.table_list import TableList
from war_client.presenter.flows.tournament import TournamentScreen, play_the_house
from war_client.presenter.menu import Menu, nothing
from war_client.presenter.progress_page import OwnProgressPage
from war_client.presenter.sign_in_pages import someone_else_item
from war_client.presenter.tournament_call import STILL_IN, CalledAway
from war_client.presenter.view import Board, Item
from war_game.names import game_name, name_if_known
from war_game.rules import Rules
from war_protocol import messages as m
from war_shell import Failure
from war_words import listed, tr


class LobbyOptions(Struct, frozen=True):
    """What a lobby offers. The defaults suit a player in a terminal, who has the first screen to go back to."""

    only_watching: bool = False
    """Whether it offers only ways to watch, and none to play."""
    can_leave: bool = True
    offers_playing_alone: bool = False
    offers_replays: bool = False
    usual_table: UsualTable = UsualTable()


DEFAULT_OPTIONS = LobbyOptions()


class Lobby:
    """The lobby's menu, and what its items do.

    The first way to play always leads to the other people, so Enter does the same however the list of tables changes.
    """

    def __init__(self, connection: Connection, name: str, options: LobbyOptions = DEFAULT_OPTIONS) -> None:
        self.connection = connection
        self.context = connection.context
        self.session = connection.session
        self.options = options
        self.finder = TableFinder(connection, options.only_watching, options.usual_table)
        self.tournament = TournamentScreen(connection, options.only_watching)
        self._device_name = name  # the server may know the player by another

    def run(self, hosted_game: Rules | None = None) -> Flow[None]:
        """Open a table for the hosted game if there is one, or else resume any unfinished match. Then show the menu."""
        yield from self.run_with(self._begin(hosted_game))

    def run_with(self, flow: Flow[None]) -> Flow[None]:
        """Tell the server who we are, and run a flow that a tournament may interrupt.

        If it does, the flow is dropped. The player goes to the tournament, and from there to the lobby's menu.
        """
        call = self.connection.tournament_call
        yield from self.connection.identify(self._device_name, self.options.only_watching)
        call.on_duty = not self.options.only_watching
        try:
            while True:
                try:
                    yield from flow
                    if not (call.on_duty and call.has_news):
                        return
                except CalledAway:
                    pass
                flow = self._tournament_then_menu()
        finally:
            call.on_duty = False

    def browse(self, refusal: m.Error | None = None) -> Flow[None]:
        """Show the menu until the player leaves. `refusal` is why the last table turned them away, if it did."""
        closable = self.options.can_leave and self.context.settings.can_quit
        while True:
            if refusal:
                self.context.notice = refusal.text
                refusal = None
            self.finder.ask_for_tables()
            picked = yield Menu("", self._text, self._items, closable=closable, live_title=lambda: tr("Lobby"))
            if picked not in (None, "leave"):
                refusal = yield from self._go(picked)
            elif self.options.can_leave:
                return

    def _begin(self, hosted_game: Rules | None) -> Flow[None]:
        connection = self.connection
        refusal = None
        if hosted_game:
            join = structs.replace(connection.blank_join, rules=hosted_game.text, open="public", host=True)
            refusal = yield from self.finder.sit(join)
        elif not self.options.only_watching and (ticket := (yield from connection.ticket_for(None))):
            refusal = yield from connection.sit(None, ticket)
            if self.context.settings.scripted and not refusal:
                return
        yield from self.browse(refusal)

    def _tournament_then_menu(self) -> Flow[None]:
        yield from self.tournament.visit()
        yield from self.browse()

    # What each item does

    def _go(self, picked: str) -> Flow[m.Error | None]:
        """Do what the picked item offers. Return the refusal to show, if there was one."""
        match picked:
            case "company":
                if self.connection.tournament_call.leads_to_sign_up:  # passing it over is a way of saying no
                    self.connection.tournament_call.note_answer()
                return (yield from self.finder.go_to_the_others())
            case "tables":
                return (yield from TableList(self.finder).choose())
            case "code":
                return (yield from self.finder.go_by_code())
            case "open":
                if join := (yield from design_table(self.connection.blank_join, self.connection.welcome.variants)):
                    return (yield from self.finder.sit(join))
            case "alone":
                return (yield from play_the_house(self.connection))
            case "replays":
                try:
                    yield from choose_replay(self.context)
                except Failure as error:
                    return m.Error("storage", str(error))
            case "invite":
                yield from invite_browsers(self.context)
            case "sign_up":
                self.session.club.enter(True)
                yield from self.tournament.visit()
            case "tournament":
                yield from self.tournament.visit()
            case "standings":
                yield Menu(tr("Standings"), nothing, lambda: [back_item()], boards=self._standings)
            case "progress":
                yield OwnProgressPage(self.session)
            case "name":
                yield from self.connection.change_name()
            case "someone_else":
                if not self.context.player or (yield from confirm_switching(self.context.player)):
                    raise SwitchPlayer
            case "host" if self.connection.host_menu:
                yield from self.connection.host_menu()
        return None

    # What is shown

    def _text(self) -> list[str]:
        if not self.session.online:
            return [sentences.why_offline(self.session)]
        name = self.connection.name
        membership = self.session.club
        lines = [tr("Hello, {name}.", name=name) if name else tr("Hello."), club_words.own_score_line(membership)]
        if membership.entry.rival:
            lines.append(club_words.own_part(membership))
        lines += self.connection.invitation()
        lines.append(neighbours.describe(neighbours.neighbours(membership)) or tr("Nobody else is here yet."))
        return [line for line in lines if line]

    def _standings(self) -> list[Board]:
        leaders_only = not self.context.settings.scripted
        return boards.standings_boards(self.session.club.standings, self.session.club.player_id, leaders_only)

    def _items(self) -> list[Item]:
        items = self._ways_to_play()
        if tournament := self.tournament.lobby_item():
            is_in_or_can_enter = self.session.club.entry.state in ("open", *STILL_IN)
            items.insert(0 if is_in_or_can_enter else 1, tournament)
        if self.options.offers_replays:
            items.append(replays_item())
        if self.session.club.standings.total:
            items.append(Item("standings", tr("Standings"), icon="🏅"))
        if self.connection.hosting:
            items.append(invite_item(self.context.settings))
        if self.connection.host_menu:
            items.append(Item("host", tr("Host's menu"), icon="🔧"))
        if not self.options.only_watching:
            if self.context.settings.scripted:  # everyone else has this in the player's own menu
                items.append(Item("name", tr("Change my name"), icon="📝"))
            elif self.session.club.has_progress:  # a script picks lines by number, so it gets no new one
                items.append(Item("progress", tr("My progress"), icon="📈"))
            items.append(someone_else_item())
        if self.options.can_leave:
            items.append(Item("leave", tr("Leave"), icon="🚪"))
        return items

    def _ways_to_play(self) -> list[Item]:
        """The same lines whatever tables there are, so that none moves under a key or a finger."""
        best = self.finder.best_table
        all_tables = Item("tables", tr("All tables"), tr("pick one to join or watch"), icon="📋")
        if self.options.only_watching:
            by_code = Item("code", tr("Watch a private table"), tr("with its code"), icon="🔒")
            return [self._watch_the_others_item(best), Item("tables", tr("All tables"), icon="📋"), by_code]
        items = [self._join_the_others_item(best)]
        if self.options.offers_playing_alone:
            items.append(alone_item())
        items.append(Item("open", tr("Open a table"), tr("choose the game and who may join"), icon="➕"))
        items.append(Item("code", tr("Join a private table"), tr("with its code"), icon="🔒"))
        return [*items, all_tables]

    def _watch_the_others_item(self, table: m.Listing | None) -> Item:
        if table:
            return Item("company", tr("Watch {names}", names=listed(table.names)), name_if_known(table.rules), icon="▶️")
        return Item("company", tr("Watch a game"), tr("there is none yet") if self.session.tables else "", icon="▶️")

    def _join_the_others_item(self, table: m.Listing | None) -> Item:
        if not table:
            detail = tr("{game}, with whoever comes next", game=game_name(self.finder.usual_game))
            return Item("company", tr("Play"), detail if self.session.tables else "", icon="▶️")
        game = name_if_known(table.rules)
        if table.phase == "waiting":
            detail = tr("{game}: waiting for players", game=game)
        else:
            detail = tr("{game}: watch, then play the next", game=game)
        return Item("company", tr("Join {names}", names=listed(table.names)), detail, icon="▶️")
