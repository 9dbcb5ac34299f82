"""Brings every language's catalogue up to date with the sentences in the code, and says what is left to do.

python tests/catalogues.py            update them all
python tests/catalogues.py CODE...    update only these, starting any that is new
"""

import sys
from functools import cache
from pathlib import Path
from string import Formatter
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po, write_po

from war_shell.languages import LOCALES

ROOT = Path(__file__).parents[1]


def read(path):
    with path.open("rb") as file:
        return read_po(file)


@cache
def template():
    """Every sentence in the code, as a catalogue with no translations."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "war.pot"
        options = ["-F", ROOT / "babel.cfg", "-c", "Translators:", "--strip-comments", "-o", path, ROOT]
        CommandLineInterface().run(["pybabel", "-q", "extract", *map(str, options)])
        return read(path)


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def forms(text):
    """The forms of a message's English, or of its translation. Only a plural has several."""
    return [text] if isinstance(text, str) else list(text)


def fault_in(message, plural_forms):
    """Say what is wrong with one translation, or return None."""
    translations = forms(message.string)
    if not all(translations):
        return "has an empty form"
    if message.fuzzy:
        return "is fuzzy"
    if message.pluralizable and len(translations) != plural_forms:
        return "has the wrong number of plural forms"
    wanted = set().union(*map(placeholders, forms(message.id)))
    try:
        used = [placeholders(each) for each in translations]
        for each in translations:
            each.format_map(dict.fromkeys(wanted | {"count"}, ""))
    except (ValueError, LookupError, AttributeError):
        return "has the wrong placeholders"
    optional = {"count"} if message.pluralizable else set()  # as in "one card"
    if any(each - optional != wanted - optional for each in used) or not wanted <= set().union(*used):
        return "has the wrong placeholders"
    return None


def faults(catalogue):
    """What is wrong with the translations that a catalogue has."""
    translated = [message for message in catalogue if message.id and any(forms(message.string))]
    return [f"{each.id!r} {fault}" for each in translated if (fault := fault_in(each, catalogue.num_plurals))]


def missing(catalogue, wanted):
    """The sentences of the `wanted` template that a catalogue has not translated."""
    translated = {_key(message) for message in catalogue if any(forms(message.string))}
    return [f"{each.id!r} is missing" for each in wanted if each.id and _key(each) not in translated]


def unused(catalogue, wanted):
    """The entries of a catalogue that the `wanted` template no longer has."""
    in_use = set(map(_key, wanted))
    entries = [*catalogue, *catalogue.obsolete.values()]
    return [f"{each.id!r} is no longer used" for each in entries if each.id and _key(each) not in in_use]


def _key(message):
    return message.context, *forms(message.id)


def _new_catalogue(code):
    return Catalog(code, header_comment="# War", project="War", version="", fuzzy=False)


def update(code):
    """Add new sentences to a catalogue, and drop those that are gone. It has no line numbers, so diffs stay small."""
    path = LOCALES / f"{code}.po"
    catalogue = read(path) if path.exists() else _new_catalogue(code)
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, no_location=True, ignore_obsolete=True)
    to_do = [*missing(catalogue, template()), *faults(catalogue)]
    print(f"{path.name}: {len(to_do)} to do", *to_do[:40], sep="\n  ")


if __name__ == "__main__":
    for code in sys.argv[1:] or sorted(path.stem for path in LOCALES.glob("*.po")):
        update(code)
