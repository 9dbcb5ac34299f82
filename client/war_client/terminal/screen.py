"""The whole screen, as a function of the view."""

from war_client.presenter.intents import Choose
from war_client.presenter.view import ChoiceView, Option, TableView, View, WaitingRoomView
from war_client.terminal import keys
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import SMALL, card_sign, draw_card, draw_pile, ink, largest
from war_client.terminal.felt import draw_felt
from war_client.terminal.menus import draw_logo, draw_menu
from war_client.terminal.results import draw_results

LEAST, MOST = (60, 18), (132, 42)


def draw(view: View, width: int, height: int, ascii_only: bool = False, typed: str = "") -> Canvas:
    """`typed` is the line so far, if a menu wants one."""
    canvas = Canvas(width, height, ascii_only)
    if width < LEAST[0] or height < LEAST[1]:
        plea = f"Please make the window bigger: {LEAST[0]} by {LEAST[1]}."
        for y, line in enumerate(canvas.wrap(plea, max(1, width))):
            canvas.put(0, y, line)
        return canvas
    box = canvas.box.centred(*MOST)
    page = Box(box.x, box.y, box.width, box.height - 1)
    canvas.fill(page, "felt")
    if view.table:
        _draw_table(canvas, page, view.id, view.table)
    elif not view.menu:
        draw_logo(canvas, page.centred(page.width, 9))
        canvas.centre(page, page.bottom - 2, view.notice, "felt")
    if view.menu:
        canvas.buttons.clear()
        draw_menu(canvas, page, view, view.menu, typed)
    _draw_hints(canvas, Box(box.x, page.bottom, box.width, 1), keys.hints(view))
    return canvas


def _draw_hints(canvas: Canvas, box: Box, hints: list[keys.Hint]) -> None:
    canvas.fill(box, "bar")
    for index in reversed(range(len(hints))):  # in a narrow window the last keys, which ? explains, lose their labels
        spare = box.width - 1 - sum(len(f"{name} {label}".strip()) for name, label, _ in hints)
        if spare < len(hints) - 1:
            hints[index] = hints[index]._replace(label="")
    gap = max(1, min(3, spare // len(hints)))
    x = box.x + 1
    for name, label, key in hints:
        end = canvas.put(canvas.put(x, box.y, name, "key"), box.y, label and f" {label}", "bar")
        canvas.buttons.append((Box(x, box.y, end - x, 1), key))
        x = end + gap


def _draw_table(canvas: Canvas, box: Box, view: int, table: TableView) -> None:
    rows = 4 if box.height < 23 else 5 if box.height < 35 else 8
    rows = rows if table.felt else 2
    felt = Box(box.x, box.y + 1, box.width, box.height - 1 - rows)
    _draw_title(canvas, Box(box.x, box.y, box.width, 1), table)
    if table.results:
        draw_results(canvas, felt, table.results)
    elif table.felt:
        draw_felt(canvas, felt, table.felt)
        if not table.choice:
            canvas.buttons.append((felt, " "))
    elif table.room:
        _draw_waiting_room(canvas, felt, table.room)
    if table.alert:  # a stale table must not look live
        for y in range(felt.y, felt.bottom):
            canvas.style[y][felt.x : felt.right] = ["old"] * felt.width
        canvas.centre(felt, felt.y + felt.height // 2, f"   {table.alert}   ", "alarm")
    _draw_panel(canvas, Box(box.x, felt.bottom, box.width, rows), view, table)


def _draw_title(canvas: Canvas, box: Box, table: TableView) -> None:
    canvas.fill(box, "bar")
    right = canvas.fit(" · ".join(table.facts), box.width - 20)
    width = len(canvas.cells(right))
    x = canvas.put(box.x + 1, box.y, "WAR  ", "key")
    canvas.put(x, box.y, canvas.fit(table.title, box.width - width - 9), "bar")
    canvas.put(box.right - width - 1, box.y, right, "bar")


def _draw_waiting_room(canvas: Canvas, box: Box, room: WaitingRoomView) -> None:
    lines = [(room.about, "faint"), *((line, "gold") for line in room.invitation)]
    slot = min(24, box.width // len(room.chairs))
    size = largest(min(11, slot - 4), box.height - len(lines) - 5)
    box = box.centred(slot * len(room.chairs), len(lines) + size.height + 4)
    for y, (line, style) in enumerate(lines, box.y):
        canvas.centre(canvas.box, y, line, style)
    for index, chair in enumerate(room.chairs):
        place = Box(box.x + index * slot, box.y + len(lines) + 1, slot, size.height).inset(1)
        draw_pile(canvas, place.centred(*size).x, place.y, size, 1 if chair.taken else 0, False)
        canvas.centre(place, place.bottom + 1, chair.name, f"seat{index}" if chair.taken else "faint")
        canvas.centre(place, place.bottom + 2, chair.state, "felt")


def _draw_panel(canvas: Canvas, box: Box, view: int, table: TableView) -> None:
    """The latest sentences, then what to do next or the choice to make."""
    canvas.fill(box, "bar")
    box = box.inset(1)
    choices = (SMALL.height if box.height >= 5 else 1) if table.choice else 0
    rows = box.height - 1 - choices
    _draw_story(canvas, box._replace(height=rows), [line.text for line in table.story if line.text])
    end = canvas.put(box.x, box.y + rows, canvas.fit(table.prompt.text, box.width - 5), "key")
    canvas.put(end + 1, box.y + rows, table.countdown, "bar")
    if table.choice:
        _draw_options(canvas, Box(box.x, box.bottom - choices, box.width, choices), view, table.choice)


def _draw_story(canvas: Canvas, box: Box, story: list[str]) -> None:
    lines: list[tuple[str, str]] = []
    for entry in reversed(story):
        while not lines and len(canvas.wrap(entry, box.width)) > box.height and ". " in entry:
            entry = entry.partition(". ")[2]  # the last sentences matter most
        wrapped = canvas.wrap(entry, box.width)
        if lines and len(lines) + len(wrapped) > box.height:
            break
        lines[:0] = [(line, "old" if lines else "story") for line in wrapped[: box.height]]
    for y, (line, style) in enumerate(lines, box.bottom - len(lines)):
        canvas.put(box.x, y, line, style)


def _option_width(option: Option, tall: bool) -> int:
    if option.card:
        return 9 if tall else 8
    return len(option.label) + (8 if tall else 5)


def _draw_options(canvas: Canvas, box: Box, view: int, choice: ChoiceView) -> None:
    tall = box.height > 1
    widths = [_option_width(option, tall) for option in choice.options]
    first = next(at for at in range(len(widths)) if sum(widths[at : choice.cursor + 1]) <= box.width - 2)
    x, y = box.x, box.y + box.height // 2
    for index, option in enumerate(choice.options[first:], first):
        if x + widths[index] > box.right:
            canvas.put(x, y, "→", "key")
            break
        chosen = index == choice.cursor
        style = "badge" if chosen else "bar"
        number = index + 1 if index < 9 and choice.kind != "amounts" else " "
        canvas.put(x, y, f"{'▶' if chosen else ' '}{number}", "key")
        if tall and option.card:
            draw_card(canvas, x + 3, box.y, SMALL, option.card, "winner" if chosen else "edge")
        elif tall:
            canvas.frame(Box(x + 3, box.y, len(option.label) + 4, 3), style)
            canvas.put(x + 5, y, option.label, style)
        elif option.card:
            canvas.put(x + 2, y, f" {card_sign(option.card)} ", ink(option.card))
        else:
            canvas.put(x + 2, y, f" {option.label} ", style)
        canvas.buttons.append((Box(x, box.y, widths[index], box.height), Choose(view, index)))
        x += widths[index]
