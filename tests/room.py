"""A class at its sums on the virtual clock, and the teacher's dashboard."""

from functools import partial

from devices import newcomer
from person import SERVER, Teacher
from war_client.presenter import intents
from war_client.presenter.dashboard_view import DashboardView
from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.requests import OwnServer
from war_client.presenter.settings import TOUCH
from war_game.cards import rank
from war_game.events import Ask
from war_protocol import messages as m


class AtTheDashboard(Teacher):
    def __init__(self, world):
        urls = ["http://192.168.100.200:7728/"]
        flow = partial(host_page, server=OwnServer(SERVER, []), urls=urls.copy, download="/sheet", may_stop=False)
        super().__init__(world, flow=flow, settings=TOUCH)
        self.until(lambda: self.room, 5)

    @property
    def room(self):
        return self.view.find(DashboardView)

    def tile(self, name):
        return next((tile for tile in self.room.tiles if tile.name == name), None)

    def tap(self, id):
        return self.act(intents.Pick, id)

    def look_again(self):
        """Wait for the next roll call."""
        seen = len(self.requests)
        self.until(lambda: len(self.requests) > seen, 2)
        self.world.run()
        return self


def at_sums(world, *names):
    """Deal these two in at a long game of sums."""
    pair = [newcomer(world, name) for name in names]
    for client in pair:
        client.join(rules="sums max-rounds=40", players=2)
    for client in pair:
        client.open()
    return pair


def answer(right, wrong):
    """Play a round, in which the first player is right and the second is wrong."""
    asks = [client.last(Ask) for client in (right, wrong)]
    right.send(m.Choose(asks[0].n, sum(map(rank, asks[0].cards))))
    wrong.send(m.Choose(asks[1].n, 99))
