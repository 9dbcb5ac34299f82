"""Putting a match's result on its players' records."""

from war_game.rules import parse_rules
from war_protocol.counting import how_it_counts
from war_server.club import history
from war_server.club.commands import MatchDecided
from war_server.club.state import ClubState
from war_server.club.sums import sums_of


def record_match(club: ClubState, match: MatchDecided) -> None:
    """Add the match to the record of each player for whom it counts.

    Someone with two seats has played once. A bot has a record only of its matches in tournaments.
    """
    decided = match.decided
    operation = parse_rules(decided.record.rules).maths
    counted = how_it_counts(decided.record)
    players = {seat: player for seat, player in decided.players.items() if counted[seat] in ("won", "not_won")}
    for player_id in dict.fromkeys(players.values()):
        player = club.records.players.get(player_id)
        if player and (match.setup.tournament or not player.bot):
            seats = [seat for seat in players if players[seat] == player_id]
            won = any(counted[seat] == "won" for seat in seats)
            tried = [attempt for seat in seats for attempt in decided.attempts[seat]]
            if not player.bot:
                added = history.of_one_match(club.today(), won, operation, tried)
                club.register.put_history(player, club.records.history_of(player).followed_by(added))
            club.register.put(player.after(won, sums_of(operation, tried), club.today()))
