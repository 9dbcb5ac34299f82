"""The simulator from Python, as in a notebook."""

import os
import random
import secrets
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from war_game.cards import card_text
from war_game.deals import parse_piles
from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_game.strategy import Strategy
from war_sim import rows
from war_sim.batch import Batch
from war_sim.seating import Named, deal_round
from war_sim.workers import play_all


def simulate(
    rules: str = "classic",
    games: int = 1000,
    *,
    strategies: Sequence[Named] = ("default",),
    players: int | None = None,
    seed: int | None = None,
    deal: str | None = None,
    jobs: int = 1,
) -> "Matches":
    """Play matches of a variant, with any options after it, as in "tactical max-rounds=100".

    `strategies` are classes, or names as `war-sim --strategy` takes them, dealt round the seats. If any is a class,
    `jobs` is ignored and everything runs in this process. Raises ValueError for arguments that make no sense.
    """
    game = parse_rules(rules)
    if deal is not None and game.game == "casino":
        raise BadInput("A deal does not go with casino, which deals from a shoe.")
    piles = None if deal is None else parse_piles(deal, game)
    named = _checked(strategies)
    size = players or (len(piles) if piles else max(2, len(named)))
    game.check_seats(size)
    if piles and len(piles) != size:
        raise BadInput(f"The deal has {len(piles)} piles, for {size} players.")
    if games < 1:
        raise BadInput("There must be at least one game.")
    seed = new_seed() if seed is None else seed
    whole = Batch(game.text, deal_round(named, size), seed, range(games), piles, wants_rows=True)
    matches = Matches(whole)
    faults: list[str] = []
    if not all(isinstance(each, str) for each in named):
        jobs = 1  # a notebook's class cannot be sent to another process
    with _keeping_random():
        for tally in play_all(whole, jobs):
            matches += tally.rows
            faults += [fault for fault in tally.faults if fault not in faults]
    for fault in faults:
        warnings.warn(fault, stacklevel=2)
    return matches


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _checked(strategies: Sequence[Named] | Named) -> list[Named]:
    """Return the strategies as a list, accepting a single one too. Raises BadInput if any is not a strategy."""
    named = [strategies] if isinstance(strategies, str | type | Strategy) else list(strategies)
    for each in named:
        if not (isinstance(each, str) or (isinstance(each, type) and issubclass(each, Strategy))):
            raise BadInput(f"{each!r} is not a strategy. Give a name, or a subclass of war_game.Strategy with no ().")
    return named or ["default"]


@contextmanager
def _keeping_random() -> Iterator[None]:
    """Restore the `random` module's state afterwards, since a simulation seeds it for the strategies."""
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)


class Matches(list[rows.Row]):
    """What `simulate` returns: a list with a dictionary for each match, whose keys are the columns of `--csv`."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self.seed = batch.seed

    def save_replay(self, match: int, path: str | os.PathLike[str]) -> None:
        """Save the match with this number, for `war-client --replay`. It is played again, to get its moves."""
        from war_client.session import replays

        whole = self._batch
        row = next((row for row in self if row["match"] == match), None)
        if row is None:
            raise BadInput(f"There is no match {match!r}. They are numbered from 1 to {len(whole.games)}.")
        index = int(match) - 1
        with _keeping_random(), closing(whole.seated()) as seats:
            [(_, dealt, played)] = replace(whole, games=range(index, index + 1)).played(seats, keep_moves=True)
        if not rows.row(index, dealt, played.game).items() <= row.items():
            raise BadInput(
                "That match went otherwise this time. Does a strategy remember earlier ones, or use a clock?"
            )
        names = [Path(each).name if isinstance(each, str) else each.__name__ for each in whole.seats]
        deal = " | ".join(" ".join(map(card_text, pile)) for pile in whole.piles or ())
        replays.keep_simulated(Path(path), replays.Simulated(whole.key(index), deal), names, played)
