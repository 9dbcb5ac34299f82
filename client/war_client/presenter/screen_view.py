"""The projector's view. It has at most a line or two for each of a tournament's 256 players."""

from typing import Literal

from msgspec import Struct

from war_client.presenter.view import PageView, TableView

Mark = Literal["", "won", "lost", "away"]
Fed = Literal["", "left", "right"]


class PlayerLine(Struct, frozen=True):
    """One player's line in a column. A line with no name is an empty place in a bracket."""

    name: str = ""
    place: str = ""
    note: str = ""
    figures: tuple[str, ...] = ()
    mark: Mark = ""
    share: float | None = None
    """Their share of the cards, chips or points in a match that is being played, from 0 to 1.

    In a maths match, it is how much of the match has been played.
    """


class Column(Struct, frozen=True):
    """A column of the screen, which holds either single players or matches."""

    caption: str = ""
    headings: tuple[str, ...] = ()
    """A heading for each of the figures in its lines."""
    lines: tuple[PlayerLine, ...] = ()
    matches: tuple[tuple[PlayerLine, PlayerLine], ...] = ()
    fed_from: Fed = ""
    """In a bracket, the side on which the previous round's column stands."""
    minor: bool = False
    """Whether it can do with less room than the others."""


class Slide(Struct, frozen=True):
    """As many columns as fit on the screen at once."""

    columns: tuple[Column, ...]
    caption: str = ""


class PodiumStep(Struct, frozen=True):
    """One step of the podium, and who stands on it."""

    place: int
    names: tuple[str, ...]
    detail: str


class Invitation(Struct, frozen=True):
    """The words that go with the QR code: a call to join, and the address to type."""

    call: str
    address: str


class ScreenView(PageView, frozen=True):
    """What the projector shows."""

    kind: Literal["invitation", "sign_up", "knockout", "league", "match", "podium"]
    title: str
    about: str = ""
    figure: str = ""
    """The one number that the room is watching."""
    figure_label: str = ""
    footnote: str = ""
    invitation: Invitation | None = None
    podium: tuple[PodiumStep, ...] = ()
    slides: tuple[Slide, ...] = ()
    """They are shown in turn, each for `slide_seconds`."""
    slide_seconds: float = 7
    alert: str = ""
    """Why the screen is not live, if it is not."""
    link: str = ""
    """The whole address that the QR code holds."""
    table: TableView | None = None
    """The table that the projector is watching. Once it is dealt, it is drawn in place of the rest of the screen.

    When `kind` is "match", this view's `title` replaces the table's own.
    """
