"""Sharing lines out among columns and pages, so that none need be too small to read."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from math import ceil
from typing import TypeVar

from msgspec import structs

from war_client.presenter.screen_view import Column, PlayerLine, Slide

ROWS = 16
"""The most lines, one above another, that can be read from the back of a classroom."""
T = TypeVar("T")


def split(items: Sequence[T], most: int) -> list[tuple[T, ...]]:
    """Into as few parts as will hold them, of much the same size."""
    parts = ceil(len(items) / most)
    return [tuple(items[ceil(at * len(items) / parts) : ceil((at + 1) * len(items) / parts)]) for at in range(parts)]


def listing(
    lines: Sequence[PlayerLine], columns: int, rows: int = ROWS, caption: str = "", headings: tuple[str, ...] = ()
) -> list[Slide]:
    """Lines that need several pages go by the alphabet, since a child knows their name and not their place."""
    pages = [tuple(lines)] if len(lines) <= columns * rows else split(_by_name(lines), columns * rows)
    shown = []
    for page in filter(None, pages):
        parts = split(page, rows)
        captions = [_initials(part) for part in parts] if len(pages) > 1 else [caption, *[""] * len(parts)]
        shown.append(Slide(tuple(Column(over, headings, part) for over, part in zip(captions, parts, strict=False))))
    return shown


def numbered(pages: Sequence[Slide]) -> tuple[Slide, ...]:
    if len(pages) < 2:
        return tuple(pages)
    return tuple(structs.replace(page, caption=f"Page {at} of {len(pages)}") for at, page in enumerate(pages, 1))


def _by_name(lines: Iterable[PlayerLine]) -> list[PlayerLine]:
    """Émile is among the Es, and Bot 9 is before Bot 10."""
    return sorted(lines, key=lambda line: re.sub(r"\d+", lambda number: number[0].zfill(4), _plain(line.name)))


def _plain(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))


def _initials(lines: Sequence[PlayerLine]) -> str:
    first, last = (_plain(line.name)[:1].upper() for line in (lines[0], lines[-1]))
    return first if first == last else f"{first} to {last}"
