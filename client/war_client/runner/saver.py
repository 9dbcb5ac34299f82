"""Saves on a thread, so that play does not wait for a slow disk."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor


class Saver:
    """Saves are made one at a time, in order: a match's replay is on the disk before its ticket goes."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._latest: tuple[bytes, Future[object]] | None = None

    def start(self, save: Callable[[], object], about: bytes | None = None) -> Future[object]:
        """A save takes the place of one about the same thing that is still waiting, so that they never pile up."""
        if self._latest and self._latest[0] == about:
            self._latest[1].cancel()
        saved = self._thread.submit(save)
        if about is not None:
            self._latest = about, saved
        return saved

    async def idle(self) -> None:
        await asyncio.wrap_future(self._thread.submit(lambda: None))
