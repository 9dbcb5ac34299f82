"""Who is ahead in a tournament."""

from war_protocol.club import POINTS_FOR_A_DRAW, POINTS_FOR_A_WIN, Entrant
from war_server.club.tournament import Pairing, Tournament


def rank(tournament: Tournament) -> dict[str, Entrant]:
    """Place the entrants, and return them by id, best first and without names. Equals in a knockout share a place."""
    still_in, over = tournament.still_in(), tournament.stage == "over"
    entrants = {
        player: Entrant("", id=player, out=player not in still_in and not over) for player in tournament.entrants
    }
    if tournament.stage == "signing_up":
        return entrants
    reached = dict.fromkeys(entrants, 0)
    for number, round in enumerate(tournament.history, 1):
        for pairing in round:
            for player in pairing.sides:
                reached[player] = number + 1 if player == pairing.winner else number
                _count(entrants[player], player, pairing)

    def merit(player: str) -> tuple[int, ...]:
        entrant = entrants[player]
        if tournament.kind == "league":
            return (0 if player in tournament.withdrawn else 1, entrant.points, entrant.lead)
        return (tournament.rounds + 1 if player in still_in else reached[player],)

    order, places = sorted(entrants, key=merit, reverse=True), dict[tuple[int, ...], int]()
    for place, player in enumerate(order, 1):
        entrants[player].place = place if tournament.kind == "league" else places.setdefault(merit(player), place)
    return {player: entrants[player] for player in order}


def _count(entrant: Entrant, player: str, pairing: Pairing) -> None:
    if pairing.winner == player:
        entrant.won, entrant.points = entrant.won + 1, entrant.points + POINTS_FOR_A_WIN
    elif pairing.decision == "played" and not pairing.winner:
        entrant.drawn, entrant.points = entrant.drawn + 1, entrant.points + POINTS_FOR_A_DRAW
    elif pairing.decision:
        entrant.lost += 1
    if pairing.decision == "played":
        own = pairing.counts[pairing.sides.index(player)]
        entrant.lead += own - (sum(pairing.counts) - own)
