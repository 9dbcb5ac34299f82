"""Rules for players' names: a name must be visible, and no two at a table may look the same."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import count

from war_protocol.text import MAX_NAME, clean, fold

# Unicode's Default_Ignorable_Code_Point, then the symbols that are drawn as a gap. Persian, Mongolian and emoji are
# spelt with some of these, so they stay in a name, but comparisons ignore them.
_INVISIBLE = re.compile(
    r"[\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    r"\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    r"\u2800\ufff9-\ufffc\U00013430-\U00013442\U00016fe4\U0001d159]"
)
# Letters that look the same. Each one in a row's first string is compared as its twin in the second.
_TWIN_ROWS = [
    ("АВСЕНІЈКМОРЅТХУҮԚԜӀ", "ABCEHlJKMOPSTXYYQWl"),  # Cyrillic
    ("асԁеһіјорԛѕѵԝхуүӏ", "acdehijopqsvwxyyl"),
    ("ΑΒϹΕϜΗΙͿΚΜϺΝΟΡΤΧΥΖ", "ABCEFHlJKMMNOPTXYZ"),  # Greek
    ("αϲιϳορυνχγ", "acijopuvxy"),
    ("ΓΛΠΦΘκπφ", "ГЛПФӨкпф"),  # Greek, with a twin in Cyrillic alone
    ("ՕՍհոօս", "OUhnou"),  # Armenian
    ("I1|ǀƖ0ıɪɩȷɑɡᴄᴏꜱᴜᴠᴡʏᴢꞴꞘꞲꞳ", "lllllOiiijagcosuvwyzBFJX"),  # Latin's own
    ("ʙɜᴎĸᴫʍᴍʜᴛɸᴙꞓɅƩ", "взиклммнтфяєЛΣ"),  # Latin, with a twin in another script alone
    ("ӘәӔӕĐƉԌѴҽѡτε", "ƏəÆæÐÐGVewтє"),
    ("\u064a\u0649\u0643", "\u06cc\u06cc\u06a9"),  # Arabic's yeh and kaf, and Persian's
    ("‘’ʻʼ‐‒–−", "''''----"),
]
_TWINS = {ord(letter): twin for row in _TWIN_ROWS for letter, twin in zip(*row, strict=True)}
_MARKS_SHOWN = 2
"""How many accents on one letter are compared. A terminal may not draw any more."""


def clean_name(typed: str) -> str:
    """Tidy a typed name and cut it to length. Return "" if it has nothing visible."""
    name = clean(typed, MAX_NAME)
    return name if _skeleton(name) else ""


def alike(one: str, other: str) -> bool:
    """Whether a person could take these for the same name."""
    return not looks(one).isdisjoint(looks(other))


def looks(name: str) -> set[tuple[str, str]]:
    """The keys under which to index a name. Two names are alike if they share a key."""
    return {("typed", fold(name)), ("seen", _skeleton(name))}


def free_name(name: str, is_taken: Callable[[str], object], numbers: Iterator[int] | None = None) -> str:
    """Return the name or, if it is taken, the name with the first free number, as in "Ada (2)".

    The numbers are tried from 2 upwards, unless others are given.
    """
    free = name
    numbers = numbers or count(2)
    while is_taken(free):
        number = next(numbers)
        suffix = f" ({number})"
        free = name[: MAX_NAME - len(suffix)] + suffix
    return free


def _skeleton(name: str) -> str:
    """Reduce a name to how it looks: without case, invisible characters or differences between twin letters.

    Twins are replaced both before and after letters are split from their accents, since splitting can hide a twin or
    uncover one.
    """
    parts = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name).translate(_TWINS)).translate(_TWINS)
    letters: list[str] = []  # each with its marks
    for part in parts.casefold().replace(" ", ""):
        if unicodedata.category(part) not in ("Mn", "Me"):
            letters.append(part)
        elif letters and _shows_on(letters[-1], part):
            letters[-1] += part
    return "".join(letters)


def _shows_on(letter: str, mark: str) -> bool:
    """Whether adding this mark would change how a letter looks. `letter` includes the marks that it already has."""
    has_it = mark in letter or (mark == "\N{COMBINING DOT ABOVE}" and letter in ("i", "j"))
    return not has_it and len(letter) <= _MARKS_SHOWN
