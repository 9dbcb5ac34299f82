"""What a player is told of their own record, and of their own part in a tournament."""

from war_client.presenter.boards import this_round, unfinished, why_nobody_is_first
from war_client.presenter.tournament_call import STILL_IN
from war_client.session.membership import Membership
from war_protocol.club import Entry, Kind, Pairing, Standing
from war_words import ordinal, tr


def called_off() -> str:
    return tr("The host has called the tournament off.")


def score_line(standing: Standing) -> str:
    """A player's record in one line that fits the narrowest terminal, or "" if they have not played."""
    today = standing.today
    ever = standing.ever
    if not ever.played:
        return ""
    won = tr(
        "Won {won_today} of {played_today} today, {won} of {played} ever.",
        won_today=today.won,
        played_today=today.played,
        won=ever.won,
        played=ever.played,
    )
    streak = tr("Streak {streak}, best {best}.", streak=ever.streak, best=ever.best)
    return f"{won} {streak}"


def own_score_line(membership: Membership) -> str:
    """The reader's own record, or "" if they have none."""
    return next((score_line(row) for row in membership.standings.near if _is_reader(membership, row.id)), "")


def own_part(membership: Membership) -> str:
    """Say where the reader stands in the tournament, or "" if they are not in it.

    It leaves out the countdown to the next match, so that it does not change every second.
    """
    entry = membership.entry
    tournament = membership.tournament
    pairing = _own_pairing(membership)
    if entry.state == "over":
        has_no_champion = tournament.stage == "over" and not tournament.winners
        return why_nobody_is_first() if has_no_champion else _final_place(entry, tournament.kind)
    if entry.state == "out":
        out = tr("You are out of the league.") if tournament.kind == "league" else tr("You are out of the knockout.")
        return _mentioning_lots(pairing, out)
    if entry.state not in STILL_IN:
        return ""
    if entry.rival and pairing and pairing.draws and not pairing.decision:
        return tr("A draw is played again: you play {rival}.", rival=entry.rival)
    if entry.rival:
        return tr("You play {rival} next.", rival=entry.rival)
    if tournament.stage != "playing":
        return tr("You are in! The host will start it.")
    if pairing is None and tournament.round >= tournament.rounds:
        return tr("You were away when the last round was paired, so you have no more matches.")
    if pairing is None:
        return tr("You are in from the next round.")
    if pairing.decision == "bye" and tournament.kind == "league":
        return tr("You have a bye: no match this round, and the points for a win.")
    if pairing.decision == "bye":
        return tr("You have a bye: you go straight to the next round.")
    if tournament.kind == "knockout":
        return _mentioning_lots(pairing, tr("You are through to the next round."))
    return tr("Waiting for the other matches.") if unfinished(tournament) else ""


def _final_place(entry: Entry, kind: Kind) -> str:
    """Say where the reader finished, and in what, since it may be shown beside the places of their last match."""
    place = ordinal(entry.place)
    if entry.place == 1 and not entry.shared:
        return tr("You are the champion!")
    if kind == "league" and entry.shared:
        return tr("You share {place} place in the league.", place=place)
    if kind == "league":
        return tr("You came {place} in the league.", place=place)
    if entry.shared:
        return tr("You share {place} place in the knockout.", place=place)
    return tr("You came {place} in the knockout.", place=place)


def has_matches_left(membership: Membership) -> bool:
    """Whether the reader may yet be called to a match."""
    tournament = membership.tournament
    is_last_round = tournament.stage == "playing" and tournament.round >= tournament.rounds
    return bool(membership.entry.rival) or (membership.entry.state in STILL_IN and not is_last_round)


def _mentioning_lots(pairing: Pairing | None, outcome: str) -> str:
    """Put an explanation before the outcome, if the pairing was decided by drawing lots."""
    if pairing and pairing.decision == "lot":
        return tr("After so many draws, lots were drawn.") + " " + outcome
    return outcome


def _own_pairing(membership: Membership) -> Pairing | None:
    tournament = membership.tournament
    for pairing in this_round(tournament):
        if any(_is_reader(membership, tournament.entrants[side].id) for side in pairing.sides):
            return pairing
    return None


def _is_reader(membership: Membership, player_id: str) -> bool:
    """Whether this id is the reader's. A guest has no id, and so matches nobody."""
    return bool(player_id) and player_id == membership.player_id
