"""Record the README's animation: play the real client in a pseudo-terminal until it has shown a war.

python docs/pictures/record.py    needs the `pictures` extra, and the fonts DejaVu Sans Mono and Noto Color Emoji
"""

import sys
import tempfile
import time
import unicodedata
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "tests"))
from terminal import Terminal  # noqa: E402

CELL = (10, 20)
FONTS = {
    False: ImageFont.truetype("DejaVuSansMono.ttf", 16.6),
    True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16.6),
}
EMOJI_FONT = ImageFont.truetype("NotoColorEmoji.ttf", 109)  # the only size that it has


def emoji(character):
    """Paint an emoji, two cells wide."""
    image = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(image).text((0, 0), character, font=EMOJI_FONT, embedded_color=True)
    return image.resize((2 * CELL[0], CELL[1] - 1))


def picture(screen, paper="#101010", ink="#e0e0e0"):
    """Paint a pyte screen."""
    image = Image.new("RGB", (screen.columns * CELL[0], screen.lines * CELL[1]), paper)
    pen = ImageDraw.Draw(image)

    def colour(name, default):
        return default if name == "default" else f"#{name}" if name.isalnum() and len(name) == 6 else name

    cells = [
        (x * CELL[0], y * CELL[1], screen.buffer[y][x]) for y in range(screen.lines) for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        fill = colour(cell.fg, ink) if cell.reverse or cell.data == "█" else colour(cell.bg, paper)
        pen.rectangle((x, y, x + CELL[0], y + CELL[1]), fill)
    for x, y, cell in cells:
        if cell.data and unicodedata.east_asian_width(cell.data[0]) == "W":
            painted = emoji(cell.data)
            image.paste(painted, (x, y), painted)
        elif cell.data.strip(" █"):
            pen.text(
                (x, y), cell.data, colour(cell.bg, paper) if cell.reverse else colour(cell.fg, ink), FONTS[cell.bold]
            )
    return image


def film(terminal, seconds):
    """Return each screen that appears in this time, with the moment it did."""
    frames, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        if terminal.read():
            frames.append((time.monotonic(), picture(terminal.screen)))
    return frames


def main():
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(["war-client", "--solo", "--name", "Ada", "--data-dir", folder])
        try:
            terminal.expect("Press Space")
            flips = []
            while "WAR!" not in terminal.text:
                flips.append(film(terminal.press(" "), 0.15)[-1][1])
            war = film(terminal.press(" "), 3.5)
            terminal.press("\x03").wait()
        finally:
            terminal.close()
    flips = flips[-3:]
    frames = [frame.quantize(32, Image.Quantize.FASTOCTREE) for frame in flips + [frame for _, frame in war]]
    durations = [1100] * len(flips) + [1000 * (b[0] - a[0]) for a, b in pairwise(war)] + [3000]
    frames[0].save(HERE / "war.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
