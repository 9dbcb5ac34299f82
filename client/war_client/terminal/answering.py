"""Maths War's question, which takes the whole table: its large cards, the sum so far, and a keypad."""

from war_client.presenter.intents import Digit, Do, Erase, Intent, Sign
from war_client.presenter.view import ChoiceView, TableNumber
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import draw_card, largest
from war_words import tr

TIMES = "\N{MULTIPLICATION SIGN}"
_SIGNS = f"0123456789+-{TIMES}/=?"
_ROWS = (
    "┏━┓ ┓ ┏━┓┏━┓╻ ╻┏━╸┏━┓┏━┓┏━┓┏━┓ ╻    ╲ ╱  ╱___┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫╺╋╸╺━╸ ╳  ╱ ___ ┏┛",
    "┗━┛╺┻╸┗━╸┗━┛  ╹┗━┛┗━┛  ╹┗━┛┗━┛ ╹    ╱ ╲╱      • ",
)
_LARGE = {sign: [row[3 * at : 3 * at + 3] for row in _ROWS] for at, sign in enumerate(_SIGNS)} | {" ": [" "] * 3}
BLANK = "?"
KEY_WIDTH, KEY_ROWS = 5, 5
NUMBER_WIDTH = 14


def draw_question(canvas: Canvas, box: Box, view: int, choice: ChoiceView) -> None:
    box = box.centred(96, 22)
    keypad = Box(box.right - 3 * (KEY_WIDTH + 1) - 1, box.y, 3 * (KEY_WIDTH + 1), box.height)
    _draw_keypad(canvas, keypad, view, choice.fraction)
    box = box._replace(width=keypad.x - box.x)
    lines = 3 if box.height >= 14 and not canvas.ascii_only else 1
    size = largest(box.width // 2 - 2, box.height - lines - 1)
    cards = box.centred(2 * size.width + 3, size.height + 1 + lines)
    for option, x in zip(choice.options, (cards.x, cards.right - size.width), strict=False):
        draw_card(canvas, x, cards.y, size, option.card, numbers=True)
    if choice.number:
        _draw_number(canvas, Box(cards.x + size.width + 2, cards.y, NUMBER_WIDTH, size.height), choice.number)
    _draw_sum(canvas, Box(box.x, cards.bottom - lines, box.width, lines), choice)


def _draw_number(canvas: Canvas, box: Box, number: TableNumber) -> None:
    """Draw the number of the times table beside the card, in large figures if they fit."""
    lines = _enlarged(number.text) if box.height > 3 and not canvas.ascii_only else [number.text]
    at = box.centred(box.width, len(lines) + 1)
    for y, line in enumerate(lines, at.y):
        canvas.centre(at, y, line, "gold")
    canvas.centre(at, at.bottom - 1, number.caption, "felt")


def _draw_sum(canvas: Canvas, box: Box, choice: ChoiceView) -> None:
    """Draw the sum and the answer so far, in large figures if they fit."""
    question, typed = f"{choice.question} ", f" {choice.typed or BLANK} "
    lines = [(question, typed)]
    if box.height > 1 and set(question + typed) <= set(_LARGE):
        large = list(zip(_enlarged(question), _enlarged(typed), strict=True))
        if len("".join(large[0])) <= box.width:
            lines = large
    at = box.centred(len("".join(lines[0])), len(lines))
    for y, (left, right) in enumerate(lines, at.y):
        canvas.put(canvas.put(at.x, y, left, "name"), y, right, "badge")


def _enlarged(text: str) -> list[str]:
    return ["".join(row) for row in zip(*(_LARGE[sign] for sign in text), strict=True)]


def _draw_keypad(canvas: Canvas, box: Box, view: int, fraction: bool) -> None:
    keys: list[tuple[str, Intent]] = [(str(digit), Digit(view, digit)) for digit in range(1, 10)]
    keys += [("←", Erase(view)), ("0", Digit(view, 0))]
    if fraction:
        keys.append(("/", Sign(view, "/")))
    height = 3 if box.height >= 4 * KEY_ROWS else 1
    box = box.centred(box.width, KEY_ROWS * (height + 1) - 1)
    for index, (label, intent) in enumerate(keys):
        row, column = divmod(index, 3)
        key = Box(box.x + column * (KEY_WIDTH + 1), box.y + row * (height + 1), KEY_WIDTH, height)
        _draw_key(canvas, key, label, intent, "black")
    _draw_key(canvas, Box(box.x, box.bottom - height, box.width - 1, height), tr("OK"), Do(view, "flip"), "badge")


def _draw_key(canvas: Canvas, box: Box, label: str, intent: Intent, style: str) -> None:
    canvas.fill(box, style)
    canvas.centre(box, box.y + box.height // 2, label, style)
    canvas.buttons.append((box, intent))
