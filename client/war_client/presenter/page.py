"""A page is one kind of screen, such as a menu, a table or the projector."""

from abc import abstractmethod

from war_client.presenter.intents import Intent
from war_client.presenter.presses import Repeat, usual_repeat
from war_client.presenter.requests import ToCompanion
from war_client.presenter.view import PageView
from war_client.session.session import Event


class Page:  # not an ABC, which would slow the presenter's many `isinstance` checks
    """What the presenter needs of a screen. A kind of page says what it shows, and what a person's intents do.

    A flow puts one up in either of two ways. `yield page` waits until the page is `finished`, and gives its `reply`.
    `with context.showing(page)` keeps it up while the flow goes on, and any page yielded meanwhile lies over it.
    """

    finished = False
    reply: object = None

    @abstractmethod
    def view(self) -> PageView:
        """What a front end is to draw."""

    @abstractmethod
    def act(self, intent: Intent) -> None:
        """Do what the person asked for."""

    def repeat(self, intent: Intent) -> Repeat:
        """What it means if this intent comes from the second half of a double press."""
        return usual_repeat(intent)

    def finish(self, reply: object = None) -> None:
        self.finished = True
        self.reply = reply

    @property
    def question(self) -> object:
        """Stands for what the page is asking now. When it changes, a late answer to the old question is dropped."""
        return self

    # For a page that changes by itself

    def hear(self, event: Event | ToCompanion) -> None:
        """Take in news from the server."""
        return

    @property
    def wake_at(self) -> float | None:
        """When `wake` should next be called."""
        return None

    def wake(self) -> None:
        return

    def settle(self) -> None:
        """Work out what follows from the last intent, event or wake. It is called after each that is not routine."""
        return

    def is_routine(self, step: object) -> bool:
        """Whether nothing follows from the event or the intent that the page has just been given."""
        return False

    @property
    def shows_a_match(self) -> bool:
        """Whether a match is being played on this page."""
        return False

    @property
    def closes_dialog(self) -> bool:
        """Whether the dialog that lies over this page has lost its point, and should close."""
        return self.finished

    # For a page that a tournament should not interrupt at once

    @property
    def delays_next_match(self) -> bool:
        """Whether the player must finish with this page before being taken to their next match."""
        return False

    @property
    def delays_news(self) -> bool:
        """Whether the tournament's other news, such as its end, must wait too."""
        return False
