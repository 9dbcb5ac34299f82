"""What a projector draws besides a table. It has at most a line or two for each of a tournament's 256 players."""

from typing import Literal

from msgspec import Struct

from war_client.presenter.view import PageView, TableView

Mark = Literal["", "won", "lost", "away"]
Fed = Literal["", "left", "right"]


class PlayerLine(Struct, frozen=True):
    """One player. Without a name, it is a place in a bracket that nobody has."""

    name: str = ""
    place: str = ""
    note: str = ""
    figures: tuple[str, ...] = ()
    mark: Mark = ""
    share: float | None = None
    """Of the cards or chips in a match that is being played, from 0 to 1."""


class Column(Struct, frozen=True):
    """It has lines, or matches."""

    caption: str = ""
    headings: tuple[str, ...] = ()
    """Over its lines' figures."""
    lines: tuple[PlayerLine, ...] = ()
    matches: tuple[tuple[PlayerLine, PlayerLine], ...] = ()
    fed_from: Fed = ""
    """In a bracket: the side on which is the round before."""
    minor: bool = False
    """Whether it can do with less room than the others."""


class Slide(Struct, frozen=True):
    columns: tuple[Column, ...]
    caption: str = ""


class PodiumStep(Struct, frozen=True):
    """Of the podium."""

    place: int
    names: tuple[str, ...]
    detail: str


class Invitation(Struct, frozen=True):
    """It goes with the QR code."""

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
    pages: tuple[Slide, ...] = ()
    """They are shown in turn, each for `page_seconds`."""
    page_seconds: float = 7
    alert: str = ""
    """Why it is not live, if it is not."""
    link: str = ""
    """The whole address that the QR code holds."""
    table: TableView | None = None
    """A table that is being watched, which is drawn in place of the rest. In a `match` it takes the screen's title."""
