"""Every language has every sentence. `python tests/catalogues.py` brings the catalogues up to date."""

import re

import pytest

import catalogues
from war_shell.languages import LOCALES

TYPED = re.compile(
    r"(?<![\w-])--[a-z-]+|\bwar-(?:client|server|web|host|bot|sim)\b|(?<=ress |[Tt]ype )[A-Z]\b|^[B-HJ-Z](?= [a-z])"
)
"""What a person has to type as it is: an option, a command or a key's letter."""


@pytest.fixture(scope="module", params=sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def catalogue(request):
    return catalogues.read(request.param)


def test_no_translation_is_faulty(catalogue):
    assert catalogues.faults(catalogue) == []


def test_what_must_be_typed_is_not_translated(catalogue):
    lost = [
        (typed, translation)
        for message in catalogue
        for typed in TYPED.findall(catalogues.forms(message.id)[-1])
        for translation in catalogues.forms(message.string)
        if translation and not re.search(rf"(?<!\w){typed}\b", translation)
    ]
    assert lost == []


def test_no_entry_is_unused(catalogue):
    assert catalogues.unused(catalogue, catalogues.template()) == []


def test_no_sentence_is_missing(catalogue):
    assert catalogues.missing(catalogue, catalogues.template()) == []
