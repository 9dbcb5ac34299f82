"""The menus that show games as tiles, and the one in which times tables are switched on and off."""

from collections.abc import Sequence

from msgspec import structs

from war_client.presenter import intents
from war_client.presenter.games import LOOKS, Offer, length_in_words
from war_client.presenter.menu import Menu
from war_client.presenter.picker_view import GamesView, GameTile, NumbersView
from war_client.presenter.view import Item
from war_game.options import OPTIONS
from war_words import listed, tr

_GO = "go"


class GamesPage(Menu):
    """A menu of games, followed by `others`. A game's id is the text of its rules.

    Lengths are given for `seats` players, or for any number if that is None.
    """

    def __init__(
        self,
        title: str,
        offers: Sequence[Offer],
        others: Sequence[Item],
        seats: int | None,
        *text: str,
        selected: str | None = None,
    ) -> None:
        self._tiles = tuple(_tile(offer, seats) for offer in offers)
        items = [*map(_item, offers, self._tiles), *others]
        super().__init__(title, lambda: text, lambda: items, selected)

    def view(self) -> GamesView:
        return GamesView(*structs.astuple(super().view()), tiles=self._tiles)  # type: ignore[misc]


def _tile(offer: Offer, seats: int | None) -> GameTile:
    age = tr("Age {age}+", age=LOOKS[offer.rules.variant].age)
    return GameTile(offer.rules.text, age, length_in_words(offer.rules, seats), offer.game.about())


def _item(offer: Offer, tile: GameTile) -> Item:
    variant = offer.rules.variant
    detail = " · ".join([tile.age, tile.length, tile.about])
    return Item(tile.id, offer.game.name(), detail, picture=LOOKS[variant].picture, alias=variant)


class TimesTablesPage(Menu):
    """Asks which times tables to practise. It replies with their numbers, or None if the person goes back.

    The line that goes on comes first, so each table's place in the list is its own number, and typing 7 switches 7.
    """

    def __init__(self, chosen: Sequence[int] = ()) -> None:
        self._chosen = set(chosen)
        super().__init__(tr("Which times tables?"), lambda: [tr("Pick one or more, and then Go.")], self._items)

    def _items(self) -> list[Item]:
        numbers = [str(number) for number in sorted(self._chosen)]
        go = Item(_GO, tr("Go"), listed(numbers) if numbers else tr("any two cards"))
        return [go, *map(self._switch, OPTIONS["tables"].values)]

    def _switch(self, number: int) -> Item:
        label = tr("The {number} times table", number=number)
        if number in self._chosen:
            return Item(str(number), label, tr("chosen"), picture="✅")
        return Item(str(number), label, picture="⬜")

    def view(self) -> NumbersView:
        chosen = tuple(map(str, sorted(self._chosen)))
        return NumbersView(*structs.astuple(super().view()), chosen=chosen)  # type: ignore[misc]

    def act(self, intent: intents.Intent) -> None:
        if not (isinstance(intent, intents.Pick) and self.offers(intent.item)):
            super().act(intent)
        elif intent.item == _GO:
            self.finish(tuple(sorted(self._chosen)))
        else:
            self._chosen ^= {int(intent.item)}
