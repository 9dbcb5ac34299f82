"""Signs and letters that are typed in the middle of an answer."""

import pytest

from person import seated
from war_client.presenter.table.answering import read_answer
from war_client.terminal import keys
from war_protocol import messages as m
from war_shell import languages
from war_words import speaking
from world import World

BARS = "/\\:|_\N{DIVISION SIGN}\N{FRACTION SLASH}"


def after_typing(text):
    world = World()
    ada = seated(world, "Ada", "fractions")
    seated(world, "Ben", "fractions")
    ada.until(lambda: ada.table.choice)
    for key in text:
        if intent := keys.intent_for(ada.view, key):
            ada.send(intent)
    return ada


@pytest.mark.parametrize("bar", BARS)
def test_any_bar_will_do_in_a_line_and_on_a_keyboard(bar):
    assert read_answer(f"1 {bar} 2", fraction=True) == [1, 2]
    assert after_typing(f"1{bar}2").table.choice.typed == "1/2"


@pytest.mark.parametrize("sign", ".,-+*;%=#")
def test_no_other_sign_is_dropped(sign):
    ada = after_typing(f"1{sign}2").do("flip")
    assert ada.table.choice.typed == f"1{sign}2"
    assert ada.table.choice.warning
    assert not any(isinstance(message, m.Choose) for message in ada.sent)


def test_letters_do_nothing_in_mid_answer():
    ada = after_typing("1tTacqfh")
    assert ada.view.top.choice.typed == "1"
    assert not ada.session.table.paused
    assert not ada.table.auto


def test_letters_are_shortcuts_before_an_answer_is_begun():
    assert after_typing("t").session.table.paused


def test_a_fraction_can_be_typed_as_the_players_language_says_it():
    with speaking(languages.load("de")):
        assert read_answer("3 durch 4", fraction=True) == [3, 4]
