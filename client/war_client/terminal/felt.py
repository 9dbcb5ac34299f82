"""Draws a match in play: the seats, and the pot or the house between them."""

from collections.abc import Sequence
from math import ceil

from war_client.presenter.card_names import card_sign
from war_client.presenter.view import Crossing, FeltView, HouseView, PotView, SeatView, SumView, TableNumber
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import SMALL, Size, draw_card, draw_fan, draw_pile, ink, largest
from war_client.terminal.player import with_picture
from war_game.cards import NO_CARD, Card
from war_words import tr

STATUS_STYLES = {"away": "alarm", "stand_in": "alarm", "left": "alarm", "thinking": "badge"}
BANNER_WIDTH = 48
FADED = {"black": "faded_black", "red": "faded_red", "edge": "faded_edge", "winner": "faded_edge"}


def draw_felt(canvas: Canvas, box: Box, felt: FeltView) -> None:
    """Draw the table top. Two seats go side by side above the pot. More go in two rows, with the player below."""
    count, casino = len(felt.seats), felt.house is not None
    first = next((index for index, seat in enumerate(felt.seats) if seat.you), 0)
    you, *rivals = [(first + offset) % count for offset in range(count)]
    rows = [[you, *rivals]] if count <= 2 else [rivals[:2], [you, *rivals[2:]]]
    half = min(box.width // 2 - 1, 60)
    sums_have_a_line = felt.has_sums and box.height > len(rows) * (SMALL.height + 3)
    lines = 3 if sums_have_a_line else 2  # a name above the cards, and counts below
    spare = box.height - lines * len(rows)
    width = (half - 4) // 3 if felt.has_sums else (half - 7) // 2
    size = largest(width, spare // (len(rows) + 1) if casino else (spare - min(3, spare // 4)) // len(rows))
    panel = size.height + lines
    pot = min(box.height - len(rows) * panel, size.height + 2 if casino else 7 if box.height > 24 else 4)
    y = box.y + (box.height - len(rows) * panel - pot) // 2
    seats_y, pot_y = (y + pot, y) if casino and len(rows) == 1 else (y, y + panel)
    middle = box.x + box.width // 2
    places = {}  # by seat: its box, and whether it is mirrored
    for number, row in enumerate(rows):
        for side, index in enumerate(row):
            x = middle - half // 2 if len(row) == 1 else middle + 1 if side else middle - 1 - half
            places[index] = Box(x, seats_y + number * (panel + pot), half, panel).inset(1), side > 0
    for index, (place, mirrored) in places.items():
        _draw_cards(canvas, place, size, felt, felt.seats[index], mirrored)
    for crossing in felt.crossings:  # over the other cards, and under all the words
        start, end = (_pile_box(*places[index], size) for index in (crossing.giver, crossing.taker))
        _draw_crossing(canvas, start, end, crossing)
    for index, (place, mirrored) in places.items():
        seat = felt.seats[index]
        _draw_name(canvas, place, seat, f"seat{index}", mirrored)
        if seat.sum and sums_have_a_line:
            _draw_sum_below(canvas, place, seat.sum, mirrored)
        elif seat.sum:
            _draw_sum_beside(canvas, place, size, felt.cards_up, seat.sum, mirrored)
        _draw_counts(canvas, place, felt, seat, mirrored)
    between = Box(box.x, pot_y, box.width, pot)
    if felt.house:
        _draw_house(canvas, between, size, felt.house)
    elif felt.pot:
        _draw_pot(canvas, between, felt.pot)
    if any(seat.laid_when for seat in felt.seats):
        canvas.restyle(between, FADED)
    if felt.number and between.height > 1:
        _draw_number(canvas, between, felt.number)


def _pile_box(place: Box, mirrored: bool, size: Size) -> Box:
    return Box(place.right - size.width if mirrored else place.x, place.y + 1, *size)


def _draw_number(canvas: Canvas, box: Box, number: TableNumber) -> None:
    """Draw the number of the times table at the left of the pot, with its caption if the pot leaves room."""
    y = box.y + (box.height - 2) // 2
    pot_x = box.centred(BANNER_WIDTH, 1).x
    has_room = canvas.width_of(number.caption) + 2 <= pot_x - box.x
    x = pot_x - 1 - canvas.width_of(number.caption) if has_room else box.x
    canvas.put(x, y, f" {number.text} ", "badge")
    if has_room:
        canvas.put(x, y + 1, number.caption, "felt")


def _draw_crossing(canvas: Canvas, start: Box, end: Box, crossing: Crossing) -> None:
    """Draw a rescue's cards as far as they have come from one pile to the other."""
    x = round(start.x + (end.x - start.x) * crossing.progress)
    y = round(start.y + (end.y - start.y) * crossing.progress)
    draw_pile(canvas, x, y, Size(start.width, start.height), crossing.count, leftwards=x > canvas.box.width // 2)


def _draw_name(canvas: Canvas, box: Box, seat: SeatView, style: str, mirrored: bool) -> None:
    tag = f" {seat.status.text} " if seat.status else ""
    tag_style = STATUS_STYLES.get(seat.status.kind, "faint") if seat.status else "faint"
    room = box.width - canvas.width_of(tag) - 1
    name = with_picture(canvas, seat.animal, seat.name)
    if seat.you:
        room -= canvas.width_of(tr("{name} (you)", name=""))
        name = tr("{name} (you)", name=canvas.fit(name, room))
    else:
        name = canvas.fit(name, room)
    _line(canvas, box, box.y, [(name, style), (" ", "felt"), (tag, tag_style)], mirrored)


def _draw_cards(canvas: Canvas, box: Box, size: Size, felt: FeltView, seat: SeatView, mirrored: bool) -> None:
    """Draw a seat's pile on its outer side, and its turned cards on the inner side, next to its rival's."""
    left, right, y = box.x, box.right - size.width, box.y + 1
    outer, inner = (right, left) if mirrored else (left, right)
    if felt.house:
        _draw_chips(canvas, Box(outer, y, *size), seat.thickness)
    else:
        most_layers = max(2, min(10, box.width - 2 * size.width - 6))
        draw_pile(canvas, outer, y, size, ceil(most_layers * seat.thickness), mirrored)
    if seat.staked:
        _draw_staked(canvas, box, size, seat, mirrored)
    row, edge = Box(box.x, y, box.width, size.height), "winner" if seat.won else "edge"
    if seat.sum and felt.cards_up > 1:
        _draw_pair(canvas, row, size, seat.laid, mirrored, edge)
    elif seat.laid:
        draw_fan(canvas, row, size, list(seat.laid), mirrored, edge, felt.numbers)
    elif not seat.out:
        canvas.frame(Box(inner, y, *size), "shadow")
    if seat.laid_when:
        canvas.restyle(row, FADED)


def _draw_pair(canvas: Canvas, box: Box, size: Size, laid: Sequence[Card], mirrored: bool, edge: str) -> None:
    """Draw a maths game's last two cards side by side, with any cards of a war fanned out from under them."""
    under = box._replace(x=box.x + size.width if mirrored else box.x, width=box.width - size.width)
    draw_fan(canvas, under, size, list(laid[:-1]), mirrored, numbers=True)
    x = box.x if mirrored else box.right - 2 * size.width
    for index, card in enumerate(laid[-2:]):
        draw_card(canvas, x + index * size.width, box.y, size, card, edge, numbers=True)


def _remark(told: SumView) -> tuple[str, str]:
    """Return the remark on an answer, and its style. A wrong answer is shown faintly, never in red."""
    return told.remark, "gold" if told.right else "faint"


def _draw_sum_below(canvas: Canvas, box: Box, told: SumView, mirrored: bool) -> None:
    _line(canvas, box, box.bottom - 2, [(f" {told.fact} ", "black"), (" ", "felt"), _remark(told)], not mirrored)


def _draw_sum_beside(canvas: Canvas, box: Box, size: Size, cards_up: int, told: SumView, mirrored: bool) -> None:
    """Draw the sum in place of the pile, for when there is no line to spare below the cards."""
    cards = cards_up * size.width
    beside = Box(box.x + cards if mirrored else box.x, box.y + 1, box.width - cards, size.height)
    canvas.fill(beside, "felt")
    canvas.centre(beside, beside.y + 1, f" {told.fact} ", "black")
    canvas.centre(beside, beside.y + 2, *_remark(told))


def _draw_staked(canvas: Canvas, box: Box, size: Size, seat: SeatView, mirrored: bool) -> None:
    """Draw the card that is at stake for a prisoner, slid off the pile and labelled."""
    slid = min(size.width, (box.width - size.width) // 3)
    at = Box(box.right - size.width - slid if mirrored else box.x + slid, box.y + 1, *size)
    draw_card(canvas, at.x, at.y, size, NO_CARD)
    label = f" {seat.staked_text} "
    x = max(box.x, min(box.right - canvas.width_of(label), at.x + (size.width - canvas.width_of(label)) // 2))
    canvas.put(x, at.y + size.height // 2, label, "alarm")


def _draw_counts(canvas: Canvas, box: Box, felt: FeltView, seat: SeatView, mirrored: bool) -> None:
    """Draw the line under a seat's cards: what it holds on the outer side, and badges for the cards on the inner."""
    prisoners = seat.prisoners
    score = f" · {seat.score_text}" if seat.score_text else ""
    gain = f" {seat.gain.text} " if seat.gain else ""
    label = f" {seat.laid_when} " if seat.laid_when else ""
    if label and canvas.width_of(f"{seat.count_text}{score} {label}{gain}") > box.width:
        _line(canvas, box, box.y + (box.height - 1) // 2, [(label, "black")], mirrored)  # over the pile instead
        label = ""
    badges = [(label, "black"), (gain, "alarm" if seat.gain and seat.gain.loss else "badge")]
    taken = canvas.width_of(label + gain)
    crowded = gain and canvas.width_of(f"{seat.count_text}{score} ") + taken > box.width
    if crowded and felt.pot and felt.pot.kind == "rescue":  # for the moment, the cards matter more than the score
        parts = [(seat.count_text, "name")]
    else:
        parts = [(str(seat.count) if crowded else seat.count_text, "name"), (score, "felt")]
    room = box.width - sum(canvas.width_of(text) for text, _ in parts) - max(2, taken) - 2
    shown = prisoners if 4 * len(prisoners) <= room else prisoners[: max(0, room // 4 - 1)]
    caption = "  " + tr("prisoners:")
    if prisoners and 4 * len(prisoners) + canvas.width_of(caption) <= room:
        parts.append((caption, "faint"))
    for card in shown:
        parts += [(" ", "felt"), (card_sign(card, felt.numbers), ink(card))]
    if len(shown) < len(prisoners):
        parts.append((f" +{len(prisoners) - len(shown)}", "felt"))
    _line(canvas, box, box.bottom - 1, parts, mirrored)
    _line(canvas, box, box.bottom - 1, badges, not mirrored)


def _line(canvas: Canvas, box: Box, y: int, parts: list[tuple[str, str]], right: bool) -> None:
    x = box.right - sum(canvas.width_of(text) for text, _ in parts) if right else box.x
    for text, style in parts:
        x = canvas.put(x, y, text, style)


def _draw_chips(canvas: Canvas, box: Box, thickness: float) -> None:
    stacks = box.width // 3 + 1
    x = box.x - 1 if stacks > 2 else box.x
    for disc in range(ceil(stacks * box.height * thickness)):
        stack, level = divmod(disc, box.height)
        canvas.put(x + 3 * stack, box.bottom - 1 - level, "==" if canvas.ascii_only else "▄▄", "gold")


def _draw_house(canvas: Canvas, box: Box, size: Size, house: HouseView) -> None:
    y = box.y + (box.height - 1) // 2
    if box.height < SMALL.height:
        end = canvas.put(box.x + box.width // 2 - 7, y, f"{house.name}: ", "name")
        end = canvas.put(end, y, f" {card_sign(house.card) if house.card else '?'} ", ink(house.card))
        canvas.put(end + 2, y, house.banner and f" {house.banner} ", "alarm")
        return
    size = largest(size.width, min(size.height, box.height))
    at = box.centred(*size)
    draw_card(canvas, at.x, at.y, size, house.card)
    canvas.put(at.x - canvas.width_of(house.name) - 2, y, house.name, "name")
    if house.banner:
        canvas.put(at.right + 2, y, f" {house.banner} ", "alarm")


def _draw_pot(canvas: Canvas, box: Box, pot: PotView) -> None:
    if pot.why:
        both = f" {pot.text} · {pot.why} "
        shares_a_line = box.height == 1 and canvas.width_of(both) <= box.width
        style = "alarm" if pot.kind == "war" else "badge"
        canvas.centre(box, box.bottom - 1, both if shares_a_line else f" {pot.why} ", style)
        box = box._replace(height=box.height - 1)
    if not box.height:
        return
    y = box.y + (box.height - 1) // 2
    if pot.kind == "war":
        banner = box.centred(BANNER_WIDTH, 3 if box.height >= 3 else 1)
        canvas.fill(banner, "alarm")
        canvas.centre(banner, banner.y + banner.height // 2, pot.text, "alarm")
        return
    if pot.kind == "rescue":
        lines = canvas.wrap(pot.text, box.width - 4)[: box.height]
        banner = box.centred(max(map(canvas.width_of, lines)) + 4, min(box.height, len(lines) + 2))
        canvas.fill(banner, "badge")
        for y, line in enumerate(lines, banner.y + (banner.height - len(lines)) // 2):
            canvas.centre(banner, y, line, "badge")
        return
    if pot.kind == "taken" and box.height >= 4:
        cards = [NO_CARD] * min(pot.count, 16)
        heap = box.centred(SMALL.width + 2 * len(cards) - 2, 4)
        draw_fan(canvas, heap, SMALL, cards, leftwards=False)
        y = heap.bottom - 1
    canvas.centre(box, y, pot.text, "faint" if pot.kind == "held" else "gold")
