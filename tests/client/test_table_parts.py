"""The table's page gathers what its parts add, and tells seats apart by id."""

from typing import get_args

import pytest
from msgspec import structs

from person import against_the_house
from war_client.presenter import intents
from war_client.presenter.clock import Clock
from war_client.presenter.settings import ICONS, Settings
from war_client.presenter.story import Story
from war_client.presenter.table.action_bar import ACTION_ORDER
from war_client.presenter.table.company import SET_PHRASES
from war_client.presenter.table.gathering import news
from war_client.presenter.table.outcome import Outcome
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.scene import Scene
from war_client.presenter.table.table_page import TablePage
from war_client.presenter.view import ActionId
from war_game.events import Move
from war_game.rules import CLASSIC
from war_protocol import messages as m
from war_protocol.pictures import ANIMALS
from world import World


class OneAction(Part):
    def __init__(self, action, due):
        self.action = action
        self.due = due
        self.done = []

    def offers(self):
        return [Offer(self.action, self.action, lambda: self.done.append(self.action))]

    def prompt(self):
        return plainly(self.action)

    def wake_at(self):
        return self.due


def test_a_page_gathers_its_parts():
    chat = OneAction("chat", due=5)
    flip = OneAction("flip", due=3)
    page = TablePage(Scene(Settings(), Clock(), Story(5)), [chat, flip])
    page.act(intents.Do(0, "flip"))
    assert flip.done == ["flip"]
    assert [action.id for action in page.view().actions] == ["flip", "chat", "help", "menu"]
    assert page.view().prompt.text == "chat"
    assert page.wake_at == 3


def test_every_action_has_a_place_in_the_order():
    assert sorted(ACTION_ORDER) == sorted(get_args(ActionId))


def test_every_action_has_an_icon_that_is_not_an_animal():
    assert sorted(ICONS) == sorted(get_args(ActionId))
    assert not set(ICONS.values()) & {animal.emoji for animal in ANIMALS.values()}


def test_every_set_phrase_can_be_translated():
    assert tuple(SET_PHRASES) == m.PHRASES


def table_with(guest):
    return m.Table("t", "classic", 2, False, "waiting", [m.Sitter("Ada", id=1), guest])


def test_a_new_name_in_the_same_seat_is_a_rename():
    told = news(table_with(m.Sitter("Ben", id=2)), table_with(m.Sitter("Cy", id=2)))
    assert list(told) == ["A player is now called Cy."]


def test_a_new_seat_in_the_same_place_is_another_person():
    told = news(table_with(m.Sitter("Ben", id=2)), table_with(m.Sitter("Cy", id=3)))
    assert list(told) == ["Cy sits down.", "Ben has left."]


@pytest.mark.parametrize(
    ("called", "rounds", "reason"),
    [(False, 9, "by agreement"), (True, 9, "the host called time"), (True, m.LONGEST_MATCH, "the round limit")],
)
def test_the_results_say_who_ended_a_match_early(called, rounds, reason):
    ada = against_the_house(World(), "classic max-rounds=1")
    ada.do("auto")
    ada.until(lambda: ada.session.match.record)
    played = ada.session.match.record
    result = structs.replace(played.result, rounds=rounds)
    record = structs.replace(played, moves=[Move(1, finish=True, called=called)], result=result)
    summary = Outcome(record, [], [], False).view(CLASSIC, record.names, 0, None).facts[0]
    assert reason in summary
    assert ("agreement" in summary) != called
