"""Finds the children in text that was copied from a spreadsheet or a document: its rows, headings and columns."""

import csv
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from war_protocol.text import clean, fold

Role = Literal["first", "last", "whole", ""]
"""What a column holds: first names, surnames, whole names, or nothing that is wanted."""
Layout = tuple[Role, ...]

MOST_COLUMNS_OFFERED = 4
_PUNCTUATION = str.maketrans("،、，؛；", ",,,;;")
_MARKER = re.compile(r"^(?:[-–—*•◦▪▫●○■□‣⁃·>☐☑✓✔➢\uf000-\uf8ff]+|[(#]?\d{1,4}(?:\s?[-–.):]+|\s)|\(?[a-z]\))\s*")
_LETTER_MARKER = re.compile(r"^ *(?:[a-zA-Z]\.\t|[a-z]\. |o\t)", re.MULTILINE)
_NEXT_NUMBER = re.compile(r"\s\d{1,3}[.)]\s")
_WHOSE = r"(?:(?:pupil|student|child|learner|player|legal|preferred)(?:['’]?s['’]?)? ?)?"
_HEADINGS: dict[Role, re.Pattern[str]] = {
    "first": re.compile(rf"{_WHOSE}(?:(?:first|given|fore|christian) ?names?|first)|vorname|pr[ée]nom|voornaam"),
    "last": re.compile(
        rf"{_WHOSE}(?:(?:last|family|sur|second) ?names?|last)|nachname|familienname|nom de famille|apellidos?"
        r"|achternaam|cognome"
    ),
    "whole": re.compile(
        rf"{_WHOSE}(?:full ?)?names?(?: of \w+)?|pupils?|students?|child|children|learners?|players?"
        r"|nom|nombre|nome|naam|élèves?|schüler|alumnos?|(?:sur|last ?)name, ?(?:first|fore) ?(?:name)?"
    ),
}
_TITLE = re.compile(
    r"\b(?:class|year|grade|register|roster|list|total|term|school|group|room|pupils|students|names|klasse|classe"
    r"|clase|page \d|exported|printed)\b|:$|^#|^sep=|^(?:boys|girls)$"
)
_SEXES = {"m", "f", "w", "male", "female", "boy", "girl"}


class Child(NamedTuple):
    """One child, as the text gives them. `name` is a first name if there is a `surname`, and otherwise all there is."""

    line: int
    name: str
    surname: str = ""


class _Row(NamedTuple):
    line: int
    cells: list[str]
    text: str

    @property
    def size(self) -> int:
        return sum(map(bool, self.cells))


class NameTable:
    """Text as rows of names. `left_out` has the lines that are headings or titles, or that hold no name."""

    def __init__(self, text: str) -> None:
        lines = _LETTER_MARKER.sub("", "\n".join(text.translate(_PUNCTUATION).splitlines())).split("\n")
        separator = _separator(lines)
        self._is_prose = separator == "," and any(", " in line for line in lines)
        self._heading: Layout = ()
        self._rows: list[_Row] = []
        self.left_out: list[str] = []
        for row in _rows(lines, separator):
            self._take(row)

    def _take(self, row: _Row) -> None:
        names = [cell for cell in row.cells if cell]
        heading = _heading(row.cells)
        if len(names) > 1 and self._is_heading(heading, row):
            self.left_out.append(row.text)
            if not self._heading:
                self._heading = heading
                self._drop_titles()
        elif not names or (len(names) == 1 and (heading or _TITLE.search(fold(names[0])))):
            self.left_out.append(row.text)
        else:
            self._rows.append(row)

    def _is_heading(self, roles: Layout, row: _Row) -> bool:
        """Whether a row is a heading. Below the top, one word is not enough: a surname may be Child or Last."""
        is_at_top = not self._heading and all(each.size == 1 for each in self._rows)
        return any(roles) and (is_at_top or sum(map(bool, roles)) > 1 or "name" in fold(row.text))

    def _drop_titles(self) -> None:
        """Leave out what stands above the heading."""
        self.left_out[-1:-1] = [row.text for row in self._rows]
        self._rows = []

    def layouts(self) -> tuple[list[Layout], bool]:
        """Return the ways in which the columns could be read, likeliest first, and whether the first can be assumed."""
        if self._heading:
            return [self._heading], True
        columns = self._name_columns()
        counts = [row.size for row in self._rows]
        every = _layout(dict.fromkeys(columns, "whole"))
        if len(columns) < 2 or max(counts) == 1:
            return [every], True
        if max(counts) > 2 and (self._is_prose or len(counts) == 1):
            return [every], True
        left, right = columns[:2]
        first_last = _layout({left: "first", right: "last"})
        last_first = _layout({left: "last", right: "first"})
        alone = [_layout({column: "whole"}) for column in columns[:MOST_COLUMNS_OFFERED]]
        are_whole_names = all(" " in cell for row in self._rows for cell in row.cells if cell)
        if are_whole_names or len(counts) == 1:
            return [every, first_last, last_first, *alone], False
        if self._is_prose:
            return [last_first, first_last, every, *alone], min(counts) == 2
        return [first_last, last_first, every, *alone], False

    def _name_columns(self) -> list[int]:
        """The columns that may hold names. One that gives each child's class or sex does not."""
        columns: dict[int, list[str]] = {}
        for row in self._rows:
            for column, cell in enumerate(row.cells):
                if cell:
                    columns.setdefault(column, []).append(fold(cell))
        likely = [column for column, cells in columns.items() if not _are_details(cells)]
        return sorted(likely or columns)

    def children(self, layout: Layout) -> list[Child]:
        children = []
        for row in self._rows:
            cells = list(zip(layout, row.cells, strict=False))
            if "first" in layout:
                first = next((cell for role, cell in cells if role == "first" and cell), "")
                last = next((cell for role, cell in cells if role == "last"), "")
                if first or last:
                    children.append(Child(row.line, first, last) if first else Child(row.line, last))
            else:
                children += [_whole_name(row.line, cell) for role, cell in cells if role and cell]
        return children


def _separator(lines: Sequence[str]) -> str:
    """The character between columns: the one that most lines have. Cells between tabs often hold commas too."""
    lines_with = {sign: sum(sign in line.strip() for line in lines) for sign in ";|,\t"}
    commonest = max(";|,", key=lines_with.__getitem__)
    return "\t" if lines_with["\t"] > lines_with[commonest] / 2 else commonest


def _rows(lines: Sequence[str], separator: str) -> list[_Row]:
    """Split the lines into cells, and leave out the blank ones."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        split = [(reader.line_num, cells) for cells in reader]
    except csv.Error:  # its quotation marks are not a spreadsheet's
        split = [(number, line.split(separator)) for number, line in enumerate(lines, 1)]
    split = [(number, cells) for number, cells in split if "".join(cells).strip()]
    if len(split) == 1:
        split = [(number, _one_line(cells, separator)) for number, cells in split]
    return [_Row(number, [_name_in(cell) for cell in cells], clean(" ".join(cells))) for number, cells in split]


def _one_line(cells: list[str], separator: str) -> list[str]:
    """Finish splitting a list that is written on one line, as in "Class 4: Ada, Ben and Cy" or "1. Ada 2. Ben"."""
    cells = [cells[0].partition(": ")[2] or cells[0], *cells[1:]]
    if len(cells) > 1:
        cells[-1:] = re.split(r"(?:^| )(?:and|&) ", cells[-1])
    if separator == ";" and not all("," in cell for cell in cells if cell.strip()):
        cells = [part for cell in cells for part in cell.split(",")]
    if separator == "," and len(cells) > 1:
        cells = [part for cell in cells for part in cell.split(";")]
    return [part for cell in cells for part in _NEXT_NUMBER.split(cell)]


def _name_in(cell: str) -> str:
    """A cell without its numbering or bullet. It is empty if it is a number, a date or an email address."""
    name = _MARKER.sub("", clean(cell)).strip(" ,;")
    if len(name.rpartition(" ")[2]) > 3:  # a full stop after an initial stays
        name = name.removesuffix(".")
    return name if any(map(str.isalpha, name)) and not re.search(r"\w@\w+\.", name) else ""


def _heading(cells: Sequence[str]) -> Layout:
    """The layout that this row announces, or none if it is not a heading."""
    roles = [_role(cell) for cell in cells]
    if not any(roles):
        return ()
    # Beside first names, "Name" means the surname, and beside surnames it means the first name.
    if "first" in roles and "last" not in roles:
        return tuple("last" if role == "whole" else role for role in roles)
    if "last" in roles and "first" not in roles:
        return tuple("first" if role == "whole" else role for role in roles)
    return tuple(roles)


def _role(cell: str) -> Role:
    words = re.sub(r"\(.*\)|[:*]", "", re.sub("[-_]", " ", fold(cell))).strip()
    return next((role for role, heading in _HEADINGS.items() if heading.fullmatch(words)), "")


def _are_details(cells: Sequence[str]) -> bool:
    if len(cells) < 2:
        return False
    are_one_word = len(cells) > 3 and len(set(cells)) == 1
    return are_one_word or set(cells) <= _SEXES or all(re.search(r"\d", cell) for cell in cells)


def _layout(roles: dict[int, Role]) -> Layout:
    return tuple(roles.get(column, "") for column in range(max(roles, default=0) + 1))


def _whole_name(line: int, cell: str) -> Child:
    """Read a cell that has all of a name, perhaps as "Lovelace, Ada"."""
    surname, _, first = cell.partition(",")
    return Child(line, first.strip(), surname.strip()) if first else Child(line, cell)
