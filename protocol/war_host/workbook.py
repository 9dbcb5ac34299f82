"""Builds the exported workbook. It runs as a program of its own, which `errands.py` starts.

A year's results take seconds of Python to write, and in a thread that would slow every match in the same process.
"""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

import xlsxwriter
from msgspec import msgpack

from war_game.names import game_name, named_after, rules_if_known
from war_game.war import maths
from war_host.files import WORKBOOK_AUTHOR
from war_protocol.club import Tournament
from war_protocol.results import PlayerResults, Results, share
from war_protocol.text import fold

Cell = str | int | float | date | None
"""A float is a share, which is shown as a percentage."""

MOST_ROWS = 1_048_576
"""The most rows that a sheet can have. Any more go on to another."""
_PLAYERS = [
    "Name", "Matches played", "Matches won", "Winning streak", "Best streak", "Played today", "Won today",
    "Tournament place", "Tournament points",
    "Sums answered", "Sums right", "Accuracy", "Accuracy today", "Most missed", "Bot", "Banned",
]  # fmt: skip
"""A heading for each of the CSV file's columns."""
_DAYS = ["Name", "Date", "Matches played", "Matches won", "Sums answered", "Sums right", "Accuracy"]
_FACTS = ["Name", "Kind", "Fact", "Smaller number", "Larger number", "Times right", "Times missed", "Status"]
_TOURNAMENTS = ["Tournament", "Ended", "Kind", "Game", "Place", "Name", "Points", "Won", "Drawn", "Lost", "Lead"]
_WIDTHS = {"Name": 26, "Game": 40, "Most missed": 56, "Date": 13, "Ended": 13, "Fact": 16, "Kind": 12}
_LEFT_ALIGNED = {"Name", "Game", "Most missed"}
"""The columns of long text. Every other is centred, and each heading is aligned like its cells."""


def build(results: Results) -> bytes:
    players = [player for part in results.parts for player in msgpack.decode(part, type=list[PlayerResults])]
    players.sort(key=lambda player: fold(player.progress.name))
    book = _Book()
    book.add("Players", _PLAYERS, (player.row for player in players))
    book.add("Days", _DAYS, _days(players))
    book.add("Facts", _FACTS, _facts(players))
    book.add("Tournaments", _TOURNAMENTS, _places(results.tournaments))
    return book.finish()


def _days(players: Iterable[PlayerResults]) -> Iterator[list[Cell]]:
    """A row for each player's each day. One with no date has what is only in their totals."""
    for progress in (player.progress for player in players):
        for day in [progress.earlier, *progress.days]:
            if day.played or day.answered:
                figures = [day.played, day.won, day.answered, day.right]
                yield [progress.name, _date(day.date), *figures, share(day.right, day.answered)]


def _facts(players: Iterable[PlayerResults]) -> Iterator[list[Cell]]:
    for progress in (player.progress for player in players):
        for fact in progress.facts:
            figures = [fact.smaller, fact.larger, fact.right, fact.missed]
            yield [progress.name, fact.operation, maths.written(*fact.key), *figures, fact.mastery]


def _places(latest_first: Sequence[Tournament]) -> Iterator[list[Cell]]:
    for number, tournament in enumerate(reversed(latest_first), 1):
        which: list[Cell] = [number, _date(tournament.ended_on), tournament.kind, _game(tournament)]
        for each in tournament.entrants:
            yield [*which, each.place or None, each.name, each.points, each.won, each.drawn, each.lost, each.lead]


def _game(tournament: Tournament) -> str:
    """Name the game, leaving out the limit on rounds that most tournaments add."""
    rules = rules_if_known(tournament.rules)
    return game_name(replace(rules, max_rounds=named_after(rules).rules.max_rounds)) if rules else tournament.rules


def _date(written: str) -> date | None:
    return date.fromisoformat(written) if written else None


class _Book:
    """A workbook in which text is always text, whatever it looks like."""

    def __init__(self) -> None:
        self._content = io.BytesIO()
        self._book = xlsxwriter.Workbook(self._content, {"constant_memory": True})
        self._book.set_properties({"author": WORKBOOK_AUTHOR})
        self._heading = {side: self._format(side, bold=True) for side in ("left", "center")}
        self._text = {side: self._format(side, num_format="@") for side in ("left", "center")}
        self._number = self._format("center")
        self._share = self._format("center", num_format="0%")
        self._date = self._format("center", num_format="yyyy-mm-dd")

    def _format(self, side: str, **more: object) -> object:
        return self._book.add_format({"align": side, **more})

    def add(self, title: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        self._start_sheet(title, columns)
        for index, cells in enumerate(rows):
            full_sheets, row = divmod(index, MOST_ROWS - 1)
            if full_sheets and not row:
                self._start_sheet(f"{title} {full_sheets + 1}", columns)
            for column, cell in enumerate(cells):
                self._write(row + 1, column, cell)

    def _start_sheet(self, title: str, columns: Sequence[str]) -> None:
        sheet = self._sheet = self._book.add_worksheet(title)
        self._sides = ["left" if column in _LEFT_ALIGNED else "center" for column in columns]
        for index, column in enumerate(columns):
            sheet.set_column(index, index, _WIDTHS.get(column, len(column) + 6))
            sheet.write_string(0, index, column, self._heading[self._sides[index]])
        sheet.autofilter(0, 0, MOST_ROWS - 1, len(columns) - 1)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def _write(self, row: int, column: int, cell: Cell) -> None:
        if isinstance(cell, int):
            self._sheet.write_number(row, column, cell, self._number)
        elif isinstance(cell, float):
            self._sheet.write_number(row, column, cell, self._share)
        elif isinstance(cell, date):
            self._sheet.write_datetime(row, column, cell, self._date)
        elif cell and cell.startswith("<r>"):  # XlsxWriter would take it for its own markup, unless it is in pieces
            self._sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:], self._text[self._sides[column]])
        elif cell:
            self._sheet.write_string(row, column, cell, self._text[self._sides[column]])

    def finish(self) -> bytes:
        self._book.close()
        return self._content.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(build(msgpack.decode(sys.stdin.buffer.read(), type=Results)))
