"""Shares lines out among columns and slides, so that none need be too small to read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import ceil
from typing import TypeVar

from msgspec import structs

from war_client.presenter.screen_view import Column, PlayerLine, Slide
from war_protocol.pictures import ANIMALS, emoji_of
from war_words import tr, tr_as

ROWS = 16
"""The most lines, one above another, that can be read from the back of a classroom."""
_EMOJIS = frozenset(picture.emoji for picture in ANIMALS.values())
T = TypeVar("T")


def with_animal(name: str, animal: str) -> str:
    """Put a player's animal before their name, if they have one."""
    return f"{emoji} {name}" if (emoji := emoji_of(animal)) else name


def without_animal(text: str) -> str:
    emoji, _, name = text.partition(" ")
    return name if name and emoji in _EMOJIS else text


def split(items: Sequence[T], most: int) -> list[tuple[T, ...]]:
    """Split items into the fewest parts of at most `most` each, keeping the parts about the same size."""
    parts = ceil(len(items) / most)
    return [tuple(items[ceil(at * len(items) / parts) : ceil((at + 1) * len(items) / parts)]) for at in range(parts)]


def listing(lines: Sequence[PlayerLine], columns: int, rows: int = ROWS, caption: str = "") -> list[Slide]:
    """Lay lines out on slides. If they need several, sort them by name, as a child may not know their place."""
    groups = [tuple(lines)] if len(lines) <= columns * rows else split(by_name(lines), columns * rows)
    slides = []
    for group in filter(None, groups):
        parts = split(group, rows)
        captions = [_initials(part) for part in parts] if len(groups) > 1 else [caption, *[""] * len(parts)]
        slides.append(Slide(tuple(Column(over, lines=part) for over, part in zip(captions, parts, strict=False))))
    return slides


def numbered(slides: Sequence[Slide]) -> tuple[Slide, ...]:
    """Caption each slide with its number, if there are several."""
    if len(slides) < 2:
        return tuple(slides)
    return tuple(
        structs.replace(slide, caption=tr("Page {number} of {total}", number=number, total=len(slides)))
        for number, slide in enumerate(slides, 1)
    )


def by_name(lines: Iterable[PlayerLine]) -> list[PlayerLine]:
    """Sort lines by name, so that Émile is among the Es and Bot 9 comes before Bot 10."""
    return sorted(lines, key=name_order)


def name_order(line: PlayerLine) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(4), _unaccented(line.name))


def _unaccented(text: str) -> str:
    name = without_animal(text)
    return "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))


def _initials(lines: Sequence[PlayerLine]) -> str:
    first, last = (_unaccented(line.name)[:1].upper() for line in (lines[0], lines[-1]))
    return first if first == last else tr_as("a range of initials", "{first} to {last}", first=first, last=last)
