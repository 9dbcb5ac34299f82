"""A person at an evening. They know their name, their secret pictures, and what their screen shows."""

import math
from collections import deque

from msgspec import structs

from evening_screens import describe, is_a_replay, main_action, taps_on_offer, wants_typing
from evening_sign_in import WAIT, sign_in_step
from war_client.presenter import intents

STEPS_KEPT = 14
WAYS_OUT = (
    "leave",
    "resign",
    "later",
    "someone_else",
    "let_in",
    "switch",
    "tournament",
    "carry_on",
    "join_others",
    "own_table",
    "skip_to_end",
)
"""The actions and items by which someone leaves a match's screen on purpose."""
TYPED = ["", "DEN", "Zed", "ملك", "<b>"]
RELOAD_AFTER = 5
"""Seconds after which someone reloads a page that has refused them."""


class Participant:
    """While faults strike, a share of their taps are whims, and some are doubled. Later they take the main action."""

    def __init__(self, evening, name, device):
        self.evening = evening
        self.random = evening.random
        self.name = name
        self.pictures = tuple(self.random.choices(range(1, 10), k=3))  # those that they would choose
        self.whimsy = self.random.choice([0.03, 0.15, 0.4])
        self.haste = self.random.choice([0.4, 0.8, 1.5])  # seconds between taps
        self.steps = deque(maxlen=STEPS_KEPT)
        self.next_step = evening.world.now + self.random.uniform(0, 15)
        self.last_noted = None
        self.second_tap = None  # the place of a tap that is about to be repeated
        self.has_been = set()  # for the checks: the ids of the players that their screens were signed in as
        self.take(device)

    @property
    def is_here(self):
        return self.device.is_open and not self.device.is_asleep

    def note(self, text):
        self.steps.append((self.evening.world.now, text))
        self.last_noted = None

    def _note_tap(self, intent, view):
        """Note a tap, or a wait if it is None. Of a run of the same tap at one screen, only the last is kept."""
        if self.last_noted == (intent, view.id):
            self.steps.pop()
        what = " ".join(map(str, [type(intent).__name__, *structs.astuple(intent)[1:-1]])) if intent else "waits"
        self.note(f"{what} -- {describe(view)}")
        self.last_noted = intent, view.id

    # Coming and going

    def take(self, device):
        self.note(f"takes {device}")
        self.device = device
        self.second_tap = None
        device.on_view = lambda view: self.evening.show(self, view)
        self.evening.interrupt(self)

    def sleep(self, seconds):
        self._stop_looking(f"sleeps for {seconds} s", seconds)
        self.device.sleep()

    def go_away(self, seconds):
        self._stop_looking(f"closes the page for {seconds:.0f} s", seconds)
        self.device.close()

    def be_gone(self):
        """Put the device down for good, with the page open or closed."""
        if self.is_here and self.random.random() < 0.5:
            self.sleep(math.inf)
        else:
            self.go_away(math.inf)

    def reload(self):
        self._stop_looking("reloads", 0.5)
        self.device.reload()

    def _stop_looking(self, what, seconds):
        self.note(what)
        self.next_step = self.evening.world.now + seconds
        self.second_tap = None
        self.evening.interrupt(self)

    def come_back(self):
        if not self.device.is_open:
            self.note(f"opens the game on {self.device}")
            self.evening.interrupt(self)
            self.device.open()
        elif self.device.is_asleep:
            self.note("wakes")
            self.device.wake()

    # Tapping

    def step(self):
        now = self.evening.world.now
        if now < self.next_step:
            return
        self.next_step = now + self.haste * self.random.uniform(0.7, 1.3)
        if not self.is_here:
            self.come_back()
        elif self.device.is_refused:
            self.reload()
            self.next_step = now + RELOAD_AFTER
        elif (view := self.device.view) and view.ready:
            self._look_and_tap(view)

    def _look_and_tap(self, view):
        is_stormy = self.evening.is_stormy
        if self.second_tap is not None:
            intent = self._tap_again(view)
        elif is_stormy and self.random.random() < self.whimsy:
            intent = self._whim(view)
        else:
            intent = self._sensible_tap(view)
        self._note_tap(intent, view)
        if intent is None:
            return
        self.evening.tap(self, intent)
        if is_stormy and self.random.random() < 0.1 and intent in (taps := taps_on_offer(view)):
            self.second_tap = taps.index(intent)
            self.next_step = self.evening.world.now + 0.2

    def _tap_again(self, view):
        """The second of two quick taps lands on whatever is in that place now."""
        place = self.second_tap
        self.second_tap = None
        taps = taps_on_offer(view)
        return taps[place] if place < len(taps) else None

    def _whim(self, view):
        taps = taps_on_offer(view)
        if view.player:
            taps.append(intents.Me(view.id))
        if wants_typing(view):
            names = [person.name for person in self.evening.people]
            taps += [intents.Submit(view.id, self.random.choice([*TYPED, *names]))]
        return self.random.choice(taps) if taps else None

    def _sensible_tap(self, view):
        """Be oneself, and otherwise take the main action. A replay has none, and is left."""
        if intent := sign_in_step(self, view):
            return None if intent is WAIT else intent
        if wants_typing(view):
            return intents.Back(view.id) if view.top.closable else intents.Submit(view.id, self.name)
        if is_a_replay(view):
            return intents.Do(view.id, "leave")
        return main_action(view, self.random)

    def is_leaving(self, intent):
        return getattr(intent, "action", None) in WAYS_OUT or getattr(intent, "item", None) in WAYS_OUT
