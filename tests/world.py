"""The real hub, store and client sessions on a virtual clock, joined by wires that can misbehave."""

import heapq
import itertools
import sqlite3
from functools import cache
from random import Random

from war_client.bots.adviser import BuiltInAdviser
from war_client.bots.bot import Bot
from war_client.bots.entrant import TournamentBot
from war_client.session.session import Session
from war_game.strategy import Strategy
from war_protocol import messages as m
from war_protocol.club import Identify
from war_protocol.fairness import Commit, hashed
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_server.hub.hub import Hub
from war_server.net.console import Console
from war_server.settings import TICKS_PER_SECOND, Settings
from war_server.storage.store import Store

FULL = 2  # SQLite's `synchronous` from which each commit is synced


@cache
def _migrated():
    return Store(sqlite3.connect(":memory:")).db.serialize()


def empty_database():
    """A copy of one that has had its migrations, since they take longer than most tests."""
    db = sqlite3.connect(":memory:")
    db.deserialize(_migrated())
    return db


class World:
    def __init__(self, seed=0, db=None, **settings):
        self.random = Random(seed)
        self.settings = Settings(**settings)
        self.now, self.today = 1e6, "2030-01-01"
        self.events, self.order = [], itertools.count()
        self.store = Store(db or empty_database())
        self.store.server_id = "server"
        self.wires = {}  # as an ordered set
        self.latency = lambda: 0.001
        self.sync_time = lambda: 0.0005
        self.work_time = 0  # passes whenever the server looks at the clock
        self.stalled_until, self.listening = 0, True
        self.ticks, self.synced = 0, None
        self.spy = lambda wire, data: None  # sees every byte that the server writes
        self.start()
        self._tick()

    def later(self, delay, action):
        heapq.heappush(self.events, (self.now + delay, next(self.order), action))

    def run(self, seconds=0.02, until=lambda: False):
        """Let time pass, and return whether `until` came true."""
        end = self.now + seconds
        while self.events[0][0] <= end and not until():
            at, _, action = heapq.heappop(self.events)
            self.now = max(self.now, at)
            action()
        self.now = self.now if until() else max(self.now, end)
        return bool(until())

    def _tick(self):
        self.later(1 / TICKS_PER_SECOND, self._tick)
        if self.hub and self.now >= self.stalled_until:
            self.hub.tick()
            self.ticks += 1
            if self.ticks % 100 == 0 and self.store.db.execute("PRAGMA synchronous").fetchone()[0] < FULL:
                self.synced = self.store.db.serialize()  # the system writes in its own time

    def start(self):
        nudged = False

        def nudge():
            nonlocal nudged
            if not nudged:
                nudged = True
                self.later(0.0005, catch_up)

        def catch_up():
            nonlocal nudged
            nudged = False
            if self.hub is hub:
                hub.catch_up()

        def background(job, done):
            """A crash may come before a commit, or between it and the news of it."""

            def write():
                if self.hub is hub:
                    result = job()
                    self.later(self.sync_time(), lambda: self.hub is hub and done(result))

            self.later(self.sync_time(), write)

        parts = self.settings, self.store, self.clock, self.random.randbytes, nudge, background
        hub = self.hub = Hub(*parts, lambda: self.today)

    def console(self, line):
        """What the host sees after typing this."""
        said = []
        Console(self.hub.obey, self._work_apart, lambda: "war-client 10.0.0.9:7727").take_line(line, said.append)
        assert self.run(5, lambda: said)
        self.run(0.1)
        return said[0]

    def _work_apart(self, work, then):
        try:
            result = work()
        except Exception as error:
            result = error
        self.later(0, lambda: then(result))

    def obey(self, command):
        answers = []
        self.hub.obey(command, answers.append)
        assert self.run(5, lambda: answers)
        return answers[0]

    def clock(self):
        self.now += self.work_time
        return self.now

    def stop(self):
        """As Ctrl-C."""
        hub, self.listening = self.hub, False
        hub.shut_down()
        assert self.run(60, lambda: hub.stopped)
        self.hub, self.listening = None, True

    def stall(self, seconds):
        """The server's process does not run, and then finds all that came meanwhile."""
        self.stalled_until = self.now + seconds

    def crash(self):
        """As `kill -9`: only the database is left."""
        self.hub = None
        for wire in list(self.wires):
            wire.cut()

    def cut_power(self):
        """The same, and the disk forgets what SQLite was not told to sync."""
        self.crash()
        if self.synced:
            self.store.db.deserialize(self.synced)

    def restart(self):
        self.crash()
        self.start()

    def break_disk(self, broken=True):
        self.store.db.execute(f"PRAGMA query_only = {int(broken)}")

    @property
    def tables(self):
        return list(self.hub.directory.tables.values())


class Wire:
    """One connection. The hub writes to it as a `Link`."""

    def __init__(self, world, on_data, on_close, address="10.0.0.1"):
        self.world, self.on_data, self.on_close, self.hub = world, on_data, on_close, world.hub
        self.open, self.swallows = True, False
        self.arrival = {"up": 0, "down": 0}
        world.wires[self] = None
        self.peer = self.hub.new_peer(self)
        self.hub.connect(self.peer, address)

    def _carry(self, way, action):
        self.arrival[way] = max(self.arrival[way] + 1e-7, self.world.now + self.world.latency())
        self.world.later(self.arrival[way] - self.world.now, lambda: self.open and not self.swallows and action())

    def write(self, data):
        self.world.spy(self, data)
        self._carry("down", lambda: self.on_data(data))

    def send(self, data):
        self.arrival["up"] = max(self.arrival["up"], self.world.stalled_until + 0.06)  # after the first tick
        self._carry("up", lambda: self.hub is self.world.hub and self.hub.receive(self.peer, data))

    def make_room(self, size):
        pass

    def hang_up(self):
        self._carry("down", self.cut)

    def cut(self):
        """Whatever is on its way is lost. A wire that swallows traffic swallows this news too."""
        self.world.wires.pop(self, None)
        if self.open and not self.swallows:
            self.open = False
            if self.world.now < self.world.stalled_until:
                self.world.later(self.world.stalled_until - self.world.now, self._disconnect)
            else:
                self._disconnect()
            self.on_close()

    def _disconnect(self):
        if self.hub is self.world.hub:
            self.hub.disconnect(self.peer)


class Raw:
    """A client that sends what a test tells it to, keeps what it gets, and only answers pings by itself."""

    def __init__(self, world, hello=True, address="10.0.0.1"):
        self.world, self.inbox, self.bytes = world, [], b""
        self.reader = Reader(m.TO_CLIENT, MAX_REPLY)
        self.wire = Wire(world, self._receive, lambda: None, address)
        if hello:
            self.send(m.Hello(1, 1))

    def _receive(self, data):
        self.bytes += data
        for message in map(self.reader.decode, self.reader.frames(data)):
            if isinstance(message, m.Ping):
                self.wire.send(encode(m.Pong()))
            else:
                self.inbox.append(message)

    def send(self, *messages):
        for message in messages:
            self.wire.send(message if isinstance(message, bytes) else encode(message))
        self.world.run()
        return self

    def got(self, kind):
        return [message for message in self.inbox if isinstance(message, kind)]

    def last(self, kind):
        return self.got(kind)[-1]

    @property
    def errors(self):
        return [error.code for error in self.got(m.Error)]

    @property
    def seen(self):
        reveals = [r for each in self.got(m.Snapshot | m.Reveal) for r in getattr(each, "reveals", [each])]
        return reveals[-1].n

    def fresh_hash(self):
        self.value = self.world.random.randbytes(32)
        return hashed(self.value)

    def identify(self, name, secret=None, **fields):
        self.secret = secret or self.world.random.randbytes(32)
        return self.send(Identify(self.secret, name, **fields))

    def join(self, name="Ada", **fields):
        return self.send(m.Join(name, self.fresh_hash(), **fields))

    def ready(self):
        return self.send(m.Ready(self.fresh_hash()))

    def open(self):
        assert hashed(self.value) in self.last(Commit).hashes
        return self.send(m.Open(self.value))

    def flip(self, ahead=1):
        return self.send(m.Flip(self.seen + ahead))

    def again(self, seen=None):
        """Resume this client's seat on a new connection."""
        other = Raw(self.world)
        other.inbox += self.got(m.Seated | Commit)
        seen = self.seen if seen is None else seen
        return other.send(m.Resume(self.last(m.Seated).token, self.last(Commit).id, seen))


def dealt(world, rules="classic", seats=2, **fields):
    """Raw clients at one table, with the cards dealt."""
    names = ["Ada", "Ben", "Cy", "Di"][:seats]
    players = [Raw(world).join(name, rules=rules, players=seats, **fields) for name in names]
    return [player.open() for player in players]


class Robot:
    """The real session and bot, with the reconnecting that `connection.py` does, on the virtual clock."""

    def __init__(self, world, join, strategy=Strategy, games=1, pace=0.0, kind=Bot):
        self.kind, self.secret = kind, b""
        self.world, self.join, self.strategy, self.games, self.pace = world, join, strategy, games, pace
        self.matches, self.warnings = [], []
        self.wire = None
        self.away_until = self.frozen_until = 0
        self.tamper = lambda message: message  # a dishonest server, as this client would meet it
        self.launch()
        self._beat()

    def launch(self, ticket=None):
        """Start as a new process would, knowing only the ticket."""
        session = self.session = Session(self.world.random.randbytes)

        def later(delay, action):
            delay = max(delay, self.frozen_until - self.world.now)
            self.world.later(delay, lambda: self.session is session and action())

        def report(error, method):
            raise error

        adviser = BuiltInAdviser(self.strategy, report)
        self.bot = self.kind(
            session, self.join, adviser, self.games, self.pace, later, self.matches.append, lambda: None,
            self.warnings.append,
        )  # fmt: skip
        if self.kind is Bot:
            self.bot.start()
            session.seek(self.join, ticket)
        else:  # as a person's client would, it keeps its identity
            self.bot.secret = self.secret = self.secret or self.world.random.randbytes(32)
            self.bot.start()
            session.seek(None, ticket)
        self.hang_up()
        self.connect()

    def connect(self):
        world = self.world
        reachable = world.hub and world.listening and world.now >= max(self.away_until, world.stalled_until)
        if self.wire is None and reachable:
            self.reader, self.heard = Reader(m.TO_CLIENT, MAX_REPLY), self.world.now
            wire = self.wire = Wire(self.world, self._receive, self.hang_up)
            self.session.connected(lambda message: wire.send(encode(message)))

    def hang_up(self):
        if wire := self.wire:
            self.wire, wire.on_data, wire.on_close = None, lambda data: None, lambda: None
            wire.cut()
            self.session.dropped()
            self.world.later(0.01, self.connect)

    def _receive(self, data):
        self.heard = self.world.now
        for message in map(self.reader.decode, self.reader.frames(data)):
            if (message := self.tamper(message)) is not None:
                self.session.receive(message)

    def _beat(self):
        self.world.later(1, self._beat)
        if self.wire and self.world.now - self.heard > m.SILENCE_LIMIT:
            self.hang_up()
        elif self.wire and self.world.now - self.heard > m.PING_AFTER:
            self.session.send(m.Ping())
        self.connect()


def entrants(world, count, **options):
    """Bots that sign up for whatever tournament there is."""
    joins = [m.Join(f"Bot {number + 1}", bytes(32), bot=True) for number in range(count)]
    return [Robot(world, join, kind=TournamentBot, **options) for join in joins]


def bot_join(rules="classic", players=2, **fields):
    return m.Join("Bot", bytes(32), rules, players, bot=True, **fields)
