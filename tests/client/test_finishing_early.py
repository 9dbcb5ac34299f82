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


def in_sight(person):
    return [action.id for action in person.table.actions if action.main]


def test_an_offer_names_who_makes_it_and_who_has_yet_to_answer():
    ada, ben, cy = three_playing(World())
    ada.do("finish").pick("Finish")
    assert ada.table.holdup == "Ada offers to finish early. Ben and Cy have yet to answer."
    ben.do("finish").pick("Finish")
    assert cy.table.holdup == "Ada and Ben offer to finish early. Do you agree? Press F to answer."
    assert ben.table.holdup == "Ada and Ben offer to finish early. Cy has yet to answer."
    cy.do("finish").pick("Finish")
    assert cy.table.holdup == ""


def test_the_dialog_asks_whoever_has_yet_to_answer():
    ada, ben, _ = three_playing(World())
    ada.do("finish").pick("Finish")
    assert ben.do("finish").menu.text[0] == "Ada offers to finish early. Do you agree?"


def test_an_offer_can_be_answered_on_auto_play_many_rounds_later():
    ada, ben, cy = three_playing(World())
    ada.do("finish").pick("Finish")
    for person in (ada, ben, cy):
        person.do("auto")
    ben.until(lambda: ben.session.match.now.n > 15)
    assert "Ada offers" in ben.table.holdup
    assert "finish" in in_sight(ben)


def test_an_offer_can_be_answered_while_a_question_is_open():
    ada, ben, _ = three_playing(World(), "original")
    ben.until(lambda: ben.table.choice)
    ada.do("finish").pick("Finish")
    assert ben.table.choice
    assert "Ada offers" in ben.table.holdup
    assert "finish" in in_sight(ben)


def test_one_no_ends_an_offer_and_everyone_is_told_whose_it_was():
    ada, ben, cy = three_playing(World())
    ada.do("finish").pick("Finish")
    ben.do("finish").pick("No")
    for person in (ada, ben, cy):
        assert person.table.holdup == ""
        assert [line for line in person.story if "play on" in line] == ["Ben would rather play on."]


def test_an_offer_that_was_turned_down_can_be_made_again():
    ada, ben, _ = three_playing(World())
    ada.do("finish").pick("Finish")
    ben.do("finish").pick("No")
    ada.do("finish").pick("Finish")
    assert ben.table.holdup.startswith("Ada offers")


def test_nobody_is_asked_about_an_offer_of_their_own_that_they_have_taken_back():
    ada, *others = three_playing(World())
    ada.do("finish").pick("Finish")
    for person in (ada, *others):
        person.do("auto", "faster", "faster")  # so that the screen is some rounds behind the server
    ada.until(lambda: ada.session.match.now.n > 5)
    assert ada.table.holdup.startswith("Ada offers")
    ada.do("finish")
    assert "offers" not in ada.table.holdup
