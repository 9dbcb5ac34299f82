"""Text for terminals that can show only ASCII."""

import unicodedata

from war_game.cards import SUIT_SIGNS, SUITS

_ASCII = str.maketrans(SUIT_SIGNS + "╭╮╰╯─│░▒█★▶←→↑↓·…•◆▲■✓\N{MULTIPLICATION SIGN}", SUITS + "..''-|:%#*><>^v-~o+x#+x")
_ASCII |= str.maketrans("«»„“”‘’‚–—", '"""""\'\'\'--')
_SPELT_OUT = str.maketrans({"¿": "", "¡": "", "°": "o", "ß": "ss", "œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"})
NO_ISOLATES = str.maketrans("", "", "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}")
"""For `str.translate`: removes the invisible marks that `war_words` puts round right-to-left names."""


def to_ascii(text: str) -> str:
    """Rewrite text in ASCII. Letters lose their accents, signs become look-alikes, and the rest become "?"."""
    letters = unicodedata.normalize("NFKD", text.translate(_ASCII).translate(_SPELT_OUT).translate(NO_ISOLATES))
    return "".join(char for char in letters if not unicodedata.combining(char)).encode("ascii", "replace").decode()
