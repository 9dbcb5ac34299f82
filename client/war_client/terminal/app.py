"""The full-screen front end: a prompt_toolkit application that draws views and passes on keys and clicks."""

import asyncio
import os
import signal
from functools import partial
from typing import Any

from msgspec import structs
from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from war_client.presenter.intents import Intent, Quit
from war_client.presenter.presses import Rhythm
from war_client.presenter.settings import Settings
from war_client.presenter.view import TableView, View
from war_client.runner.runner import Runner
from war_client.terminal import keys, screen
from war_client.terminal.canvas import Canvas
from war_client.terminal.style import STYLE
from war_protocol.text import MAX_CHAT, clean
from war_shell.event_loop import on_loop_error

KEYS = {key: key for key in ("enter", "escape", "backspace", "tab", "up", "down", "left", "right", "c-c")}
KEYS |= {"c-j": "enter", "c-d": "c-c", "<sigint>": "c-c"}
WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
SETTLE = 0.002
"""Seconds to wait after a key before redrawing. A nearby server answers by then, so one redraw shows both."""


class FullScreen(UIControl):
    def __init__(self, ascii_only: bool, bell: bool) -> None:
        self.ascii_only = ascii_only
        self.settings = Settings(bell=bell, longest_line=MAX_CHAT)
        self.scrolled = 0  # lines scrolled past, of a page's text that is too long for the screen
        self.rings = 0  # the table's count of bells when it was last drawn
        self.canvas = Canvas(0, 0, ascii_only)
        self.pressed: asyncio.Queue[tuple[Intent | str, bool]] = asyncio.Queue()  # keys or clicks, each with `again`
        self.rhythm = Rhythm()
        self.typed = ""  # the line being typed into a page
        self.view_id = 0  # the view that `typed` and `scrolled` belong to
        bindings = KeyBindings()
        for key, name in KEYS.items():
            bindings.add(key, eager=True)(partial(self._on_key, name))
        bindings.add(Keys.Any)(self._on_text)
        bindings.add(Keys.BracketedPaste)(self._on_paste)
        self.app: Application[None] = Application(
            Layout(Window(self, always_hide_cursor=True)),
            STYLE,
            include_default_pygments_style=False,
            key_bindings=bindings,
            full_screen=True,
            mouse_support=True,
            color_depth=ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else None,
            min_redraw_interval=0.01,
            max_render_postpone_time=None,
            terminal_size_polling_interval=None if hasattr(signal, "SIGWINCH") else 0.5,
        )
        self.app.ttimeoutlen = 0.03  # or Escape would lag

    async def run(self, runner: Runner) -> None:
        self.runner = runner
        runner.changed = self.app.invalidate
        loop = asyncio.get_running_loop()
        for name in ("SIGTERM", "SIGHUP"):  # so that the terminal is restored then too
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(playing.cancel))
        on_loop_error(loop, runner.abort_for)
        playing = asyncio.create_task(runner.run())
        taking = asyncio.create_task(self.take_keys())
        playing.add_done_callback(self._close_screen)
        taking.add_done_callback(_raise_its_error)
        try:
            await self.app.run_async(set_exception_handler=False)
        except EOFError:
            playing.cancel()  # the terminal has gone
        finally:
            taking.cancel()
        await asyncio.wait([playing])
        if not playing.cancelled():
            playing.result()

    def _close_screen(self, _: object) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit()

    def _view(self) -> View:
        view = self.runner.presenter.view()
        if view.id != self.view_id:
            self.view_id = view.id
            self.typed = ""
            self.scrolled = 0
        return view

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        view = self._view()
        table = view.find(TableView)
        rings = table.rings if table else 0
        if rings > self.rings:
            self.app.output.bell()
        self.rings = rings
        self.canvas = screen.draw(view, width, height, self.ascii_only, self.typed, self.scrolled)
        return UIContent(self.canvas.line, height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        if mouse_event.event_type is MouseEventType.MOUSE_UP:
            row, characters = self.canvas.text[mouse_event.position.y], mouse_event.position.x
            # prompt_toolkit counts characters, and the canvas counts columns.
            columns = [x for x, cell in enumerate(row) for _ in cell]
            if button := self.canvas.button_at(columns[min(characters, len(columns) - 1)], mouse_event.position.y):
                self.press(button, mouse_event.position)
        elif mouse_event.event_type in WHEEL and keys.scrolls(self._view()):
            self.press(WHEEL[mouse_event.event_type])
        else:
            return NotImplemented
        return None

    def _on_key(self, key: str, _: KeyPressEvent) -> Any:
        self.press(key)
        return NotImplemented  # no redraw yet

    def _on_text(self, event: KeyPressEvent) -> Any:
        is_character = len(event.data) == 1 and event.data.isprintable()
        return self._on_key(event.data if is_character else "other", event)

    def _on_paste(self, event: KeyPressEvent) -> None:
        if keys.takes_text(self._view()):
            one_line = ", ".join(event.data.strip().splitlines())  # so that a column of names stays a list
            self.typed = (self.typed + clean(one_line))[:MAX_CHAT]

    def press(self, key: Intent | str, clicked_at: object = None) -> None:
        if key == "c-c":
            self.runner.act(Quit(self._view().id))
            self.app.invalidate()
        else:
            again = self.rhythm.is_again(clicked_at or key, asyncio.get_running_loop().time())
            self.pressed.put_nowait((key, again))

    async def take_keys(self) -> None:
        """Handle keys one at a time, so that each key of a burst acts on the screen that the one before led to."""
        while True:
            key, again = await self.pressed.get()
            await self.runner.idle()
            if intent := self._take_key(key) if isinstance(key, str) else key:
                self.runner.act(structs.replace(intent, again=again))
            await asyncio.sleep(SETTLE)
            self.app.invalidate()

    def _take_key(self, key: str) -> Intent | None:
        """Scroll or type, if that is what the key does. Return what it asks of the presenter, if anything."""
        view = self._view()
        if keys.scrolls(view) and key in ("up", "down"):
            self.scrolled = max(0, min(self.canvas.overflow, self.scrolled + (1 if key == "down" else -1)))
        if intent := keys.intent_for(view, key, self.typed):
            return intent
        if keys.takes_text(view):
            if key == "backspace":
                self.typed = self.typed[:-1]
            elif len(key) == 1:
                self.typed = (self.typed + key)[:MAX_CHAT]
        return None


def _raise_its_error(task: asyncio.Task[None]) -> None:
    """Raise a finished task's exception from a callback, so that it reaches the loop's handler at once."""
    if not task.cancelled():
        task.result()
