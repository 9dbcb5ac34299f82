"""What a flow is, and the state that flows share with the presenter that runs them."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from war_client.presenter.autosave import Autosave
from war_client.presenter.clock import Clock
from war_client.presenter.own_player import OwnPlayer
from war_client.presenter.page import Page
from war_client.presenter.requests import Nearby, Request
from war_client.presenter.roll_call import RollCall
from war_client.presenter.settings import Settings
from war_client.presenter.story import Story
from war_client.presenter.tournament_call import TournamentCall
from war_protocol.club import Face, You


class Until(NamedTuple):
    """A flow yields this to wait until the condition is true."""

    condition: Callable[[], object]


T = TypeVar("T")
Step = Page | Request | Until
Flow = Generator[Step, Any, T]
"""A generator that leads a person through some screens. It yields a page to show, a request, or an `Until`."""


class Quitting(Exception):
    """The player wants to close the program."""


class SwitchPlayer(Exception):
    """Someone else wants to play at this screen. The outermost flow catches it, and signs them in."""


class Context:
    """The state that one presenter shares with its flows."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.clock = Clock()
        self.story = Story(settings.story_length)
        self.outbox: list[Request] = []
        self.notice = ""  # shown with the next menu
        self._good_news = ""
        self.page: Page | None = None  # the one that `showing` keeps up
        self.autosave: Autosave | None = None  # set while there is a connection
        self.tournament_call: TournamentCall | None = None  # set while there is a connection
        self.player: OwnPlayer | None = None  # set while there is a connection
        self.roll_call: RollCall | None = None  # set while one of the host's screens is up
        self.last_player = You("")  # whoever signed in last
        self.let_in_as: Face | None = None  # with a `SwitchPlayer`: whom the host has let this person be
        self.claims_to_be: Face | None = None  # with a `SwitchPlayer`: who this person has said that they are
        self.pasted_names = ""  # what the host has pasted for the class list, until it is added
        self.nearby = Nearby()
        self.lan: Sequence[str] = ()  # while hosting: the addresses that others should type
        self.web_port = 0  # while hosting, once it is open to browsers

    def tell_good_news(self, text: str) -> None:
        """Leave a notice that something went well. Any other notice is shown as a warning."""
        self.notice = self._good_news = text

    @property
    def notice_is_good(self) -> bool:
        return bool(self.notice) and self.notice == self._good_news

    def wait_saying(self, notice: str, condition: Callable[[], object]) -> Flow[None]:
        """Show a notice until the condition is true, or the flow is interrupted."""
        self.notice = notice
        try:
            yield Until(condition)
        finally:
            self.notice = ""

    def post(self, request: Request) -> None:
        """Make a request without waiting for its reply. Use this in a `finally`, where a flow cannot yield."""
        self.outbox.append(request)

    @contextmanager
    def showing(self, page: Page) -> Iterator[None]:
        """Keep a page up while the flow goes on. Any page that the flow yields meanwhile lies over it."""
        self.story.clear()
        self.page = page
        try:
            yield
        finally:
            self.page = None
