"""Reads out the page of secret pictures, and takes all three from one line."""

import re

from war_client.plain.reader import Reader
from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import Item, PicturesView, View
from war_protocol.pictures import SECRET_LENGTH, SECRET_PICTURES
from war_protocol.text import fold
from war_words import tr


class PicturesReader(Reader[PicturesView]):
    def tell(self, view: View, page: PicturesView) -> None:
        pictures = ", ".join(f"{item.id} {item.label}" for item in _pictures(page))
        others = [f"0. {item.label}" for item in page.items[len(SECRET_PICTURES) :]]
        lines = [view.notice, page.title, *page.text, pictures, *others, _how_to_answer()]
        self.voice.prompt(view.id, "\n".join(filter(None, lines)))

    def take(self, view: View, page: PicturesView, line: str) -> Intent | None:
        if fold(line) == "q":
            return intents.Back(view.id)
        if line == "0" and (others := page.items[len(SECRET_PICTURES) :]):
            return intents.Pick(view.id, others[0].id)
        numbers = {fold(word): int(item.id) for item in _pictures(page) for word in (item.id, item.label)}
        words = re.findall(r"\d|[^\d\s,;]+", fold(line))
        if len(words) == SECRET_LENGTH and all(word in numbers for word in words):
            return intents.Numbers(view.id, tuple(numbers[word] for word in words))
        self.voice.say(_how_to_answer())
        return None


def _pictures(page: PicturesView) -> tuple[Item, ...]:
    return page.items[: len(SECRET_PICTURES)]


def _how_to_answer() -> str:
    return tr("Type three numbers or three words on one line, or Q to go back.")
