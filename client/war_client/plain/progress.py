"""Reads out a player's progress: its summary at once, and each grid or the days when they are asked for."""

from war_client.plain.animals import with_animal
from war_client.plain.menu import board_lines
from war_client.plain.reader import Reader, numbers_in
from war_client.presenter.intents import Back, Intent
from war_client.presenter.progress_view import ProgressView
from war_client.presenter.view import View
from war_protocol.text import fold
from war_words import tr


class ProgressReader(Reader[ProgressView]):
    def tell(self, view: View, page: ProgressView) -> None:
        lines = [with_animal(page.title, page.picture), *page.text]
        if page.practise_heading:
            lines.append(page.practise_heading.spoken)
        lines += [f"{number}. {label}" for number, (label, _) in enumerate(_parts(page), 1)]
        self.voice.prompt(view.id, "\n".join([*lines, _how_to_answer(page)]))

    def take(self, view: View, page: ProgressView, line: str) -> Intent | None:
        if fold(line) in ("", "q"):
            return Back(view.id)
        for number, (_, lines) in enumerate(_parts(page), 1):
            if numbers_in(line) == (number,):
                self.voice.say("\n".join(lines))
        self.voice.say(_how_to_answer(page))
        return None


def _parts(page: ProgressView) -> list[tuple[str, list[str]]]:
    """The label and the lines of each part that can be asked for."""
    parts = [(f"{grid.caption}: {grid.tally}", list(grid.spoken)) for grid in page.grids]
    if page.days:
        parts.append((page.days.caption, list(board_lines(page.days, len(page.days.rows)))))
    return parts


def _how_to_answer(page: ProgressView) -> str:
    return tr("Type a number to hear that part, or Q to go back.") if page.days else tr("Type Q to go back.")
