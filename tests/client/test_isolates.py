"""The invisible marks round a right-to-left name, as the terminal treats them."""

import pytest

from war_client.ascii_only import to_ascii
from war_client.terminal.canvas import Canvas
from war_words import tr

SENTENCE = tr("{name} wins!", name="ليلى")
BARE = "ليلى wins!"


def test_they_take_no_cell():
    assert SENTENCE != BARE
    assert Canvas(20, 1, False).cells(SENTENCE) == list(BARE)


@pytest.mark.parametrize("width", range(1, 12))
def test_fitting_and_wrapping_never_part_a_pair(width):
    canvas = Canvas(20, 1, False)
    for line in (canvas.fit(SENTENCE, width), *canvas.wrap(tr("{name} wins!", name="عبد الرحمن"), width)):
        assert line.count("\N{FIRST STRONG ISOLATE}") == line.count("\N{POP DIRECTIONAL ISOLATE}")


def test_ascii_drops_them():
    assert to_ascii(SENTENCE) == "???? wins!"
