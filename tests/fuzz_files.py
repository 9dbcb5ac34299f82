"""Fuzzers for what a client or the simulator reads from this computer: files, and a strategy's replies."""

import io
import shutil
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import msgpack

from fuzz_client import OWN, likely_intent
from fuzz_tools import draw, framed, mutate, mutate_bytes, mutate_text, printable
from person import Person, against_the_house
from war_client.bots import channel
from war_client.bots.brain import Brain
from war_client.bots.budget import SUPERVISOR, Budget
from war_client.bots.process import Stopped, StrategyProcess
from war_client.presenter import requests as r
from war_client.presenter.flows.replays import choose_replay
from war_client.presenter.flows.start import Launcher
from war_client.runner.replay_files import list_replays
from war_client.session import files, replay_names, replays
from war_client.session.pins import Contact, Pins
from war_client.session.profile_store import ProfileStore
from war_client.session.profiles import Held, Profile
from war_game.bots import STRATEGIES
from war_game.errors import BadInput
from war_game.match import Match
from war_game.rules import VARIANTS, parse_rules
from war_protocol import messages as m
from war_protocol.host_commands import People
from war_protocol.wire import pack
from war_shell import Failure
from war_sim import referee, simulate
from war_sim.deal_file import read_deal
from world import World

DATA = Path(__file__).parent / "data"
DEALS = ["AS 10D 3 | KH 2C JK", "K,3,9,0\r\n4,Q,2,T\r\n", "\n".join("23456789TJQKA"), '["1h", "2s"]\n[3, 4]\n5 6']
DEALS += ["13 12 14 | 11 2.0 10", "K3T9\n4Q2A", "AS10DJK | K♥️2♣️", "1098765 | 234"]


def damaged(data, random):
    """Mostly behind a good checksum."""
    if random.random() < 0.2:
        return mutate(data, random)
    body = mutate(msgpack.unpackb(data)["body"], random)
    return pack(files.Envelope(1, sha256(body).digest(), body))


def sealed(value):
    return pack(files.Envelope(1, sha256(pack(value)).digest(), pack(value)))


def press_on(person, random, steps):
    for _ in range(steps):
        draw(person.view)
        person.send(likely_intent(person.view, random))


@cache
def good_replays():
    found = [(DATA / f"replay-1{kind}.war").read_bytes() for kind in ("", "-rescue", "-times")]
    with TemporaryDirectory() as folder:
        for rules, deal in [("original", "2 3 4 5 | 2 9 K A"), ("sums", None), ("casino", None), ("quick", "2|3|4")]:
            strategy = "default" if rules == "quick" else "smart"
            played = simulate(f"{rules} max-rounds=5", 1, strategies=[strategy], seed=1, deal=deal)
            played.save_replay(1, path := Path(folder, "good.war"))
            found.append(path.read_bytes())
    return found


def replay(random):
    """Played or simulated. It is listed, checked and, if it holds, watched."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "a.war")).write_bytes(damaged(random.choice(good_replays()), random))
        answers = {r.ListReplays: list_replays(path.parent, r.ListReplays(9))}
        try:
            read, history = replays.check(path)
            answers[r.ReadReplay] = r.CheckedReplay(read.record, read.you, history)
        except Failure as error:
            answers[r.ReadReplay] = error
    press_on(Person(World(), flow=choose_replay, answers=answers), random, 4)


def names(random):
    """The names beside a replay are listed, changed and listed again."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copyfile(DATA / "replay-1-family.war", folder / "a.war")
        (folder / replay_names.FILE_NAME).write_bytes(damaged((DATA / "replay-names-1").read_bytes(), random))
        for _ in range(2):
            [listed] = list_replays(folder, r.ListReplays(9)).latest_first
            assert len(listed.names) == 2
            printable(" ".join(listed.names))
            replay_names.update(folder, {seat.player: "Cy" for seat in replay_names.read(folder).seats[:1]})


def deal(random):
    rules = parse_rules(random.choice(["classic", "jokers", "sums", "original", "pyanitsa"]) + " max-rounds=20")
    data = mutate_text(random.choice(DEALS), random).encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "deal")).write_bytes(mutate_bytes(data, random) if random.random() < 0.2 else data)
        try:
            piles = read_deal(path, rules, random.choice([None, 2, 3]))
            match = Match(rules, len(piles), b"key", piles)
        except BadInput as error:
            printable(str(error))
            return
    referee.play([referee.RefereedMatch(match, b"key", {})])


@cache
def good_profile():
    [ticket] = against_the_house(World()).tickets.values()
    assert ticket.commit
    return sealed(Profile("Ada", [Held(ticket, True, 1e9), Held(ticket, False, 1e9, address="10.0.0.9")], bytes(32)))


def profile(random):
    """And the pins. What can be read of it goes to the first screen, and on to a server."""
    contact = Contact("server", bytes(32), "10.0.0.9:7727")
    with TemporaryDirectory() as folder:
        store = ProfileStore(Path(folder))
        (store.root / "1").mkdir(parents=True)
        (store.root / "1" / "profile").write_bytes(damaged(good_profile(), random))
        (store.root / "pins").write_bytes(damaged(sealed(Pins(own=[b"key"]).including(contact)), random))
        with suppress(Failure):
            store.pin(contact, replace=False)
        found = [stored.profile for stored in store.candidates("", r.FindProfiles("").wants)]
    kept = found[0] if found else Profile()
    answers = {
        r.FindProfiles: r.FoundProfiles(found * random.choice([1, 2]), store.unreadable),
        r.ClaimProfile: kept.name,
        r.ListSeats: kept.seats,
        r.ListReplays: r.SavedReplays("", []),
        r.StartServer: OWN,
        r.OpenToBrowsers: 7728,
        r.Order: People([], False),
    }

    def flow(context):
        return Launcher(context, m.Join("", bytes(32)), "Login").main_menu()

    tickets = [held.ticket for held in kept.seats]
    press_on(Person(World(), flow=flow, tickets=tickets, answers=answers, secret=kept.secret), random, 4)


class Garbled(StrategyProcess):
    """Our end of the pipe is real. At the other, in place of a process, a built-in strategy's replies are spoilt."""

    def __init__(self, random):
        self.random, self.brain = random, Brain(STRATEGIES["smart"], print)
        super().__init__(Path("mine.py"), Budget(), printable)

    def _spawn(self, log, folder):
        self._process = SimpleNamespace(stdin=io.BytesIO(), wait=lambda seconds: None, returncode=None)

    def _exchange(self, message, kind):
        if kind is channel.Loaded:
            body = pack(channel.Loaded([channel.Found("Mine", True, ["pley"])]))
        else:
            body = pack(channel.ThinkReply(self.brain.think(message.updates), 1, ["mine.py: oops"], [b"mine.py"]))
        frames = [framed(mutate(body, self.random)), mutate_bytes(framed(body), self.random), framed(body)]
        self._process.stdout = io.BytesIO(*self.random.choices(frames, [5, 1, 14]))
        return super()._exchange(message, kind)

    def _check(self, seconds):
        pass

    def _usage(self):
        return 0, 0

    def close(self):
        SUPERVISOR.remove(self._check)


def strategy(random):
    rules = parse_rules(
        f"{random.choice([name for name in VARIANTS if VARIANTS[name].rules.has_choices])} max-rounds=6"
    )
    process = Garbled(random)
    try:
        for name in process.load():
            process.use(name)
        keys = [random.randbytes(8) for _ in range(2)]
        referee.play([referee.RefereedMatch(Match(rules, 2, key), key, {0: process}) for key in keys])
        process.imported_files()
    except (Stopped, BadInput) as error:
        assert type(error) in (Stopped, BadInput), "an illegal answer reached the engine"
        printable(str(error))
    finally:
        process.close()
