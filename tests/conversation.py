"""A scripted conversation between two clients and the server, which is the same at every run."""

import msgpack

from war_game.events import Ask
from war_protocol import messages as m
from war_protocol.wire import MAX_REPLY, Reader
from world import Raw, World


def converse(variant):
    """Return (client, ">" to the server or "<" from it, frame body) for every frame, in order."""
    world, lines, clients = World(), [], []

    def note(wire, way, data):
        who = [client.wire for client in clients].index(wire)
        lines.extend((who, way, body) for body in Reader({}, MAX_REPLY).frames(data))

    def tapped():
        clients.append(client := Raw(world, hello=False))
        send = client.wire.send
        client.wire.send = lambda data: (note(client.wire, ">", data), send(data))
        return client

    world.spy = lambda wire, data: note(wire, "<", data)
    ada, ben = tapped(), tapped()
    ada.send(m.Hello(1, 1), m.Ping(), m.Browse()).join("Ada", rules=f"{variant} max-rounds=6", code="den", players=3)
    ada.send(m.Invite(), m.Dismiss(1))
    ben.send(m.Hello(1, 2), m.Watch(code="den"), m.Leave()).join("Ben", code="den", bot=True)
    ben.send(m.Say("Hello!"), m.Invite("default"), m.Open(bytes(32)))
    ada.ready(), ben.ready(), ada.open(), ben.open()
    ada.send(m.Flip(1), m.Pause(), m.Resume(b""))
    while not ada.got(m.End):
        for player in (ada, ben):
            asked = player.got(Ask) and player.last(Ask).n > player.seen
            player.send(m.Choose(player.seen + 1) if asked else m.Flip(player.seen + 1))
            world.run(0.5 * (player.seen == 1))
    ada.send(m.Resign(), m.Leave())
    return lines


def transcript(variant):
    return "".join(f"{who} {way} {msgpack.unpackb(body)!a}\n" for who, way, body in converse(variant))
