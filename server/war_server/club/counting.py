"""Putting a match's result on its players' records."""

from war_protocol.counting import how_it_counts
from war_server.club.commands import MatchDecided
from war_server.club.state import ClubState
from war_server.table.sums import Sums


def record_match(club: ClubState, match: MatchDecided) -> None:
    """Add the match to the record of each player for whom it counts.

    Someone with two seats has played once. A bot has a record only of its matches in tournaments.
    """
    decided = match.decided
    counted = how_it_counts(decided.record)
    players = {seat: player for seat, player in decided.players.items() if counted[seat] in ("won", "not_won")}
    for player_id in dict.fromkeys(players.values()):
        player = club.records.players.get(player_id)
        if player and (match.setup.tournament or not player.bot):
            seats = [seat for seat in players if players[seat] == player_id]
            won = any(counted[seat] == "won" for seat in seats)
            sums = sum((decided.sums[seat] for seat in seats), Sums())
            club.register.put(player.after(won, sums, club.today()))
