"""Files that a host's commands write: who can read them, and what happens when one is in the way."""

import sys
import zipfile

import pytest

from war_host import files
from war_server.net.console import Console
from war_shell import Failure


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_the_host_can_read_a_new_file(tmp_path):
    files.save(str(tmp_path / "cards.html"), b"secret pictures", files.is_our_cards)
    assert (tmp_path / "cards.html").stat().st_mode & 0o077 == 0


def test_a_damaged_workbook_is_not_replaced(tmp_path):
    path = tmp_path / "class.xlsx"
    name = "docProps/core.xml"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr(name, "words " * 100)
    damaged = bytearray(path.read_bytes())
    damaged[damaged.index(name.encode()) + len(name)] = 0xFF
    path.write_bytes(damaged)
    with pytest.raises(Failure):
        files.save(str(path), b"new", files.is_our_workbook)
    assert path.read_bytes() == damaged


def test_the_console_answers_a_command_that_meets_a_bug():
    said = []
    console = Console(lambda command, then: then(RuntimeError()), None, str)
    console.take_line("export class.csv", said.append)
    assert len(said) == 1
