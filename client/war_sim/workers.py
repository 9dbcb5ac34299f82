"""Spreading batches over processes, with a progress bar."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import replace
from typing import NoReturn

from tqdm import tqdm

from war_client.bots import watchdog
from war_shell import Failure
from war_sim.batch import Batch, play_batch
from war_sim.tally import Tally

MAX_BATCHES = 2000


def split_batch(batch: Batch, size: int = 100) -> list[Batch]:
    games = batch.games
    size = max(size, len(games) // MAX_BATCHES)
    return [replace(batch, games=games[start : start + size]) for start in range(0, len(games), size)]


def _prepare_worker() -> None:
    sys.stdout = sys.stderr  # what a strategy prints stays out of the results
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    watchdog.start(fatal=True)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever after their parent is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def workers(jobs: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(min(jobs, 61), initializer=_prepare_worker)  # Windows allows no more
    try:
        yield pool
    except BaseException as error:
        for child in multiprocessing.active_children():
            child.terminate()
        if isinstance(error, BrokenProcessPool):
            raise Failure("A worker process died. A strategy may have ended it, or used up the memory.") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def play_batches(pool: Executor, batches: list[Batch]) -> Iterator[Tally]:
    """Not `pool.map`, which cancels the rest after an error: a pool whose workers are then ended trips over those."""
    futures = [pool.submit(play_batch, batch) for batch in batches]
    return (future.result() for future in futures)


@contextmanager
def progress_bar(games: int) -> Iterator["tqdm[NoReturn]"]:
    tqdm.monitor_interval = 0  # no thread, since the workers may be forked
    with tqdm(total=games, unit=" matches", leave=False, delay=0.3, disable=not sys.stderr.isatty()) as bar:
        try:
            yield bar
        finally:
            bar.clear()  # a warning draws the bar even within its delay, and closing would then leave it there
