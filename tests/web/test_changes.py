"""The changes that a page is sent in place of whole views. Every simulated phone also checks that they add up."""

import pytest
from msgspec import json

from phones import changed
from war_client.presenter.view import Item, MenuView, StoryLine, View
from war_client.web.changes import change


def lines(*numbers):
    return tuple(StoryLine(f"Line {number}", "", number) for number in numbers)


def menu(*labels, title="Menu"):
    return View(1, "", (MenuView(title, (), tuple(Item(label, label) for label in labels), 0, False, ""),), True)


PAIRS = [
    (lines(1, 2, 3), lines(2, 3, 4)),
    (lines(1, 2), lines(1, 2, 3)),
    (lines(1, 2, 3), lines(3)),
    (lines(1, 2, 3), lines(1, 3)),
    ((), lines(1)),
    (lines(1), ()),
    ((7, 7, 0), (7, 0, 0)),
    ((0, 1), (1,)),
    (None, menu("a")),
    (menu("a"), None),
    (menu("a", "b"), menu("b", "a", title="")),
    (menu("a"), View(2, "<b>", (), False)),
]


def as_json(value):
    return json.decode(json.encode(value))


@pytest.mark.parametrize(("old", "new"), PAIRS)
def test_a_change_leads_from_the_old_to_the_new(old, new):
    assert changed(as_json(old), as_json(change(old, new))) == as_json(new)


def test_only_what_is_new_is_sent():
    assert change(lines(1, 2, 3), lines(2, 3, 4)) == [1, lines(4)]
    assert change(menu("a"), menu("a", title="Lobby")) == {"pages": {0: {"title": "Lobby"}}}


async def test_the_page_applies_them_alike_and_keeps_the_old_view(stage):
    apply = """async ([old, change]) => [(await import("/changes.js")).changed(old, change), old]"""
    for old, new in PAIRS:
        assert await stage.page.evaluate(apply, as_json([old, change(old, new)])) == as_json([new, old])


async def test_a_round_costs_a_phone_under_a_thousand_bytes(web, phone):
    gateway = web("--variant", "classic", "--rule", "face-down=0", "--players", 2)
    ada = await (await phone(gateway)).join("Ada")
    ben = await phone(gateway)
    await ben.until(lambda it: it.menu)
    await ben.send("submit", text="Ben")
    await ben.until(lambda it: it.seats)
    before = ben.bytes_received
    await ada.do("flip")
    await ben.do("flip")
    await ben.until(lambda it: it.seats[0]["laid"])
    assert ben.bytes_received - before < 1000
