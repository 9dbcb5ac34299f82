"""Draws a table's page: the title bar, the rules, the stage itself, and the story and prompt below."""

from collections.abc import Sequence

from war_client.presenter.view import Chair, TableView, WaitingRoomView
from war_client.terminal.answering import draw_question
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import SMALL, draw_pile, largest
from war_client.terminal.celebration import draw_celebration
from war_client.terminal.choices import draw_options
from war_client.terminal.felt import draw_felt
from war_client.terminal.page_kind import Scene
from war_client.terminal.player import draw_player, offer_line, with_picture
from war_client.terminal.results import draw_results
from war_words import tr, tr_as

LEAST_FELT = 11
"""The lines needed for two rows of seats and the pot between them."""
COUNTDOWN_WIDTH = 5


def draw_table(canvas: Canvas, box: Box, table: TableView, scene: Scene) -> None:
    if table.celebration:
        draw_celebration(canvas, box, table.celebration)
        canvas.buttons.append((box, "escape"))
    else:
        _draw_stage(canvas, box, table, scene)


def _draw_stage(canvas: Canvas, box: Box, table: TableView, scene: Scene) -> None:
    view = scene.view_id
    rows = 4 if box.height < 23 else 5 if box.height < 35 else 8
    rows = rows if table.felt else 2
    rules = _rule_lines(canvas, table.felt.rules, box.width - 2) if table.felt else []
    notes = [note for note in (offer_line(scene.player), table.elsewhere) if note]
    rules += notes[: _room_for_notes(box, table)]
    style = "rule"
    if table.holdup:  # for the moment, it matters more than they do
        rules = canvas.wrap(table.holdup, box.width - 2)
        style = "badge"
    if box.height - 1 - len(rules) - rows < LEAST_FELT:
        rows -= 1
    for y, line in enumerate(rules, box.y + 1):
        canvas.fill(Box(box.x, y, box.width, 1), style)
        canvas.centre(box, y, line, style)
    felt = Box(box.x, box.y + 1 + len(rules), box.width, box.height - 1 - len(rules) - rows)
    _draw_title(canvas, Box(box.x, box.y, box.width, 1), table, scene)
    if table.results:
        draw_results(canvas, felt, table.results)
    elif table.choice and table.choice.kind == "answer":
        draw_question(canvas, felt, view, table.choice)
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


def _room_for_notes(box: Box, table: TableView) -> int:
    """How many lines the stage can spare for news from beyond the table."""
    if table.felt:
        return 1 if box.height >= 29 else 0
    return 1 if table.results and box.height < 23 else 2


def _rule_lines(canvas: Canvas, rules: Sequence[str], width: int) -> list[str]:
    """Fit the rules into at most two lines. If some are left out, point to the help, which has them all."""
    lines = [rules[0]]
    for index, rule in enumerate(rules[1:], 1):
        more = " · " + tr("more: ?")
        room = width - canvas.width_of(more) if len(lines) == 2 and index < len(rules) - 1 else width
        if canvas.width_of(joined := f"{lines[-1]} · {rule}") <= room:
            lines[-1] = joined
        elif len(lines) == 1:
            lines.append(rule)
        else:
            return [lines[0], lines[1] + more]
    return lines


def _draw_title(canvas: Canvas, box: Box, table: TableView, scene: Scene) -> None:
    canvas.fill(box, "bar")
    box = draw_player(canvas, box, scene.view_id, scene.player)
    room = box.width - 20
    facts = list(table.facts)
    while len(facts) > 1 and canvas.width_of(" · ".join(facts)) > room:
        del facts[0]  # the last, which is the round, matters most
    right = canvas.fit(" · ".join(facts), room)
    width = canvas.width_of(right)
    x = canvas.put(box.x + 1, box.y, tr_as("the name of the game", "WAR") + "  ", "key")
    canvas.put(x, box.y, canvas.fit(table.title, box.width - width - 9), "bar")
    canvas.put(box.right - width - 1, box.y, right, "bar")


def _draw_waiting_room(canvas: Canvas, box: Box, room: WaitingRoomView) -> None:
    texts = [(room.about, "faint"), *((text, "gold") for text in room.invitation)]
    lines = [(line, style) for text, style in texts for line in canvas.wrap(text, box.width - 2)]
    slot = min(24, box.width // len(room.chairs))
    labels = [_chair_label(canvas, chair, f"seat{index}", slot - 2) for index, chair in enumerate(room.chairs)]
    words = len(lines) + 2 + max(map(len, labels))
    size = largest(min(11, slot - 4), box.height - words - 1)
    box = box.centred(slot * len(room.chairs), words + size.height)
    for y, (line, style) in enumerate(lines, box.y):
        canvas.centre(canvas.box, y, line, style)
    for index, chair in enumerate(room.chairs):
        place = Box(box.x + index * slot, box.y + len(lines) + 1, slot, size.height).inset(1)
        draw_pile(canvas, place.centred(*size).x, place.y, size, 1 if chair.taken else 0, False)
        for y, (line, style) in enumerate(labels[index], place.bottom + 1):
            canvas.centre(place, y, line, style)


def _chair_label(canvas: Canvas, chair: Chair, style: str, width: int) -> list[tuple[str, str]]:
    """Return the lines under a chair, each with its style: who sits there, and whether they are ready."""
    name = with_picture(canvas, chair.animal, chair.name)
    lines = [(line, style if chair.taken else "faint") for line in canvas.wrap(name, width)]
    return lines + [(line, "felt") for line in canvas.wrap(chair.state, width)]


def _draw_panel(canvas: Canvas, box: Box, view: int, table: TableView) -> None:
    """Draw the panel under the stage: the latest sentences, then the prompt and any options."""
    canvas.fill(box, "bar")
    box = box.inset(1)
    options = table.choice if table.choice and table.choice.kind != "answer" else None
    prompt = _prompt_lines(canvas, table, box.width)
    is_roomy = box.height > len(prompt) + SMALL.height  # tall options must leave a row for the story or a warning
    choices = (SMALL.height if is_roomy else 1) if options else 0
    prompt = prompt[: box.height - choices]
    rows = box.height - len(prompt) - choices
    if table.choice and table.choice.warning:
        canvas.put(box.x, box.y + rows - 1, f" {table.choice.warning} ", "alarm" if options else "badge")
    else:
        _draw_story(canvas, box._replace(height=rows), [line.text for line in table.story if line.text])
    for y, line in enumerate(prompt, box.y + rows):
        end = canvas.put(box.x, y, line, "key")
    canvas.put(end + 1, y, table.countdown, "bar")
    if options:
        numbers = table.felt is not None and table.felt.numbers
        draw_options(canvas, Box(box.x, box.bottom - choices, box.width, choices), view, options, numbers)


def _prompt_lines(canvas: Canvas, table: TableView, width: int) -> list[str]:
    """Wrap the prompt, leaving room for a countdown after it. A prompt that fits keeps its own spacing."""
    width -= COUNTDOWN_WIDTH
    return [table.prompt.text] if canvas.width_of(table.prompt.text) <= width else canvas.wrap(table.prompt.text, width)


def _draw_story(canvas: Canvas, box: Box, story: list[str]) -> None:
    """Draw the latest entries that fit. If even the last is too long, draw its end, which matters most."""
    lines: list[tuple[str, str]] = []
    for entry in reversed(story):
        wrapped = canvas.wrap(entry, box.width)
        if lines and len(lines) + len(wrapped) > box.height:
            break
        lines[:0] = [(line, "old" if lines else "story") for line in wrapped[max(0, len(wrapped) - box.height) :]]
    for y, (line, style) in enumerate(lines, box.bottom - len(lines)):
        canvas.put(box.x, y, line, style)
