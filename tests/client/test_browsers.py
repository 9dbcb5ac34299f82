"""A browser's life at the gateway, on the virtual clock."""

import pytest

from virtual_gateway import VirtualGateway
from world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def gateway(world, tmp_path):
    return VirtualGateway(world, tmp_path)


def arrive(gateway, name, **where):
    """A new player, whose cookie is their name, in the waiting room."""
    tab = gateway.open(name, **where).type(name)
    return tab.until(lambda: tab.table and tab.table.room)


def dealt(gateway):
    ada = arrive(gateway, "Ada")
    ben = arrive(gateway, "Ben")
    ada.do("ready")
    ada.until(lambda: ada.table.felt)
    ben.until(lambda: ben.table.felt)
    return ada, ben


def test_one_seed_gives_the_same_views(tmp_path):
    def views(folder):
        gateway = VirtualGateway(World(7), folder)
        ada, ben = dealt(gateway)
        seen = []
        ada.on_view = seen.append
        gateway.restart()
        gateway.world.restart()
        ada.do("auto")
        ben.do("auto")
        gateway.world.run(20)
        return seen

    first = views(tmp_path / "first")
    assert len(first) > 10
    assert views(tmp_path / "second") == first


def test_sockets_that_give_no_name_hold_nothing(gateway, world, tmp_path):
    for number in range(20):
        gateway.open(f"pest {number}").close()
        world.run(number / 100)
    world.run(1)
    assert gateway.visitors == []
    assert list(world.wires) == []
    assert list(tmp_path.glob("browsers/*/browser")) == []
