"""How long the gateway keeps a tab that polls, on a virtual clock."""

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request

from virtual_loop import VirtualLoop
from war_client.web.connection_limit import address_of
from war_client.web.limits import SILENT_AFTER
from war_client.web.polling import TAB_HEADER, Polling
from war_client.web.tab import Tab
from world import World


def test_a_tab_is_kept_while_it_polls_and_is_forgotten_once_it_is_silent():
    world = World()
    loop = VirtualLoop(world)
    polling = Polling(keep_alive=lambda transport: None)
    routes = {route.path: route.handler for route in polling.routes()}
    headers = {"Host": "127.0.0.1", "Origin": "http://127.0.0.1"}
    first = make_mocked_request("POST", "/socket", headers)
    with loop.running():
        tab = Tab(address_of(first.transport), report=None)

    def answer_to_a_ping(handling):
        with loop.running():
            tab.receive("ping")
        task = loop.create_task(handling)
        assert world.run(1, task.done)
        return task.result()

    def poll(had):
        request = make_mocked_request("POST", f"/polled/next?had={had}", headers, transport=first.transport)
        return answer_to_a_ping(routes["/polled/next"](request))

    headers[TAB_HEADER] = answer_to_a_ping(polling.begin(first, tab, 100)).headers[TAB_HEADER]
    for had in (1, 2, 3):
        world.run(SILENT_AFTER - 1)
        assert poll(had).body == b"{}"
    world.run(SILENT_AFTER + 1)
    with pytest.raises(web.HTTPGone):
        poll(4)
