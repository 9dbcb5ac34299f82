"""The page with a box of several lines, into which a browser's user pastes a list."""

from msgspec import structs

from war_client.presenter import intents
from war_client.presenter.menu import Menu, nothing
from war_client.presenter.view import MenuView


class PasteView(MenuView, frozen=True):
    """A box of several lines. It starts with `default` in it."""

    longest: int = 0
    """The most characters that will be read."""


class PastePage(Menu):
    """Replies with the text exactly as it is, since a tab at its start may be an empty cell."""

    def __init__(self, title: str, text: str, so_far: str, longest: int) -> None:
        super().__init__(title, lambda: [text], nothing, typed=True, default=so_far)
        self._longest = longest

    def view(self) -> PasteView:
        return PasteView(*structs.astuple(super().view()), longest=self._longest)  # type: ignore[misc]

    def act(self, intent: intents.Intent) -> None:
        if isinstance(intent, intents.Submit):
            self.finish(intent.text)
        else:
            super().act(intent)
