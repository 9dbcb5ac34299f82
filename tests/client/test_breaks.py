"""A break, during which no clock moves the match on."""

from person import seated
from war_client.presenter.settings import KEYS, Settings
from world import World


def ben_takes_a_break():
    world = World()
    ada = seated(world, "Ada", code="DEN")
    ben = seated(world, "Ben", code="DEN")
    ada.until(lambda: ada.table.felt)
    ben.until(lambda: ben.table.felt).do("clocks")
    ada.until(lambda: ada.session.table.paused)
    return ada, ben


def test_whoever_waits_is_told_and_is_led_to_carry_on():
    ada, _ = ben_takes_a_break()
    assert ada.prompt == "Ben is taking a break. Press Enter to carry on."
    assert ada.table.actions[0].id == "carry_on"
    assert ada.table.actions[0].keys == ("enter", "t")
    ada.do("carry_on").until(lambda: not ada.session.table.paused)


def test_whoever_took_the_break_can_carry_on_too():
    _, ben = ben_takes_a_break()
    assert ben.prompt == "You are taking a break. Press Enter to carry on."


def test_someone_in_line_is_told():
    ada, _ = ben_takes_a_break()
    cy = seated(ada.world, "Cy", code="DEN", wait=True)
    cy.until(lambda: cy.table and cy.table.felt)
    assert cy.prompt.startswith("Ben is taking a break.")


def test_every_action_keeps_a_key_when_a_leading_one_takes_enter():
    assert [action for action, keys in KEYS.items() if set(keys) == {"enter"}] == []


def test_an_action_may_have_all_its_keys_withheld():
    assert Settings().action("flip", "flip", without=KEYS["flip"]).keys == ()
