"""Finishing a match early: who must agree, and how an offer is shown and answered."""

from person import seated
from world import World

LONG = "classic max-rounds=500"


def three_playing(world, rules=LONG):
    people = [seated(world, name, rules, 3) for name in ("Ada", "Ben", "Cy")]
    people[0].until(lambda: all(person.table.felt for person in people))
    return people


def has_stand_in(person, seat):
    return person.session.table.seats[seat].state == "stand_in"


def finish_without_the_third(ada, ben):
    ada.do("auto")
    ben.do("auto")
    ada.until(lambda: has_stand_in(ada, 2))
    ada.do("finish").pick("Finish")
    ben.do("finish").pick("Finish")
    ada.until(lambda: ada.session.match.record, 20)


def test_two_finish_while_a_stand_in_plays_for_someone_who_has_stopped():
    ada, ben, cy = three_playing(World())
    finish_without_the_third(ada, ben)
    cy.until(lambda: cy.session.match.record, 5)
    assert cy.session.match.record.moves[-1].finish
    assert cy.session.match.problems == []


def test_someone_who_comes_back_to_a_match_that_was_finished_without_them_verifies_it():
    world = World()
    ada, ben, cy = three_playing(world)
    session = cy.session
    wire = cy.wires.pop(session)
    wire.cut()
    session.dropped()
    finish_without_the_third(ada, ben)
    cy.wires[session] = None
    cy._connect(session)
    cy.until(lambda: session.match.record, 5)
    assert session.match.problems == []
