"""The simulator from Python, as in a notebook."""

import os
import random
import secrets
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from numbers import Integral
from pathlib import Path

from war_client.bots.strategies import split
from war_game.cards import cards_text
from war_game.deals import parse_piles
from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_game.strategy import Strategy
from war_sim import rows
from war_sim.batch import Batch
from war_sim.referee import RefereedMatch
from war_sim.report import idle_strategies
from war_sim.seating import Named, deal_round, name_of
from war_sim.tally import Tally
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

    `strategies` are dealt round the seats. Each is a name as `war-sim --strategy` takes it, a class, or a function that
    returns a new strategy. Unless all are names, `jobs` is ignored and everything runs in this process.
    Raises ValueError for arguments that make no sense.
    """
    game = parse_rules(rules)
    if not isinstance(deal, str | None):
        raise BadInput('A deal is text, such as "AS 10D | KH 2C" or "14 10 | 13 2".')
    if deal is not None and game.game == "casino":
        raise BadInput("A deal does not go with casino, which deals from a shoe.")
    piles = None if deal is None else parse_piles(deal, game)
    named = _checked(strategies)
    size = players or (len(piles) if piles else max(2, len(named)))
    game.check_seats(size)
    if piles and len(piles) != size:
        raise BadInput(f"The deal has {len(piles)} piles, for {size} players.")
    if not isinstance(games, Integral) or games < 1:
        raise BadInput(f"There must be a whole number of games, at least one, and not {games!r}.")
    seed = new_seed() if seed is None else seed
    whole = Batch(game.text, deal_round(named, size), seed, range(games), piles, wants_rows=True)
    matches = Matches(whole)
    total = Tally()
    faults: list[str] = []
    if not all(isinstance(each, str) for each in named):
        jobs = 1  # a notebook's class cannot be sent to another process
    with _keeping_random():
        for tally in play_all(whole, jobs):
            matches += tally.rows
            total.merge(tally)
            faults += [fault for fault in tally.faults if fault not in faults]
    for fault in [*faults, *idle_strategies(total, list(map(name_of, whole.seats)), game)]:
        warnings.warn(fault, stacklevel=2)
    return matches


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _checked(strategies: Sequence[Named] | Named) -> list[Named]:
    """Return the strategies as a list, accepting a single one too. Raises BadInput if any is not a strategy."""
    if isinstance(strategies, str):
        strategies = split(strategies)
    named: list[Named] = list(strategies) if isinstance(strategies, Iterable) else [strategies]
    for each in named:
        if not (isinstance(each, str) or _makes_strategies(each)):
            raise BadInput(
                f"{each!r} is not a strategy. Give a name, a subclass of war_game.Strategy with no (), "
                "or a function that returns a new one each time, such as functools.partial(Bot, 9)."
            )
    return named or ["default"]


def _makes_strategies(given: object) -> bool:
    """Whether this is a strategy's class, or a function whose strategies are new. Matches cannot share one."""
    if isinstance(given, type):
        return issubclass(given, Strategy)
    if not callable(given):
        return False
    with _keeping_random():
        first, second = given(), given()
    return isinstance(first, Strategy) and first is not second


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

    def moves(self, match: int) -> list[rows.Row]:
        """Return a row for each step of a match: what each seat was asked, what it chose, and what came of it."""
        from war_sim import steps  # its sentences are slow to import

        played = self._play_again(match)
        game = played.match.game
        names = [f"Seat {seat + 1}" for seat in game.seats]
        told = steps.steps_of(self._batch.deal(int(match) - 1), played.match.moves, played.failures, names)
        return [steps.as_row(step, game.rules) for step in told]

    def save_replay(self, match: int, path: str | os.PathLike[str]) -> None:
        """Save the match with this number, for `war-client --replay`."""
        from war_client.session import replays

        whole = self._batch
        played = self._play_again(match)
        simulated = replays.Simulated(whole.key(int(match) - 1), " | ".join(map(cards_text, whole.piles or ())))
        replays.keep_simulated(Path(path), simulated, list(map(name_of, whole.seats)), played.match)

    def _play_again(self, match: int) -> RefereedMatch:
        """Play a match again to get its moves, since keeping every match's would take too much memory."""
        whole = self._batch
        row = next((row for row in self if row["match"] == match), None)
        if row is None:
            raise BadInput(f"There is no match {match!r}. They are numbered from 1 to {len(whole.games)}.")
        index = int(match) - 1
        with _keeping_random(), closing(whole.seated()) as seats:
            [(_, dealt, played)] = replace(whole, games=range(index, index + 1)).played(seats, keep_moves=True)
        if not rows.row(index, dealt, played.match.game).items() <= row.items():
            raise BadInput(
                "That match went otherwise this time. Does a strategy remember earlier ones, use a clock, "
                "or come from a function that has changed since?"
            )
        return played
