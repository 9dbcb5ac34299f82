"""The view of a finished match."""

from msgspec import Struct


class Placing(Struct, frozen=True):
    """One player's line in the results."""

    seat: int
    place: str
    name: str
    count_text: str
    wins_text: str
    rematch_text: str
    score_text: str = ""
    """Their record on this server, which Help shows."""
    animal: str = ""
    """The player's animal, as an emoji."""
    stars: str = ""
    """Their wins at this table, as a picture of `wins_text`."""
    highlight: str = ""
    """One good thing that they did in this match."""
    highlight_picture: str = ""
    won: bool = False
    has_left: bool = False
    """Whether they have left the table, which `wins_text` then says."""


class Chart(Struct, frozen=True):
    """A graph of how the match went."""

    samples: tuple[tuple[int, ...], ...]
    """Every seat's count, at even steps from the deal to the end."""
    zero_is_out: bool
    axis: str
    title: str


class Celebration(Struct, frozen=True):
    """The animation for a win, which covers the results. Any intent ends it early, and `Back` does only that."""

    text: str
    beat: int
    picture: str


class ResultsView(Struct, frozen=True):
    """The ending. A terminal shows `verdict` and `code`. The page leaves them to Help, and shows `warning`."""

    headline: str
    placings: tuple[Placing, ...]
    facts: tuple[str, ...]
    verdict: str
    verified: bool
    code: str
    chart: Chart | None
    spoken: tuple[str, ...]
    practice: tuple[str, ...] = ()
    """For this player alone: how their sums went."""
    to_practise: tuple[str, ...] = ()
    """The facts that they missed most, which the last line of `practice` introduces."""
    picture: str = ""
    """The winner's animal, or an emoji that stands for the result."""
    tally: str = ""
    """Who has won most matches at this table."""
    warning: str = ""
    """The part of the check that nobody should miss: that it failed, or that the server stepped in."""
