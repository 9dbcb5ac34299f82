"""The classroom's tournament: every entry meets every other, on the same deals from both seats."""

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from war_client.bots import strategies, watchdog
from war_game.errors import BadInput
from war_shell import Failure
from war_sim.batch import Batch, play_batch
from war_sim.tally import Tally, percent_with_interval
from war_sim.workers import progress_bar, split_batch


@dataclass
class EntryScore:
    entry: str
    wins: int
    draws: int
    losses: int
    score: tuple[float, float, float]  # percent, with a draw as half a win, and its interval


def entries_in(path: Path) -> list[str]:
    with watchdog.watching([str(path)]):
        return [f"{path}:{name}" for name in strategies.strategies_in(path)]


def run_contest(folder: Path, model: Batch, pool: Executor, faults: strategies.Faults) -> list[EntryScore]:
    """Play `model` for each ordered pair of entries. Broken ones are reported to `faults` and left out."""
    if not folder.is_dir():
        raise BadInput(f"There is no folder {folder}.")
    entries: list[str] = []
    files = sorted(path.resolve() for path in folder.glob("[!.]*.[pP][yY]"))
    for found in [pool.submit(entries_in, path) for path in files]:
        try:
            entries += found.result()
        except (BadInput, watchdog.Stuck) as error:
            faults.add(f"{error.args[-1].rstrip('.')}. It is left out.")

    results = {pair: Tally() for pair in permutations(entries, 2)}
    batches = [batch for pair in results for batch in split_batch(replace(model, seats=pair))]
    with progress_bar(len(results) * len(model.games)) as bar:
        for batch, future in [(batch, pool.submit(play_batch, batch)) for batch in batches]:
            try:
                tally = future.result()
                results[batch.seats[0], batch.seats[1]].merge(tally)
                for fault in sorted(tally.faults):
                    faults.add(fault)
            except watchdog.Stuck as stuck:
                faults.add(f"{stuck.args[1]} It is left out.")
                entries = [entry for entry in entries if str(strategies.file_of(entry)) != stuck.args[0]]
            bar.update(len(batch.games))
    if len(entries) < 2:
        raise Failure(f"A contest needs two working strategies, and {folder} has {len(entries)}.")
    return sorted((_entry_score(entry, entries, results) for entry in entries), key=lambda s: -s.score[0])


def _entry_score(entry: str, entries: list[str], results: dict[tuple[str, str], Tally]) -> EntryScore:
    wins = draws = losses = 0
    for pair in permutations(entries, 2):
        if entry in pair:
            for winner, games in results[pair].winners.items():
                if winner is None:
                    draws += games
                elif pair[winner] == entry:
                    wins += games
                else:
                    losses += games
    score = percent_with_interval(wins + draws / 2, wins + draws + losses)
    return EntryScore(Path(entry).name, wins, draws, losses, score)
