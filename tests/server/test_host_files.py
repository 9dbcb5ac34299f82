"""The console's commands that read or write a file: `import`, `cards` and `export`."""

import csv
import io
from datetime import datetime

import openpyxl
import pytest
from msgspec import msgpack

from war_host import workbook
from war_host.cards import cards_page
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol.pictures import SECRET_PICTURES
from war_protocol.progress import Day, Fact, Progress
from war_protocol.results import COLUMNS, PlayerResults, Results
from world import Raw, World, entrants


def with_class(*names):
    world = World()
    for name in names:
        world.obey(h.Add(name))
    return world


def the_class(world):
    return [pupil.name for pupil in world.obey(h.ShowClass()).pupils]


def built(*progresses):
    part = msgpack.encode([PlayerResults([each.name], each) for each in progresses])
    return openpyxl.load_workbook(io.BytesIO(workbook.build(Results([part], []))))


def test_an_import_adds_the_names_and_says_how_it_read_them(tmp_path):
    world = with_class("Ada")
    file = tmp_path / "class 4.csv"
    file.write_text("Surname,First name\nLi,Ada\nOkri,Ben\n", "utf-8-sig")
    said = world.console(f"import {file}").splitlines()
    assert said[1:3] == ["Ada  from Ada Li  (already on the list)", "Ben  from Ben Okri  (new)"]
    assert the_class(world) == ["Ada", "Ben"]


def test_an_import_with_a_question_changes_nothing_and_its_advice_works(tmp_path):
    world = World()
    file = tmp_path / "class.csv"
    file.write_text("Ada,Li\nBen,Okri\n")
    advice = world.console(f"import {file}").splitlines()[1]
    assert the_class(world) == []
    file.write_text(f"{advice.partition('would give')[0]}\n{file.read_text('utf-8')}", "utf-8")
    world.console(f"import {file}")
    assert the_class(world) == ["Ada", "Ben"]


def test_a_file_that_is_missing_or_is_not_text_is_refused(tmp_path):
    file = tmp_path / "class.csv"
    assert "no file" in World().console(f"import {file}")
    file.write_text("Zoë", "cp1252")
    assert "UTF-8" in World().console(f"import {file}")


def test_a_card_has_the_name_as_text_the_pictures_in_order_and_the_address(tmp_path):
    world = with_class("<b>Al")
    file = tmp_path / "cards.html"
    world.console(f"cards {file}")
    card = file.read_text("utf-8").partition("<article>")[2]
    [pupil] = world.obey(h.ShowClass()).pupils
    numbers = {picture.emoji: number for number, picture in SECRET_PICTURES.items()}
    assert tuple(numbers[each] for each in card if each in numbers) == pupil.pictures
    assert "&lt;b&gt;Al" in card
    assert "war-client 10.0.0.9:7727" in card
    world.console(f"cards {file} = http://war.local/")
    assert "http://war.local/" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("address", "codes"), [("http://war.local/", 2), ("https://war.local/", 2), ("war-client 10.0.0.9:7727", 0)]
)
def test_each_card_has_a_qr_code_if_the_address_is_a_link(address, codes):
    pupils = with_class("Ada", "Ben").obey(h.ShowClass()).pupils
    assert cards_page(pupils, address).count(b"<svg") == codes


def test_cards_replace_no_other_file(tmp_path):
    file = tmp_path / "index.html"
    file.write_text("mine")
    with_class("Ada").console(f"cards {file}")
    assert file.read_text() == "mine"


def test_the_csv_quotes_all_text_and_has_pupils_who_never_played():
    lines = with_class("Al;=1+1").obey(h.Export()).csv.decode("utf-8-sig").splitlines()
    assert lines[1].startswith('"Al;=1+1",0,0,')
    assert next(csv.reader(lines)) == COLUMNS


def test_an_export_of_release_0_2_is_replaced(tmp_path):
    file = tmp_path / "class.csv"
    file.write_bytes(f"{','.join(COLUMNS)}\r\n".encode("utf-8-sig"))
    assert with_class("Ada").console(f"export {file}") == "Exported 1 player."


def test_a_workbook_has_everyone_and_past_places_and_spares_one_that_the_host_has_saved(tmp_path):
    world = with_class(*(f"Pupil {number:02}" for number in range(21)))
    file = tmp_path / "class.XLSX"
    world.console("tournament knockout")
    entrants(world, 3)
    world.run(1)
    world.console("start")
    follower = Raw(world).send(club.Follow())
    assert world.run(600, lambda: follower.last(club.Tournament).stage == "over")
    world.console("tournament league")
    for _ in range(2):
        assert world.console(f"export {file}") == "Exported 24 players."
    book = openpyxl.load_workbook(file)
    assert book.sheetnames == ["Players", "Days", "Facts", "Tournaments"]
    assert [cell.value for cell in book["Players"]["A"]][4:] == the_class(world)
    assert [cell.value for cell in book["Tournaments"]["E"]] == ["Place", 1, 2, 3]
    book.properties.lastModifiedBy = "Miss"
    book.save(file)
    assert "Choose another name" in world.console(f"export {file}")


def test_a_workbook_has_real_numbers_and_dates():
    fact = Fact("product", 3, 7, right=2, missed=1, latest=(True, False))
    book = built(Progress("Ada", days=[Day("2027-01-04", 2, 1, 8, 6)], earlier=Day(played=5), facts=[fact]))
    assert list(book["Days"].values)[1:] == [
        ("Ada", None, 5, 0, 0, 0, None),
        ("Ada", datetime(2027, 1, 4), 2, 1, 8, 6, 0.75),
    ]
    assert list(book["Facts"].values)[1] == ("Ada", "product", "3 × 7 = 21", 3, 7, 2, 1, "missed")


def test_each_figure_of_a_tournament_is_under_its_own_heading():
    ada = club.Entrant("Ada", place=1, points=11, won=4, drawn=3, lost=2, lead=17)
    league = club.Tournament("over", "league", "classic", entrants=[ada])
    book = openpyxl.load_workbook(io.BytesIO(workbook.build(Results([], [league]))))
    row = dict(zip(*book["Tournaments"].values, strict=True))
    assert [row[heading] for heading in ("Place", "Points", "Won", "Drawn", "Lost", "Lead")] == [1, 11, 4, 3, 2, 17]


def test_a_name_in_a_workbook_is_text_whatever_it_looks_like():
    names = ["007", "<r>&</r>", "=1+1", "http://a.example", "{=1}"]
    cells = built(*map(Progress, names))["Players"]["A"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(name, "s") for name in names]


def test_rows_that_do_not_fit_a_sheet_go_on_to_another(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 3)
    book = built(*map(Progress, "ABC"))
    assert book["Players 2"]["A2"].value == "C"


def test_a_workbook_names_the_game_and_has_plain_headings_over_their_cells():
    rules = "times tables=7 max-rounds=20"
    league = club.Tournament("over", "league", rules, entrants=[club.Entrant("Ada", 1)], ended_on="2027-01-04")
    book = openpyxl.load_workbook(io.BytesIO(workbook.build(Results([], [league]))))
    headings, row = book["Tournaments"].rows
    assert row[3].value == "7 times table"
    assert [cell.alignment.horizontal for cell in row] == [cell.alignment.horizontal for cell in headings]
    assert len(book["Players"][1]) == len(COLUMNS)
    assert not any("_" in cell.value for sheet in book for cell in sheet[1])
