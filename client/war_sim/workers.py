"""Spreading batches over processes."""

import os
import signal
import threading
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future
from contextlib import closing

from war_shell import Failure
from war_sim.batch import Batch, play_batch
from war_sim.seating import Seats
from war_sim.tally import Tally

_seats: Seats | None = None
"""In a worker process, the strategies that it uses for all its batches. Their processes end when their pipes close."""


def play_all(whole: Batch, jobs: int) -> Generator[Tally, None, None]:
    """Play a simulation in up to `jobs` processes, and yield a tally for each batch, in order."""
    batches = whole.split()
    jobs = min(jobs, len(batches), 61)  # Windows allows a pool no more than 61 workers
    if jobs > 1:
        yield from _play_in_workers(batches, jobs)
    else:
        with closing(whole.seated()) as seats:
            yield from (play_batch(batch, seats) for batch in batches)


def _play_in_workers(batches: list[Batch], jobs: int) -> Generator[Tally, None, None]:
    """Play the batches in a pool. Only a few are under way at once, so results cannot pile up for a slow reader."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor  # slow to import
    from multiprocessing import active_children

    others = set(active_children())  # a notebook may have some
    pool = ProcessPoolExecutor(jobs, initializer=_prepare_worker)
    under_way: deque[Future[Tally]] = deque()
    try:
        for batch in batches:
            under_way.append(pool.submit(_play_here, batch))
            if len(under_way) > 4 * jobs:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    except BaseException as error:
        for worker in set(active_children()) - others:
            worker.terminate()
        if isinstance(error, BrokenProcessPool):
            raise Failure("A worker process died. The computer may be out of memory.") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _play_here(batch: Batch) -> Tally:
    global _seats
    _seats = _seats or batch.seated()
    return play_batch(batch, _seats)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    signal.signal(signal.SIGTERM, lambda *_: _end())
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when its parent ends. It would otherwise wait for ever if the parent were killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        _end()


def _end() -> None:
    if _seats:
        _seats.close()
    os._exit(1)
