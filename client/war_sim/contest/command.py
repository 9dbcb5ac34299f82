"""`war-sim --contest`."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from war_client.bots.budget import Budget
from war_game.bots import STRATEGIES
from war_game.errors import BadInput, pick
from war_game.rules import Rules
from war_shell import Failure
from war_shell.file_limit import raise_file_limit
from war_shell.folders import expanded
from war_shell.game_options import chosen_rules
from war_shell.spreadsheet import csv_bytes
from war_sim.contest import page, report
from war_sim.contest.entries import Entries
from war_sim.contest.schedule import ROUND_LIMIT, Schedule, deals_for
from war_sim.contest.scores import Results, rank
from war_sim.outputs import Outputs
from war_sim.progress import progress_bar, warn
from war_sim.report import CONTEST_GAME

MEMORY = 1024
"""The MiB that an entry may use, unless --memory says otherwise."""
TRIED_AT_ONCE = 8
"""Files are tried at least this many at a time, since one that hangs keeps its thread waiting for a while."""


def play_contest(args: argparse.Namespace, rules: Rules, seed: int, outputs: Outputs) -> None:
    """Try each entry, play the contest unless --check was given, and print and write the results."""
    if args.strategy or args.deal or args.deal_file or args.players not in (None, 2):
        raise BadInput("A contest is for two seats at a time, and takes no --strategy, --deal or --deal-file.")
    if not rules.has_choices:
        warn(f"{rules.title} has no choices, so all entries will tie. Try {CONTEST_GAME}.")
    if not rules.max_rounds:
        args.rule.insert(0, f"max-rounds={ROUND_LIMIT}")  # first, so that a --rule can undo it
        rules = chosen_rules(args)
    with _entries(args, rules, seed) as entries:
        with (
            _threads(max(args.jobs, TRIED_AT_ONCE), entries) as pool,
            progress_bar(len(entries.to_try), "files") as bar,
        ):
            entries.try_all(pool, lambda: bar(1))
        if args.check:
            _print_check(entries)
            return
        deals = args.games or deals_for(len(entries.contestants))
        with _threads(args.jobs, entries) as pool:
            schedule = Schedule(entries, deals, pool, records=bool(outputs.html))
            legs = schedule.play()
        if not legs:
            print(*report.notes(entries.notes()), sep="\n", file=sys.stderr)
            raise Failure(
                f"A contest needs two working strategies, and {args.contest} has {len(entries.working)}. "
                "Add built-in ones with --against."
            )
        results = Results(rank(entries.contestants, legs), entries.notes(), schedule.recordings)
        _publish(args, results, rules, deals, seed, outputs)


@contextmanager
def _entries(args: argparse.Namespace, rules: Rules, seed: int) -> Iterator[Entries]:
    """Find the contest's entries, and end their processes afterwards."""
    budget = Budget(args.move_time, args.load_time, args.memory or MEMORY, True, args.contest_time)
    against = _built_in(args.against)
    raise_file_limit(4096)
    with _logs(args.logs) as logs:
        entries = Entries(expanded(args.contest).resolve(), rules, budget, seed, logs, against)
        try:
            yield entries
        finally:
            entries.close()


def _built_in(typed: list[str]) -> list[str]:
    """The names in every --against, each once."""
    names = [name for each in typed for name in each.split(",") if name.strip()]
    if any(".py" in name.lower() for name in names):
        raise BadInput("--against takes built-in strategies. To enter a file, put it in the contest's folder.")
    return list(dict.fromkeys(pick("built-in strategy", name, STRATEGIES) for name in names))


@contextmanager
def _logs(chosen: Path | None) -> Iterator[Path]:
    """Prepare the folder for what entries print. Afterwards, delete the logs that are empty."""
    try:
        folder = expanded(chosen).resolve() if chosen else Path(tempfile.mkdtemp(prefix="war-contest-"))
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("entry-*.log"):
            old.unlink()
    except OSError as error:
        raise Failure(f"Cannot keep logs in {error.filename}: {error.strerror}. Choose a folder with --logs.") from None
    try:
        yield folder
    finally:
        for log in folder.glob("entry-*.log"):
            with suppress(OSError):  # on Windows, a process that was just ended may still have it open
                if not log.stat().st_size:
                    log.unlink()
        if any(folder.glob("entry-*.log")):
            warn(f"What entries printed is in {folder}")
        elif not chosen:
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def _threads(count: int, entries: Entries) -> Iterator[Executor]:
    """A pool of threads that talk to the entries.

    On an error it ends the entries' processes, which frees the threads that are waiting for them.
    """
    with ThreadPoolExecutor(count) as pool:
        try:
            yield pool
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            entries.close()
            raise


def _print_check(entries: Entries) -> None:
    notes = entries.notes()
    print(*report.check(notes), sep="\n")
    if broken := [note for note in notes if note.status == "left out"]:
        raise Failure(f"{len(broken)} would be left out, and {len(entries.contestants)} would be ranked.")


def _publish(args: argparse.Namespace, results: Results, rules: Rules, deals: int, seed: int, outputs: Outputs) -> None:
    about = f"{rules.title}: each pair plays {deals:,} deals from both seats, seed {seed}"
    notes = list(report.notes(results.notes))
    if args.json:
        fields = ("entry", "wins", "draws", "losses", "score")
        standings = [{name: getattr(each, name) for name in fields} for each in results.scores]
        print(json.dumps({"games": deals, "seed": seed, "standings": standings}))
        for line in filter(None, notes):
            print(line, file=sys.stderr)
    else:
        print(about, "", *report.ranking(results.scores), *notes, sep="\n")
    if outputs.csv:
        outputs.csv.write(csv_bytes(report.rows(results)))
    if outputs.html:
        outputs.html.write(page.results_page(about, results, rules).encode())
