"""The tournaments that are over. Each keeps its places when the next sign-up opens."""

from msgspec import Struct

from war_game.events import Count
from war_protocol.club import Entrant, Kind
from war_protocol.text import Text
from war_server.club.ranking import rank
from war_server.club.tournament import Tournament

PAST_PREFIX = "past:"
"""What comes before the number in such a row's key."""


class PastTournament(Struct, frozen=True):
    """A finished tournament. Its entrants are known only by their ids, so that a forgotten name is not kept here."""

    number: Count
    """Later tournaments have higher numbers."""
    kind: Kind
    rules: Text
    rounds: Count
    ended_on: Text
    entrants: list[Entrant]


def as_past(tournament: Tournament, number: int) -> PastTournament:
    entrants = list(rank(tournament).values())
    return PastTournament(
        number, tournament.kind, tournament.rules, len(tournament.history), tournament.ended_on, entrants
    )
