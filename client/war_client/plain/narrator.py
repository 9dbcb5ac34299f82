"""Views in, lines out. Nothing is said twice running, unless it is asked for again."""

from collections.abc import Callable, Iterator

from war_client.presenter.view import Board, MenuView, TableView, View

STANDINGS = "S standings"
BOARD_ROWS = 10


class Narrator:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say
        self.story_told = 0  # the number of the last line
        self._prompt_told: tuple[int | None, str] | None = None  # with the view that it was a question of
        self._menu_told: View | None = None
        self._keys_told = ""  # for which stage
        self._rules_told: tuple[str, ...] = ()
        self._results_told = False

    def tell_story(self, view: View) -> None:
        """Give this every view, with the story after `story_told`."""
        table = view.table
        for line in table.story if table else ():
            self.story_told = line.number
            self.say(line.spoken)
        if not (table and table.results):
            self._results_told = False

    def tell_prompt(self, view: View) -> None:
        """Say what is wanted now. This can wait for a pause, so that prompts which lasted an instant go unsaid."""
        if view.menu:
            self._tell_menu(view, view.menu)
        elif table := view.table:
            if table.results and not self._results_told:
                self._results_told = True
                self.say("\n".join(table.results.spoken))
            if table.felt and table.felt.rules != self._rules_told:
                self._rules_told = table.felt.rules
                self.say(f"{'. '.join(table.felt.rules)}.")
            if table.title and table.stage != self._keys_told:
                self._keys_told = table.stage
                self.say(_keys_line(table))
            self._prompt(view.id if table.choice else None, table.prompt.spoken)

    def _tell_menu(self, view: View, menu: MenuView) -> None:
        """While its items stay the same, only new sentences are said, or a class signing up would fill the screen."""
        before, self._menu_told = self._menu_told, view
        if before and before.menu and (before.id, before.menu.items) == (view.id, menu.items):
            for line in (view.notice, *menu.text):
                if line and line not in (before.notice, *before.menu.text):
                    self.say(line)
            if menu.boards and not before.menu.boards:
                self.say("\n".join(line for board in menu.boards for line in _board_lines(board)))
        else:
            self._prompt(view.id, "\n".join(_menu_lines(menu, view.notice)))

    def repeat_prompt(self) -> None:
        self._prompt_told = self._menu_told = None

    def repeat_keys(self) -> None:
        self._keys_told = ""

    def _prompt(self, about: int | None, prompt: str) -> None:
        if prompt and (about, prompt) != self._prompt_told:
            self._prompt_told = about, prompt
            self.say(prompt)


def _menu_lines(menu: MenuView, notice: str) -> Iterator[str]:
    yield from filter(None, [notice, menu.title, *menu.text])
    for board in menu.boards:
        yield from _board_lines(board)
    for number, item in enumerate(menu.items, 1):
        yield f"{number}. {item.label}: {item.detail}" if item.detail else f"{number}. {item.label}"
    if not menu.typed:
        yield how_to_pick(menu)
    elif menu.default:
        yield f"Type it, or Enter for {menu.default}."


def _board_lines(board: Board) -> Iterator[str]:
    """No line begins with a figure, as an item's does."""
    shown = board.in_sight(BOARD_ROWS)
    part = f", {len(shown)} of {len(board.rows)}" if len(shown) < len(board.rows) else ""
    yield f"{board.caption}{part}:"
    for index in shown:
        cells = [_cell(board, column, text) for column, text in enumerate(board.rows[index]) if text]
        yield f"  {', '.join(cells)}{' (you)' if index == board.yours else ''}"


def _cell(board: Board, column: int, text: str) -> str:
    heading = board.headings[column]
    return f"{'number' if heading == '#' else heading.lower()} {text}" if board.holds_figures(column) else text


def how_to_pick(menu: MenuView) -> str:
    if len(menu.items) > 1:
        return f"Type a number from 1 to {len(menu.items)}, Enter for {menu.cursor + 1}, or Q to go back."
    return f"Press Enter for: {menu.items[0].label}." if menu.items else "Type Q to go back."


def _keys_line(table: TableView) -> str:
    keys = [f"{action.key_name} {action.label}" for action in table.actions if "enter" not in action.keys]
    if table.stage == "playing":
        keys.append(STANDINGS)
    return f"Type a letter and Enter: {', '.join(keys)}."
