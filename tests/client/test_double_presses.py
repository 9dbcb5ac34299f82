"""The second half of a double press does more of the same, or nothing."""

import pytest
from msgspec import structs

from person import Person, against_the_house
from war_client.presenter.intents import Adjust, Back, Do, Pick
from war_client.presenter.presses import Rhythm
from war_client.presenter.settings import UNANIMATED, Settings
from war_client.presenter.sign_in_pages import PicturesPage
from war_protocol import messages as m
from world import World


def again(person, kind, *fields):
    """Press whatever is now under the finger."""
    return person.send(structs.replace(kind(person.view.id, *fields), again=True))


def test_auto_play_pressed_twice_is_on():
    ada = against_the_house(World()).do("auto")
    assert again(ada, Do, "auto").table.auto


def test_a_button_that_can_be_repeated_is_not_pressed_by_moving_under_the_finger():
    ada = against_the_house(World()).do("auto")
    assert again(ada, Do, "faster").prompt == "Auto-play: steady."
    ada.do("faster")
    assert again(ada, Do, "faster").prompt == "Auto-play: turbo."


def test_the_next_menu_is_not_answered():
    ada = Person(World()).pick("Open a table")
    shown = ada.view
    again(ada, Pick, ada.menu.items[0].id)
    again(ada, Back)
    assert ada.view == shown


def test_drumming_never_answers_a_question():
    world = World()
    ada = against_the_house(world, "original")
    for _ in range(20):
        again(ada, Do, "flip")
        world.run(0.3)
    assert not any(isinstance(message, m.Choose) for message in ada.sent)


def test_a_pile_that_comes_up_takes_no_second_tap_but_does_take_drumming():
    world = World()
    ada = against_the_house(world)
    before = ada.session.match.now.n
    assert again(ada, Do, "flip").session.match.now.n == before
    world.run(0.6)
    assert again(ada, Do, "flip").session.match.now.n == before + 1


def test_a_stepper_takes_every_press():
    ada = against_the_house(World(), "casino", players=1).act(Adjust, 1)
    assert again(ada, Adjust, 1).table.choice.options[0].label == "Bet 6"


def test_a_secret_picture_can_be_repeated_but_does_not_spill_into_the_next_page():
    def flow(context):
        yield PicturesPage("First", "")
        yield PicturesPage("Once more", "")

    ada = Person(World(), flow=flow).act(Pick, "1")
    for _ in range(3):
        again(ada, Pick, "1")
    assert ada.view.top.title == "Once more"
    assert ada.view.top.taps == 0


@pytest.mark.parametrize(
    ("keys", "times", "expected"),
    [
        ("aa", [1, 1.3], [False, True]),
        ("ab", [1, 1.1], [False, False]),
        ("aa", [1, 1.7], [False, False]),
        ("aaa", [1, 1, 1], [False, False, False]),  # a script
        ("aaaa", [1, 1.5, 1.53, 1.53], [False, True, True, True]),  # held, on a busy computer
    ],
)
def test_a_terminal_tells_a_double_press_by_its_times(keys, times, expected):
    assert list(map(Rhythm().is_again, keys, times)) == expected


def test_every_beat_of_drumming_flips():
    world = World()
    ada = against_the_house(world, "classic face-down=0", settings=Settings(UNANIMATED)).do("flip")
    before = ada.session.match.now.n
    for _ in range(5):
        world.run(0.15)
        again(ada, Do, "flip")
    assert ada.session.match.now.n == before + 5
