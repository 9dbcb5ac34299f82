"""Draws playing cards in several sizes: alone, fanned and in piles."""

from typing import NamedTuple

from war_client.presenter.card_names import rank_sign
from war_client.terminal.canvas import Box, Canvas
from war_game.cards import JOKER, SUIT_SIGNS, TEN, Card, is_red, rank


class Size(NamedTuple):
    width: int
    height: int


SIZES = [Size(17, 13), Size(11, 9), Size(9, 7), Size(7, 5), Size(5, 3)]
SMALL = SIZES[-1]

# For each rank: the rows, out of seven, with a pip on both sides, and those with one in the middle.
_PIPS = {
    1: ("", "3"), 2: ("", "06"), 3: ("", "036"), 4: ("06", ""), 5: ("06", "3"), 6: ("036", ""),
    7: ("036", "1"), 8: ("036", "15"), 9: ("0246", "3"), 10: ("0246", "15"),
    11: ("0246", "135"), 12: ("0246", "0246"),
}  # fmt: skip
_LETTERS = {
    "J": ("  ╦", "  ║", "╚═╝"),
    "Q": ("╔═╗", "║ ║", "╚═╬"),
    "K": ("║ ╱", "╠< ", "║ ╲"),
    "A": ("╔═╗", "╠═╣", "╩ ╩"),
    "B": ("╔╗ ", "╠╩╗", "╚═╝"),
    "D": ("╦═╗", "║ ║", "╩═╝"),
    "R": ("╔═╗", "╠╦╝", "╩╚═"),
    "V": ("╦ ╦", "║ ║", "╚╦╝"),
    "JK": ("★ ★", " ★ ", "★ ★"),
}


def ink(card: Card) -> str:
    return "red" if is_red(card) else "black"


def largest(width: int, height: int) -> Size:
    return next((size for size in SIZES if size.width <= width and size.height <= height), SMALL)


def draw_card(
    canvas: Canvas, x: int, y: int, size: Size, card: Card, edge: str = "edge", numbers: bool = False
) -> None:
    """Draw a card, face down for NO_CARD. One of the `numbers` deck shows as many suits as its number, or none."""
    box = Box(x, y, *size)
    if not card:
        canvas.frame(box, "back", "░")
        return
    sign, style = rank_sign(card, numbers), ink(card)
    suit = "★" if rank(card) == JOKER else SUIT_SIGNS[card % 4]
    canvas.frame(box, edge)
    canvas.fill(box.inset(1, 1), style)
    if size == SMALL:
        canvas.put(x + 1, y + 1, f"{sign:^3}" if numbers else f"{sign + suit:>3}", style)
        return
    # Both corners carry the rank and the suit, so a card can be read under a fan from either side.
    canvas.put(x + 1, y + 1, sign, style)
    canvas.put(box.right - 1 - len(sign), box.bottom - 2, sign, style)
    if not numbers:
        canvas.put(x + 1, y + 2, suit, style)
        canvas.put(box.right - 2, box.bottom - 3, suit, style)
    middle_x, middle_y = x + size.width // 2, y + size.height // 2
    if size.height >= 9 and (numbers or rank(card) <= TEN):
        sides, middles = _PIPS[rank(card)]
        spread, reach = size.width // 5, 4 if size.height > 9 else 3
        for rows, columns in ((sides, (-spread, spread)), (middles, (0,))):
            for row in rows:
                for column in columns:
                    canvas.put(middle_x + column, middle_y + round((int(row) - 3) * reach / 3), suit, style)
    elif numbers:
        canvas.put(middle_x - len(sign) // 2, middle_y, sign, style)
    elif size.height >= 7:
        art = _LETTERS[sign] if sign in _LETTERS and not canvas.ascii_only else ("", sign + suit, "")
        for line, text in enumerate(art, middle_y - 1):
            canvas.put(middle_x - 1, line, text, style)


def draw_fan(
    canvas: Canvas, box: Box, size: Size, cards: list[Card], leftwards: bool, edge: str = "edge", numbers: bool = False
) -> None:
    """Overlap cards with the newest on top, at the box's right end, or with `leftwards` at its left."""
    steps = [(4 if size == SMALL else 3) if card else 2 for card in cards[:-1]]
    while steps and sum(steps) + size.width > box.width:  # the oldest squeeze up first, then give way
        squeezable = next((index for index, step in enumerate(steps) if step > 1), None)
        if squeezable is None:
            cards, steps = cards[1:], steps[1:]
        else:
            steps[squeezable] = 1
    for index, card in enumerate(cards):
        offset = sum(steps[index:])
        x = box.x + offset if leftwards else box.right - size.width - offset
        draw_card(canvas, x, box.y, size, card, edge if index == len(cards) - 1 else "edge", numbers)


def draw_pile(canvas: Canvas, x: int, y: int, size: Size, layers: int, leftwards: bool) -> None:
    """Draw a face-down pile that is `layers` thick, growing from `x`. An empty pile is only an outline."""
    for layer in range(layers):
        draw_card(canvas, x - layer if leftwards else x + layer, y, size, 0)
    if not layers:
        canvas.frame(Box(x, y, *size), "shadow")
