"""Writes CSV that Excel and LibreOffice open correctly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from war_shell import Failure
from war_shell.folders import expanded
from war_words import tr

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_READ_AS_TEXT = re.compile(rf"""\s*[-=+@'"#$£€(.,%\d].*|true|false|({_MONTHS})[a-z]*[ ./-]*\d+""", re.I | re.S)
"""What a spreadsheet would take for a formula, a number or a date."""


def as_text(text: str) -> str:
    """Protect a cell that a player wrote, so that a spreadsheet does not read it as a formula, a number or a date."""
    return f"'{text}" if _NOT_READ_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def csv_bytes(rows: Iterable[Iterable[object]], encoding: str = "utf-8-sig") -> bytes:
    """Encode rows as CSV. By default it has a byte-order mark, without which Excel misreads all but ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding)


def save(typed_path: str, content: bytes) -> None:
    """Save a sheet at a path that the host typed. It overwrites only an earlier sheet with the same columns."""
    if any(unicodedata.category(character) == "Cc" for character in typed_path):
        raise Failure(tr("A file's name cannot hold a control character, such as an arrow key types. Type it again."))
    path, heading = expanded(Path(typed_path)), content.partition(b"\n")[0]
    try:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as old:
                if old.read(len(heading)) != heading:
                    raise Failure(tr("{path} exists, and is not an earlier export. Choose another name.", path=path))
        path.write_bytes(content)
    except OSError as error:
        raise Failure(
            tr("Cannot write {path}: {cause}. Is it open in a spreadsheet?", path=path, cause=error.strerror)
        ) from None
