"""The options of a question, in a row. They have no numbers, which would look like ranks."""

from war_client.presenter.card_names import card_sign
from war_client.presenter.intents import Choose
from war_client.presenter.view import ChoiceView, Option
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import SMALL, draw_card, ink


def _width(canvas: Canvas, option: Option) -> int:
    return 8 if option.card else canvas.width_of(option.label) + 7


def draw_options(canvas: Canvas, box: Box, view: int, choice: ChoiceView, numbers: bool = False) -> None:
    tall = box.height > 1
    widths = [_width(canvas, option) for option in choice.options]
    first = next(at for at in range(len(widths)) if sum(widths[at : choice.cursor + 1]) <= box.width - 2)
    x, y = box.x, box.y + box.height // 2
    if first:
        canvas.put(x - 1, y, "←", "key")
    for index, option in enumerate(choice.options[first:], first):
        if x + widths[index] > box.right:
            canvas.put(x, y, "→", "key")
            break
        marked = index == choice.cursor
        style = "badge" if marked else "bar"
        canvas.put(x, y, "▶" if marked else " ", "key")
        if tall and option.card:
            draw_card(canvas, x + 2, box.y, SMALL, option.card, "winner" if marked else "edge", numbers)
        elif tall:
            canvas.frame(Box(x + 2, box.y, canvas.width_of(option.label) + 4, 3), style)
            canvas.put(x + 4, y, option.label, style)
        elif option.card:
            canvas.put(x + 2, y, f" {card_sign(option.card, numbers)} ", ink(option.card))
        else:
            canvas.put(x + 2, y, f" {option.label} ", style)
        canvas.buttons.append((Box(x, box.y, widths[index], box.height), Choose(view, index)))
        x += widths[index]
