"""The host's dashboard: the page that shows the whole room in a browser, beneath any menu that the host opens."""

from collections.abc import Callable, Sequence

from war_client.presenter import intents, sentences
from war_client.presenter.context import Flow, Until
from war_client.presenter.dashboard_view import DashboardView, PersonTile, Switch
from war_client.presenter.flows import host_tournament
from war_client.presenter.flows.host_limits import limits_item
from war_client.presenter.flows.host_people import reset_item, who_may_play
from war_client.presenter.flows.host_requests import RequestLine
from war_client.presenter.flows.seating import Connection
from war_client.presenter.games import games_among
from war_client.presenter.page import Page
from war_client.presenter.person_tiles import TileMaker, filter_buttons, is_onlooker
from war_client.presenter.view import Item
from war_game.names import game_name
from war_game.rules import VARIANTS
from war_protocol.host_commands import People
from war_words import listed, tr, trn


class Dashboard(Page):
    """Shows what the latest roll call found, and hands each pick to the flow. It never finishes."""

    def __init__(
        self,
        connection: Connection,
        requests: RequestLine,
        urls: Callable[[], Sequence[str]],
        export: Item,
        may_stop: bool,
    ) -> None:
        self.connection = connection
        self.membership = connection.session.club
        self.requests = requests
        self.roll_call = requests.roll_call
        self.urls = urls
        self.export = export
        self.may_stop = may_stop
        self.sortings = 0
        self._picked: str | None = None
        self._tile_maker = TileMaker()
        self._made_from: object = None
        self._tiles: tuple[PersonTile, ...] = ()
        self._address = ""

    def next_pick(self) -> Flow[str]:
        """Wait until the host picks something. Whatever was picked while the flow was busy is dropped."""
        self._picked = None
        yield Until(lambda: self._picked)
        assert self._picked
        self.connection.context.notice = ""
        return self._picked

    def act(self, intent: intents.Intent) -> None:
        if isinstance(intent, intents.Pick) and intent.item in _ids_in(self.view()):
            self._picked = intent.item

    def view(self) -> DashboardView:
        everyone = self.roll_call.everyone
        tournament = self.membership.tournament
        self._catch_up()
        steps = (
            host_tournament.next_step(tournament, self.export),
            *host_tournament.other_steps(tournament),
            *([Item("places", tr("Matches and places"))] if tournament.stage in ("playing", "over") else []),
        )
        tools = _tools(everyone)
        if self.may_stop:
            tools += (Item("stop_hosting", tr("Stop War")),)
        return DashboardView(
            title=tr("The room"),
            text=tuple(host_tournament.describe(tournament, everyone.people)),
            items=(*steps, *tools),
            cursor=0,
            typed=False,
            default="",
            closable=False,
            steps=steps,
            tools=tools,
            address=self._address,
            call=tr("Point your camera at the code to play."),
            projector=tr("Projector: {url}", url=self._address + "screen"),
            switches=_switches(everyone),
            requests=tuple(self.requests.rows()),
            limits=limits_item(everyone.limits[0]) if everyone.limits else None,
            games_off=_games_off(self.connection.welcome.variants),
            filters=filter_buttons(self._tiles, tournament),
            tiles=self._tiles,
            sortings=self.sortings,
            alert=self.roll_call.trouble
            if self.connection.session.online
            else sentences.why_offline(self.connection.session),
        )

    def _catch_up(self) -> None:
        """Make the tiles and look up the address, which are too slow to do for every view."""
        people = self.roll_call.everyone.people
        tournament = self.membership.tournament
        if (people, tournament) != self._made_from:
            self._made_from = people, tournament
            self._tiles = self._tile_maker.tiles(people, tournament)
            self._address = self.urls()[0]


def _ids_in(view: DashboardView) -> set[str]:
    answers = [item for row in view.requests for item in (row.agree, row.refuse)]
    controls = [*view.items, *view.tiles, *answers, *(switch.item for switch in view.switches), view.limits]
    return {control.id for control in controls if control}


def _tools(everyone: People) -> tuple[Item, ...]:
    onlookers = sum(map(is_onlooker, everyone.people))
    return (
        Item("class", tr("Class list")),
        Item("standings", tr("Standings")),
        host_tournament.past_item(),
        reset_item(),
        Item("onlookers", trn("{count} onlooker", "{count} onlookers", onlookers)),
    )


def _switches(everyone: People) -> tuple[Switch, ...]:
    """Each id says what picking it will do, so that a late pick cannot undo what it was meant to do."""
    lock, class_only = who_may_play(everyone)
    return (
        Switch(Item("unlock" if everyone.locked else "lock", tr("Lock"), lock), everyone.locked),
        Switch(
            Item("open_list" if everyone.list_closed else "close_list", tr("Only the class"), class_only),
            everyone.list_closed,
        ),
    )


def _games_off(allowed: Sequence[str]) -> str:
    if off := games_among(set(VARIANTS) - set(allowed)):
        return tr("Switched off: {games}.", games=listed(game_name(game.rules) for game in off))
    return tr("No game is switched off.")
