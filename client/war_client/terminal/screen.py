"""The whole screen, as a function of what is on show."""

from collections.abc import Callable, Sequence
from functools import partial

from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import SMALL, draw_card, draw_pile, ink, largest
from war_client.terminal.felt import draw_felt
from war_client.terminal.menus import draw_logo, draw_menu
from war_client.terminal.results import draw_results
from war_client.ui import words
from war_client.ui.choosing import Bettor, Chooser
from war_client.ui.front import Front
from war_client.ui.scene import Scene
from war_game.rules import VARIANTS

LEAST, MOST = (60, 18), (132, 42)
Press = Callable[[str], None]


def draw(front: Front, width: int, height: int, press: Press) -> Canvas:
    canvas = Canvas(width, height, front.ascii_only)
    if width < LEAST[0] or height < LEAST[1]:
        for y, line in enumerate(
            canvas.wrap(f"Please make the window bigger: {LEAST[0]} by {LEAST[1]}.", max(1, width))
        ):
            canvas.put(0, y, line)
        return canvas
    box, scene, menu = canvas.box.centred(*MOST), front.scene, front.menu
    page = Box(box.x, box.y, box.width, box.height - 1)
    canvas.fill(page, "felt")
    keys = [("Ctrl-C", "quit", "c-c")]
    if scene:
        _draw_scene(canvas, page, scene, press)
        keys = [(action.key_name, action.label, action.keys[0]) for action in scene.actions()]
        keys[1:1] = [(name, label, "right") for name, label in scene.chooser.keys] if scene.chooser else []
    elif not menu:
        draw_logo(canvas, page.centred(page.width, 9))
        canvas.centre(page, page.bottom - 2, front.notice, "felt")
    if menu:
        canvas.buttons.clear()
        draw_menu(canvas, page, menu, front.notice, scene is not None, front.resolve)
        keys = [("Enter", "OK", "enter"), *[("↑↓", "move", "down")] * (menu.entry is None), ("Esc", "back", "escape")]
    _draw_keys(canvas, Box(box.x, page.bottom, box.width, 1), keys, press)
    return canvas


def _draw_keys(canvas: Canvas, box: Box, keys: Sequence[tuple[str, str, str]], press: Press) -> None:
    canvas.fill(box, "bar")
    keys = list(keys)
    for index in reversed(range(len(keys))):  # in a narrow window the last keys, which ? explains, lose their labels
        spare = box.width - 1 - sum(len(f"{name} {label}".strip()) for name, label, _ in keys)
        if spare < len(keys) - 1:
            keys[index] = (keys[index][0], "", keys[index][2])
    gap = max(1, min(3, spare // len(keys)))
    x = box.x + 1
    for name, label, key in keys:
        end = canvas.put(canvas.put(x, box.y, name, "key"), box.y, label and f" {label}", "bar")
        canvas.buttons.append((Box(x, box.y, end - x, 1), partial(press, key)))
        x = end + gap


def _draw_scene(canvas: Canvas, box: Box, scene: Scene, press: Press) -> None:
    rows = 4 if box.height < 23 else 5 if box.height < 35 else 8
    rows = rows if scene.stage == "table" else 2
    felt = Box(box.x, box.y + 1, box.width, box.height - 1 - rows)
    _draw_title(canvas, Box(box.x, box.y, box.width, 1), scene)
    if scene.results_up and scene.ending:
        draw_results(canvas, felt, scene, scene.ending)
    elif scene.show:
        draw_felt(canvas, felt, scene, scene.show)
        canvas.buttons += [(felt, partial(press, " "))] * (scene.chooser is None)
    else:
        _draw_waiting_room(canvas, felt, scene)
    if scene.alert:  # a stale table must not look live
        for y in range(felt.y, felt.bottom):
            canvas.style[y][felt.x : felt.right] = ["old"] * felt.width
        canvas.centre(felt, felt.y + felt.height // 2, f"   {scene.alert}   ", "alarm")
    _draw_story(canvas, Box(box.x, felt.bottom, box.width, rows), scene)


def _draw_title(canvas: Canvas, box: Box, scene: Scene) -> None:
    canvas.fill(box, "bar")
    rules, table, facts = scene.rules, scene.table, []
    if table and table.watchers:
        facts.append(f"{table.watchers} watching")
    if table and table.code and sum(seat.state != "house" for seat in table.seats) > 1:
        facts.append(f"table {table.code}")
    if scene.show:
        number = max(1, (scene.show.war or scene.show.now).round)
        facts.append(f"Round {number:,}" + f" of {rules.max_rounds:,}" * bool(rules.max_rounds))
    right = canvas.fit(" · ".join(facts), box.width - 20)
    width = len(canvas.cells(right))
    x = canvas.put(box.x + 1, box.y, "WAR  ", "key")
    canvas.put(x, box.y, canvas.fit(rules.title, box.width - width - 9) * bool(table or scene.show), "bar")
    canvas.put(box.right - width - 1, box.y, right, "bar")


def _draw_waiting_room(canvas: Canvas, box: Box, scene: Scene) -> None:
    if not (table := scene.table):
        return
    lines = [(VARIANTS[scene.rules.variant].meaning, "faint"), *((line, "gold") for line in scene.invitation)]
    if table.code and len(table.seats) < table.size:
        lines.append((f"This table's code is {table.code}", "gold"))
    slot = min(24, box.width // table.size)
    size = largest(min(11, slot - 4), box.height - len(lines) - 5)
    box = box.centred(slot * table.size, len(lines) + size.height + 4)
    for y, (line, style) in enumerate(lines, box.y):
        canvas.centre(canvas.box, y, line, style)
    for index in range(table.size):
        place = Box(box.x + index * slot, box.y + len(lines) + 1, slot, size.height).inset(1)
        seat = table.seats[index] if index < len(table.seats) else None
        draw_pile(canvas, place.centred(*size).x, place.y, size, 1 if seat else 0, False)
        canvas.centre(place, place.bottom + 1, seat.name if seat else "free seat", f"seat{index}" if seat else "faint")
        if seat:
            state = "away" if seat.state == "away" else "ready" if seat.ready else "not yet"
            canvas.centre(place, place.bottom + 2, "you, " * (index == table.you) + state, "felt")


def _draw_story(canvas: Canvas, box: Box, scene: Scene) -> None:
    """The latest sentences, then what to do next or the choice to make."""
    canvas.fill(box, "bar")
    box, chooser = box.inset(1), scene.chooser
    choices = (SMALL.height if box.height >= 5 else 1) if chooser else 0
    rows = box.height - 1 - choices
    lines: list[tuple[str, str]] = []
    for entry in reversed(scene.story):
        while not lines and len(canvas.wrap(entry, box.width)) > rows and ". " in entry:
            entry = entry.partition(". ")[2]  # the last sentences matter most
        wrapped = canvas.wrap(entry, box.width)
        if lines and len(lines) + len(wrapped) > rows:
            break
        lines[:0] = [(line, "old" if lines else "story") for line in wrapped[:rows]]
    for y, (line, style) in enumerate(lines, box.y + rows - len(lines)):
        canvas.put(box.x, y, line, style)
    prompt, countdown = chooser.prompt if chooser else scene.prompt(), scene.countdown()
    end = canvas.put(box.x, box.y + rows, canvas.fit(prompt, box.width - 5), "key")
    canvas.put(end + 1, box.y + rows, countdown, "bar")
    if chooser:
        _draw_options(canvas, Box(box.x, box.bottom - choices, box.width, choices), chooser)


def _draw_options(canvas: Canvas, box: Box, chooser: Chooser) -> None:
    options, tall = chooser.options, box.height > 1
    labels = [words.card_sign(option.card) if option.card else option.label for option in options]
    widths = [
        5 + (3 if option.card else len(label) + 2 * tall) + 1 * tall
        for option, label in zip(options, labels, strict=True)
    ]
    first = next(at for at in range(len(options)) if sum(widths[at : chooser.cursor + 1]) <= box.width - 2)
    x, y = box.x, box.y + box.height // 2
    for index, option in list(enumerate(options))[first:]:
        if x + widths[index] > box.right:
            canvas.put(x, y, "→", "key")
            break
        chosen = index == chooser.cursor
        number = index + 1 if index < 9 and not isinstance(chooser, Bettor) else " "
        canvas.put(x, y, f"{'▶' if chosen else ' '}{number}", "key")
        if tall and option.card:
            draw_card(canvas, x + 3, box.y, SMALL, option.card, "winner" if chosen else "edge")
        elif tall:
            canvas.frame(Box(x + 3, box.y, len(option.label) + 4, 3), "badge" if chosen else "bar")
            canvas.put(x + 5, y, option.label, "badge" if chosen else "bar")
        else:
            canvas.put(
                x + 2, y, f" {labels[index]} ", ink(option.card) if option.card else "badge" if chosen else "bar"
            )
        canvas.buttons.append((Box(x, box.y, widths[index], box.height), partial(chooser.pick, index)))
        x += widths[index]
