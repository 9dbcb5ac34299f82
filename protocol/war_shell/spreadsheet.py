"""Writes CSV that Excel and LibreOffice open correctly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_NOT_READ_AS_TEXT = re.compile(rf"""\s*[-=+@'"#$£€(.,%\d].*|true|false|({_MONTHS})[a-z]*[ ./-]*\d+""", re.I | re.S)
"""What a spreadsheet would take for a formula, a number or a date."""


def as_text(text: str) -> str:
    """Protect a cell that a player wrote, so that a spreadsheet does not read it as a formula, a number or a date."""
    return f"'{text}" if _NOT_READ_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def csv_bytes(rows: Iterable[Iterable[object]], encoding: str = "utf-8-sig", quote_text: bool = False) -> bytes:
    """Encode rows as CSV. By default it has a byte-order mark, without which Excel misreads all but ASCII.

    Use `quote_text` for text that players wrote: LibreOffice also splits an unquoted cell at a semicolon or a tab.
    """
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode(encoding)
