"""One seed's storm of faults, and what must hold throughout it."""

from collections import Counter
from copy import copy

from war_game.bots import HOUSE_STRATEGIES
from war_game.events import Ask, Move, Reveal
from war_game.rules import VARIANTS, make_rules
from war_protocol import messages as m
from war_protocol.wire import MAX_REPLY, Reader, encode, unpack
from war_server.settings import TICKS_PER_SECOND
from world import Raw, Robot, World, bot_join

FAULTS = {
    "cut": 12, "swallow": 1, "half-open": 6, "delay": 3, "absence": 2, "freeze": 3, "relaunch": 2, "twin": 3,
    "spectator": 1, "repeat": 12, "pause": 4, "resign": 1, "crash": 3, "power": 1, "stop": 1, "disk": 1, "stall": 0.3,
    "clocks": 1, "finish": 1,
}  # fmt: skip


class Storm:
    faults = FAULTS

    def __init__(self, seed):
        world = self.world = World(seed, grace=(3, 8, 60)[seed % 3], turn_time=(2, 30)[seed % 2], forfeit=seed % 5 == 0)
        random = self.random = world.random
        slowest = random.choice([0.02, 0.1, 0.4])
        world.latency, world.spy = lambda: random.uniform(0.005, slowest), self.spy
        self.history, self.finished, self.watched = {}, set(), {}
        world.sync_time = lambda: random.choice([0.0002, 0.002, 0.05])
        world.work_time = random.choice([0, 0, 0.0005])  # a slow server, where peers must take turns
        self.shown_at, self.departures = {}, set()
        self.counts = Counter()
        variant = list(VARIANTS)[seed % len(VARIANTS)]
        settings = [f"max-rounds={random.choice([3, 12, 40])}"]
        if variant != "casino" and random.random() < 0.5:
            shorts = ["restart", "reload"] if VARIANTS[variant].rules.rescue else ["lose", "restart", "reload", "draw"]
            settings.append(f"short={random.choice(shorts)}")
        if variant in ("original", "sums", "underdog", "prisoners") and random.random() < 0.5:
            settings += ["fight=tied", "wars-to-win=3"]
        self.gather(make_rules(variant, settings))
        for robot in self.robots:
            robot.tamper = lambda message, robot=robot: self.overhear(robot, message)

    def gather(self, rules):
        world, random = self.world, self.random
        seats = random.choice(rules.seats)
        house = ["smart"] * (seats > 2 and random.random() < 0.3)
        self.code = "DEN" if house or (seats > 1 and random.random() < 0.5) else None
        join = bot_join(rules.text, seats, code=self.code, house=house)
        self.robots = [
            Robot(world, join, random.choice(list(HOUSE_STRATEGIES.values())), 10**9, random.choice([0, 0.05, 0.3]))
            for _ in range((seats - len(house)) * (1 if self.code else random.choice([1, 2])))
        ]

    # What must always hold

    def spy(self, wire, data):
        reader, match = self.watched.setdefault(wire, (Reader(m.TO_CLIENT, MAX_REPLY), None))
        table = wire.peer.table
        for message in map(reader.decode, reader.frames(data)):
            if isinstance(message, m.Snapshot):
                match = message.match
                self.watched[wire] = reader, match
            if isinstance(message, m.End):
                self.finished.add(match)
                result = message.record.result
                left_first = result.reason in ("resigned", "forfeited")
                assert left_first or (match, result.winner) not in self.departures, "a seat that had left won"
            elif table and table.unfinished:
                assert table.play.feed.record.seed not in data, "the seed leaked"
                self.departures |= {(table.play.id, seat) for seat in table.play.leaving}
            if isinstance(message, m.Defaulted):
                waited = (self.world.ticks - self.shown_at[match, message.n - 1]) / TICKS_PER_SECOND
                settings = table.settings if table else self.world.settings
                turn_time = min(settings.turn_time, settings.maths_turn_time or settings.turn_time)
                assert waited > 0.8 * turn_time - 1, "a turn was cut short"
            if isinstance(message, Ask) and table and message.n > table.play.feed.last:  # or a departure came
                seat = table.roster.seat_of(wire.peer.id)
                assert message == table.play.feed.match.asks.get(seat.index), "another seat's question leaked"
            for reveal in [message] if isinstance(message, Reveal) else getattr(message, "reveals", []):
                self.check(table, match, reveal)

    def check(self, table, match, reveal):
        if (match, reveal.n) in self.history:
            assert self.history[match, reveal.n] == reveal, "two histories"
            return
        self.history[match, reveal.n], self.shown_at[match, reveal.n] = reveal, self.world.ticks
        if table is None:  # it left in the same breath
            return
        row = self.world.store.load(table.setup.id)
        assert reveal.n <= row.bound, "a reveal was sent past the stored bound"
        moves = [move for move in table.play.feed.record.moves if move.n <= reveal.n]
        assert [unpack(move, Move).n for _, move in row.moves][: len(moves)] == [move.n for move in moves], "not stored"
        if before := self.history.get((match, reveal.n - 1)):
            self.check_conserved(table.setup.rules, before, reveal)

    def check_conserved(self, rules, before, reveal):
        if rules.game == "casino":
            signs = {"won": 1, "tie_won": 1, "lost": -1, "tie_lost": -1, "surrendered": -1}
            paid = sum(signs.get(note.kind, 0) * note.count for note in reveal.notes)
            assert sum(reveal.counts) - sum(before.counts) == paid, "chips were made or lost"
        elif not {"restart", "split"} & {note.kind for note in reveal.notes}:  # these may set cards aside
            cards = [sum(r.counts) + sum(r.scores) + r.pot * (r.winner is None) for r in (before, reveal)]
            assert cards[0] == cards[1], "cards were made or lost"

    def overhear(self, robot, message):
        match = robot.session.match
        if isinstance(message, m.Error):
            assert message.code not in ("too_fast", "bad_message", "illegal_choice", "bad_frame"), message
            if message.code in ("no_seat", "table_closed"):
                assert not match or match.record, "a match, or its end, was lost"
            if message.code == "replaced":  # by a twin
                return None
            if message.code in ("unseated", "table_full"):  # a real bot gives up; this one stays for the next fault
                return m.Error("table_closed", message.message)
        return message

    # Faults

    def fault(self):
        robot = self.random.choice(self.robots)
        kind = self.random.choices(*zip(*self.faults.items(), strict=True))[0]
        if self.world.now >= self.world.stalled_until and self.strike(kind, robot):
            self.counts[kind] += 1

    def strike(self, kind, robot):
        """Return whether that fault could happen just now."""
        world, random, wire, session = self.world, self.random, robot.wire, robot.session
        if kind in ("crash", "stop", "power") and world.hub:
            if kind == "stop":
                world.stop()
                world.run(random.random() / 10)
            world.cut_power() if kind == "power" else world.crash()
            self.departures.clear()  # those that were stored are seen again
            if random.random() < 0.1:
                session.resign()
            world.later(random.choice([0.01, 0.2, 3]), world.start)
        elif kind == "stall":
            world.stall(random.choice([1, 4, 35]))
        elif kind == "disk":
            world.break_disk()
            world.later(random.random(), lambda: world.break_disk(False))
        elif not (wire and session.online and world.hub):
            return False
        elif kind == "cut":
            wire.send(encode(m.Flip(1))[: random.randrange(12)])  # in the middle of a frame
            wire.send = lambda data: None
            world.later(random.random() / 20, wire.cut)
        elif kind == "swallow":
            wire.swallows = True
        elif kind == "half-open":
            wire.swallows = True
            robot.hang_up()
        elif kind == "delay":
            wire.arrival[random.choice(["up", "down"])] += random.uniform(0.5, 4)
        elif kind == "absence":
            robot.away_until = world.now + random.choice([1, 1, 5, 12])
            robot.hang_up()
        elif kind == "freeze":
            robot.frozen_until = world.now + random.choice([1, 3, 7])
        elif kind == "relaunch" and session.ticket:
            robot.launch(copy(session.ticket))
        elif kind == "twin" and session.ticket:
            twin = Raw(world, hello=False)
            twin.wire.send(encode(m.Hello(1, 1)) + encode(m.Resume(session.ticket.token)))
            world.later(random.random() * 2, twin.wire.cut)
        elif kind == "spectator":
            spectator = Raw(world, hello=False)
            spectator.wire.send(
                encode(m.Hello(1, 1)) + encode(m.Watch(session.table and session.table.table, self.code))
            )
            world.later(random.random() * 5, spectator.wire.cut)
        elif not (match := session.match) or match.record:
            return False
        elif kind == "repeat":
            session.send(m.Flip(match.flipped))
            for n, choice in list(match.evidence.choices.items())[-2:]:
                session.send(m.Choose(n, choice))
        elif kind == "pause":
            session.pause()
            world.later(random.random(), robot.bot.move)
        elif kind == "clocks":
            session.send(m.Clocks(paused=True))
            world.later(random.random() * 3, lambda: [each.session.send(m.Clocks(False)) for each in self.robots])
        elif kind == "finish":
            for each in self.robots:
                each.session.agree_to_finish(random.random() < 0.9)
        elif kind == "resign":
            session.resign()
        else:
            return False
        return True

    def blow(self, faults):
        world, gap = self.world, self.random.choice([0.1, 0.3, 1])
        while self.counts.total() < faults:
            world.run(self.random.expovariate(1 / gap))
            self.fault()
        world.run(max(0, world.stalled_until - world.now) + 15)
        self.calm_down()
        return self.counts, len(self.finished)

    def calm_down(self):
        world = self.world
        for robot in self.robots:
            robot.session.send(m.Clocks(paused=False))
        goals = [len(robot.matches) + 1 for robot in self.robots]
        calm = world.run(600, lambda: all(len(r.matches) >= goal for r, goal in zip(self.robots, goals, strict=True)))
        assert calm, "a match did not end after the faults had stopped"
        for robot in self.robots:
            assert not any("no record of our match" in warning for warning in robot.warnings), "an end was not sent"
            for match in robot.matches:
                assert not match.problems, match.problems
