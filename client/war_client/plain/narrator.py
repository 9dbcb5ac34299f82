"""Turns views into lines and lines into intents, by handing each to the reader for the page on top."""

from collections.abc import Callable
from typing import Any

from war_client.plain.animals import with_animal
from war_client.plain.menu import MenuReader
from war_client.plain.pictures import PicturesReader
from war_client.plain.progress import ProgressReader
from war_client.plain.reader import Reader, Voice
from war_client.plain.table import TableReader
from war_client.presenter.intents import Intent, Me
from war_client.presenter.picker_view import GamesView, NumbersView
from war_client.presenter.progress_view import ProgressView
from war_client.presenter.settings import OWN_MENU_KEY
from war_client.presenter.view import FacesView, MenuView, PageView, PicturesView, PlayerView, TableView, View
from war_words import tr


class Narrator:
    """Holds a reader for each kind of page that plain mode shows. To show another, add it to `_readers`."""

    def __init__(self, say: Callable[[str], None], scripted: bool = False) -> None:
        voice = Voice(say)
        self._say = say
        self._player_told: PlayerView | None = None
        self._table = TableReader(voice, scripted)
        self._readers: dict[type[PageView], Reader[Any]] = {
            MenuView: MenuReader(voice),
            GamesView: MenuReader(voice),
            NumbersView: MenuReader(voice),
            FacesView: MenuReader(voice),
            PicturesView: PicturesReader(voice),
            ProgressView: ProgressReader(voice),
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
            self._tell_player(view.player)
            self._readers[type(page)].tell(view, page)

    def _tell_player(self, player: PlayerView | None) -> None:
        """Say who is playing whenever that changes, since there is no corner of the screen to keep it in."""
        told = self._player_told
        self._player_told = player
        if player and (not told or (told.name, told.animal) != (player.name, player.animal)):
            name = with_animal(player.name, player.animal)
            self._say(tr("You are {name}. Type {key} to change that.", name=name, key=OWN_MENU_KEY))
        if player and player.offer and not (told and told.offer):
            self._say(" ".join([player.offer, tr("Type {key}.", key=OWN_MENU_KEY)]))

    def take(self, view: View, line: str) -> Intent | None:
        """Return what a typed line asks of the presenter, if anything."""
        if line == OWN_MENU_KEY and view.player:
            return Me(view.id)
        page = view.top
        return self._readers[type(page)].take(view, page, line) if page else None

    def awaits_line(self, view: View) -> bool:
        page = view.top
        return view.ready and page is not None and self._readers[type(page)].awaits_line(page)

    def takes_early(self, view: View, line: str) -> bool:
        page = view.top
        return page is not None and self._readers[type(page)].takes_early(page, line)
