"""Finding and loading the languages. Each one but English is a `.po` file in `war_words/locales`."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import war_words

LOCALES = Path(war_words.__file__).parent / "locales"
ENGLISH_CODE = "en"
_OWN_NAME = re.compile(r'^msgctxt "the name of this language"\nmsgid "English"\nmsgstr "(.+)"$', re.MULTILINE)


@cache
def names() -> dict[str, str]:
    """Each language's name for itself, by its code. It is picked out of the file, since parsing one is slow."""
    found = {ENGLISH_CODE: "English"}
    for path in LOCALES.glob("*.po"):
        name = _OWN_NAME.search(path.read_text(encoding="utf-8"))
        found[path.stem] = name[1] if name else path.stem
    return dict(sorted(found.items()))


@cache
def load(code: str) -> NullTranslations:
    """Compile one of our languages in memory. That takes a good part of a second, so a gateway uses a thread."""
    if code == ENGLISH_CODE:
        return war_words.ENGLISH
    from babel.messages.mofile import write_mo  # slow to import, and English does without it
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def match(tag: str) -> str | None:
    """Return the code of our language for a tag such as "es-MX" or "de_DE.UTF-8", or None if we have none."""
    codes = {code.lower(): code for code in names()}
    locale = re.split("[.@]", tag.strip().lower())[0].replace("-", "_")
    return codes.get(locale) or codes.get(locale.partition("_")[0])


def first_known(tags: Iterable[str]) -> str:
    """Return the code for the first of these tags that we have a language for, or else English's."""
    return next(filter(None, map(match, tags)), ENGLISH_CODE)


def system_tags() -> list[str]:
    """The languages that this account prefers, best first."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
