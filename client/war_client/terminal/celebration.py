"""Draws the celebration of a win: the winner's animal on a cup, under falling confetti."""

from random import Random

from war_client.presenter.results_view import Celebration
from war_client.terminal.canvas import Box, Canvas

CUP = (
    "╭─█████████─╮",
    "│ █████████ │",
    "╰──███████──╯",
    "     ███     ",
    "   ███████   ",
)
CONFETTI = "★★•◆♥♦"


def draw_celebration(canvas: Canvas, box: Box, celebration: Celebration) -> None:
    scatter = Random(0)  # the same pieces at every beat, each a little lower
    for piece in range(box.width * box.height // 16):
        x, start, speed = scatter.randrange(box.width), scatter.randrange(box.height), scatter.uniform(0.4, 1)
        y = int(start + speed * celebration.beat) % box.height
        canvas.put(box.x + x, box.y + y, scatter.choice(CONFETTI), f"seat{piece % 4}")
    middle = box.centred(max(len(CUP[0]), canvas.width_of(celebration.text)) + 10, len(CUP) + 4)
    canvas.fill(middle, "felt")
    for y, row in enumerate(CUP, middle.y):
        canvas.centre(middle, y, row, "gold")
    if not canvas.ascii_only:
        canvas.centre(middle, middle.y + 1, f"  {celebration.picture} ", "gold")
    banner = Box(middle.x, middle.bottom - 3, middle.width, 3)
    canvas.frame(banner, "badge")
    canvas.centre(banner, banner.y + 1, celebration.text, "badge")
