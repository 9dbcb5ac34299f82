"""One seed's evening: people and faults for a few minutes, then a calm, and then the next day.

People are in `evening_people.py`, faults in `evening_faults.py`, and what must hold in `evening_checks.py`,
`evening_counting.py`, `evening_truth.py` and `evening_calm.py`.
Every fourth seed is a class with a teacher, and the others are at home.
"""

import logging
import math
from collections import Counter, deque
from pathlib import Path
from tempfile import TemporaryDirectory

import evening_truth
import virtual_loop
from evening_calm import LONGEST_CALM, Calm
from evening_checks import CHECKS, Broken, NoBugs
from evening_counting import RecordsFollowTheRules
from evening_faults import FAULTS
from evening_host import Host
from evening_ledger import Ledger
from evening_people import Participant
from evening_phone import Phone
from evening_projector import Projector
from evening_screens import describe
from evening_terminal import Laptop
from virtual_gateway import VirtualGateway
from war_protocol.messages import Join
from world import World

NAMES = ["Ada", "Ben", "Chloé", "Dev", "Ella", "Finn", "Gus", "Hana", "Imre", "Jo", "Kai", "ليلى"]
GAMES = [None, "quick max-rounds=3", "quick max-rounds=5", "family max-rounds=12", "times tables=2+5+10 max-rounds=3"]
"""What the gateway is started with. None is the default game."""
STEP = 0.1
"""Seconds between chances for people to act."""


class Evening:
    def __init__(self, seed):
        self.world = World(seed)
        self.random = self.world.random
        self.start = self.world.now
        self.is_a_class = seed % 4 == 3
        self.has_an_early_bird = seed % 4 == 1
        self.is_stormy = True
        self.ledger = Ledger(self.world.store)
        self.checks = [check(self) for check in (*CHECKS, RecordsFollowTheRules, *evening_truth.CHECKS)]
        self.people = []
        self.host = Host(self, is_teacher=self.is_a_class)
        self.events = deque(maxlen=12)  # the latest faults and orders
        self.counts = Counter()
        self.failure = None
        self.well_at = 0  # the time by which every crash and full disk so far is mended
        self.steps = 0
        self.day = 1

    def play(self):
        """Return how often each thing happened, or raise the first failure."""
        log = logging.getLogger("war")
        bugs = NoBugs(self)
        log.addHandler(bugs)
        log.propagate = False
        try:
            with TemporaryDirectory() as folder:
                self._gather(Path(folder))
                self._go_through()
        finally:
            log.removeHandler(bugs)
            log.propagate = True
        return self.counts + Counter(matches=len(self.ledger.finished()))

    # The parts of an evening

    def _go_through(self):
        try:
            self._storm(self.random.choice([40, 80, 160]))
            self._calm()
            self._next_day()
            self._tell(lambda check: check.at_the_end())
            self._raise_any_failure()
        except Exception as error:
            error.add_note(self._account(getattr(error, "people", ())))
            raise
        finally:
            self.gateway.crash()
            virtual_loop.close_all()

    def _gather(self, folder):
        random = self.random
        slowest = random.choice([0.002, 0.02])
        self.world.latency = lambda: random.uniform(0.001, slowest)
        self.gateway = VirtualGateway(self.world, folder, Join("", bytes(32), random.choice(GAMES)))
        self.projector = Projector(self.gateway)
        addresses = (f"10.0.1.{number}" for number in range(1, 255))
        count = random.randint(5, 10) if self.is_a_class else random.randint(2, 7)
        terminals = random.choice([0, 1, 1, 2])
        for number, name in enumerate(random.sample(NAMES, count)):
            device = Laptop(self.world) if number < terminals else Phone(self.gateway, addresses)
            self.people.append(Participant(self, name, device))
        if self.is_a_class:
            self.host.hand_out_cards()

    def _storm(self, seconds):
        end = self.world.now + seconds
        gap = self.random.choice([3, 8, 20])
        while self.world.now < end:
            self._pass(self.random.expovariate(1 / gap))
            fault = self.random.choices(list(FAULTS), list(FAULTS.values()))[0]
            if here := [person for person in self.people if person.is_here]:
                person = self.random.choice(here)
                self.note(f"{fault.__name__} ({person.name})")
                self.counts[fault.__name__] += 1
                fault(self, person)
        self._pass(self.well_at - self.world.now)
        self.is_stormy = False

    def _calm(self, asleep=None):
        """The faults stop. A few people are gone for the rest of the day, and the others are all here.

        If someone is already `asleep`, they are the only one who is gone.
        """
        self.note("the faults stop")
        gone = [] if asleep else self.random.sample(self.people, self.random.randint(0, len(self.people) // 3))
        newcomers = [person for person in self.people if not person.device.is_open]
        for person in self.people:
            if person in gone:
                person.be_gone()
            elif person is not asleep:
                person.come_back()
                person.next_step = self.world.now + self.random.uniform(0, 2)
        calm = Calm(self, newcomers)
        while not calm.is_over():
            self._pass(1)

    def _next_day(self):
        """Everyone goes home once their match is over. Next day they all open the game afresh."""
        self.note("people start to go home")
        staying = list(self.people)
        bedtime = self.world.now + LONGEST_CALM
        while staying:
            if self.world.now > bedtime:
                raise Broken("a match never ends", *staying)
            for person in staying:
                if not (person.is_here and any(session.committed for session in person.device.sessions)):
                    person.go_away(math.inf)
            staying = [person for person in staying if person.next_step < math.inf]
            self._pass(STEP)
        self._pass(2)
        self.end_the_day()
        self._pass(self.well_at - self.world.now)
        # A sleeper counts as here for a few seconds, in which a fifth person would rightly find the table full.
        all_fit = len(self.people) in (3, 4)
        self._calm(self._early_bird() if self.has_an_early_bird and all_fit else None)

    def _early_bird(self):
        """One person opens the game first, which makes them the dealer, and then puts the device down for good."""
        person = self.people[-1]
        person.next_step = self.world.now
        give_up_at = self.world.now + 20
        while self.world.now < give_up_at and not any(session.table for session in person.device.sessions):
            self._pass(STEP)
        person.sleep(math.inf)
        return person

    # What faults do

    @property
    def is_well(self):
        return self.world.now >= self.well_at

    def mend_after(self, seconds, mend):
        self.world.later(seconds, mend)
        self.well_at = max(self.well_at, self.world.now + seconds + STEP)

    def crash_server(self, seconds):
        if self.world.hub:
            self.world.crash()
            self.mend_after(seconds, self.world.start)

    def crash_gateway(self, seconds):
        if self.gateway.process:
            self.gateway.crash()
            self.mend_after(seconds, self.gateway.start)

    def end_the_day(self):
        """Switch the host's computer off, and on again the next day."""
        self.crash_server(1)
        self.crash_gateway(1)
        self.day += 1
        self.world.today = f"2030-01-{self.day:02}"

    # Time, and the checks

    def _pass(self, seconds):
        end = self.world.now + seconds
        while self.world.now < end:
            self.world.run(STEP)
            self.host.step()
            for person in self.people:
                person.step()
            self.steps += 1
            if self.steps % round(1 / STEP) == 0:
                self._tell(lambda check: check.each_second())
            self._raise_any_failure()

    def _tell(self, tell):
        for check in self.checks:
            tell(check)

    def show(self, person, view):
        person.has_been |= {session.club.player_id for session in person.device.sessions}
        self._tell(lambda check: check.shown(person, view))

    def tap(self, person, intent):
        self.counts["taps"] += 1
        self._tell(lambda check: check.tapped(person, intent))
        person.device.send(intent)

    def let_in(self, name):
        self._tell(lambda check: check.let_in(name))

    def rename(self, person, name):
        """The host has renamed this person's player, and they go by the new name from now on."""
        self.counts["renamed"] += 1
        self._tell(lambda check: check.renamed(person.name))
        person.note(f"is renamed {name}")
        person.name = name

    def screens(self):
        """Each person and the projector, with the view on their screen. That is None unless the screen is live."""
        yield from ((person, person.device.view if person.is_here else None) for person in self.people)
        yield self.projector, self.projector.view if self.projector.is_live else None

    def interrupt(self, person):
        self._tell(lambda check: check.interrupted(person))

    def who_has_been(self, player):
        return [person for person in self.people if player in person.has_been]

    def fail(self, error):
        """Keep a failure until the end of this step, since the code that is running might catch it."""
        self.failure = self.failure or error

    def _raise_any_failure(self):
        if self.failure:
            raise self.failure

    # The account of a failure

    def note(self, text):
        self.events.append((self.world.now, text))

    def _account(self, people):
        """The latest faults, every screen, and the last steps of the first few people concerned."""
        lines = [f"At {self.world.now - self.start:.1f} s, after:", *self._timed(self.events), "The screens:"]
        lines += [f"  {each.name}, on {each.device}: {describe(each.device.view)}" for each in self.people]
        lines.append(f"  The projector: {describe(self.projector.view)}")
        for person in list(dict.fromkeys(people or self.people))[:3]:
            lines += [f"{person.name}'s last steps:", *self._timed(person.steps)]
        return "\n".join(lines)

    def _timed(self, notes):
        return [f"  {at - self.start:7.1f} {text}" for at, text in notes]
