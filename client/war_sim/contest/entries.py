"""The entries: finding them, trying each one out, and accounting for every file."""

import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from war_client.bots.brain import Brain, Turn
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


class Note(NamedTuple):
    name: str
    status: Status
    detail: str = ""


@dataclass(eq=False)
class Entry:
    path: Path
    strategy: str  # the name of its class
    name: str
    log: Path
    process: StrategyProcess | None = None
    conduct: Conduct = field(default_factory=Conduct)
    near_misses: list[str] = field(default_factory=list)
    left_out: str = ""  # why

    @property
    def sees(self) -> bool:
        return bool(self.process and self.process.sees)

    def think(self, turns: Sequence[Turn]) -> list[Choice] | None:
        try:
            return self.process.think(turns) if self.process and not self.left_out else None
        except Stopped as stopped:
            self.left_out = str(stopped)
            return None

    def remarks(self) -> Iterator[str]:
        conduct = self.conduct
        if conduct.questions and not conduct.own_moves:
            advice = "" if conduct.errors else " Does it have the right method, and return its answer?"
            yield f"It never made a move of its own: every move was the default.{advice}"
            yield from self.near_misses
        if conduct.errors:
            yield f"{conduct.errors:,} {'error' if conduct.errors == 1 else 'errors'}."
            yield from conduct.faults[:3]


class Entries:
    """Those of one folder. Their processes run until `close`."""

    def __init__(self, root: Path, rules: Rules, budget: Budget, seed: int, logs: Path) -> None:
        self.root, self.rules, self.budget, self.seed, self.logs = root, rules, budget, seed, logs
        self.all: list[Entry] = []
        self._objections = {path: folder.objection(path) for path in folder.handed_in(root)}
        self.to_try = [path for path, objection in self._objections.items() if not objection]
        if len(self.to_try) > MAX_ENTRANTS:
            raise BadInput(f"{root} has {len(self.to_try)} entries, and a contest takes {MAX_ENTRANTS}.")
        self._imported_by: dict[Path, Path] = {}  # for each file that an entry imports, that entry's file
        self._log_names: set[str] = set()
        self._processes: list[StrategyProcess] = []
        self._lock, self._closed = threading.Lock(), False

    @property
    def working(self) -> list[Entry]:
        return [entry for entry in self.all if not entry.left_out]

    # Processes

    def _spawn(self, path: Path, log: Path, conduct: Conduct) -> StrategyProcess:
        """A pupil's folder is its entry's own, to open files in."""
        with self._lock:
            if self._closed:
                raise Failure("The contest has been stopped.")
            home = None if path.parent == self.root else path.parent
            self._processes.append(process := StrategyProcess(path, self.budget, conduct=conduct, log=log, folder=home))
        return process

    def start(self, entry: Entry) -> None:
        """In a new process, which remembers nothing."""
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
        """As it was after its trial. Its pace so far still counts, so that each slow entry is found out only once."""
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
        logs = [self._log_for(self.name_of(path)) for path in self.to_try]
        for entries in pool.map(self._try_file, self.to_try, logs):
            self.all += entries
            tried()
        for entry in list(self.all):  # in a pupil's folder, a class that the pupil's entry builds on is no entry
            importer = self._imported_by.get(entry.path)
            if importer and self._pupil(importer) == self._pupil(entry.path) and importer not in self._imported_by:
                self.all.remove(entry)
                if entry.process:
                    entry.process.close()

    def _try_file(self, path: Path, log: Path) -> list[Entry]:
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
        """A few matches against the built-in `random`, on deals that the contest does not use."""
        if entry.left_out or not entry.process:
            return
        keys = [f"war-trial {self.seed} {index}".encode() for index in range(TRIAL_MATCHES)]
        rival = Brain(STRATEGIES["random"], reraise)
        referee.play([referee.Sitting(Match(self.rules, 2, key), key, {0: entry, 1: rival}) for key in keys])
        try:
            for path in (entry.process.imported_files() & self._objections.keys()) - {entry.path}:
                self._imported_by[path] = min(entry.path, self._imported_by.get(path, entry.path))
        except Stopped as stopped:
            entry.left_out = str(stopped)

    def _log_for(self, name: str) -> Path:
        stem = re.sub(r"[^\w.-]+", "_", name)[:60]
        with self._lock:
            while stem.casefold() in self._log_names:
                stem += "_"
            self._log_names.add(stem.casefold())
        return self.logs / f"entry-{stem}.log"

    # Accounting

    def _pupil(self, path: Path) -> str:
        return path.relative_to(self.root).parts[0]

    def name_of(self, path: Path) -> str:
        """It is spelled alike on every system, and shows any character that could steer a terminal by its number."""
        name = path.relative_to(self.root).as_posix()
        return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)

    def notes(self) -> list[Note]:
        """One for each entry, and for each file that is none."""
        notes = []
        for entry in self.all:
            detail = entry.left_out or " ".join(entry.remarks())
            notes.append(Note(entry.name, "left out" if entry.left_out else "ranked", self._shortened(detail)))
        with_entries = {entry.path for entry in self.all}
        pupils = {self._pupil(path) for path in self.to_try}
        for path, objection in self._objections.items():
            if path in with_entries:
                continue
            name, top = self.name_of(path), self._pupil(path)
            if importer := self._imported_by.get(path):
                notes.append(Note(name, "used", f"By {self.name_of(importer)}."))
            elif path in self.to_try or (top not in pupils and _looks_like_an_entry(path)):
                notes.append(Note(name, "left out", self._shortened(objection)))
            else:
                notes.append(Note(name, "not an entry", self._shortened(objection)))
        return sorted(notes)

    def _shortened(self, text: str) -> str:
        return clean(text.replace(f"{self.root}{os.sep}", ""), limit=2000)


def _looks_like_an_entry(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() not in _DATA_SUFFIXES
