"""Gathers the browsers whose views have changed, so that all are brought up to date in one go."""

import asyncio
from collections.abc import Callable
from contextvars import Context

GATHER_FOR = 0.008
"""The longest wait, in seconds. The server answers a flip within that, so one view usually tells of both."""


class Batches:
    """Calls jobs together, a moment after the first of them was added.

    Doing one job for many browsers in a row is quicker, since its code stays in the processor's cache.
    """

    def __init__(self) -> None:
        self._jobs: dict[Callable[[], None], Context] = {}

    def add(self, job: Callable[[], None], context: Context) -> None:
        """Put a job in the next batch, unless it is there already. Its `context` has the language to speak."""
        if not self._jobs:
            asyncio.get_running_loop().call_later(GATHER_FOR, self._start)
        self._jobs[job] = context

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        for job, context in self._jobs.items():
            loop.call_soon(job, context=context)  # so that one's error does not stop the others
        self._jobs.clear()
