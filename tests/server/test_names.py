"""Names that show nothing, look like another, or imitate the console's own words."""

import pytest

from war_protocol import club
from war_protocol import messages as m
from war_protocol.names import alike, clean_name
from world import Raw, World

REAL = [
    "Zoë", "Nguyễn Thị Hằng", "O’Brien", "Вера", "Νίκος", "山田 太郎", "김민준", "محمد\u200cرضا", "שָׂרָה", "श्रीकृष्ण",
    "น้ำผึ้ง", "ကျော်", "བསྒྲུབས", "👩\u200d👩\u200d👧", "❤\ufe0f", "1\ufe0f\u20e3", "⠁⠙⠁",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]  # fmt: skip


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_is_kept_and_is_like_no_other(name):
    assert clean_name(name) == name
    assert [other for other in REAL if alike(name, other)] == [name]


@pytest.mark.parametrize(
    "typed", ["\u3164", "\uffa0 \u115f\u1160", "\u2800\u2800", "\xad", "\u200d\ufe0f", "\u0301", "\u3164" * 24 + "Ada"]
)
def test_a_name_must_show_something(typed):
    assert clean_name(typed) == ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", "A\xadda"),
        ("Ada", "Ada\u3164"),
        ("Ada", "\u2800A\u034fd\u200da\ufe0f\U000e0041"),
        ("Ada B", "Ada\u2800B"),
        ("Ada", "\u0301Ada"),
        ("Ada", "𝖠𝖽𝖺"),
        ("Zoë", "Zoë\u0308\u0308"),
        ("Zoë", "Zoë\u034f\u0308"),
        ("Lệ\u0301", "Lệ\u0300"),
        ("Tim", "Ti\u0307m"),
        ("Ada", "\u0410d\u0430"),
        ("Zoë", "\u0396\u03bf\u0451"),
        ("Alice", "AIi\u03f2e"),
        ("Вера", "Bepa"),
        ("Νίκος", "νίκος"),
        ("ALI", "ali"),
        ("علی", "علي"),
    ],
)
def test_names_that_a_person_cannot_tell_apart(one, other):
    assert alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Jose", "José"), ("Ali", "All"), ("Hằng", "Hắng"), ("Вера", "Vera"), ("राम", "रमा"), ("👍🏻", "👍🏿")],
)
def test_names_that_a_person_can(one, other):
    assert not alike(one, other)


def seated(world, name, code):
    peer = Raw(world)
    peer.send(m.Join(name, bytes(32), code=code, players=4))
    return peer


def test_a_look_alike_gets_a_number_and_a_blank_a_name():
    world = World()
    *_, last = [seated(world, name, "den") for name in ("Ada", "A\xadda", "\u0410da (2)", "\u3164")]
    assert [seat.name for seat in last.last(m.Table).seats] == ["Ada", "A\xadda (2)", "\u0410da (2) (2)", "Player"]


def test_the_host_need_not_type_what_cannot_be_seen():
    world = World()
    seated(world, "\u0410\xadda", "den")
    assert world.console("remove ada") == "Removed \u0410\xadda."


@pytest.mark.parametrize("chosen", [0, 1])
def test_a_name_that_imitates_a_table_gets_nobody_else_removed(chosen):
    world = World()
    command = world.console
    kid = seated(world, "Kid", "den")
    line = f"Kid @{kid.last(m.Table).table}"
    players = [kid, seated(world, line, "den")]
    _, *offers = command(f"remove {line}").splitlines()
    for index, offer in enumerate(offers):
        seated(world, offer.split(maxsplit=1)[1], f"copy {index}")
    assert [player.errors for player in players] == [[], []]
    assert command(offers[chosen]).startswith("Removed")
    world.run()
    assert (players[chosen].errors, players[1 - chosen].errors) == (["removed"], [])
    assert command("who").count("\n") == 2


def test_a_seat_keeps_its_id_through_a_rename_a_departure_and_a_restart():
    world = World()
    leaver = Raw(world).join("Al", players=3)
    ada = Raw(world).identify("Ada").join(players=3)
    leaver.send(m.Leave())
    others = [Raw(world).join(name, players=3) for name in ("Ben", "Cy")]
    for player in (ada, *others):
        player.open()
    ids = [seat.id for seat in ada.last(m.Table).seats]
    world.console("rename Ada = Ava")
    world.restart()
    back = ada.again()
    assert ids == [2, 3, 4]
    assert [seat.id for seat in back.last(m.Table).seats] == ids
    assert back.last(m.Snapshot).ids == ids
    assert back.last(m.Table).seats[0].player == ada.last(club.You).id
