"""The gateway brings all its browsers up to date together."""

from contextvars import copy_context

import pytest

from virtual_gateway import VirtualGateway
from virtual_loop import VirtualLoop
from war_client.presenter import intents
from war_client.web.batches import GATHER_FOR, Batches
from world import World


def test_each_job_is_done_once_although_another_fails():
    world, batches, done = World(), Batches(), []

    def job():
        done.append(world.now)

    with VirtualLoop(world).running():
        for each in (lambda: 1 / 0, job, job):
            batches.add(each, copy_context())
    due = world.now + GATHER_FOR
    with pytest.raises(ZeroDivisionError):
        world.run(1)
    world.run(1)
    assert done == [due]


def test_each_browser_in_a_batch_keeps_its_language(tmp_path):
    gateway = VirtualGateway(World(), tmp_path)
    tabs = [gateway.open(name, language=code).type(name) for name, code in (("Ada", "en"), ("Ben", "de"))]
    tabs[0].do("ready")
    for tab in tabs:
        tab.until(lambda tab=tab: tab.table.felt)
    gateway.world.run(1)
    for tab in tabs:
        tab.send(intents.Do(tab.view.id, "flip"))
    gateway.world.run(0.1)
    assert [tab.table.felt.round for tab in tabs] == [1, 1]
    assert [tab.table.felt.seats[0].count_text.split()[1] for tab in tabs] == ["cards", "Karten"]
