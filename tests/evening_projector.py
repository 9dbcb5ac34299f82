"""The projector of an evening: a page at `/screen` that is always open, and that nobody touches."""

from collections import deque
from functools import partial

from virtual_gateway import VirtualTab
from war_client.presenter.flows.projector import project
from war_client.presenter.settings import PROJECTOR
from war_client.web.browsers import Browser
from war_client.web.gateway import SCREEN
from war_client.web.services import BrowserServices


class Projector(VirtualTab):
    name = "The projector"

    def __init__(self, gateway):
        self.steps = deque()  # it takes none, but the account of a failure asks
        super().__init__(gateway, "", "10.0.2.1", True, "")

    def _add_tab(self, visitors):
        flow = partial(project, server=visitors.server, invitation=lambda: ["http://gateway/"])
        visitors.add_shared_tab(self._tab, BrowserServices(visitors.shared, SCREEN, Browser()), PROJECTOR, flow)
