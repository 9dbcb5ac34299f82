"""Putting a match's result on its players' records."""

from war_server.club.commands import MatchDecided
from war_server.club.state import ClubState
from war_server.table.sums import Sums


def record_match(club: ClubState, match: MatchDecided) -> None:
    """Add the match to the record of each player for whom it counts. Someone with two seats has played once."""
    decided, tournament = match.decided, club.records.tournament
    entrants = tournament.still_in() if tournament and tournament.stage == "playing" else set()
    for player_id in dict.fromkeys(decided.players.values()):
        player = club.records.players.get(player_id)
        if not player:
            continue
        seats = [seat for seat, each in decided.players.items() if each == player_id]
        won = decided.result.winner in seats
        called_away = player_id in entrants and decided.result.reason == "resigned" and not won
        if match.setup.tournament or not (player.bot or called_away):
            sums = sum((decided.sums.get(seat, Sums()) for seat in seats), Sums())
            club.register.put(player.after(won, sums, club.today()))
