"""The pages that signing in needs besides plain menus: faces to tap, secret pictures, and a wait for the host."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from msgspec import structs

from war_client.presenter import intents
from war_client.presenter.faces import NO_ANIMAL
from war_client.presenter.menu import Menu
from war_client.presenter.presses import Repeat
from war_client.presenter.view import FacesView, Item, PicturesView
from war_protocol.club import Face
from war_protocol.pictures import SECRET_LENGTH, SECRET_PICTURES, emoji_of
from war_protocol.text import fold
from war_words import tr


def alphabetical(name: str) -> str:
    """The form of a name to sort by, which puts Émile among the Es."""
    return "".join(char for char in unicodedata.normalize("NFKD", fold(name)) if not unicodedata.combining(char))


def face_items(faces: Iterable[Face]) -> list[Item]:
    """Make a tile for each player, in the order of the alphabet."""
    in_order = sorted(faces, key=lambda face: alphabetical(face.name))
    return [Item(face.id, face.name, picture=emoji_of(face.animal) or NO_ANIMAL) for face in in_order]


class FacesPage(Menu):
    """A menu whose items are shown as tiles."""

    def view(self) -> FacesView:
        return FacesView(*structs.astuple(super().view()))


class PicturesPage(Menu):
    """Asks for three secret pictures. It replies with their numbers, the id of one of the `others`, or None."""

    def __init__(self, title: str, text: str, others: Sequence[Item] = (), picture: str = "") -> None:
        items = [Item(str(number), each.word(), picture=each.emoji) for number, each in SECRET_PICTURES.items()]
        super().__init__(title, lambda: [text], lambda: [*items, *others], picture=picture)
        self._tapped: list[int] = []

    def view(self) -> PicturesView:
        return PicturesView(**structs.asdict(super().view()), taps=len(self._tapped))

    def repeat(self, intent: intents.Intent) -> Repeat:
        is_picture = isinstance(intent, intents.Pick) and intent.item in map(str, SECRET_PICTURES)
        return Repeat.MORE if is_picture else super().repeat(intent)

    def act(self, intent: intents.Intent) -> None:
        match intent:
            case intents.Pick() if intent.item in map(str, SECRET_PICTURES):
                self._tapped.append(int(intent.item))
            case intents.Numbers() if len(intent.numbers) == SECRET_LENGTH:
                if all(number in SECRET_PICTURES for number in intent.numbers):
                    self._tapped = list(intent.numbers)
            case intents.Erase():
                del self._tapped[-1:]
            case _:
                super().act(intent)
        if len(self._tapped) == SECRET_LENGTH:
            self.finish(tuple(self._tapped))


@dataclass(eq=False)
class WaitingMenu(Menu):
    """A menu that closes by itself, with no reply, once `is_over`."""

    is_over: Callable[[], object] = lambda: False

    def settle(self) -> None:
        if self.is_over() and not self.finished:
            self.finish()


def someone_else_item() -> Item:
    return Item("someone_else", tr("Someone else"), icon="👋")
