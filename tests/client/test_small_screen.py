"""The longest wars and the sums of maths War, on the smallest screen."""

import pytest

from person import against_the_house
from war_client.presenter.intents import Digit, Do, Erase, Sign
from war_client.terminal import screen
from war_game.cards import rank
from world import World

SIZES = [screen.LEAST, (80, 24), screen.MOST]


def drawn(person, size=screen.LEAST, ascii_only=False):
    return "\n".join(map("".join, screen.draw(person.view, *size, ascii_only).text))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("variant", ["sums", "fractions"])
def test_every_key_of_the_keypad_can_be_clicked(variant, size):
    ada = against_the_house(World(), variant)
    view = ada.until(lambda: ada.table.choice).view
    canvas = screen.draw(view, *size)
    clicks = {canvas.button_at(x, y) for x in range(size[0]) for y in range(size[1])}
    assert {*(Digit(view.id, digit) for digit in range(10)), Erase(view.id), Do(view.id, "flip")} <= clicks
    assert (Sign(view.id, "/") in clicks) == (variant == "fractions")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variant", ["products", "fractions"])
def test_every_sum_and_remark_can_be_read(variant, players, size):
    ada = against_the_house(World(), f"{variant} max-rounds=12", players)
    while not ada.table.results:
        if ada.table.choice:
            ada.type("997/999" if variant == "fractions" else "999")
        text = drawn(ada, size).partition(ada.table.felt.rules[0][:20])[2]
        for told in filter(None, (seat.sum for seat in ada.table.felt.seats if not ada.table.choice)):
            assert (f" {told.fact} " in text, told.remark in text) == (True, True), text
        ada.do(ada.actions[0])
    text = drawn(ada, size)
    assert all(part in text for part in (*ada.table.results.practice, *ada.table.results.to_practise)), text
    assert "Verified" in text


def test_the_ace_reads_1_and_ascii_has_every_sign():
    ada = against_the_house(World(), "products highest=5")
    while 1 not in [rank(option.card) for option in ada.until(lambda: ada.table.choice).table.choice.options]:
        ada.type("0").do("flip")
    text = drawn(ada.act(Digit, 2), ascii_only=True)
    assert ("|1 " in text, "|A" in text, " x " in text, "=  2" in text) == (True, False, True, True)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("rules", ["razboi", "bataille", "classic wars-to-win=3"])
def test_house_rules_leave_every_seat_readable(rules, players):
    ada = against_the_house(World(), f"{rules} max-rounds=120", players)
    while not ada.table.results:
        text = drawn(ada)
        assert ada.prompt in text, text
        for seat in ada.table.felt.seats:
            assert seat.score_text in text, text
            assert not seat.gain or seat.gain.text in text, text
            assert not seat.status or seat.status.text in text, text
        ada.do(ada.actions[0])
