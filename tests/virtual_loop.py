"""An asyncio event loop whose clock is a World's, so that real asynchronous code runs in the simulation."""

import asyncio
import atexit
from collections import deque
from contextlib import ExitStack, contextmanager

UNFINISHED = {}
"""The loops that have tasks, as an ordered set. The collector would end their tasks inside some other test."""


@atexit.register
def close_all():
    """End every loop's tasks. If one raises an error, the others are still ended."""
    with ExitStack() as stack:
        for loop in UNFINISHED:
            stack.callback(loop.close)


class VirtualLoop(asyncio.AbstractEventLoop):
    """Its callbacks are the world's events, so `world.run` runs it. An error that nothing handles is raised there."""

    def __init__(self, world):
        self.world = world
        self.tasks = {}  # as an ordered set
        self.errors = []
        self._ready = deque()

    def close(self):
        """End every task at once, without running the world. An error on the way is raised when all have ended."""
        errors = []
        while self.tasks:
            for task in list(self.tasks):
                task.cancel()
            while self._ready:
                try:
                    self._run_next()
                except Exception as error:
                    errors.append(error)
        if errors:
            raise errors[0]

    @contextmanager
    def running(self):
        """Let the block call code that expects a running loop."""
        outer = asyncio._get_running_loop()
        asyncio._set_running_loop(self)
        try:
            yield
        finally:
            asyncio._set_running_loop(outer)
        if self.errors:
            raise self.errors.pop()

    def time(self):
        return self.world.now

    def call_later(self, delay, callback, *args, context=None):
        handle = asyncio.Handle(callback, args, self, context)
        self.world.later(max(0, delay), lambda: self._run(handle))
        return handle

    def _run(self, handle):
        if not handle.cancelled():
            with self.running():
                handle._run()

    def _run_next(self):
        if self._ready:
            self._run(self._ready.popleft())

    def call_at(self, when, callback, *args, context=None):
        return self.call_later(when - self.time(), callback, *args, context=context)

    def call_soon(self, callback, *args, context=None):
        handle = asyncio.Handle(callback, args, self, context)
        self._ready.append(handle)
        self.world.later(0, self._run_next)
        return handle

    call_soon_threadsafe = call_soon

    def run_in_executor(self, executor, job, *args):
        async def at_once():
            return job(*args)

        return self.create_task(at_once())

    def create_future(self):
        return asyncio.Future(loop=self)

    def create_task(self, coroutine, **options):
        task = asyncio.Task(coroutine, loop=self, **options)
        self.tasks[task] = None
        UNFINISHED[self] = None
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task):
        del self.tasks[task]
        if not self.tasks:
            del UNFINISHED[self]

    def call_exception_handler(self, context):
        self.errors.append(context.get("exception") or AssertionError(context["message"]))

    def set_exception_handler(self, handler):
        """Ignore it, so that no program can hide an error from the test."""

    def get_debug(self):
        return False

    def is_closed(self):
        return False

    def is_running(self):
        return True
