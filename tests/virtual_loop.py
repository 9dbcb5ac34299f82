"""An asyncio event loop whose clock is a World's, so that real asynchronous code runs in the simulation."""

import asyncio
from contextlib import contextmanager


class VirtualLoop(asyncio.AbstractEventLoop):
    """Its callbacks are the world's events, so `world.run` runs it. An error that nothing handles is raised there."""

    def __init__(self, world):
        self.world = world
        self.tasks = {}  # as an ordered set
        self.errors = []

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
        self.world.later(max(0, delay), lambda: handle.cancelled() or self._run(handle))
        return handle

    def _run(self, handle):
        with self.running():
            handle._run()

    def call_at(self, when, callback, *args, context=None):
        return self.call_later(when - self.time(), callback, *args, context=context)

    def call_soon(self, callback, *args, context=None):
        return self.call_later(0, callback, *args, context=context)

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
        task.add_done_callback(self.tasks.pop)
        return task

    def call_exception_handler(self, context):
        self.errors.append(context.get("exception") or AssertionError(context["message"]))

    def get_debug(self):
        return False

    def is_closed(self):
        return False

    def is_running(self):
        return True
