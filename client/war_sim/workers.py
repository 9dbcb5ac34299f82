"""Spreading batches over processes.

Each is a new Python that runs `war_sim.worker`. Those of `multiprocessing` would run the caller's script again.
"""

import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from queue import SimpleQueue

from war_shell import Failure
from war_sim.batch import Batch, play_batch
from war_sim.tally import Tally

MOST_WORKERS = 64
"""A limit on `jobs`, since each worker takes a whole Python's memory."""


def play_all(whole: Batch, jobs: int) -> Generator[Tally, None, None]:
    """Play a simulation in up to `jobs` processes, and yield a tally for each batch, in order."""
    batches = whole.split()
    jobs = min(jobs, len(batches), MOST_WORKERS)
    if jobs > 1:
        yield from _play_in_workers(batches, jobs)
    else:
        with closing(whole.seated()) as seats:
            yield from (play_batch(batch, seats) for batch in batches)


def _play_in_workers(batches: list[Batch], jobs: int) -> Generator[Tally, None, None]:
    """Give each batch to a free worker. Only a few are under way at once, so none pile up for a slow reader."""
    free: SimpleQueue[WorkerProcess] = SimpleQueue()

    def play(batch: Batch) -> Tally:
        worker = free.get()
        try:
            return worker.play(batch)
        finally:
            free.put(worker)

    under_way: deque[Future[Tally]] = deque()
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as workers:  # the workers end first, which frees the threads
        for _ in range(jobs):
            free.put(workers.enter_context(closing(WorkerProcess())))
        for batch in batches:
            under_way.append(threads.submit(play, batch))
            if len(under_way) > 4 * jobs:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


class WorkerProcess:
    """A process that plays batches. One thread at a time may use it, and any may `close` it."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-m", "war_sim.worker"]
        try:  # in a session of its own, Ctrl-C cannot reach it while it is still starting
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise Failure(f"Cannot start a worker process: {error.strerror}. Ask for fewer jobs.") from None
        assert self._process.stdin and self._process.stdout
        self._requests = self._process.stdin
        self._replies = self._process.stdout

    def play(self, batch: Batch) -> Tally:
        """Return the batch's tally, or raise the error that playing it raised."""
        request = pickle.dumps(batch)
        try:
            self._requests.write(request)
            self._requests.flush()
            reply: Tally | Exception = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise Failure("A worker process died. The computer may be out of memory.") from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def close(self) -> None:
        """End the process by closing its input, so that it ends its strategies' processes first."""
        with suppress(OSError):
            self._requests.close()
        self._process.wait()
        self._replies.close()
