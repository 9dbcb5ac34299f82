"""Who is ahead in a tournament. Every screen, console and spreadsheet shows what `rank` says."""

from itertools import groupby

from war_protocol.club import POINTS_FOR_A_DRAW, POINTS_FOR_A_WIN, Entrant
from war_server.club.tournament import Pairing, Tournament

Merit = tuple[int, int]
"""What entrants are placed by. More is better."""


def rank(tournament: Tournament) -> dict[str, Entrant]:
    """Place the entrants, and return them by id, best first and without names. Equals share a place.

    Nobody is first without having won a match, or in a knockout without being the last one in. Someone who leads
    without that has no place while the tournament goes on, and is second when it is over.
    """
    still_in = tournament.still_in()
    over = tournament.stage == "over"
    entrants = {
        player: Entrant("", id=player, out=player not in still_in and not over) for player in tournament.entrants
    }
    if tournament.stage == "signing_up":
        return entrants
    for pairing in tournament.pairings():
        _count(pairing, entrants)
    contenders = {player for player, entrant in entrants.items() if entrant.won}
    if tournament.kind == "league":
        merits = {player: (entrant.points, entrant.lead) for player, entrant in entrants.items()}
    else:
        survivors = _survivors(tournament)
        merits = _knockout_merits(tournament, survivors)
        contenders &= survivors if over else set()
    best = max(merits.values(), default=None)
    first = {player for player in contenders if merits[player] == best}

    def standing(player: str) -> tuple[bool, Merit]:
        return player in first, merits[player]

    ranked: dict[str, Entrant] = {}
    place = 1 if over and not first else 0
    for _, group in groupby(sorted(entrants, key=standing, reverse=True), key=standing):
        equals = list(group)
        place = max(place + 1, len(ranked) + 1)
        for player in equals:
            entrant = ranked[player] = entrants[player]
            if first or place > 1:
                entrant.place = place
                entrant.shared = len(equals) > 1
    return ranked


def _count(pairing: Pairing, entrants: dict[str, Entrant]) -> None:
    """Add a pairing to its players' figures. A bye, or a forfeit before the first card, gives only points."""
    if pairing.winner:
        entrants[pairing.winner].points += POINTS_FOR_A_WIN
    if not pairing.was_played:
        return
    for player, lead in zip(pairing.sides, _leads(pairing), strict=True):
        entrant = entrants[player]
        entrant.lead += lead
        if player == pairing.winner:
            entrant.won += 1
        elif pairing.winner or pairing.decision == "forfeit":
            entrant.lost += 1
        else:
            entrant.drawn += 1
            entrant.points += POINTS_FOR_A_DRAW


def _leads(pairing: Pairing) -> tuple[int, int]:
    """Each side's cards less the other's. After a forfeit, the winner's lead is never less than 0."""
    first, second = pairing.counts if pairing.decision == "played" else pairing.before_forfeit or (0, 0)
    lead = first - second
    if pairing.decision == "forfeit" and pairing.winner:
        lead = max(lead, 0) if pairing.winner == pairing.sides[0] else min(lead, 0)
    return lead, -lead


def _survivors(tournament: Tournament) -> set[str]:
    """Those who have neither lost nor left a knockout. Whoever has won its final has nothing left to leave."""
    if tournament.stage != "over":
        return tournament.still_in()
    winners = {pairing.winner for round in tournament.history[-1:] for pairing in round}
    return winners if len(tournament.history) == tournament.rounds else winners.difference(tournament.withdrawn)


def _knockout_merits(tournament: Tournament, survivors: set[str]) -> dict[str, Merit]:
    """Survivors are level with each other, and the rest are placed by the round that they reached."""
    reached = dict.fromkeys(tournament.entrants, 0)
    for number, round in enumerate(tournament.history, 1):
        for pairing in round:
            for player in pairing.sides:
                reached[player] = number + 1 if player == pairing.winner else number
    return {player: (1, 0) if player in survivors else (0, reached[player]) for player in reached}
