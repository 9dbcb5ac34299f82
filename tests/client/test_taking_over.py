"""A player who goes on with their match at another device."""

from person import Person, walking_in
from war_client.presenter import requests as r
from war_protocol import messages as m
from world import World


def ada_at_a_second_device():
    """Two connections with one secret stand for two devices, since the second has no ticket."""
    world = World()
    ada = Person(world, "Ada", walking_in("Ada", "quick max-rounds=3"))
    ada.until(lambda: ada.table and ada.table.room)
    ben = Person(world, "Ben", walking_in("Ben"))
    ben.until(lambda: ben.table and ben.table.room)
    ada.do("ready").until(lambda: ada.table.felt)
    ada.session.send(m.Away(True))
    again = Person(world, "Ada", walking_in("Ada"))
    return again.until(lambda: again.table and again.table.felt), ben


def test_leaving_asks_before_it_resigns():
    ada, _ = ada_at_a_second_device()
    ada.do("leave")
    assert "resign" in [item.id for item in ada.menu.items]
    assert ada.session.match.in_play


def test_the_ticket_is_saved_with_its_match():
    ada, ben = ada_at_a_second_device()
    assert ada.asked(r.SaveTicket)[-1].ticket.commit == ben.session.ticket.commit


def test_the_match_is_verified_as_far_as_it_can_be():
    ada, ben = ada_at_a_second_device()
    ben.do("auto")
    ada.play_to_the_results()
    assert ada.table.results.verified
    assert "came after the deal" in ada.table.results.verdict
