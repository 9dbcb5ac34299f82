"""The reader's own record and pairing are found by id, since a name may have changed hands."""

from war_client.presenter import club_words
from war_client.session.membership import Membership
from war_protocol import club


def reader(name, player_id):
    membership = Membership(send=lambda message: None)
    membership.you = club.You(name, player_id)
    return membership


def row(name, player_id, won):
    tally = club.Tally(played=5, won=won)
    return club.Standing(name, tally, tally, id=player_id)


def test_the_own_score_is_the_row_with_the_readers_id():
    ada = reader("Ada", "a")
    own_row = row("Old name", "a", won=4)
    ada.standings = club.Standings(near=[row("Ada", "b", won=1), own_row])
    assert club_words.own_score_line(ada) == club_words.score_line(own_row)


def test_a_guest_has_no_score():
    guest = reader("", "")
    guest.standings = club.Standings(near=[row("Ada", "", won=1)])
    assert club_words.own_score_line(guest) == ""


def test_the_own_pairing_is_the_one_with_the_readers_id():
    ada = reader("Ada", "a")
    entrants = [club.Entrant("Ada", id="b"), club.Entrant("Cy", id="c"), club.Entrant("Old name", id="a")]
    pairings = [club.Pairing(1, [0, 1]), club.Pairing(1, [2], "bye", winner=2)]
    ada.tournament = club.Tournament("playing", round=1, rounds=2, entrants=entrants, pairings=pairings)
    ada.entry = club.Entry("waiting")
    assert club_words.own_part(ada) == "You have a bye: you go straight to the next round."
