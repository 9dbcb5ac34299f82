"""Plain mode: prints what the presenter shows, and turns each line of standard input into an intent."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from msgspec import structs

from war_client.ascii_only import to_ascii
from war_client.plain.narrator import Narrator
from war_client.plain.table import STANDINGS_KEY
from war_client.presenter import intents
from war_client.presenter.presses import Rhythm
from war_client.presenter.settings import KEYS, UNANIMATED, Settings
from war_client.presenter.view import TableView, View
from war_client.runner.runner import Runner
from war_shell.event_loop import on_loop_error
from war_shell.stdin import typed_lines

STORY_LENGTH = 10_000
"""Lines of the story to keep. None may be lost before it is read out, and skipping ahead adds many at once."""
LINE_KEYS = {action: tuple(key for key in keys if key != " ") or keys for action, keys in KEYS.items()}
"""A line of spaces is an empty line, so Enter is named where the full screen names Space."""
LINE_KEYS |= {"menu": ("*",), "step_back": ("b",)}  # a line cannot be a Tab or an arrow


class Plain:
    def __init__(self, ascii_only: bool, bell: bool) -> None:
        self.ascii_only = ascii_only
        scripted = sys.stdin is None or not sys.stdin.isatty()
        self.settings = Settings(
            UNANIMATED,
            scripted,
            controls="lines",
            story_length=STORY_LENGTH,
            keys=LINE_KEYS,
            own_keys=(STANDINGS_KEY(),),
            bell=bell and not scripted,
        )
        self.narrator = Narrator(self._say, scripted)
        self.view_changed = asyncio.Event()
        self.view_told = asyncio.Event()

    async def run(self, runner: Runner) -> None:
        self.runner = runner
        runner.changed = self._changed
        self.view = runner.presenter.view()
        on_loop_error(asyncio.get_running_loop(), runner.abort_for)
        tasks = [asyncio.create_task(self._abort_on_error(job)) for job in (self._listen, self._narrate)]
        try:
            await runner.run()
        finally:
            for task in tasks:
                task.cancel()

    async def _abort_on_error(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        try:
            await job()
        except Exception as error:
            self.runner.abort(error)

    # Output

    def _say(self, line: str) -> None:
        try:
            print(to_ascii(line) if self.ascii_only else line, flush=True)
        except OSError as error:
            self.runner.abort(error)

    def _changed(self) -> None:
        self.runner.presenter.forget_story(self.narrator.story_told)
        before = self.view.find(TableView)
        self.view = self.runner.presenter.view()
        table = self.view.find(TableView)
        if before and table and table.rings > before.rings:
            self._say(f"\a{table.prompt.spoken}")
        self.narrator.tell_story(self.view)
        self.view_changed.set()

    async def _narrate(self) -> None:
        while True:
            await self.view_changed.wait()
            self.view_changed.clear()
            self.narrator.tell_prompt(self.view)
            self.view_told.set()

    # Input

    async def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        rhythm = Rhythm()
        async for typed in typed_lines():
            line = typed and typed.strip()
            again = rhythm.is_again(line, loop.time()) and not line and not self.settings.scripted  # Enter alone
            await self._until(lambda view: view.ready)
            if self.settings.scripted:  # a script types ahead, so each line waits for its turn
                can_go_early = line and self.narrator.takes_early(self.view, line)
                await self._until(self.narrator.awaits_line, patience=1 if can_go_early else None)
            self.narrator.tell_prompt(self.view)
            if line is None:
                await self._play_out()
                self._act(intents.Quit(self.view.id))
            elif intent := self.narrator.take(self.view, line):
                self._act(structs.replace(intent, again=again))

    async def _play_out(self) -> None:
        """The input has ended. If auto-play is on, finish the match with default moves."""
        while _plays_itself(self.view):
            await self._until(lambda view: not _plays_itself(view) or _has_choice(view))
            if _has_choice(self.view):
                self._act(intents.Numbers(self.view.id, ()))
        self.narrator.tell_prompt(self.view)

    async def _until(self, condition: Callable[[View], bool], patience: float | None = None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while not condition(self.view):
                    self.view_told.clear()
                    await self.view_told.wait()

    def _act(self, intent: intents.Intent) -> None:
        self.runner.act(intent)
        self._changed()


def _plays_itself(view: View) -> bool:
    page = view.top
    return isinstance(page, TableView) and page.auto and page.stage == "playing"


def _has_choice(view: View) -> bool:
    page = view.top
    return view.ready and isinstance(page, TableView) and page.choice is not None
