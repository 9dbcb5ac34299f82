"""The host's commands that involve a file. The server's console and a client's line to the server share them.

Each is a generator. It yields a command, and is sent the server's answer; or it yields a function that may be slow,
which is to be run off the event loop, and is sent its result.
"""

import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, TypeVar

from msgspec import msgpack

from war_host import files
from war_host.cards import cards_page
from war_host.name_list import Reading, read_names
from war_protocol import host_commands as h
from war_protocol.host_words import FileErrand, ImportNames, SaveCards, SaveSheet
from war_protocol.results import Results
from war_shell import Failure
from war_words import tr, trn

T = TypeVar("T")
Steps = Generator[h.Command | Callable[[], object], Any, T]


def steps_of(errand: h.Command | FileErrand, address: Callable[[], str]) -> Steps[h.Answer]:
    """The steps that carry out an errand. `address` says where players join. They may raise Failure or BadInput."""
    if isinstance(errand, ImportNames):
        return (yield from _import_names(errand.file))
    if isinstance(errand, SaveCards):
        return (yield from _save_cards(errand.file, errand.address or address()))
    if isinstance(errand, SaveSheet):
        return (yield from _export(errand.file))
    answer: h.Answer = yield errand
    return answer


def _fetch(command: h.Command, kind: type[T]) -> Steps[T]:
    answer = yield command
    if not isinstance(answer, kind):
        raise Failure(answer.text)
    return answer


# The export


def _export(file: str) -> Steps[h.Sheet]:
    if file.lower().endswith(".xlsx"):
        content, players = yield from workbook()
        yield partial(files.save, file, content, files.is_our_workbook)
        return h.Sheet(b"", players)
    sheet = yield from _fetch(h.Export(), h.Sheet)
    yield partial(files.save, file, sheet.csv, files.is_our_csv)
    return sheet


def workbook() -> Steps[tuple[bytes, int]]:
    """Make the workbook, and return it with its number of players."""
    parts = [(yield from _fetch(h.ExportPart(), h.SheetPart))]
    while parts[-1].go_on_after:
        parts.append((yield from _fetch(h.ExportPart(parts[-1].go_on_after), h.SheetPart)))
    past = yield from _fetch(h.ShowPast(), h.Past)
    content = yield partial(_build_apart, Results([part.packed for part in parts], past.tournaments))
    return content, sum(part.players for part in parts)


def _build_apart(results: Results) -> bytes:
    command = [sys.executable, "-P", "-m", "war_host.workbook"]
    try:
        built = subprocess.run(command, input=msgpack.encode(results), capture_output=True)
    except OSError as error:
        raise Failure(tr("The workbook could not be made: {cause}", cause=error.strerror)) from None
    if built.returncode:
        cause = built.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Failure(tr("The workbook could not be made: {cause}", cause=cause or built.returncode))
    return built.stdout


# Sign-in cards


def cards(address: str) -> Steps[tuple[bytes, int]]:
    """Make the sheet of cards, and return it with their number."""
    pupils = (yield from _fetch(h.ShowClass(), h.ClassList)).pupils
    return cards_page(pupils, address), len(pupils)


def _save_cards(file: str, address: str) -> Steps[h.Done]:
    if not file.lower().endswith((".html", ".htm")):
        raise Failure(tr("The cards are a web page, so give a name that ends in .html, such as cards.html."))
    content, count = yield from cards(address)
    if not count:
        raise Failure(tr("The class list is empty."))
    yield partial(files.save, file, content, files.is_our_cards)
    wrote = trn("Wrote {count} card.", "Wrote {count} cards.", count)
    advice = tr("Open {file} in a browser, and print it. The address on it is {address}", file=file, address=address)
    return h.Done(f"{wrote} {advice}")


# Names from a file. Only consoles come this way, so it is in plain English.


def _import_names(file: str) -> Steps[h.Done]:
    text = yield partial(files.read_list, file)
    people = (yield from _fetch(h.Who(), h.People)).people
    reading = yield partial(read_names, text, people)
    if questions := list(_questions(reading)):
        return h.Done("\n".join([*_as_read(reading), *questions, "Nothing was added."]), ok=False)
    refusals = []
    for name in reading.to_add:
        done = yield from _fetch(h.Add(name), h.Done)
        if not done.ok:
            refusals.append(f"{name} was not added. {done.message}")
    added = len(reading.to_add) - len(refusals)
    summary = f"Added {added} {'name' if added == 1 else 'names'}. For their secret pictures, type: cards cards.html"
    return h.Done("\n".join([*_as_read(reading), *refusals, summary]), ok=not refusals)


def _as_read(reading: Reading) -> Iterator[str]:
    for line in reading.left_out:
        yield f"Left out: {line}"
    for entry in reading.entries:
        source = "" if entry.source == entry.name else f"  from {entry.source}"
        yield f"{entry.name}{source}  ({entry.note})"


def _questions(reading: Reading) -> Iterator[str]:
    if reading.needs_layout:
        yield "What do the columns hold? Say so in a first line, with the file's own sign between the headings:"
        headings = {"first": "First name", "last": "Surname", "whole": "Name", "": "Other"}
        width = max(len(way.layout) for way in reading.ways)
        for way in reading.ways:
            line = ",".join(headings[role] for role in (*way.layout, *[""] * (width - len(way.layout))))
            yield f"  {line}  would give {way.example}"
    for doubt in reading.doubts:
        yield f"{doubt.text} Take it out, or change it to a name such as {doubt.suggestion}."
