"""Reading and writing the files whose paths a host types. No file is replaced but an earlier one of ours."""

import os
import unicodedata
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from war_host import cards
from war_host.name_list import MOST_CHARACTERS
from war_protocol.results import COLUMNS
from war_shell import Failure
from war_shell.folders import expanded
from war_words import tr

WORKBOOK_AUTHOR = "War's export"


def read_list(typed_path: str) -> str:
    """Read a list of names, but no more of it than shows that it is too long."""
    path = _path(typed_path)
    try:
        if not path.is_file():
            raise Failure(tr("There is no file {path}.", path=path))
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise Failure(tr("Cannot read {path}: {cause}.", path=path, cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise _not_text(path) from None
    if "\0" in text:
        raise _not_text(path)
    return text


def _not_text(path: Path) -> Failure:
    return Failure(
        tr("{path} is not text in UTF-8. Save it as CSV UTF-8, or paste the names on the host's page.", path=path)
    )


def save(typed_path: str, content: bytes, is_earlier: Callable[[Path], bool]) -> None:
    """Write a file, unless one is there that `is_earlier` does not recognise. Only its owner can read a new one."""
    path = _path(typed_path)
    try:
        if path.is_file() and path.stat().st_size and not is_earlier(path):
            raise Failure(tr("{path} exists, and is not an earlier export. Choose another name.", path=path))
        with open(path, "wb", opener=partial(os.open, mode=0o600)) as file:
            file.write(content)
    except OSError as error:
        raise Failure(
            tr("Cannot write {path}: {cause}. Is it open in a spreadsheet?", path=path, cause=error.strerror)
        ) from None


def is_our_csv(path: Path) -> bool:
    """Whether a file has the export's heading. Release 0.2.0 wrote that without quotation marks."""
    return _beginning(path).replace(b'"', b"").startswith(f"{','.join(COLUMNS)}\r".encode("utf-8-sig"))


def is_our_workbook(path: Path) -> bool:
    """Whether a file is an exported workbook that nobody has saved since, with work of their own in it."""
    try:
        with ZipFile(path) as book, book.open("docProps/core.xml") as properties:
            return f"<cp:lastModifiedBy>{WORKBOOK_AUTHOR}<".encode() in properties.read(4096)
    except (BadZipFile, KeyError, EOFError, zlib.error):
        return False


def is_our_cards(path: Path) -> bool:
    return _beginning(path).startswith(cards.BEGINNING.encode())


def _beginning(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1024)


def _path(typed: str) -> Path:
    if any(unicodedata.category(character) == "Cc" for character in typed):
        raise Failure(tr("A file's name cannot hold a control character, such as an arrow key types. Type it again."))
    return expanded(Path(typed))
