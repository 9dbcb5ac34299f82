"""The program that plays batches for a simulation, in a process of its own. `workers` starts it and talks to it."""

import gc
import os
import pickle
import signal
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO

from war_sim.batch import Batch, play_batch
from war_sim.seating import Seats
from war_sim.tally import Tally


class Worker:
    """Answers each pickled batch with a pickled tally, or with the error that playing it raised."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.requests = requests
        self.replies = replies
        self.batches: SimpleQueue[Batch] = SimpleQueue()
        self.seats: Seats | None = None  # the same strategies play all its batches

    def run(self) -> None:
        """Play until the requests end, even if that is in mid-batch. They also end if the simulator is killed."""
        threading.Thread(target=self._answer_batches, daemon=True).start()
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.batches.put(pickle.load(self.requests))
        if self.seats:
            self.seats.close()

    def _answer_batches(self) -> None:
        try:
            with suppress(OSError):  # the simulator has gone
                while True:
                    self.replies.write(pickle.dumps(self._play(self.batches.get())))
                    self.replies.flush()
        finally:
            with suppress(OSError):
                self.replies.close()  # so that the simulator never waits for an answer that cannot come

    def _play(self, batch: Batch) -> Tally | Exception:
        try:
            self.seats = self.seats or batch.seated()
            return play_batch(batch, self.seats)
        except Exception as error:
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            return error


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for whoever started us
    gc.set_threshold(50_000)  # many matches are under way at once, and scanning them all frees nothing
    worker = Worker(open(os.dup(0), "rb"), open(os.dup(1), "wb"))  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # nothing else may use the two pipes
    os.dup2(2, 1)
    worker.run()
    os._exit(0)  # with no waiting for the batch in hand


if __name__ == "__main__":
    main()
