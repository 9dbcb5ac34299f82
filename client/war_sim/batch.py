"""Playing a run of matches. Match number i has the same cards whoever plays it, and in whichever process."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import convert, to_builtins

from war_client.bots import strategies, watchdog
from war_game.bots import STRATEGIES
from war_game.events import Move, Reveal
from war_game.match import Match
from war_game.rules import parse_rules
from war_game.strategy import Player, Report, Strategy
from war_game.view import View
from war_game.war.board import Board, Piles
from war_sim.tally import Tally


@dataclass(frozen=True)
class Batch:
    rules: str
    seats: tuple[str, ...]  # a strategy for each
    seed: int
    games: range
    piles: Piles | None = None


def play_batch(batch: Batch) -> Tally:
    rules, tally = parse_rules(batch.rules), Tally()
    faults = strategies.Faults(tally.faults.add)
    with watchdog.watching(batch.seats):
        kinds = list(map(strategies.load, batch.seats))
        for index in batch.games:
            key = f"war-sim {batch.seed} {index}".encode()
            match = Match(rules, len(kinds), key, batch.piles)
            play_match(match, kinds, key, faults)
            tally.add(game := match.game)
            if index == 0:
                tally.piles = [h.in_play() + h.scored for h in game.holdings] if isinstance(game, Board) else []
    return tally


def play_match(match: Match, kinds: Sequence[type[Strategy]], key: bytes, report: Report) -> None:
    game = match.game
    users_code = any(kind not in STRATEGIES.values() for kind in kinds)
    opening = with_lists(match.opening()) if users_code else match.opening()
    players = {
        seat: Player(kind, View(game.rules, seat, opening), key + bytes([seat]), report)
        for seat, kind in enumerate(kinds)
        if kind is not Strategy
    }
    while game.result is None:
        if asks := match.asks:
            choices = [players[s].answer(asks[s]) if s in asks and s in players else None for s in game.seats]
            reveals = [match.move(Move(game.n + 1, choices))]
        else:
            reveals = match.run(watched=bool(players))
        if users_code:
            reveals = list(map(with_lists, reveals))
        for player in players.values():
            for reveal in reveals:
                watchdog.progress += 1
                player.see(reveal)


def with_lists(reveal: Reveal) -> Reveal:
    """A copy such as the network would deliver, so that a user's strategy meets lists here too, and never tuples."""
    return convert(to_builtins(reveal), Reveal)
