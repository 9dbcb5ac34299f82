"""Saves on a thread, so that play does not wait for a slow disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial


class Saver:
    """Makes saves one at a time and in order, so that a match's replay is on disk before its ticket is removed."""

    def __init__(self, thread: Executor | None = None) -> None:
        self._thread = thread or ThreadPoolExecutor(1)
        self._latest: tuple[bytes, Future[object]] | None = None

    def start(self, save: Callable[[], object], about: bytes | None = None) -> Future[object]:
        """Queue a save. It replaces a waiting one that is `about` the same thing, so that saves do not pile up."""
        if self._latest and self._latest[0] == about:
            self._latest[1].cancel()
        saved = self._thread.submit(partial(copy_context().run, save))  # so that a failure is in the reader's language
        if about is not None:
            self._latest = about, saved
        return saved

    async def idle(self) -> None:
        """Wait until every save that was queued so far is finished."""
        await asyncio.wrap_future(self._thread.submit(lambda: None))
