"""The table: seats round a pot."""

from math import ceil

from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import SMALL, Size, draw_card, draw_fan, draw_pile, ink, largest
from war_client.ui import words
from war_client.ui.scene import Scene
from war_client.ui.show import TURN, Show
from war_game.cards import NO_CARD

TROUBLE = ("away", "stand-in", "left")


def draw_felt(canvas: Canvas, box: Box, scene: Scene, show: Show) -> None:
    """Two seats face each other above the pot. More sit on both sides of it, with the player at the bottom."""
    count, casino = len(scene.names), scene.rules.game == "casino"
    first = scene.you or 0
    you, *rivals = [(first + offset) % count for offset in range(count)]
    rows = [[you, *rivals]] if count <= 2 else [rivals[:2], [you, *rivals[2:]]]
    half = min(box.width // 2 - 1, 60)
    spare = box.height - 2 * len(rows)  # each row has a line above its cards and one below
    size = largest((half - 7) // 2, spare // (len(rows) + 1) if casino else (spare - min(3, spare // 4)) // len(rows))
    panel = size.height + 2
    pot = min(box.height - len(rows) * panel, size.height + 2 if casino else 7 if box.height > 24 else 4)
    y = box.y + (box.height - len(rows) * panel - pot) // 2
    pot_first = casino and len(rows) == 1
    middle = box.x + box.width // 2
    for index, row in enumerate(rows):
        top = y + index * (panel + pot) + pot * pot_first
        for side, seat in enumerate(row):
            x = middle - half // 2 if len(row) == 1 else middle + 1 if side else middle - 1 - half
            _draw_seat(canvas, Box(x, top, half, panel).inset(1), size, scene, show, seat, mirrored=bool(side))
    draw = _draw_house if casino else _draw_pot
    draw(canvas, Box(box.x, y + panel * (not pot_first), box.width, pot), size, scene, show)


def _draw_seat(canvas: Canvas, box: Box, size: Size, scene: Scene, show: Show, seat: int, mirrored: bool) -> None:
    """The pile is on the outer side, and the turned card on the inner, next to its rival."""
    now, casino = show.now, scene.rules.game == "casino"
    out = seat in now.out
    status = scene.status(seat)
    status = "out" if out and status not in TROUBLE else status
    tag = f" {status} " if status else ""
    you = " (you)" * (seat == scene.you)
    name = canvas.fit(scene.names[seat], box.width - len(you) - len(tag) - 1) + you
    tag_style = "alarm" if status.startswith(TROUBLE) else "badge" if status == "thinking" else "faint"
    _line(canvas, box, box.y, [(name, f"seat{seat}"), (" ", "felt"), (tag, tag_style)], mirrored)

    held = now.counts[seat]
    most_layers = max(2, min(10, box.width - 2 * size.width - 6))
    whole = max(1, sum(now.counts) + sum(now.scores) + now.pot * now.at_war)
    layers = ceil(most_layers * min(1, held / whole * len(now.counts) / 2))
    pile_x = box.right - size.width if mirrored else box.x
    if casino:
        _draw_chips(canvas, Box(pile_x, box.y + 1, *size), held)
    else:
        draw_pile(canvas, pile_x, box.y + 1, size, layers, mirrored)
    won = show.war is None and show.turned.winner == seat
    cards = Box(box.x, box.y + 1, box.width, size.height)
    if show.laid[seat]:
        draw_fan(canvas, cards, size, show.laid[seat][-40:], mirrored, "winner" if won else "edge")
    elif not out:
        canvas.frame(Box(box.x if mirrored else box.right - size.width, cards.y, *size), "shadow")

    below = [(words.counted(held, words.unit(scene.rules)), "name")]
    if now.scores:
        below.append((f" · {now.scores[seat]} won", "felt"))
    gain = _gain(show, seat) if casino and show.war is None else f"★ +{show.turned.pot}" * won
    room = box.width - sum(len(text) for text, _ in below) - len(gain) - 4
    prisoners = sorted(now.prisoners[seat], reverse=True) if now.prisoners else []
    shown = prisoners if 4 * len(prisoners) <= room else prisoners[: max(0, room // 4 - 1)]
    for card in shown:
        below += [(" ", "felt"), (words.card_sign(card), ink(card))]
    if len(shown) < len(prisoners):
        below.append((f" +{len(prisoners) - len(shown)}", "felt"))
    _line(canvas, box, box.bottom - 1, below, mirrored)
    if gain:
        _line(canvas, box, box.bottom - 1, [(f" {gain} ", "alarm" if gain[0] == "-" else "badge")], not mirrored)


def _line(canvas: Canvas, box: Box, y: int, parts: list[tuple[str, str]], right: bool) -> None:
    x = box.right - sum(len(canvas.cells(text)) for text, _ in parts) if right else box.x
    for text, style in parts:
        x = canvas.put(x, y, text, style)


def _gain(show: Show, seat: int) -> str:
    signs = {"won": 1, "tie_won": 1, "lost": -1, "tie_lost": -1, "surrendered": -1}
    notes = [note for note in show.now.notes if note.seat == seat]
    if any(note.kind == "tied" for note in notes):
        return "tie"
    return f"{sum(signs.get(note.kind, 0) * note.count for note in notes):+}" if notes else ""


def _draw_chips(canvas: Canvas, box: Box, chips: int) -> None:
    """Stacks of chips, half full at the starting hundred."""
    stacks = box.width // 3 + 1
    for disc in range(min(stacks * box.height, ceil(chips * stacks * box.height / 200))):
        stack, level = divmod(disc, box.height)
        canvas.put(
            box.x + 3 * stack - 1 * (stacks > 2), box.bottom - 1 - level, "==" if canvas.ascii_only else "▄▄", "gold"
        )


def _draw_house(canvas: Canvas, box: Box, size: Size, scene: Scene, show: Show) -> None:
    card, y = show.turned.house, box.y + (box.height - 1) // 2
    if box.height < SMALL.height:
        end = canvas.put(box.x + box.width // 2 - 7, y, "The house: ", "name")
        canvas.put(end, y, f" {words.card_sign(card) if card else '?'} ", ink(card))
        return
    size = largest(size.width, min(size.height, box.height))
    at = box.centred(*size)
    draw_card(canvas, at.x, at.y, size, card)
    canvas.put(at.x - 11, y, "The house", "name")
    if show.now.at_war:
        canvas.put(at.right + 2, y, " TIE! ", "alarm")


def _draw_pot(canvas: Canvas, box: Box, size: Size, scene: Scene, show: Show) -> None:
    now, y = show.now, box.y + (box.height - 1) // 2
    pot = f"{words.counted(now.pot, 'card')} in the pot"
    if show.chant or (now.at_war and show.war is None):
        text = show.chant or f"{words.war_title(now.wars).upper()}   {pot}"
        banner = box.centred(48, 3 if box.height >= 3 else 1)
        canvas.fill(banner, "alarm")
        canvas.centre(banner, banner.y + banner.height // 2, text, "alarm")
    elif show.war and show.beat >= TURN:
        canvas.centre(box, y, "And what was at stake?", "gold")
    elif (winner := show.turned.winner) is not None:
        name = "You take" if winner == scene.you else f"{scene.names[winner]} takes"
        if box.height >= 4:
            cards = [NO_CARD] * min(show.turned.pot, 16)
            heap = box.centred(SMALL.width + 2 * len(cards) - 2, 4)
            draw_fan(canvas, heap, SMALL, cards, leftwards=False)
            y = heap.bottom - 1
        canvas.centre(box, y, f"{name} {words.counted(show.turned.pot, 'card')}", "gold")
    elif now.pot:
        canvas.centre(box, y, pot, "faint")
