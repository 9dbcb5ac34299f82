"""Finding languages, choosing one, and keeping each device in its own."""

import asyncio
import subprocess
import sys

import pytest
from babel.messages import Catalog

import catalogues
from person import Person, against_the_house, at_the_first_screen
from virtual_gateway import VirtualGateway
from war_client.ascii_only import to_ascii
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.card_names import corner_letters, the_card
from war_client.presenter.settings import Settings
from war_client.session.profile_store import ProfileStore
from war_client.web.browser_languages import accepted
from war_game.cards import parse_card
from war_shell import languages
from war_words import ENGLISH, language_code, language_name, speaking, switch_to, tr
from world import World

CODES = sorted(path.stem for path in languages.LOCALES.glob("*.po"))


def in_language(code):
    return speaking(languages.load(code))


@pytest.mark.parametrize("code", CODES)
def test_a_language_names_itself(code):
    with in_language(code):
        assert language_code() == code
        assert language_name() == languages.names()[code] != "English"


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_every_sentence_can_be_written_in_ascii(code):
    sentences = [
        form for each in catalogues.read(languages.LOCALES / f"{code}.po") for form in catalogues.forms(each.string)
    ]
    signs = set("".join(sentences)) - {"?"}
    assert [sign for sign in signs if "?" in to_ascii(sign)] == []


def test_a_file_is_all_that_a_new_language_needs(tmp_path):
    entry = 'msgctxt "the name of this language"\nmsgid "English"\nmsgstr "Italiano"\n'
    (tmp_path / "it.po").write_text(entry, "utf-8")
    script = f"""if True:
        import pathlib, sys, war_words
        from war_shell import languages
        languages.LOCALES = pathlib.Path({str(tmp_path)!r})
        assert languages.names() == {{"en": "English", "it": "Italiano"}}
        assert "babel" not in sys.modules
        with war_words.speaking(languages.load(languages.match("it-CH"))):
            assert war_words.language_name() == "Italiano"
    """
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("header", "code"),
    [("es-MX,es;q=0.9", "es"), ("ja, de;q=0.5, fr;q=0.8", "fr"), ("de;q=0, ja", "en"), ("fr;q=x,DE", "de"), ("", "en")],
)
def test_a_browser_gets_the_best_language_that_we_have(header, code):
    assert languages.first_known(accepted(header)) == code


def test_the_system_names_a_language(monkeypatch):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", "de_AT.UTF-8@euro")
    assert languages.first_known(languages.system_tags()) == "de"


def test_the_systems_variables_are_tried_in_gettexts_order(monkeypatch):
    best_first = {"LANGUAGE": "fr:de", "LC_ALL": "de_AT", "LC_MESSAGES": "es_MX", "LANG": "en_GB"}
    for variable, value in best_first.items():
        monkeypatch.setenv(variable, value)
    for variable, value in best_first.items():
        assert languages.system_tags() == value.split(":")
        monkeypatch.setenv(variable, "")


@pytest.mark.parametrize(("code", "letters"), [("en", "JQKA"), ("es", "JQKA"), ("de", "BDKA"), ("fr", "VDRA")])
def test_each_language_has_its_corner_letters(code, letters):
    with in_language(code):
        assert "".join(corner_letters().values()) == letters


def test_an_article_agrees_with_its_card():
    with in_language("fr"):
        assert the_card(parse_card("QH")).startswith("la ")
        assert the_card(parse_card("KH")).startswith("le ")


def test_thousands_are_set_apart_in_the_readers_way():
    with in_language("de"):
        assert tr("{number}", number=1234567) == "1.234.567"


async def test_a_switch_reaches_a_task_that_is_already_running():
    async def later():
        await asyncio.sleep(0)
        return language_code()

    with speaking(ENGLISH):
        task = asyncio.create_task(later())
        switch_to(languages.load("fr"))
        assert await task == "fr"
    assert language_code() == "en"


def test_the_results_follow_a_change_of_language():
    ada = against_the_house(World(), "quick max-rounds=3").play_to_the_results()
    english = ada.table.results
    with in_language("de"):
        german = ada.presenter.view().top.results
    assert german.verdict != english.verdict
    assert german.chart.title != english.chart.title


def test_a_terminal_remembers_its_language(tmp_path):
    assert ProfileStore(tmp_path).language() == ""
    ProfileStore(tmp_path).remember_language("fr")
    assert ProfileStore(tmp_path).language() == "fr"


def test_the_players_menu_offers_the_languages():
    ada = Person(World(), settings=Settings(languages=languages.names()))
    ada.act(intents.Me)
    ada.act(intents.Pick, "language")
    assert "Español" in ada.labels
    ada.act(intents.Pick, "es")
    assert ada.asked(r.ChangeLanguage) == [r.ChangeLanguage("es")]


def test_a_script_is_offered_no_languages():
    assert "language" not in [item.id for item in at_the_first_screen(World(), "Ada").menu.items]


def test_four_phones_at_one_table_each_keep_their_language(tmp_path):
    gateway = VirtualGateway(World(), tmp_path)
    phones = {}
    for number, code in enumerate(["en", "es", "fr", "de"]):
        phone = phones[code] = gateway.open(code, f"10.0.0.{number + 2}", language=code)
        phone.type(f"Player {code}")
        phone.until(lambda phone=phone: phone.table and phone.table.room)
    phones["en"].do("ready")
    phones["de"].until(lambda: phones["de"].table.felt)
    phones["en"].do("chat")
    phones["en"].pick(phones["en"].item_ids[0])
    gateway.world.run(1)
    assert len({phone.table.story[-1].text for phone in phones.values()}) == 4
    assert len({phone.table.felt.rules for phone in phones.values()}) == 4


def test_a_phone_that_changes_language_is_still_in_its_match(tmp_path):
    gateway = VirtualGateway(World(), tmp_path)
    ada = gateway.open("ada").type("Ada")
    ada.do("add_bot")
    ada.do("ready")
    english = ada.until(lambda: ada.table.felt).table.felt
    ada.language = "de"
    ada.reload()
    german = ada.until(lambda: ada.table and ada.table.felt).table.felt
    assert german.rules != english.rules
    assert [seat.count for seat in german.seats] == [seat.count for seat in english.seats]
    assert "flip" in ada.until(lambda: "flip" in ada.actions).actions


@pytest.mark.parametrize(
    ("english", "translation", "flags", "fault"),
    [
        ("Hello, {name}.", "Hallo, {nom}.", [], "placeholders"),
        ("Hello, {name}.", "Hallo.", [], "placeholders"),
        ("Hello, {name}.", "Hallo, {name.", [], "placeholders"),
        ("Hello.", "Hallo.", ["fuzzy"], "fuzzy"),
        (("{count} card", "{count} cards"), ("{count} Karte",), [], "plural forms"),
        (("{count} card", "{count} cards"), ("{count} Karte", ""), [], "empty"),
    ],
)
def test_a_bad_translation_is_found(english, translation, flags, fault):
    catalogue = Catalog("de")
    catalogue.add(english, translation, flags=flags)
    [found] = catalogues.faults(catalogue)
    assert fault in found


def test_missing_and_unused_entries_are_found():
    wanted = Catalog()
    wanted.add("New")
    catalogue = Catalog("de")
    catalogue.add("Old", "Alt")
    assert catalogues.missing(catalogue, wanted) == ["'New' is missing"]
    assert catalogues.unused(catalogue, wanted) == ["'Old' is no longer used"]
