"""What the terminal has to know about a kind of page. `pages.py` lists the kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple

from war_client.presenter.intents import Intent
from war_client.presenter.view import AnyPageView, PlayerView
from war_client.terminal.canvas import Box, Canvas


class Scene(NamedTuple):
    """What a page's drawing depends on, besides the page's own view."""

    view_id: int
    notice: str
    is_overlay: bool
    """Whether another page lies beneath this one."""
    typed: str
    """The line typed so far, if the page takes one."""
    scrolled: int
    """How many lines of the page's text have been scrolled past."""
    player: PlayerView | None = None
    notice_is_good: bool = False

    @property
    def notice_style(self) -> str:
        return "good" if self.notice_is_good else "alarm"


class Hint(NamedTuple):
    """One key in the bar at the bottom of the screen."""

    name: str
    label: str
    key: str
    """The key that a click on the hint presses."""


@dataclass(frozen=True)
class PageKind(Generic[AnyPageView]):
    """How to draw one kind of page, and what its keys mean."""

    draw: Callable[[Canvas, Box, AnyPageView, Scene], None]
    hints: Callable[[AnyPageView], list[Hint]]
    intent_for: Callable[[int, AnyPageView, str, str], Intent | None]
    """It is given the view's id, the page, the key, and the line typed so far."""
    takes_text: Callable[[AnyPageView], bool] = lambda page: False
    """Whether keys that mean nothing else are collected into a line."""
    scrolls: bool = False
    """Whether Up, Down and the mouse's wheel scroll text that does not fit."""
