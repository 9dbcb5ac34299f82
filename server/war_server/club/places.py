"""Keeping the places of finished tournaments, and showing them under their players' present names."""

from msgspec import structs

from war_protocol import club as messages
from war_server.club.past import PAST_PREFIX, PastTournament
from war_server.club.records import Records
from war_server.club.state import ClubState
from war_server.settings import MAX_PAST_TOURNAMENTS


def keep_places(club: ClubState) -> None:
    """Put the tournament among the past ones if it is over. Call it before the tournament is replaced."""
    if club.records.tournament and club.records.tournament.stage == "over":
        finished = club.records.finished_tournaments()
        club.register.put_row(_key(finished[0]), finished[0])
        for oldest in finished[MAX_PAST_TOURNAMENTS:]:
            club.register.put_row(_key(oldest), None)


def _key(past: PastTournament) -> str:
    return f"{PAST_PREFIX}{past.number}"


def erase_all(club: ClubState) -> None:
    for key in list(club.records.past):
        club.register.put_row(key, None)


def hand_over(club: ClubState, old_id: str, new_id: str) -> None:
    """Give one player's past places to the player whom they have been merged with. Of two places, the better stays."""
    for key, past in list(club.records.past.items()):
        entrants: dict[str, messages.Entrant] = {}
        for each in past.entrants:  # best first
            player_id = new_id if each.id == old_id else each.id
            entrants.setdefault(player_id, structs.replace(each, id=player_id))
        club.register.put_row(key, structs.replace(past, entrants=list(entrants.values())))


def named(records: Records, entrant: messages.Entrant) -> messages.Entrant:
    """Fill in who an entrant is. A banned name may be a rude one, so it is left out."""
    player = records.players.get(entrant.id)
    if not player or player.banned:
        return structs.replace(entrant, name="Someone", bot=bool(player and player.bot))
    return structs.replace(entrant, name=player.name, animal=player.animal, bot=player.bot)


def show_past(records: Records) -> list[messages.Tournament]:
    return [
        messages.Tournament(
            stage="over",
            kind=past.kind,
            rules=past.rules,
            round=past.rounds,
            rounds=past.rounds,
            entrants=[named(records, entrant) for entrant in past.entrants],
            ended_on=past.ended_on,
        )
        for past in records.finished_tournaments()
    ]
