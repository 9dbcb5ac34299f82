"""What a player is told of their own record, and of their own part in a tournament."""

from war_client.presenter import sentences
from war_client.presenter.boards import this_round
from war_client.presenter.tournament_call import STILL_IN
from war_client.session.membership import Membership
from war_protocol.club import Pairing, Standing
from war_words import tr

CALLED_OFF = "The host has called the tournament off."


def called_off() -> str:
    return tr("The host has called the tournament off.")


def score_line(standing: Standing) -> str:
    """Empty for someone who has not played. It fits the narrowest terminal."""
    today, ever = standing.today, standing.ever
    if not ever.played:
        return ""
    won = f"Won {today.won} of {today.played} today, {ever.won} of {ever.played} ever."
    return f"{won} Streak {ever.streak}, best {ever.best}."


def score_of(membership: Membership, name: str) -> str:
    return next((score_line(each) for each in membership.standings.near if each.name == name), "")


def own_part(membership: Membership) -> str:
    """Empty for someone who has none. It stays the same during a countdown."""
    entry, tournament, pairing = membership.entry, membership.tournament, _own_pairing(membership)
    by_lot = "After so many draws, lots were drawn. " if pairing and pairing.decision == "lot" else ""
    if entry.state == "over":
        return "You are the champion!" if entry.place == 1 else f"You came {sentences.ordinal(entry.place)}."
    if entry.state == "out":
        return f"{by_lot}You are out of the {tournament.kind}."
    if entry.state not in STILL_IN:
        return ""
    if entry.rival and pairing and pairing.draws and not pairing.decision:
        return f"A draw is played again: you play {entry.rival}."
    if entry.rival:
        return f"You play {entry.rival} next."
    if tournament.stage != "playing":
        return "You are in! The host will start it."
    if pairing is None:
        return "You are in from the next round."
    if pairing.decision == "bye":
        return "You have a bye: a free win this round."
    if tournament.kind == "knockout":
        return f"{by_lot}You are through to the next round."
    return "Waiting for the other matches."


def _own_pairing(membership: Membership) -> Pairing | None:
    tournament = membership.tournament
    for pairing in this_round(tournament):
        if membership.name in [tournament.entrants[side].name for side in pairing.sides]:
            return pairing
    return None
