"""The full screen's own keys, clicks and drawing, on a World's clock. A test uses it as it would a `Terminal`."""

import asyncio
import re
from types import SimpleNamespace

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Point
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import DummyOutput

from person import SERVER, Person
from terminal import KEYS, repeats
from virtual_loop import VirtualLoop
from war_client.presenter import requests as r
from war_client.presenter.flows.start import Launcher
from war_client.presenter.presses import HELD_KEY
from war_client.terminal.app import FullScreen
from war_protocol import messages as m

MOMENT = 0.05
"""Seconds that are left for a press to take effect."""
PATIENCE = 300


class Speaker(DummyOutput):
    bells = 0

    def bell(self):
        self.bells += 1


class VirtualTerminal:
    """`war-client HOST`, or `war-client --solo`. `game` has the fields of the `Join` that its options would ask for."""

    def __init__(self, world, name="Ada", solo=False, size=(80, 24), tickets=(), **game):
        self.world, self.size = world, size
        self.loop = VirtualLoop(world)
        self.speaker = Speaker()
        self.last_key = None
        with create_app_session(DummyInput(), self.speaker):
            self.screen = FullScreen(ascii_only=False, bell=True)
        join = m.Join(name, bytes(32), **game)

        def flow(context):
            launcher = Launcher(context, join, "Login")
            return launcher.alone(join) if solo else launcher.guest(SERVER, straight=bool(game))

        answers = {r.FindProfiles: r.FoundProfiles([], []), r.ClaimProfile: "", r.StartServer: r.OwnServer(SERVER, [])}
        self.person = Person(world, name, flow, self.screen.settings, tickets, answers)
        self.screen.runner = SimpleNamespace(
            presenter=self.person.presenter, act=self.person.press, idle=lambda: asyncio.sleep(0)
        )
        self.loop.create_task(self.screen.take_keys())
        self._beat()

    def _beat(self):
        """Ping as `session/connection.py` does on a quiet link."""
        self.world.later(m.PING_AFTER, self._beat)
        for session in self.person.wires:
            session.send(m.Ping())

    @property
    def text(self):
        self.screen.create_content(*self.size)
        return "\n".join("".join(row).rstrip() for row in self.screen.canvas.text)

    def press(self, *keys):
        """Press keys on purpose, so that none is taken for the second half of a double press."""
        for key in keys:
            if repeats(self.last_key, sent := KEYS.get(key, key)):
                self.world.run(HELD_KEY)
            self.last_key = sent
            with self.loop.running():
                Vt100Parser(self._call_binding).feed_and_flush(sent)
            self.world.run(MOMENT)
        return self

    def _call_binding(self, key_press):
        self.screen.app.key_bindings.get_bindings_for_keys((key_press.key,))[-1].handler(key_press)

    def click(self, label):
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.text.split("\n")))) if label in line)
        click = MouseEvent(Point(line.index(label), y), MouseEventType.MOUSE_UP, MouseButton.LEFT, frozenset())
        with self.loop.running():
            self.screen.mouse_handler(click)
        self.world.run(MOMENT)
        return self

    def expect(self, pattern, pressing=None):
        """Let time pass until the screen matches, pressing a key again and again if one is given."""
        deadline = self.world.now + PATIENCE
        while not (found := re.search(pattern, text := self.text)):
            assert self.world.now < deadline, f"never saw {pattern!r} on:\n{text}"
            if pressing:
                self.world.run(HELD_KEY)
                self.last_key = None  # since that was long enough ago
                if not re.search(pattern, self.text):
                    self.press(pressing)
            else:
                shown = self.person.view
                self.world.run(deadline - self.world.now, lambda shown=shown: self.person.view != shown)
        return found
