"""Feed mutated real input to the three readers: the server's, the client's, and the replay file's.

python tests/fuzz.py server|client|replay SECONDS [FIRST_SEED]
"""

import logging
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random

import msgpack

from conversation import converse
from simulation import Bugs
from war_client.plain.narrator import Narrator
from war_client.presenter.flows.seating import Connection
from war_client.presenter.presenter import Presenter
from war_client.presenter.requests import Exit
from war_client.presenter.settings import UNANIMATED, Settings
from war_client.session import files
from war_client.session.replays import Replay
from war_client.session.session import Session
from war_client.terminal import keys, screen
from war_game.errors import BadInput
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.verify import Evidence, verify
from war_protocol.wire import MAX_REPLY, Reader, pack
from world import Raw, World

ODD = [
    None, True, 0, 1, 2, 3, 4, 7, 62, -1, 2**31, 2**64 - 1, 1.5, float("nan"), "", "casino", "classic hand=3", "play",
    "\x1b[2J", "山" * 99, b"", bytes(32), [], [0], [[]], [None] * 3, [9] * 70, {}, {"kind": "out"},
]  # fmt: skip


def mutate_value(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if random.random() < 0.15:
            del value[key]
        else:
            value[key] = mutate_value(value[key], random)
        return value
    return random.choice(ODD)


def mutate(body, random):
    if random.random() < 0.85:
        return msgpack.packb(mutate_value(msgpack.unpackb(body), random))
    at = random.randrange(len(body))
    return body[:at] + random.randbytes(random.randrange(4)) + body[at + random.randrange(4) :]


@cache
def recorded(variant):
    return converse(variant)


def mutated_frames(way, random):
    lines = recorded(random.choice(["quick", "original", "prisoners", "tactical", "casino"]))
    bodies = [(who, body) for who, direction, body in lines if direction == way]
    for who, body in bodies:
        while random.random() < 2 / len(bodies):
            extra = mutate(random.choice([body, body, random.choice(bodies)[1]]), random)
            yield who, len(extra + bytes(random.random() < 0.02)).to_bytes(4) + extra
        if random.random() < 0.99:
            yield who, len(body).to_bytes(4) + body


def server(random):
    log, bugs, world = logging.getLogger("war"), Bugs(), World()
    clients = [Raw(world, hello=False) for _ in range(2)]
    log.addHandler(bugs)
    try:
        for who, frame in mutated_frames(">", random):
            clients[who].send(frame)
        world.run(random.choice([0, 11]))
    finally:
        log.removeHandler(bugs)


def client(random):
    def flow(context):
        connection = Connection(context, session, solo=False)
        while True:
            yield from connection.sit(None)

    def check(requests):
        for request in requests:
            if isinstance(request, Exit):
                raise request.error

    reader, session, narrator = Reader(m.TO_CLIENT, MAX_REPLY), Session(random.randbytes), Narrator(printable)
    presenter, now = Presenter(random.choice([Settings(), Settings(UNANIMATED)]), flow), 0
    session.listener = lambda event: check(presenter.hear(event, now))
    session.connected(pack)
    check(presenter.wake(now))
    with suppress(Refusal, BadInput):
        for frame in (frame for who, frame in mutated_frames("<", random) if who == 0):
            for message in filter(None, map(reader.decode, reader.frames(frame))):
                session.receive(message)
                check(presenter.wake(now := now + random.random()))
                view = presenter.view()
                narrator.tell_story(view)
                narrator.tell_prompt(view)
                printable("".join(map("".join, screen.draw(view, 60, 18).text)))
                if intent := keys.intent_for(view, random.choice(["enter", "2", "right"])):
                    check(presenter.act(intent, now))


def printable(text):
    assert "\x1b" not in text


def replay(random):
    data = (Path(__file__).parent / "data" / "replay-1.war").read_bytes()
    body = mutate(msgpack.unpackb(data)["body"], random)
    for damaged in (mutate(data, random), pack(files.Envelope(1, sha256(body).digest(), body))):
        try:
            read = files.parse(damaged, Replay)
        except ValueError:
            continue
        verify(read.record, Evidence(read.match))


READERS = {"server": server, "client": client, "replay": replay}

if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
    first = seed = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    end = time.monotonic() + float(sys.argv[2])
    try:
        while time.monotonic() < end:
            READERS[sys.argv[1]](Random(seed))
            seed += 1
    finally:
        print(f"{sys.argv[1]}: seeds {first} up to {seed} passed")
