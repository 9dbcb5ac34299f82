"""Keeps the host's screens up to date with who is on the server, whichever of them is up."""

from collections.abc import Callable

from war_client.presenter.clock import Clock
from war_client.presenter.requests import Order, Request
from war_protocol import host_commands as h

INTERVAL = 1.0
"""Seconds between one answer and the next question."""


class RollCall:
    """Asks the server for its `People` again and again. No flow waits for the answers, so no menu is disturbed."""

    def __init__(self, clock: Clock, post: Callable[[Request], None]) -> None:
        self._clock = clock
        self._post = post
        self.everyone = h.People([], locked=False)
        self.trouble = ""  # why the latest question got no list, if it got none
        self.asked: Order | None = None  # the question that is waiting for its answer
        self.due: float | None = None

    def wake(self) -> None:
        if self.due is not None and self.due <= self._clock.now:
            self.due = None
            self.asked = Order(h.Who())
            self._post(self.asked)

    def take(self, answer: object) -> None:
        """Take an answer to `Who`, whoever asked for it. After a failure, the last list is kept."""
        if isinstance(answer, h.People):
            self.everyone = answer
        self.trouble = answer.text if isinstance(answer, h.Done) else ""
        self.due = self._clock.now + INTERVAL
