"""The views in which a game is picked: games as tiles, and numbers to switch on and off."""

from msgspec import Struct

from war_client.presenter.view import MenuView


class GameTile(Struct, frozen=True):
    """What a game's tile says besides its name and picture. Its item's `detail` says the same in one line."""

    id: str
    """The id of its item."""
    age: str
    length: str
    about: str


class GamesView(MenuView, frozen=True):
    """A menu of games. The items that have a tile come first, and are drawn large where there is room."""

    tiles: tuple[GameTile, ...] = ()


class NumbersView(MenuView, frozen=True):
    """A menu of numbers to switch on and off. Its first item goes on, and the others' ids are their numbers."""

    chosen: tuple[str, ...] = ()
    """The ids of the numbers that are on."""
