"""The first screen's lines stay where they are while the search for games goes on."""

import pytest

from person import SERVER, at_the_first_screen
from war_client.presenter import requests as r
from world import World

DEN = r.NearbyServer("den", SERVER)
ATTIC = r.NearbyServer("attic", SERVER._replace(port=1))


@pytest.mark.parametrize(
    ("found", "likeliest"),
    [([], "alone"), ([DEN], "nearby"), ([DEN, ATTIC], "nearby")],
)
def test_the_search_moves_the_cursor_and_no_line(found, likeliest):
    ada = at_the_first_screen(World(), "Ada")
    before = [item.id for item in ada.menu.items]
    ada.hear(r.Nearby(found, searching=False))
    assert [item.id for item in ada.menu.items] == before
    assert ada.labels[2] == "Host a game"
    assert ada.menu.items[ada.menu.cursor].id == likeliest


def test_the_list_of_several_games_stays_as_it_was_when_one_goes():
    ada = at_the_first_screen(World(), "Ada")
    ada.hear(r.Nearby([ATTIC, DEN]))
    ada.pick("Join a game nearby")
    ada.hear(r.Nearby([DEN]))
    assert ada.labels == ["Join attic", "Join den"]
    assert ada.pick("Join den").asked(r.Connect) == [r.Connect(SERVER)]
