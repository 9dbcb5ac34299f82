"""Reading `--deal-file`."""

from json import detect_encoding
from pathlib import Path

from war_game.cards import Card
from war_game.deals import MAX_DEALT, parse_lines
from war_game.errors import BadInput
from war_game.rules import Rules

MAX_BYTES = 256 * 1024


def read_deal(path: Path, rules: Rules, players: int | None) -> list[list[Card]]:
    """Read the piles from a file. It may be UTF-8 or UTF-16, as Notepad and spreadsheets save text."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise BadInput(f"{path} is too big for a deal, which takes at most {MAX_DEALT} cards.")
    text = data.decode(detect_encoding(data), errors="replace")
    if "\0" in text:
        raise BadInput(f"{path} is not text. From a spreadsheet, save it as CSV.")
    try:
        return parse_lines(text, rules, players)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
