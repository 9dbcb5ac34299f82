"""Turns views into lines and lines into intents, by handing each to the reader for the page on top."""

from collections.abc import Callable
from typing import Any

from war_client.plain.menu import MenuReader
from war_client.plain.reader import Reader, Voice
from war_client.plain.table import TableReader
from war_client.presenter.intents import Intent
from war_client.presenter.view import MenuView, PageView, TableView, View


class Narrator:
    """Holds a reader for each kind of page that plain mode shows. To show another, add it to `_readers`."""

    def __init__(self, say: Callable[[str], None], scripted: bool = False) -> None:
        voice = Voice(say)
        self._table = TableReader(voice, scripted)
        self._readers: dict[type[PageView], Reader[Any]] = {
            MenuView: MenuReader(voice),
            TableView: self._table,
        }

    @property
    def story_told(self) -> int:
        """The number of the last line of the story that has been said."""
        return self._table.story_told

    def tell_story(self, view: View) -> None:
        """Say a table's story, even from under a menu. Call it for every view, with only the lines not yet told."""
        self._table.tell_story(view.find(TableView))

    def tell_prompt(self, view: View) -> None:
        """Say what is wanted now. This can wait for a pause, so that prompts which lasted an instant go unsaid."""
        if page := view.top:
            self._readers[type(page)].tell(view, page)

    def take(self, view: View, line: str) -> Intent | None:
        """Return what a typed line asks of the presenter, if anything."""
        page = view.top
        return self._readers[type(page)].take(view, page, line) if page else None

    def awaits_line(self, view: View) -> bool:
        page = view.top
        return view.ready and page is not None and self._readers[type(page)].awaits_line(page)

    def takes_early(self, view: View, line: str) -> bool:
        page = view.top
        return page is not None and self._readers[type(page)].takes_early(page, line)
