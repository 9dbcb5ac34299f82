"""The pages of faces and of secret pictures, and their keys."""

from math import ceil

from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.sign_in_pages import alphabetical
from war_client.presenter.view import FacesView, MenuView, PicturesView
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.menu_keys import menu_hints, menu_intent
from war_client.terminal.menus import WIDTH, draw_menu
from war_client.terminal.page_kind import Hint, Scene
from war_client.terminal.player import with_picture
from war_protocol.pictures import SECRET_LENGTH, SECRET_PICTURES
from war_words import tr, tr_as

COLUMNS = 3
LONGEST_LIST = 9
"""The most faces that are shown as an ordinary menu, where each has a digit. More go in columns."""


def _draw_heading(canvas: Canvas, area: Box, menu: MenuView, scene: Scene, height: int) -> Box:
    """Clear the screen, and draw a page's title and text. Return the box below them, which is at most that high."""
    canvas.fill(area, "felt")
    width = min(WIDTH, area.width - 2)
    lines = [(with_picture(canvas, menu.picture, menu.title), "gold")]
    lines += [(line, scene.notice_style) for line in canvas.wrap(scene.notice, width) if line]
    lines += [(line, "felt") for text in menu.text for line in canvas.wrap(text, width)]
    box = area.centred(width, len(lines) + 1 + height)
    for y, (line, style) in enumerate(lines, box.y):
        canvas.centre(box, y, line, style)
    return Box(box.x, box.y + len(lines) + 1, width, box.height - len(lines) - 1)


# Faces


def _rows_of(faces: FacesView) -> int:
    return ceil(len(faces.items) / COLUMNS)


def draw_faces(canvas: Canvas, area: Box, faces: FacesView, scene: Scene) -> None:
    """Draw the faces down each column in turn, so that a whole class fits the smallest window."""
    if len(faces.items) <= LONGEST_LIST:
        draw_menu(canvas, area, faces, scene)
        return
    rows = _rows_of(faces)
    box = _draw_heading(canvas, area, faces, scene, rows)
    first = max(0, min(faces.cursor % rows - box.height // 2, rows - box.height))
    width = box.width // COLUMNS
    for index, item in enumerate(faces.items):
        column, row = divmod(index, rows)
        if first <= row < first + box.height:
            cell = Box(box.x + column * width, box.y + row - first, width - 1, 1)
            mark, style = ("▶", "badge") if index == faces.cursor else (" ", "felt")
            label = with_picture(canvas, item.picture, item.label)
            canvas.fill(cell, style)
            canvas.put(cell.x, cell.y, canvas.fit(f"{mark} {label}", cell.width), style)
            canvas.buttons.append((cell, intents.Pick(scene.view_id, item.id)))
    if first + box.height < rows:
        canvas.put(box.right - 1, box.bottom - 1, "↓", "gold")


def faces_hints(faces: FacesView) -> list[Hint]:
    enter, move, back = menu_hints(faces)
    if len(faces.items) <= LONGEST_LIST:
        return [enter, move, back]
    return [enter, Hint("A-Z ↑↓", tr_as("what a key does", "find"), "down"), back]


def faces_intent(view: int, faces: FacesView, key: str, typed: str) -> Intent | None:
    """A letter moves the cursor to the next name that begins with it."""
    items = faces.items
    if len(key) == 1 and key.isalpha():
        onwards = [*items[faces.cursor + 1 :], *items[: faces.cursor + 1]]
        found = [item for item in onwards if alphabetical(item.label).startswith(alphabetical(key))]
        return intents.Mark(view, found[0].id) if found else None
    if len(items) > LONGEST_LIST and key in ("left", "right"):
        beside = faces.cursor + (_rows_of(faces) if key == "right" else -_rows_of(faces))
        return intents.Mark(view, items[min(beside, len(items) - 1)].id) if beside >= 0 else None
    if len(items) > LONGEST_LIST and key.isdecimal():
        return None
    return menu_intent(view, faces, key, typed)


# Secret pictures


def draw_pictures(canvas: Canvas, area: Box, page: PicturesView, scene: Scene) -> None:
    pictures = page.items[: len(SECRET_PICTURES)]
    box = _draw_heading(canvas, area, page, scene, 12).centred(16 * COLUMNS, 12)
    filled, empty = "*_" if canvas.ascii_only else "●○"
    canvas.centre(box, box.y, "  ".join(filled * page.taps + empty * (SECRET_LENGTH - page.taps)), "gold")
    for index, item in enumerate(pictures):
        row, column = divmod(index, COLUMNS)
        tile = Box(box.x + 16 * column, box.y + 1 + 3 * row, 16, 3)
        canvas.frame(tile, "faint")
        end = canvas.put(tile.x + 2, tile.y + 1, f"{item.id} ", "gold")
        canvas.put(end, tile.y + 1, canvas.fit(with_picture(canvas, item.picture, item.label), 11), "name")
        canvas.buttons.append((tile, intents.Pick(scene.view_id, item.id)))
    for other in page.items[len(pictures) :][:1]:
        canvas.centre(box, box.bottom - 1, f"0  {other.label}", "felt")
        canvas.buttons.append((Box(box.x, box.bottom - 1, box.width, 1), intents.Pick(scene.view_id, other.id)))


def pictures_hints(_: PicturesView) -> list[Hint]:
    return [
        Hint("1-9", tr("picture"), ""),
        Hint(tr_as("key", "Bksp"), tr_as("what a key does", "undo"), "backspace"),
        Hint(tr_as("key", "Esc"), tr_as("what a key does", "back"), "escape"),
    ]


def pictures_intent(view: int, page: PicturesView, key: str, _typed: str) -> Intent | None:
    if key == "escape":
        return intents.Back(view)
    if key == "backspace":
        return intents.Erase(view)
    by_digit = dict(zip("1234567890", page.items, strict=False))
    return intents.Pick(view, by_digit[key].id) if key in by_digit else None
