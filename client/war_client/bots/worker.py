"""The program that runs a user's strategy, in a process of its own. It knows only the cards that it is sent."""

import faulthandler
import io
import os
import random
import secrets
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from war_client.bots import channel, loading
from war_client.bots.brain import Brain
from war_client.bots.channel import BUSY, CALLS, PID
from war_client.bots.faults import Faults
from war_game.errors import BadInput
from war_game.strategy import Strategy


class WatchedBrain(Brain):
    """A brain that counts its calls in shared memory, so that the parent can tell when one is taking too long."""

    def __init__(self, strategy: type[Strategy], faults: Faults, progress: memoryview, seeded: bool) -> None:
        super().__init__(strategy, faults, seed_modules if seeded else None)
        self.progress = progress

    def before_each_call(self) -> None:
        self.progress[CALLS] += 1


def seed_modules(seed: int) -> None:
    """Seed the `random` module, and NumPy's generator if the strategy has imported it."""
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed % 2**32)


class LimitedLog(io.TextIOWrapper):
    """A text stream that stops writing after `room` characters, so that printing in a loop cannot fill the disk."""

    room = 0

    def write(self, text: str) -> int:
        if self.room > 0:
            self.room -= len(text)
            if self.room > 0:
                super().write(text)
            else:
                fitting = text[: len(text) + self.room]
                super().write(f"{fitting}\n[The rest is left out.]\n")
        return len(text)


def take_over_the_pipes(most_printed: int) -> None:
    """Keep the strategy off the pipes that carry our messages.

    From now on `input` finds nothing, and whatever is printed goes to standard error.
    """
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if most_printed:
        sys.stderr = log = LimitedLog(
            io.FileIO(2, "w", closefd=False), "utf-8", "backslashreplace", line_buffering=True
        )
        log.room = most_printed
    sys.stdout = sys.stderr


def exit_if_stuck(progress: memoryview, seconds: float) -> None:
    """End this process if one call of the strategy lasts `seconds`, in case the parent is no longer there to do it.

    It keeps putting off faulthandler's timer, which fires even if a loop inside C blocks every Python thread.
    """
    calls = -1
    while True:
        if not progress[BUSY] or progress[CALLS] != calls:
            calls = progress[CALLS]
            faulthandler.dump_traceback_later(seconds, exit=True, file=2)
        time.sleep(1)


class Worker:
    """Loads the user's file, and then answers requests until the pipe closes."""

    def __init__(self, requests: IO[bytes], replies: IO[bytes], progress: memoryview) -> None:
        self.requests = requests
        self.replies = replies
        self.progress = progress
        self.new_faults: list[str] = []
        self.faults = Faults(self.new_faults.append)

    def run(self) -> None:
        load = channel.receive(self.requests, channel.Load)
        take_over_the_pipes(load.most_printed)
        threading.Thread(target=exit_if_stuck, args=[self.progress, load.give_up_after], daemon=True).start()
        if load.seed:
            random.seed(load.seed)
            # This is where NumPy's generators get a seed, if they are given none.
            secrets.randbits = random.getrandbits  # type: ignore[assignment]
        sys.argv = [os.fsdecode(load.path)]
        self.faults.file = sys.argv[0]
        self.progress[BUSY] = 1
        try:
            strategies = loading.strategies_in(Path(sys.argv[0]))
        except BadInput as error:
            channel.send(self.replies, channel.Loaded(error=str(error)[:2000]))
            return
        brains = {
            name: WatchedBrain(kind, self.faults, self.progress, bool(load.seed)) for name, kind in strategies.items()
        }
        found = [
            channel.Found(name, each.sees, loading.near_misses(strategies[name]), each.does_maths)
            for name, each in brains.items()
        ]
        self.progress[BUSY] = 0
        channel.send(self.replies, channel.Loaded(found))
        while True:
            request = channel.receive(self.requests, channel.ThinkRequest)
            channel.send(self.replies, self._answer(brains[request.name], request))

    def _answer(self, brain: Brain, request: channel.ThinkRequest) -> channel.ThinkReply:
        self.progress[BUSY] = 1
        choices = brain.think(request.updates)
        self.progress[BUSY] = 0
        reply = channel.ThinkReply(choices, self.faults.count, self.new_faults.copy(), [], list(brain.failures.items()))
        self.faults.count = 0
        self.new_faults.clear()
        if request.list_imports:
            reply.imports = imported_files()
        return reply


def imported_files() -> list[bytes]:
    """The paths of all the modules that this process has imported."""
    paths = []
    for module in list(sys.modules.values()):
        # Asking a lazy module for an attribute would load it, so look in its dictionary.
        file = getattr(module, "__dict__", {}).get("__file__")
        if file:
            paths.append(os.fsencode(os.path.abspath(file)))
    return paths


def main() -> None:
    progress = channel.open_progress(sys.argv[1])
    progress[PID] = os.getpid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for whoever started us
    if sys.platform != "win32":  # before the parent ends us, it sends this signal to learn which line is running
        faulthandler.register(signal.SIGUSR1, file=int(sys.argv[1]))
    with suppress(EOFError, BrokenPipeError):
        Worker(open(os.dup(0), "rb"), open(os.dup(1), "wb"), progress).run()  # noqa: SIM115
    sys.stderr.flush()
    if sys.platform != "win32":  # whoever started us may have gone without ending what the strategy started
        with suppress(OSError):
            os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)  # with no waiting for a strategy's threads


if __name__ == "__main__":
    main()
