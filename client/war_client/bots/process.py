"""A user's strategy in a process of its own, which is ended if it passes its budget. It is not a sandbox."""

import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import psutil
from msgspec import Struct

from war_client.bots import channel
from war_client.bots.brain import MatchUpdate
from war_client.bots.budget import MOVE_TIME, SUPERVISOR, Budget
from war_client.bots.channel import BUSY, CALLS, PID, PROGRESS_SIZE
from war_client.bots.faults import place_of
from war_client.bots.strategies import InFile
from war_game.errors import BadInput
from war_game.events import Choice
from war_protocol.text import clean
from war_shell import Failure

T = TypeVar("T")
MOST_PRINTED = 1_000_000
_SAME_EVERY_TIME = {"PYTHONHASHSEED": "0"}
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Stopped(Failure):
    """The process has ended, or has been ended. The message names the file and the cause."""


@dataclass
class Conduct:
    """A strategy's time, moves and errors, added up over all the processes that it has had."""

    seconds: float = 0
    calls: int = 0
    questions: int = 0
    own_moves: int = 0
    errors: int = 0
    faults: list[str] = field(default_factory=list)

    @property
    def never_moved(self) -> bool:
        """Whether it has been asked questions, and left every one to the default move."""
        return self.questions > 0 and self.own_moves == 0


class StrategyProcess:
    """Starts a process for a user's file, talks to it, and holds it to its budget.

    After `load` and `use` it is a `Thinker`. One thread at a time may use it, and any may `close` it.
    """

    def __init__(
        self,
        path: Path,
        budget: Budget,
        warn: Callable[[str], object] = lambda fault: None,
        conduct: Conduct | None = None,
        log: Path | None = None,
        folder: Path | None = None,
    ) -> None:
        """What it prints goes to `log`, or else to our standard error. It runs in `folder`, or else where we do."""
        self.path = path
        self.budget = budget
        self.warn = warn
        self.conduct = conduct or Conduct()
        self.name = ""  # of the class in use
        self.sees = True
        self.failures: dict[int, str] = {}
        self.why_stopped = ""
        self.found: dict[str, channel.Found] = {}
        self._logged = log is not None
        self._waiting = True  # for a reply
        self._loading = True
        self._calls = 0  # as of the last check
        self._seconds_stalled = 0.0  # spent waiting, with no new call begun
        self._seconds_busy = 0.0
        self._seconds_unmeasured = 0.0  # since its CPU time and memory were last read
        self._seconds_before = self.conduct.seconds  # used by its earlier processes
        self._cpu_to_load = 0.0
        self._most_memory = (budget.memory or 0) * 2**20 or psutil.virtual_memory().total // 2
        self._lock = threading.RLock()
        self._closed = False
        self._spawn(log, folder)
        SUPERVISOR.add(self._check)

    def _spawn(self, log: Path | None, folder: Path | None) -> None:
        """Start the process, with pipes for messages and a small shared file in which it shows its progress."""
        self._shared = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._shared.write(bytes(PROGRESS_SIZE))
        options: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": folder}
        if sys.platform == "win32":
            handle = f"war-{secrets.token_hex(16)}"
        else:
            handle = str(self._shared.fileno())
            options |= {"pass_fds": [self._shared.fileno()], "start_new_session": True}
        self._progress = channel.open_progress(handle)
        options["env"] = (_ONE_THREAD if self.budget.in_a_contest else {}) | dict(os.environ) | _SAME_EVERY_TIME
        command = [sys.executable, "-P", "-B", "-m", "war_client.bots.worker", handle]
        try:
            with log.open("ab") if log else open(os.dup(2), "wb") as output:
                self._process: subprocess.Popen[bytes] = subprocess.Popen(command, stderr=output, **options)
        except OSError as error:
            raise Failure(f"Cannot start a process for {self.path}: {error.strerror}.") from None

    # Using it

    def load(self, seed: bytes = b"") -> list[str]:
        """Run the file, and return the names of its strategies. Raises BadInput if it has none that can run."""
        give_up_after = 2 * max(self.budget.load_time, self.budget.move_time) + 10
        load = channel.Load(os.fsencode(self.path), seed, MOST_PRINTED if self._logged else 0, give_up_after)
        loaded = self._exchange(load, channel.Loaded)
        if loaded.error:
            self.close()
            raise BadInput(clean(loaded.error, 2000))
        self._cpu_to_load, _ = self._usage()
        self.found = {each.name: each for each in loaded.strategies}
        self._loading = False
        self._seconds_stalled = 0
        return list(self.found)

    def use(self, name: str) -> None:
        """Choose which of the file's strategies plays."""
        self.name = name
        self.sees = self.found[name].sees

    def think(self, updates: Sequence[MatchUpdate]) -> list[Choice]:
        """Send the updates, and return the choices after checking them. Raises Stopped if the process fails."""
        conduct = self.conduct
        reply = self._exchange(channel.ThinkRequest(self.name, list(updates)), channel.ThinkReply)
        try:
            for update, choice in zip(updates, reply.choices, strict=True):
                if update.ask:
                    update.ask.check(choice)
                    conduct.questions += 1
                    if choice is not None:
                        conduct.own_moves += 1
        except ValueError:
            raise self._stopped("it tampered with its answers") from None
        conduct.errors += reply.errors
        for fault in reply.faults:
            if place_of(fault := clean(fault, 2000)) not in map(place_of, conduct.faults):
                conduct.faults.append(fault)
                self.warn(fault)
        self.failures = dict(reply.failures)
        return reply.choices

    def imported_files(self) -> set[Path]:
        reply = self._exchange(channel.ThinkRequest(self.name, [], list_imports=True), channel.ThinkReply)
        return {Path(os.fsdecode(file)) for file in reply.imports}

    def _exchange(self, message: Struct, kind: type[T]) -> T:
        """Send a message, and wait for a reply of this kind."""
        assert self._process.stdin and self._process.stdout
        self._seconds_stalled = 0
        self._waiting = True
        try:
            channel.send(self._process.stdin, message)
            return channel.receive(self._process.stdout, kind)
        except (EOFError, OSError, ValueError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.2)
            status = self._process.returncode
            cause = f"its process ended, with status {status}. It must not exit, or crash Python"
            raise self._stopped("it wrote to the referee's pipe" if status is None else cause) from None
        finally:
            self._waiting = False

    def _stopped(self, cause: str) -> Stopped:
        """Close the process, and return the error to raise. A cause that the supervisor found first is kept."""
        self.why_stopped = self.why_stopped or f"{self.path}: {cause}."
        self.close()
        return Stopped(clean(self.why_stopped, 2000))

    def close(self) -> None:
        """End the process, and any that it has started."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            SUPERVISOR.remove(self._check)
            with suppress(OSError, psutil.Error):
                if sys.platform == "win32":
                    for child in psutil.Process(self._process.pid).children(recursive=True):
                        child.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
            self._shared.close()
            # Keep a copy of the numbers in place of the memory map, which would hold its file open.
            self._progress = memoryview(bytes(self._progress)).cast("Q")
            for pipe in filter(None, (self._process.stdin, self._process.stdout)):
                with suppress(OSError):
                    pipe.close()

    # Watching it, from the supervisor's thread

    def _check(self, seconds: float) -> None:
        """Count `seconds` more against the process, and end it if it has passed a limit."""
        budget = self.budget
        calls = self._progress[CALLS]
        busy = self._progress[BUSY]
        if self._waiting and calls == self._calls:
            self._seconds_stalled += seconds
        else:
            self._seconds_stalled = 0
        self.conduct.calls += calls - self._calls
        self._calls = calls
        # Outside the strategy's calls the time is our own code's, so a very short --move-time does not apply.
        move_time = budget.move_time if busy else max(budget.move_time, MOVE_TIME)
        if self._loading and self._seconds_stalled > budget.load_time:
            self._end(f"still loading after {budget.load_time:g} seconds. Make it quicker, or raise --load-time")
        elif not self._loading and self._seconds_stalled > move_time:
            self._end(f"still running after {budget.move_time:g} seconds")
        if busy and not self._loading:
            self._seconds_busy += seconds
        self._seconds_unmeasured += seconds
        if busy or self._seconds_unmeasured > 0.5:  # its own threads may be at work between calls
            self._measure()

    def _measure(self) -> None:
        """End the process if it has too much memory, or has used up its time for a contest."""
        cpu, memory = self._usage()
        self._seconds_unmeasured = 0
        conduct = self.conduct
        if memory > self._most_memory:
            self._end(f"it used over {self._most_memory // 2**20:,} MiB of memory. Keep less, or raise --memory")
        elif not self._loading and self.budget.in_a_contest:
            conduct.seconds = self._seconds_before + max(self._seconds_busy, cpu - self._cpu_to_load)
            if conduct.seconds > self.budget.seconds_in_all(conduct.calls):
                used = f"{conduct.seconds:.1f} seconds for {conduct.questions:,} answers so far"
                self._end(f"too slow for a whole contest: {used}. Make it quicker, or raise --contest-time")

    def _usage(self) -> tuple[float, int]:
        """The process's seconds of CPU and bytes of memory.

        It goes by the id that the process reports, because on Windows the one that we started may be only a launcher.
        """
        with suppress(psutil.Error):
            process = psutil.Process(self._progress[PID] or self._process.pid)
            return sum(process.cpu_times()[:2]), process.memory_info().rss
        return 0, 0

    def _end(self, cause: str) -> None:
        with self._lock:
            if not self._closed:
                self.why_stopped = f"{self._whereabouts()}: {cause}."
                self.close()

    def _whereabouts(self) -> str:
        """The file and, where the process can be asked, the line that it has reached."""
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
            spelled = re.escape(str(self.path).encode("ascii", "backslashreplace"))
            for _ in range(20):
                time.sleep(0.005)
                stack = os.pread(self._shared.fileno(), 100_000, PROGRESS_SIZE)
                if found := re.search(rb'File "%b", line (\d+)' % spelled, stack):
                    return f"{self.path}, line {int(found[1])}"
        return str(self.path)


def start(strategy: InFile, budget: Budget, warn: Callable[[str], object], seed: bytes = b"") -> StrategyProcess:
    """Start a process for a strategy, and return it loaded and ready to think."""
    process = StrategyProcess(strategy.path, budget, warn)
    try:
        process.use(strategy.choose(process.load(seed)))
    except BaseException:
        process.close()
        raise
    return process
