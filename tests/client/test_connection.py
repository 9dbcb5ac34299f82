"""A session's connection, on the virtual clock."""

from virtual_link import WireDestination
from virtual_loop import VirtualLoop
from war_client.session.connection import stay_connected
from war_client.session.session import Session
from war_protocol import messages as m
from war_protocol.wire import encode
from world import World


def test_what_is_sent_as_the_connection_ends_still_arrives():
    world = World()
    loop = VirtualLoop(world)
    session = Session(world.random.randbytes)
    connected = loop.create_task(stay_connected(session, WireDestination(loop)))
    assert world.run(1, lambda: session.online)
    received = []
    world.hub.receive = lambda peer, data: received.append(data)
    connected.cancel()
    session.send(m.Leave())
    world.run(1)
    assert received == [encode(m.Leave())]
