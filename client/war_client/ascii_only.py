"""Text for terminals that can show only ASCII."""

import unicodedata

from war_game.cards import SUIT_SIGNS, SUITS

_ASCII = str.maketrans(SUIT_SIGNS + "╭╮╰╯─│░▒█★▶←→↑↓·…•◆▲■\N{MULTIPLICATION SIGN}", SUITS + "..''-|:%#*><>^v-~o+x#x")


def to_ascii(text: str) -> str:
    """Letters lose their accents, signs become their nearest look-alikes, and the rest a question mark."""
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII))
    return "".join(char for char in letters if not unicodedata.combining(char)).encode("ascii", "replace").decode()
