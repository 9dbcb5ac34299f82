"""The prompt_toolkit application: keys and clicks in, `screen.draw` out."""

import asyncio
import os
import signal
from collections.abc import Coroutine
from functools import partial
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from war_client.terminal import screen
from war_client.terminal.canvas import Canvas
from war_client.terminal.style import STYLE
from war_client.ui.front import Front, Menu, Quit
from war_protocol.text import MAX_CHAT, clean
from war_shell.event_loop import on_loop_error

KEYS = {key: key for key in ("enter", "escape", "backspace", "tab", "up", "down", "left", "right", "c-c")}
KEYS |= {"c-j": "enter", "c-d": "c-c", "<sigint>": "c-c"}
SETTLE = 0.002
"""A key's answer from a server nearby comes within this time, and can then share the key's redraw."""


class FullScreen(Front, UIControl):
    animated = True

    def __init__(self, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self.canvas = Canvas(0, 0, ascii_only)
        self.ticker: asyncio.TimerHandle | None = None
        self.typed: asyncio.Queue[str] = asyncio.Queue()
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

    async def run(self, flow: Coroutine[Any, Any, None]) -> None:
        loop = asyncio.get_running_loop()
        for name in ("SIGTERM", "SIGHUP"):  # so that the terminal is restored then too
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(playing.cancel))
        on_loop_error(loop, lambda context: self.interrupt(context.get("exception") or Quit()))
        playing, keys = asyncio.create_task(flow), asyncio.create_task(self._take_keys())
        playing.add_done_callback(lambda _: self.app.exit() if self.app.is_running and not self.app.is_done else None)
        keys.add_done_callback(lambda _: keys.cancelled() or keys.result())
        try:
            await self.app.run_async(set_exception_handler=False)
        except EOFError:
            playing.cancel()  # the terminal has gone
        finally:
            keys.cancel()
        await asyncio.wait([playing])
        if not playing.cancelled():
            playing.result()

    def changed(self) -> None:
        self.app.invalidate()

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        self.canvas = screen.draw(self, width, height, self.press)
        if self.ticker:
            self.ticker.cancel()
        if self.scene and self.scene.ticking:
            self.ticker = asyncio.get_running_loop().call_later(0.5, self.changed)
        return UIContent(self.canvas.line, height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        if mouse_event.event_type is MouseEventType.MOUSE_UP:
            row, characters = self.canvas.text[mouse_event.position.y], mouse_event.position.x
            # prompt_toolkit counts characters, and the canvas counts columns.
            columns = [x for x, cell in enumerate(row) for _ in cell]
            self.canvas.click(columns[min(characters, len(columns) - 1)], mouse_event.position.y)
        elif self.menu and mouse_event.event_type in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self.press("up" if mouse_event.event_type is MouseEventType.SCROLL_UP else "down")
        else:
            return NotImplemented
        return None

    def _on_key(self, key: str, _: KeyPressEvent) -> Any:
        self.press(key)
        return NotImplemented  # no redraw yet

    def _on_text(self, event: KeyPressEvent) -> Any:
        return self._on_key(event.data, event) if len(event.data) == 1 and event.data.isprintable() else None

    def _on_paste(self, event: KeyPressEvent) -> None:
        if self.menu and self.menu.entry is not None:
            self.menu.entry = (self.menu.entry + clean(event.data))[:MAX_CHAT]

    def press(self, key: str) -> None:
        if key == "c-c":
            self.interrupt(Quit())
        else:
            self.typed.put_nowait(key)

    async def _take_keys(self) -> None:
        """Keys come in bursts. Each must meet the screen that the one before it led to."""
        while True:
            key = await self.typed.get()
            if self.menu:
                self._press_in_menu(self.menu, key)
            elif self.scene:
                self.scene.press(key)
            await asyncio.sleep(SETTLE)
            self.changed()

    def _press_in_menu(self, menu: Menu[Any], key: str) -> None:
        items = menu.items()
        if key == "escape" or (key in "qQ" and menu.entry is None):
            self.resolve(None)
        elif menu.entry is not None:
            if key == "enter":
                self.resolve(menu.entry.strip() or menu.default)
            menu.entry = menu.entry[:-1] if key == "backspace" else (menu.entry + key * (len(key) == 1))[:MAX_CHAT]
        elif items and key in ("enter", " "):
            self.resolve(items[menu.cursor].value)
        elif items and key in ("up", "down", "tab"):
            menu.selected = items[(menu.cursor + (-1 if key == "up" else 1)) % len(items)].value
        elif key in list("123456789")[: len(items)]:
            self.resolve(items[int(key) - 1].value)
