"""What plain mode must say of a match in which Ada presses only Enter, against the house."""

import re

from war_game.rules import VARIANTS

CARD = r"\w+ of (clubs|diamonds|hearts|spades)"
CARDS = rf"Ada: ({CARD}|joker)\. Smart Bot: ({CARD}|joker)\. "
SUMS = r"Ada gave no answer: \d+ \w+ \d+ is .*Smart Bot is right(, and gets a point)?: "


def check_a_match_was_read_out(text, variant):
    assert re.search(SUMS if VARIANTS[variant].rules.is_maths else CARDS, text), text
    assert "1st: " in text, text
    assert "Verified" in text, text
    assert "\x1b" not in text, text
