"""For someone who comes by a link: a name once, then straight to the others, with the lobby behind that."""

from msgspec import structs

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.items import alone_item, replays_item
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.replays import choose_replay
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.flows.tournament import play_the_house
from war_client.presenter.menu import ask, pick
from war_client.presenter.requests import ListTickets, OwnServer, SaveName
from war_client.presenter.tournament_call import ENTERED
from war_client.presenter.view import Item
from war_client.session.session import SEAT_LOST
from war_client.session.ticket import Ticket
from war_game.rules import Rules, parse_rules
from war_protocol import messages as m
from war_protocol.names import clean_name
from war_shell import Failure


def walk_in(context: Context, server: OwnServer, name: str, game: m.Join) -> Flow[None]:
    """It never ends. `game` is for the table that is opened if nobody is there."""
    while not name:
        name = yield from _ask_name()
    while True:
        connection = None
        try:
            with (yield from connect(context, server)) as connection:
                lobby = WalkInLobby(connection, name, game)
                yield from lobby.attend(lobby.come_in())
        except Failure as error:
            name = (connection and connection.name) or name
            yield pick("You are not connected", [Item("again", "Join again")], str(error))


def _ask_name() -> Flow[str]:
    menu = ask("Welcome to War", "What is your name?")
    menu.closable = False
    if name := clean_name((yield menu) or ""):
        yield SaveName(name)
    return name


class WalkInLobby(Lobby):
    """It also has what the first screen offers to those who have one."""

    def __init__(self, connection: Connection, name: str, game: m.Join) -> None:
        super().__init__(connection, name)
        self.game = game

    def come_in(self) -> Flow[None]:
        """A seat is resumed between matches too, or after a restart its owner would sit beside it."""
        yield from self._keep_name()
        tickets: list[Ticket] = yield ListTickets()
        refusal: m.Error | None = m.Error("no_seat", "")
        for ticket in tickets:
            if ticket.server == self.connection.server_id and not ticket.is_newer:
                refusal = yield from self.connection.sit(None, ticket)
        if refusal and refusal.code in SEAT_LOST:
            self._ask_for_the_list()
            yield from self._wait_for_the_list()  # any news of a tournament comes before it
            if self.session.club.entry.state in ("open", *ENTERED):
                refusal = yield from self._go("tournament")
            else:
                refusal = yield from self._join_the_others()
        yield from self.browse(refusal)

    def browse(self, refusal: m.Error | None) -> Flow[None]:
        """There is nowhere to leave it for."""
        while True:
            yield from super().browse(refusal)
            refusal = None

    def _keep_name(self) -> Flow[None]:
        if self.name != self.own_name:
            self.own_name = self.name
            yield SaveName(self.name)

    @property
    def _usual_game(self) -> Rules:
        return parse_rules(self.game.rules) if self.game.rules else super()._usual_game

    def _join_for_company(self) -> m.Join:
        """The first to come says when to deal, so that two quick children do not start without the rest."""
        join = super()._join_for_company()
        return join if join.table else structs.replace(join, players=self.game.players, host=not self.game.players)

    def _items(self) -> list[Item]:
        return [item for item in super()._items() if item.id != "leave"]

    def _ways_to_play(self) -> list[Item]:
        first, *others = super()._ways_to_play()
        return [
            first,
            alone_item(),
            *others,
            replays_item(),
        ]

    def _go(self, picked: str) -> Flow[m.Error | None]:
        if picked == "alone":
            return (yield from play_the_house(self.connection))
        if picked == "replays":
            try:
                yield from choose_replay(self.context)
            except Failure as error:
                return m.Error("storage", str(error))
        elif picked == "name":
            yield from self.connection.change_name()
            yield from self._keep_name()
        else:
            return (yield from super()._go(picked))
        return None
