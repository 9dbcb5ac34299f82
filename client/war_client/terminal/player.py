"""The player's own name and animal, in a corner of every screen, and animals beside other names."""

from war_client.presenter.intents import Me
from war_client.presenter.settings import OWN_MENU_KEY
from war_client.presenter.view import PlayerView
from war_client.terminal.canvas import Box, Canvas


def with_picture(canvas: Canvas, emoji: str, text: str) -> str:
    """Put an emoji before some text, if there is one and the terminal can show it."""
    return f"{emoji} {text}" if emoji and not canvas.ascii_only else text


def draw_player(canvas: Canvas, bar: Box, view: int, player: PlayerView | None) -> Box:
    """Draw the player at the right of a bar, with the key to their menu. Return the rest of the bar."""
    if not player:
        return bar
    name = canvas.fit(with_picture(canvas, player.animal, player.name), bar.width // 4)
    width = canvas.width_of(f"{OWN_MENU_KEY} {name} ")
    corner = Box(bar.right - width, bar.y, width, 1)
    canvas.put(canvas.put(corner.x, bar.y, OWN_MENU_KEY, "key"), bar.y, f" {name} ", "story")
    canvas.buttons.append((corner, Me(view)))
    return bar._replace(width=bar.width - width - 1)


def offer_line(player: PlayerView | None) -> str:
    return f"{OWN_MENU_KEY} {player.offer}" if player and player.offer else ""
