"""What plain mode has to know about a kind of page. `narrator.py` lists the kinds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic

from war_client.presenter.intents import Intent
from war_client.presenter.view import AnyPageView, View


class Voice:
    """Says lines for every kind of page, and remembers the last prompt so as not to say it twice running."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say = say
        self._last_prompt: tuple[int | None, str] | None = None

    def prompt(self, view_id: int | None, prompt: str) -> None:
        """Say what is wanted, unless it was just said. The same words with another view's id are a new question."""
        if prompt and (view_id, prompt) != self._last_prompt:
            self._last_prompt = view_id, prompt
            self.say(prompt)

    def forget_prompt(self) -> None:
        self._last_prompt = None


class Reader(ABC, Generic[AnyPageView]):
    """Reads one kind of page out, and works out what a line typed at it means."""

    def __init__(self, voice: Voice) -> None:
        self.voice = voice

    @abstractmethod
    def tell(self, view: View, page: AnyPageView) -> None:
        """Say what is new on the page, and what it wants."""

    @abstractmethod
    def take(self, view: View, page: AnyPageView, line: str) -> Intent | None:
        """Return what a line asks of the presenter. If it asks nothing, answer it here."""

    def awaits_line(self, page: AnyPageView) -> bool:
        """Whether the page is waiting for the person, so that a script's next line is due."""
        return True

    def takes_early(self, page: AnyPageView, line: str) -> bool:
        """Whether this line of a script makes sense even while the page is not waiting for one."""
        return False


def numbers_in(line: str) -> tuple[int, ...] | None:
    """Return the numbers in a line, or None if it holds anything else."""
    if not re.fullmatch(r"[0-9\s,;]*", line):
        return None
    return tuple(int(digits) for digits in re.findall("[0-9]{1,9}", line))
