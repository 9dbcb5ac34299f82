"""Looking sentences up, and filling them in."""

from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog
from babel.messages.mofile import write_mo

from war_words import Phrase, Plural, listed, ordinal, speaking, tr, tr_as, trn

FSI, PDI = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
HAS_LEFT = Phrase("{name} has left.")
CARDS = Plural("{count} card", "{count} cards")


@pytest.fixture
def french():
    catalogue = Catalog("fr")
    catalogue.add("{name} has left.", "{name} a quitté la table.")
    catalogue.add(("{count} card", "{count} cards"), ("{count} carte", "{count} cartes"))
    catalogue.add("draw", "égalité", context="result")
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def test_a_phrase_is_in_the_language_of_the_moment_when_it_is_called(french):
    with speaking(french):
        assert HAS_LEFT(name="Ann") == "Ann a quitté la table."
    assert HAS_LEFT(name="Ann") == "Ann has left."


def test_each_language_has_its_own_rule_for_plurals(french):
    assert CARDS(0) == "0 cards"
    with speaking(french):
        assert CARDS(0) == "0 carte"


def test_a_meaning_picks_the_translation(french):
    with speaking(french):
        assert tr_as("result", "draw") == "égalité"
        assert tr_as("from a pile", "draw") == "draw"


def test_large_numbers_are_grouped():
    assert trn("{count} round", "{count} rounds", 5000) == "5,000 rounds"


def test_braces_in_a_name_stay_text():
    assert tr("{name} says: {text}", name="{text}", text="{0}") == "{text} says: {0}"


def test_only_right_to_left_names_are_isolated():
    assert HAS_LEFT(name="ليلى") == f"{FSI}ليلى{PDI} has left."
    assert HAS_LEFT(name="Chloé") == "Chloé has left."


def test_each_name_in_a_list_is_isolated_and_the_list_is_not():
    names = listed(["ليلى", "Ben", "דן"])
    assert tr("Waiting for {names}.", names=names) == f"Waiting for {FSI}ليلى{PDI}, Ben and {FSI}דן{PDI}."


@pytest.mark.parametrize(("names", "text"), [([], ""), (["Ann"], "Ann"), (["Ann", "Ben"], "Ann and Ben")])
def test_short_lists(names, text):
    assert listed(names) == text


def test_places():
    assert " ".join(map(ordinal, [1, 2, 3, 4, 11, 12, 13, 21, 112])) == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
