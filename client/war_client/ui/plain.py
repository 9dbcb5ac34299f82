"""The line-by-line front end, for screen readers and pipes."""

import asyncio
import re
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import suppress
from typing import Any

from war_client.ui import words
from war_client.ui.front import Front, Item, Menu, Quit
from war_client.ui.scene import Scene
from war_game.errors import BadInput
from war_protocol.text import fold
from war_shell.stdin import read_stdin


class Plain(Front):
    animated = False

    def __init__(self, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self.interactive = sys.stdin is not None and sys.stdin.isatty()
        self.told: tuple[object, str] = (None, "")  # the last prompt, and what it was about
        self.told_keys = ""
        self.told_ending: object = None
        self.listed: list[Item[Any]] = []  # a menu's items as last read out, which is what a number refers to
        self.stirred, self.settled = asyncio.Event(), asyncio.Event()  # something changed; and that has been told

    async def run(self, flow: Coroutine[Any, Any, None]) -> None:
        tasks = [asyncio.create_task(self._guard(job)) for job in (self._listen, self._narrate)]
        try:
            await flow
        finally:
            for task in tasks:
                task.cancel()

    async def _guard(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await job()
        except Exception as error:
            self.interrupt(error)

    # Output

    def said(self, line: str) -> None:
        try:
            print(words.to_ascii(line) if self.ascii_only else line, flush=True)
        except OSError as error:
            self.interrupt(error)

    def changed(self) -> None:
        self.stirred.set()

    async def _narrate(self) -> None:
        while True:
            await self.stirred.wait()
            self.stirred.clear()
            self._tell()
            self.settled.set()

    def _tell(self) -> None:
        """Say what is wanted now, unless that has just been said."""
        if self.menu:
            about: object = id(self.menu)
            self.listed = list(self.menu.items())
            prompt = "\n".join(self._menu_lines(self.menu))
        elif scene := self.scene:
            if scene.results_up and scene.ending is not self.told_ending:
                self.told_ending = scene.ending
                self.said("\n".join(_results(scene)))
            about = scene.show.now.n if scene.show and scene.chooser else None
            prompt = self._scene_prompt(scene)
        else:
            return
        if prompt and (about, prompt) != self.told:
            self.told = about, prompt
            self.said(prompt)

    def _menu_lines(self, menu: Menu[Any]) -> Iterator[str]:
        yield from filter(None, [self.notice, menu.title, *menu.text()])
        for number, item in enumerate(self.listed, 1):
            yield f"{number}. {item.label}" + f": {item.detail}" * bool(item.detail)
        if menu.entry is None:
            yield f"Type a number, Enter for {menu.cursor + 1}, or Q to go back."
        elif menu.default:
            yield f"Type it, or Enter for {menu.default}."

    def _scene_prompt(self, scene: Scene) -> str:
        prompt = scene.chooser.spoken if scene.chooser else scene.prompt()
        if scene.stage == "waiting" and (table := scene.table):
            code = f" Its code is {table.code}." * bool(table.code and len(table.seats) < table.size)
            seated = words.listed([seat.name for seat in table.seats])
            prompt = " ".join([f"A table for {scene.rules.title}, with {seated}.{code}", *scene.invitation, prompt])
        keys = [f"{a.key_name} {a.label}" for a in scene.actions() if "enter" not in a.keys]
        keys += ["S standings"] * (scene.stage == "table")
        if scene.stage != self.told_keys and (scene.table or scene.show):
            self.told_keys = scene.stage
            self.said(f"Type a letter and Enter: {', '.join(keys)}.")
        return prompt.replace("Press R", "Type R")

    # Input

    async def _listen(self) -> None:
        loop, lines, wanted = asyncio.get_running_loop(), asyncio.Queue[str | None](), threading.Semaphore(0)

        def offer(line: str | None) -> None:
            wanted.acquire()  # an endless pipe is read no faster than it is used
            loop.call_soon_threadsafe(lines.put_nowait, line)

        read_stdin(offer)
        while True:
            wanted.release()
            line = await lines.get()
            await self._until(lambda: self.waiting and bool(self.menu or self.scene))
            if not self.interactive:  # a script types ahead, so each line waits for its turn
                await self._until(self._due, 1 if line and self._key(line) else None)
            self._tell()
            if line is not None:
                self._take(line.strip())
            elif self.scene and self.scene.auto and not self.menu and not self.scene.results_up:
                await self._play_out(self.scene)
            else:
                raise Quit
            self.changed()

    async def _play_out(self, scene: Scene) -> None:
        """The input has ended with auto-play on: finish the match with default moves."""
        while not scene.results_up:
            await self._until(self._due)
            if scene.chooser:
                scene.chooser.type([])
        self._tell()
        raise Quit

    async def _until(self, condition: Callable[[], bool], patience: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while not condition():
                    self.settled.clear()
                    await self.settled.wait()

    def _due(self) -> bool:
        scene = self.scene
        return self.waiting and bool(self.menu or (scene and (scene.chooser or scene.wants_key)))

    def _key(self, line: str) -> str:
        """The key of the action that this line names, if it is in force."""
        word = {"quit": "q", "exit": "q"}.get(fold(line.strip()), fold(line.strip()))
        actions = self.scene.actions() if self.scene else []
        return next((a.keys[0] for a in actions if word in (*a.keys, a.label, a.label.split("-")[0])), "")

    def _take(self, line: str) -> None:
        numbers = [int(n) for n in re.findall("[0-9]{1,9}", line)] if re.fullmatch(r"[0-9\s,;]*", line) else None
        if self.menu:
            self._take_for_menu(self.menu, line, numbers)
        elif scene := self.scene:
            try:
                if scene.chooser and numbers is not None:
                    scene.chooser.type(numbers)
                elif fold(line) in ("s", "standings"):
                    self.said(scene.standing())
                elif not line and scene.results_up and not self.interactive:
                    scene.press("q")
                elif not scene.press(self._key(line) if line else "enter"):
                    self.said("That is not one of the choices." if line else "There is nothing to do just now.")
                    self.told, self.told_keys = (None, ""), ""
            except BadInput as error:
                self.said(str(error))

    def _take_for_menu(self, menu: Menu[Any], line: str, numbers: list[int] | None) -> None:
        named = [item for item in self.listed if line and fold(item.label).startswith(fold(line))]
        if menu.entry is not None:
            self.resolve(line or menu.default)
        elif fold(line) == "q":
            self.resolve(None)
        elif (
            numbers is not None and len(numbers) < 2 and 1 <= (at := [*numbers, menu.cursor + 1][0]) <= len(self.listed)
        ):
            self.resolve(self.listed[at - 1].value)
        elif len(named) == 1:
            self.resolve(named[0].value)
        else:
            self.said(f"Type a number from 1 to {len(self.listed)}.")
            return
        self.told = (None, "")


def _results(scene: Scene) -> Iterator[str]:
    assert scene.ending
    result, wins = scene.ending.result, scene.wins()
    yield f"{words.headline(result, scene.names, scene.you)} {words.summary(result)}"
    for seat in sorted(range(len(scene.names)), key=result.places.__getitem__):
        name, held = scene.names[seat], words.counted(result.counts[seat], words.unit(scene.rules))
        score = f" and {words.counted(wins[name], 'win')} at this table" if name in wins else ""
        yield f"{words.place(result, seat)}: {name}, with {held}{score}."
    yield from filter(None, [words.biggest_war(scene.ending.history, scene.names), scene.ending.verdict])
