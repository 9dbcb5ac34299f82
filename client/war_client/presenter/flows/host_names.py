"""Adding names to the class list: taking them in, asking what is unclear, and showing how they were read."""

import re
from collections.abc import Sequence

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import carry_out, list_people
from war_client.presenter.flows.host_people import sentence_naming
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.paste_page import PastePage
from war_client.presenter.requests import ReadList
from war_client.presenter.view import Board, Item
from war_game.errors import BadInput
from war_host.name_list import MOST_CHARACTERS, Doubt, Reading, read_names
from war_host.name_table import Layout
from war_protocol import host_commands as h
from war_protocol.host_words import unquoted
from war_protocol.names import clean_name
from war_protocol.text import clean
from war_shell import Failure
from war_words import Phrase, Plural, tr, trn

_SEPARATORS = re.compile(r"[,;\n\r\t،؛、，；]")
_LONGEST_QUOTE = 40


def add_names(context: Context) -> Flow[None]:
    """Take names that are pasted in a browser, or typed in a terminal, and add them if the host agrees."""
    take = _paste_names if context.settings.host_files else _type_names
    text = context.pasted_names
    while (text := (yield from take(context, text))).strip():
        if (yield from _Review(context, text).run()):
            context.pasted_names = ""
            return


def add_names_from_file(context: Context) -> Flow[None]:
    how = tr("Which file? It can be text, or a spreadsheet saved as CSV.")
    while typed := (yield ask(tr("Add names from a file"), how)):
        try:
            text = yield ReadList(unquoted(typed))
        except Failure as error:
            context.notice = str(error)
            continue
        if (yield from _Review(context, text).run()):
            return


def _paste_names(context: Context, so_far: str) -> Flow[str]:
    how = tr("Paste the names from a spreadsheet or a document, or type one on each line. You will see them first.")
    kept = so_far if len(so_far) <= MOST_CHARACTERS else ""
    text: str | None = yield PastePage(tr("Add names"), how, kept, MOST_CHARACTERS)
    if text is not None:
        context.pasted_names = text
    return text or ""


def _type_names(context: Context, so_far: str) -> Flow[str]:
    """Take a line at a time, until an empty line, and return a name to a line. A field may be too short for a class."""
    how = tr("Type a name, or several with commas between them. An empty line ends the list.")
    names = so_far.splitlines()
    warning: list[str] = []
    while typed := (yield ask(tr("Add names"), how, *([_numbered(names)] if names else []), *warning)):
        names += filter(None, map(clean, _SEPARATORS.split(typed)))
        longest = context.settings.longest_line
        was_full = longest is not None and len(typed) >= longest - 1  # a space at its end has been dropped
        warning = [tr("The field was full, so check the last name.")] if was_full else []
    return "" if typed is None else "\n".join(names)


def _numbered(names: Sequence[str]) -> str:
    return ", ".join(tr("{number}. {name}", number=number, name=name) for number, name in enumerate(names, 1))


class _Review:
    """One text, and what the host has said about it."""

    def __init__(self, context: Context, text: str) -> None:
        self.context = context
        self.text = text
        self.layout: Layout = ()
        self.corrections: dict[int, str] = {}

    def run(self) -> Flow[bool]:
        """Ask any questions, and then for a yes. Return False if the host is to go back to the text."""
        if not (everyone := (yield from list_people(self.context))):
            return False
        while True:
            try:
                reading = read_names(self.text, everyone.people, self.layout, self.corrections)
            except BadInput as error:
                self.context.notice = str(error)
                return False
            if reading.needs_layout or reading.doubts:
                question = self._ask_layout(reading) if reading.needs_layout else self._settle(reading.doubts)
                if not (yield from question):
                    return False
                continue
            match (yield self._preview(reading)):
                case "add":
                    yield from _add_all(self.context, reading.to_add)
                    return True
                case "change":
                    yield from self._change_one(reading)
                case "layout":
                    yield from self._ask_layout(reading)
                case _:
                    return False

    def _ask_layout(self, reading: Reading) -> Flow[bool]:
        items = [Item(str(index), way.label, way.example) for index, way in enumerate(reading.ways)]
        if picked := (yield pick(tr("What do the columns hold?"), items)):
            self.layout = reading.ways[int(picked)].layout
            self.corrections = {}
        return bool(picked)

    def _settle(self, doubts: Sequence[Doubt]) -> Flow[bool]:
        """Ask about the first doubt. A list that was pasted twice takes only one answer."""
        doubt = doubts[0]
        repeats = [each.number for each in doubts if each.is_repeat]
        items = [Item("suggested", tr("Call this child {name}", name=doubt.suggestion)), *_corrections()]
        if doubt.is_repeat and len(repeats) > 1:
            items.append(Item("repeats", tr("Leave out every repeat")))
        picked = yield pick(tr("What should this child be called?"), items, doubt.text)
        if picked == "suggested":
            self.corrections[doubt.number] = doubt.suggestion
        elif picked == "repeats":
            self.corrections |= dict.fromkeys(repeats, "")
        else:
            yield from self._correct(doubt.number, picked, doubt.text)
        return bool(picked)

    def _change_one(self, reading: Reading) -> Flow[None]:
        entries = {str(entry.number): entry for entry in reading.entries}
        items = [Item(id, entry.name, entry.note) for id, entry in entries.items()]
        if entry := entries.get((yield pick(tr("Which name?"), items))):
            yield from self._correct(entry.number, (yield pick(entry.name, _corrections())), entry.source)

    def _correct(self, number: int, picked: str | None, about: str) -> Flow[None]:
        if picked == "drop":
            self.corrections[number] = ""
        elif picked == "type" and (name := clean_name((yield ask(tr("Type another name"), about)) or "")):
            self.corrections[number] = name

    def _preview(self, reading: Reading) -> Menu:
        count = len(reading.to_add)
        items = [Item("add", trn("Add this {count} name", "Add these {count} names", count))] if count else []
        if reading.entries:
            items.append(Item("change", tr("Change one, or leave it out")))
        if len(reading.ways) > 1:
            items.append(Item("layout", tr("Read the columns another way")))
        items.append(Item("back", tr("Go back to the names")))
        text = _left_out(reading.left_out)
        if self.context.settings.host_files:
            return Menu(tr("Are these the names?"), lambda: text, lambda: items, boards=lambda: [_board(reading)])
        names = [
            tr("{name} ({note})", name=entry.name, note=entry.note) if entry.known else entry.name
            for entry in reading.entries
        ]
        return pick(tr("Are these the names?"), items, _numbered(names), *text)


def _corrections() -> list[Item]:
    return [Item("type", tr("Type another name")), Item("drop", tr("Leave it out"))]


def _left_out(lines: Sequence[str]) -> list[str]:
    if not lines:
        return []
    some_of_them = Plural("Left out: {names} and {count} more.", "Left out: {names} and {count} more.")
    quoted = [tr("“{line}”", line=line[:_LONGEST_QUOTE]) for line in lines]
    return [sentence_naming(quoted, Phrase("Left out: {names}."), some_of_them)]


def _board(reading: Reading) -> Board:
    rows = tuple((each.name, "" if each.source == each.name else each.source, each.note) for each in reading.entries)
    caption = trn("{count} name", "{count} names", len(rows))
    return Board(caption, (tr("Name"), tr("Read from"), tr("Note")), ("", "", ""), rows)


def _add_all(context: Context, names: Sequence[str]) -> Flow[None]:
    """Add each name, and leave a notice of how many were added, and which were refused."""
    refused = []
    reasons = []
    for name in names:
        if not (yield from carry_out(context, h.Add(name))):
            refused.append(name)
            reasons.append(context.notice)
    added = len(names) - len(refused)
    sentences = [trn("Added {count} name.", "Added {count} names.", added)]
    if refused:
        some_of_them = Plural("Not added: {names} and {count} more.", "Not added: {names} and {count} more.")
        sentences += [sentence_naming(refused, Phrase("Not added: {names}."), some_of_them), reasons[0]]
        context.notice = " ".join(sentences)
    else:
        context.tell_good_news(sentences[0])
