"""Reads menus out, and takes the lines typed at them."""

from collections.abc import Iterator

from war_client.plain.animals import with_animal
from war_client.plain.reader import Reader, numbers_in
from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import Board, MenuView, View
from war_protocol.text import fold
from war_words import isolated, tr

BOARD_ROWS = 10
"""The most rows of a board that are read out."""


class MenuReader(Reader[MenuView]):
    _told: View | None = None

    def tell(self, view: View, page: MenuView) -> None:
        """Read a new menu out whole. After that say only its new sentences, or a sign-up would fill the screen."""
        before = self._told
        self._told = view
        menu_before = before.find(MenuView) if before else None
        if before and menu_before and before.id == view.id and menu_before.items == page.items:
            for line in (view.notice, *page.text):
                if line and line not in (before.notice, *menu_before.text):
                    self.voice.say(line)
            if page.boards and not menu_before.boards:
                self.voice.say("\n".join(line for board in page.boards for line in board_lines(board)))
        else:
            self.voice.prompt(view.id, "\n".join(_menu_lines(page, view.notice)))

    def take(self, view: View, page: MenuView, line: str) -> Intent | None:
        intent = _intent_for(view.id, page, line)
        if intent:  # if the same menu comes back, it is read out again
            self._told = None
            self.voice.forget_prompt()
        else:
            self.voice.say(_how_to_pick(page))
        return intent


def _intent_for(view: int, menu: MenuView, line: str) -> Intent | None:
    if menu.typed:
        return intents.Submit(view, line)
    if fold(line) == "q":
        return intents.Back(view)
    if (numbers := numbers_in(line)) is not None and len(numbers) < 2:
        number = numbers[0] if numbers else menu.cursor + 1
        if 1 <= number <= len(menu.items):
            return intents.Pick(view, menu.items[number - 1].id)
    named = [item for item in menu.items if item.alias and item.alias == fold(line)]
    named = named or [item for item in menu.items if line and fold(item.label).startswith(fold(line))]
    return intents.Pick(view, named[0].id) if len(named) == 1 else None


def _menu_lines(menu: MenuView, notice: str) -> Iterator[str]:
    yield from filter(None, [notice, with_animal(menu.title, menu.picture), *menu.text])
    for board in menu.boards:
        yield from board_lines(board)
    for number, item in enumerate(menu.items, 1):
        label = with_animal(item.label, item.picture)
        yield f"{number}. {label}: {item.detail}" if item.detail else f"{number}. {label}"
    if not menu.typed:
        yield _how_to_pick(menu)
    elif menu.default:
        yield tr("Type it, or Enter for {default}.", default=menu.default)


def board_lines(board: Board, most_rows: int = BOARD_ROWS) -> Iterator[str]:
    """Read a board out row by row. No row begins with a figure, which would sound like a menu's item."""
    shown = board.in_sight(most_rows)
    if len(shown) < len(board.rows):
        yield tr("{caption}, {shown} of {total}:", caption=board.caption, shown=len(shown), total=len(board.rows))
    else:
        yield tr("{caption}:", caption=board.caption)
    for index in shown:
        cells = zip(board.figure_names, board.rows[index], strict=True)
        row = ", ".join(f"{name} {text}" if name else isolated(text) for name, text in cells if text)
        yield "  " + (tr("{name} (you)", name=row) if index == board.yours else row)


def _how_to_pick(menu: MenuView) -> str:
    if len(menu.items) > 1:
        return tr(
            "Type a number from 1 to {last}, Enter for {default}, or Q to go back.",
            last=len(menu.items),
            default=menu.cursor + 1,
        )
    return tr("Press Enter for: {item}.", item=menu.items[0].label) if menu.items else tr("Type Q to go back.")
