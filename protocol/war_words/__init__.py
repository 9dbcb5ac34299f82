"""Sentences for people, looked up in a gettext catalogue.

Write each as a whole sentence with named placeholders, so that a translator can put its words in any order:

    tr("{name} has left.", name=name)
    trn("{name} takes {count} card.", "{name} takes {count} cards.", pot, name=name)

These look the sentence up when they are called. A table or a constant is made before the reader's language is known,
so it holds a `Phrase` or a `Plural`, which is called later.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from typing import TypeVar

ENGLISH = NullTranslations()
_RIGHT_TO_LEFT = ("R", "AL", "AN")
T = TypeVar("T")


@dataclass
class Speaker:
    """Holds one device's catalogue. Tasks copy their context, so they share this and all see it change."""

    catalogue: NullTranslations


_speaker = ContextVar("speaker", default=Speaker(ENGLISH))  # noqa: B039 (`switch_to` is only called inside `speaking`)


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    """Use this catalogue inside the block, and in every task and timer that is started there."""
    before = _speaker.set(Speaker(catalogue))
    try:
        yield
    finally:
        _speaker.reset(before)


def switch_to(catalogue: NullTranslations) -> None:
    """Change the catalogue of the `speaking` block that we are in, for all its tasks."""
    _speaker.get().catalogue = catalogue


def current_catalogue() -> NullTranslations:
    return _speaker.get().catalogue


def language_code() -> str:
    """The code of the language that is being spoken, such as "de"."""
    return tr_as("the code of this language", "en")


def language_name() -> str:
    """What the language that is being spoken calls itself.

    This call puts the entry into the catalogues, from which `war_shell/languages.py` reads every language's name.
    """
    # Translators: your own language's name for itself, such as "Deutsch". The list of languages shows it.
    return tr_as("the name of this language", "English")


def cached_per_language(make: Callable[..., T]) -> Callable[..., T]:
    """Cache a function whose result holds sentences, so that it is made again after a change of language."""
    cached = cache(lambda _catalogue, *args, **named: make(*args, **named))
    return lambda *args, **named: cached(_speaker.get().catalogue, *args, **named)


def tr(sentence: str, /, **values: object) -> str:
    """Translate a sentence, and fill in its placeholders."""
    translated = _speaker.get().catalogue.gettext(sentence)
    return _fill(translated, values) if values else translated


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a sentence whose form depends on a number, which fills the placeholder `count`."""
    values["count"] = count
    return _fill(_speaker.get().catalogue.ngettext(one, many, count), values)


def tr_as(meaning: str, words: str, /, **values: object) -> str:
    """Translate words that mean several things in English. `meaning` tells the translator which is meant."""
    translated = _speaker.get().catalogue.pgettext(meaning, words)
    return _fill(translated, values) if values else translated


@dataclass(frozen=True)
class Phrase:
    """A sentence that is translated when it is called."""

    english: str

    def __call__(self, **values: object) -> str:
        return tr(self.english, **values)


@dataclass(frozen=True)
class Plural:
    """The forms of a sentence about a number, which is translated when it is called with a `count`."""

    one: str
    many: str

    def __call__(self, count: int, **values: object) -> str:
        return trn(self.one, self.many, count, **values)


def listed(names: Iterable[str]) -> str:
    """Join names as in "Ann, Ben and Cy"."""
    *others, last = [isolated(name) for name in names] or [""]
    if not others:
        return last
    return _speaker.get().catalogue.gettext("{others} and {last}").format(others=", ".join(others), last=last)


def ordinal(number: int) -> str:
    """Write a place, as in "2nd". English has the most forms, so other languages give several the same translation."""
    if number == 1:
        return tr("1st")
    if number % 100 not in (11, 12, 13):
        match number % 10:
            case 1:
                return tr("{number}st", number=number)
            case 2:
                return tr("{number}nd", number=number)
            case 3:
                return tr("{number}rd", number=number)
    return tr("{number}th", number=number)


def isolated(text: str) -> str:
    """Fence off text that is written from right to left, so that the words round it keep their order."""
    if text.isascii() or not any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text):
        return text
    if "\N{FIRST STRONG ISOLATE}" in text:  # it is a list or a sentence of ours, whose names are fenced off already
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def _fill(sentence: str, values: dict[str, object]) -> str:
    """Fill in the placeholders. Nearly every value is plain text or a small number, and can be written as it is."""
    for name, value in values.items():
        if not (value.isascii() if type(value) is str else type(value) is int and -1000 < value < 1000):
            values[name] = _written(value)
    return sentence.format_map(values)


def _written(value: object) -> str:
    if not isinstance(value, int):
        return isolated(str(value))
    if abs(value) < 1000:
        return str(value)
    # Translators: such as "1.000". Whatever you put between the 1 and the zeros sets thousands apart in all numbers.
    separator = tr_as("one thousand in figures", "1,000")[1:-3]
    return f"{value:,}".replace(",", separator)
