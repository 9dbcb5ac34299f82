"""Menus. A flow yields one, and is sent the id picked, the text typed, or None if the person went back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from war_client.presenter import intents
from war_client.presenter.page import Page
from war_client.presenter.view import Board, Item, MenuView, QrCode


def nothing() -> tuple[()]:
    """For a menu that has no text, no items or no boards."""
    return ()


@dataclass(eq=False)
class Menu(Page):
    """A list to pick from, or a line to type. Its text and items are functions, as they may change while it is up."""

    title: str
    text: Callable[[], Sequence[str]]
    items: Callable[[], Sequence[Item]]
    selected: str | None = None
    typed: bool = False
    default: str = ""
    closable: bool = True
    qr_code: Callable[[], QrCode | None] = lambda: None
    boards: Callable[[], Sequence[Board]] = nothing
    picture: str = ""
    live_title: Callable[[], str] | None = None
    """For a title that may change while the menu is up. It is shown in place of `title`."""

    def view(self) -> MenuView:
        """Show the menu as it is now. The cursor stays on the selected item when others come and go."""
        items = tuple(self.items())
        cursor = next((index for index, item in enumerate(items) if item.id == self.selected), 0)
        text, boards = tuple(self.text()), tuple(self.boards())
        return MenuView(
            self.live_title() if self.live_title else self.title,
            text,
            items,
            cursor,
            self.typed,
            self.default,
            self.closable,
            self.qr_code(),
            boards,
            self.picture,
        )

    def act(self, intent: intents.Intent) -> None:
        match intent:
            case intents.Move():
                self.move(intent.by)
            case intents.Pick() if self.offers(intent.item):
                self.finish(intent.item)
            case intents.Mark() if self.offers(intent.item):
                self.selected = intent.item
            case intents.Submit() if self.typed:
                self.finish(intent.text.strip() or self.default)
            case intents.Back():
                self.finish()

    def move(self, by: int) -> None:
        view = self.view()
        if view.items:
            self.selected = view.items[(view.cursor + by) % len(view.items)].id

    def offers(self, id: str) -> bool:
        return any(item.id == id for item in self.items())


def pick(title: str, items: Sequence[Item], *text: str, selected: str | None = None) -> Menu:
    """Make a menu whose text and items never change."""
    return Menu(title, lambda: text, lambda: items, selected)


def ask(title: str, *text: str, default: str = "") -> Menu:
    """Make a menu that asks for a line of text."""
    return Menu(title, lambda: text, nothing, typed=True, default=default)
