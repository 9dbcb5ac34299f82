"""How a pasted list of names is read."""

import pytest

from war_game.errors import BadInput
from war_host.name_list import MOST_CHARACTERS, MOST_LINES, read_names
from war_protocol.host_commands import Person


def names(text, *people, **answers):
    reading = read_names(text, people, **answers)
    assert not reading.needs_layout
    assert reading.doubts == []
    return [entry.name for entry in reading.entries]


def player(name, doing="absent", **details):
    return Person(name, doing, id=name, **details)


@pytest.mark.parametrize(
    "text",
    [
        "\r\n Ada \r\n\r\nMary \xa0Jo\r\nBen\t\r\n",
        "1. Ada\n2) Mary Jo\n3 Ben",
        "• Ada\n- Mary Jo\n\uf0b7\tBen",
        "a.\tAda\nb.\tMary Jo\nc.\tBen",
        "Class 4B\nNames:\nAda\nMary Jo\nBen\nTotal: 3",
        "ADA\nmary jo\nBen",
        "Ada, Mary Jo, Ben",
        "Class 4: Ada, Mary Jo and Ben.",
        "Ada; Mary Jo, Ben",
        "1. Ada 2. Mary Jo 3. Ben",
        "Ada, Mary Jo, Ben,\n",
        "1\tAda\n2\tMary Jo\n3\tBen",
        "No.\tName\n1\tAda\n2\tMary Jo\n3\tBen",
        "Lovelace, Ada\nWhite, Mary Jo\nOkri, Ben",
        '"Lovelace, Ada"\n"White, Mary Jo"\n"Okri, Ben"',
        "1.\tLOVELACE, Ada\n2.\tWHITE, Mary Jo\n3.\tOKRI, Ben",
        "Oak\t\nSurname\tFirst name\nLovelace\tAda\nWhite\tMary Jo\n\tBen",
        "sep=;\nName;Vorname;Klasse\nLovelace;Ada;4b\nWhite;Mary Jo;4b\nOkri;Ben;4b",
        "| Pupil | Born |\n|---|---|\n| Ada | 1/2/2019 |\n| Mary Jo | 3/4/2019 |\n| Ben | 5/6/2019 |",
        "Ada\tF\t4B\tada@school.example\nMary Jo\tF\t4B\nBen\tM\t4C",
        "Ada\tada@school.example\nMary Jo\tmj@school.example\nBen",
        "Lovelace, Ada\nChild, Mary Jo\nLast, Ben",
        "Pupils\t\t\nTeacher:\tMs Hill\nNo.\tSurname\tForename\n1\tLi\tAda\n2\tWhite\tMary Jo\n3\tOkri\tBen",
        "First name,Surname\nAda,Li\nMary\tJo,White\nBen,Okri",
        "Surname,Name\nLi,Ada\nWhite,Mary Jo\nOkri,Ben",
        "Name,Name\nAda,Mary Jo\nBen,",
    ],
)
def test_the_usual_shapes_of_a_list_give_its_names(text):
    assert names(text) == ["Ada", "Mary Jo", "Ben"]


def test_names_that_only_look_untidy_stay():
    kept = ["McKay", "TJ", "O'Neil", "Sam B.", "J. Smith", "Pupil 3", "李", 'Robert "Bob" Li', "Anna de Vries"]
    assert names("\n".join(kept)) == kept


def test_what_is_left_out_is_told():
    assert read_names("Year 3\nName\nAda\n42").left_out == ["Year 3", "Name", "42"]


def test_two_columns_with_no_heading_are_a_question():
    text = "Ada\tBen\nCy\tDi"
    reading = read_names(text)
    assert reading.needs_layout
    assert reading.to_add == []
    readings = [names(text, layout=way.layout) for way in reading.ways]
    assert readings[:3] == [["Ada", "Cy"], ["Ben", "Di"], ["Ada", "Ben", "Cy", "Di"]]


@pytest.mark.parametrize("text", ["Lovelace, Ada", "Ada Li, Ben Okri\nCy Young, Di Ross", "Ada, Ben\nCy"])
def test_commas_that_could_mean_either_thing_are_a_question(text):
    assert read_names(text).needs_layout


def test_namesakes_get_as_much_of_their_surnames_as_tells_them_apart():
    assert names("Brown, Sam\nBaker, Sam\nJones, Sam\nLi, Ada") == ["Sam Br", "Sam Ba", "Sam J", "Ada"]


@pytest.mark.parametrize("text", ["Sam\nsam", "Li, Sam\nLi, Sam", "Sam\nSаm"])
def test_a_name_that_is_there_twice_is_a_question(text):
    [doubt] = read_names(text).doubts
    assert len(names(text, corrections={doubt.number: doubt.suggestion})) == 2
    assert names(text, corrections={doubt.number: ""}) == ["Sam"]


def test_a_long_name_is_not_cut_short_unasked():
    [doubt] = read_names("Maximiliana Featherstonehaugh").doubts
    assert doubt.suggestion == "Maximiliana F"


def test_known_players_keep_their_names():
    people = [player("ada"), player("Sam B", listed=True), player("Eve", "banned")]
    text = "Li, Ada\nBrown, Sam\nHart, Eve\nOkri, Ben"
    assert names(text, *people) == ["ada", "Sam B", "Eve", "Ben"]
    assert read_names(text, people).to_add == ["ada", "Ben"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a" * (MOST_CHARACTERS + 1), "too long"),
        ("a\n" * (MOST_LINES + 1), "too long"),
        ("Ada, " * 501, "holds 500"),
        ("Name\n\n12", "No name"),
        ("", "No name"),
    ],
    ids=range(5),
)
def test_too_much_or_nothing_is_refused(text, why):
    with pytest.raises(BadInput, match=why):
        read_names(text)


def test_those_on_the_list_count_towards_its_size():
    with pytest.raises(BadInput, match="501 names"):
        read_names("Ada", [player(f"Pupil {number}", listed=True) for number in range(500)])
