"""The entries: finding them, trying each one out, and accounting for every file."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from war_client.bots.brain import Brain, MatchUpdate
from war_client.bots.budget import Budget
from war_client.bots.process import Conduct, Stopped, StrategyProcess
from war_game.bots import STRATEGIES
from war_game.errors import BadInput
from war_game.events import Choice
from war_game.match import Match
from war_game.rules import Rules
from war_game.strategy import reraise
from war_protocol.club import MAX_ENTRANTS
from war_protocol.text import clean
from war_shell import Failure
from war_sim import referee
from war_sim.contest import folder
from war_sim.seating import load_seed

TRIAL_MATCHES = 4
_DATA_SUFFIXES = (".md", ".csv", ".html", ".json", ".log", ".png", ".jpg", ".npy", ".npz", ".pkl", ".pt", ".onnx")
Status = Literal["ranked", "left out", "used", "not an entry"]


class FileNote(NamedTuple):
    """What became of one entry or other file, and why."""

    name: str
    status: Status
    detail: str = ""


@dataclass(eq=False)
class Entry:
    """One strategy class in the contest. It is a `Thinker`, and is left out if its process fails."""

    path: Path
    strategy: str  # the name of its class
    name: str
    log: Path
    process: StrategyProcess | None = None
    conduct: Conduct = field(default_factory=Conduct)
    near_misses: list[str] = field(default_factory=list)
    left_out: str = ""  # why it was left out, if it was

    @property
    def sees(self) -> bool:
        return bool(self.process and self.process.sees)

    @property
    def failures(self) -> dict[int, str]:
        return self.process.failures if self.process else {}

    def think(self, updates: Sequence[MatchUpdate]) -> list[Choice] | None:
        try:
            return self.process.think(updates) if self.process and not self.left_out else None
        except Stopped as stopped:
            self.left_out = str(stopped)
            return None

    def remarks(self) -> Iterator[str]:
        """Sentences on what went wrong for an entry that is still ranked."""
        conduct = self.conduct
        if conduct.never_moved:
            advice = "" if conduct.errors else " Does it have the right method, and return its answer?"
            yield f"It never made a move of its own: every move was the default.{advice}"
            yield from self.near_misses
        if conduct.errors:
            yield f"{conduct.errors:,} {'error' if conduct.errors == 1 else 'errors'}."
            yield from conduct.faults[:3]


class BuiltIn(Brain):
    """A built-in strategy in the contest. It runs in our own process, and is never left out."""

    left_out = ""

    def __init__(self, name: str) -> None:
        super().__init__(STRATEGIES[name], reraise)
        self.name = name
        self.conduct = Conduct()


Contestant = Entry | BuiltIn


class Entries:
    """All the entries and other files in a contest's folder. The entries' processes run until `close`."""

    def __init__(self, root: Path, rules: Rules, budget: Budget, seed: int, logs: Path, against: Sequence[str]) -> None:
        self.root = root
        self.rules = rules
        self.budget = budget
        self.seed = seed
        self.logs = logs
        self.all: list[Entry] = []
        self.built_in = list(map(BuiltIn, against))
        self._objections = {path: folder.objection(path) for path in folder.handed_in(root)}
        self.to_try = [path for path, objection in self._objections.items() if not objection]
        if len(self.to_try) > MAX_ENTRANTS:
            raise BadInput(f"{root} has {len(self.to_try)} entries, and a contest takes {MAX_ENTRANTS}.")
        self._imported_by: dict[Path, Path] = {}  # for each file that an entry imports, that entry's file
        self._log_names: set[str] = set()
        self._processes: list[StrategyProcess] = []
        self._lock = threading.Lock()
        self._closed = False

    @property
    def working(self) -> list[Entry]:
        return [entry for entry in self.all if not entry.left_out]

    @property
    def contestants(self) -> list[Contestant]:
        return [*self.working, *self.built_in]

    # Processes

    def _spawn(self, path: Path, log: Path, conduct: Conduct) -> StrategyProcess:
        """Start a process for a file. One in a pupil's folder runs in that folder, so that it can open files there."""
        with self._lock:
            if self._closed:
                raise Failure("The contest has been stopped.")
            home = None if path.parent == self.root else path.parent
            process = StrategyProcess(path, self.budget, conduct=conduct, log=log, folder=home)
            self._processes.append(process)
        return process

    def start(self, entry: Entry) -> None:
        """Give an entry a new process, which remembers nothing. If that fails, the entry is left out."""
        if entry.process:
            entry.process.close()
        try:
            entry.process = process = self._spawn(entry.path, entry.log, entry.conduct)
            if entry.strategy not in process.load(load_seed(self.seed)):
                raise BadInput(f"{entry.path} no longer has {entry.strategy}.")
            process.use(entry.strategy)
        except (Failure, BadInput) as error:
            entry.left_out = str(error)

    def begin_again(self, entry: Entry) -> None:
        """Put an entry back as it was after its trial, for the contest to start again.

        Under the default time limit its seconds and calls still count, so a slow entry gets no second head start.
        """
        old = entry.conduct
        entry.conduct = Conduct() if self.budget.contest_time else Conduct(old.seconds, old.calls)
        self.start(entry)
        self._try(entry)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._processes:
            process.close()

    # Trying them

    def try_all(self, pool: Executor, tried: Callable[[], object]) -> None:
        """Load every file that may be an entry, and give its strategies a trial. Call `tried` after each file."""
        logs = [self._log_for(self.name_of(path)) for path in self.to_try]
        for entries in pool.map(self._try_file, self.to_try, logs):
            self.all += entries
            tried()
        # A file that the same pupil's entry imports is a helper, even if it has a strategy class of its own.
        for entry in list(self.all):
            importer = self._imported_by.get(entry.path)
            if importer and self._pupil(importer) == self._pupil(entry.path) and importer not in self._imported_by:
                self.all.remove(entry)
                if entry.process:
                    entry.process.close()

    def _try_file(self, path: Path, log: Path) -> list[Entry]:
        """Load one file, and return an entry for each of its strategies, after a trial."""
        conduct = Conduct()
        try:
            process = self._spawn(path, log, conduct)
            first, *others = process.load(load_seed(self.seed))
        except (Failure, BadInput) as error:
            self._objections[path] = str(error)
            return []
        process.use(first)
        name = self.name_of(path)
        entries = [Entry(path, first, f"{name}:{first}", log, process, conduct)]
        entries += [Entry(path, each, f"{name}:{each}", self._log_for(f"{name}.{each}")) for each in others]
        for entry in entries:
            entry.near_misses = process.found[entry.strategy].near_misses
            if not entry.process:
                self.start(entry)
            self._try(entry)
        return entries

    def _try(self, entry: Entry) -> None:
        """Play a few matches against the built-in `random`, on deals of their own, and note what the entry imports."""
        if entry.left_out or not entry.process:
            return
        keys = [f"war-trial {self.seed} {index}".encode() for index in range(TRIAL_MATCHES)]
        rival = Brain(STRATEGIES["random"], reraise)
        referee.play([referee.RefereedMatch(Match(self.rules, 2, key), key, {0: entry, 1: rival}) for key in keys])
        try:
            for path in (entry.process.imported_files() & self._objections.keys()) - {entry.path}:
                self._imported_by[path] = min(entry.path, self._imported_by.get(path, entry.path))
        except Stopped as stopped:
            entry.left_out = str(stopped)

    def _log_for(self, name: str) -> Path:
        """Choose a log file for this name that no other entry has."""
        stem = re.sub(r"[^\w.-]+", "_", name)[:60]
        with self._lock:
            while stem.casefold() in self._log_names:
                stem += "_"
            self._log_names.add(stem.casefold())
        return self.logs / f"entry-{stem}.log"

    # Accounting

    def _pupil(self, path: Path) -> str:
        """The name of the file or folder, at the top of the contest's folder, that a path belongs to."""
        return path.relative_to(self.root).parts[0]

    def name_of(self, path: Path) -> str:
        """A file's name for the results. It is the same on every system, and unprintable characters are escaped."""
        name = path.relative_to(self.root).as_posix()
        return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)

    def notes(self) -> list[FileNote]:
        """A note for each entry, and for each file that is not an entry."""
        notes = [FileNote(each.name, "ranked") for each in self.built_in]
        for entry in self.all:
            detail = entry.left_out or " ".join(entry.remarks())
            notes.append(FileNote(entry.name, "left out" if entry.left_out else "ranked", self._shortened(detail)))
        with_entries = {entry.path for entry in self.all}
        pupils = {self._pupil(path) for path in self.to_try}
        for path, objection in self._objections.items():
            if path in with_entries:
                continue
            name = self.name_of(path)
            top = self._pupil(path)
            if importer := self._imported_by.get(path):
                notes.append(FileNote(name, "used", f"By {self.name_of(importer)}."))
            elif path in self.to_try or (top not in pupils and _looks_like_an_entry(path)):
                notes.append(FileNote(name, "left out", self._shortened(objection)))
            else:
                notes.append(FileNote(name, "not an entry", self._shortened(objection)))
        return sorted(notes)

    def _shortened(self, text: str) -> str:
        """Make a message one safe line, with its paths relative to the contest's folder."""
        return clean(text.replace(f"{self.root}{os.sep}", ""), limit=2000)


def _looks_like_an_entry(path: Path) -> bool:
    """Whether something that cannot be run was probably meant as an entry, and is not just data or notes."""
    return path.is_dir() or path.suffix.lower() not in _DATA_SUFFIXES
