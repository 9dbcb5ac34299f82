"""A gateway serves a whole school, so it does no work for a page on which nothing is about to change."""

import asyncio
from unittest.mock import Mock

from person import against_the_house, seated
from virtual_loop import VirtualLoop
from war_client.presenter import requests as r
from war_client.presenter.settings import TOUCH
from war_client.presenter.table.live_feed import RUNNING_LOW
from war_client.web.connection_limit import ConnectionLimit
from war_client.web.limits import SILENT_AFTER
from world import World

NO_WARS = "classic face-down=0"


def test_a_phone_is_not_woken_and_saves_nothing_for_an_ordinary_round():
    ada = against_the_house(World(), NO_WARS, settings=TOUCH)
    saves = len(ada.asked(r.SaveTicket))
    ada.do("flip").until(lambda: ada.table.felt.round == 1)
    assert ada.presenter.wake_at is None
    ada.world.run(5)
    assert len(ada.asked(r.SaveTicket)) == saves


def test_a_terminal_saves_how_far_it_has_seen():
    ada = against_the_house(World(), NO_WARS)
    saves = len(ada.asked(r.SaveTicket))
    ada.do("flip").world.run(5)
    assert len(ada.asked(r.SaveTicket)) == saves + 1


def test_a_turns_clock_wakes_nobody_until_it_is_shown():
    world = World()
    ada, ben = (seated(world, name, NO_WARS, 2, TOUCH) for name in ("Ada", "Ben"))
    ben.until(lambda: ben.table.felt)
    ada.do("flip").until(lambda: ada.table.holdup)
    views = []
    ada.on_view = views.append
    ada.until(lambda: ada.table.countdown)
    assert [view.top.countdown for view in views] == [f"{RUNNING_LOW}s"]


def test_a_browser_that_reads_nothing_is_cut_off_but_not_one_that_catches_up():
    world = World()
    loop = VirtualLoop(world)
    limit = ConnectionLimit(asyncio.Protocol, report=None)
    stuck, slow = limit(), limit()
    with loop.running():
        for connection in (stuck, slow):
            connection.connection_made(Mock(get_extra_info=lambda name: ("10.0.0.2", 80)))
            limit.cancel_deadline(connection.transport)
            connection.pause_writing()
    world.run(SILENT_AFTER - 1)
    slow.resume_writing()
    world.run(2)
    assert (stuck.transport.abort.called, slow.transport.abort.called) == (True, False)
