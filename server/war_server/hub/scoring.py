"""Putting a match's result on its players' records."""

from war_server.lobby.register import Register
from war_server.table.effects import Decided
from war_server.table.sums import Sums
from war_server.table.table import Table


def record_match(register: Register, table: Table, decided: Decided, today: str) -> None:
    """A player with two seats has played once. An entrant who leaves a side game for the tournament has not lost it."""
    result, tournament = decided.result, register.records.tournament
    in_a_hurry = tournament.still_in() if tournament and tournament.stage == "playing" else set()
    for player_id in dict.fromkeys(decided.players.values()):
        seats = [seat for seat, each in decided.players.items() if each == player_id]
        player, won = register.players.get(player_id), result.winner in seats
        if not player:
            continue
        called_away = player_id in in_a_hurry and result.reason == "resigned" and not won
        if table.setup.tournament or not (player.bot or called_away):
            sums = sum((decided.sums.get(seat, Sums()) for seat in seats), Sums())
            register.put(player.after(won, sums, today))
