"""The view of one player's progress: grids of their facts, and their results day by day."""

from typing import Literal

from msgspec import Struct

from war_client.presenter.view import Board, MenuView, Wording

Cell = Literal["known", "shaky", "missed", "new", "none"]
"""How a fact stands. It is `new` until it has been met, and `none` where the game sets no such sum, such as 3 - 7."""


class Symbol(Struct, frozen=True):
    """One line of the key to the grids."""

    cell: Cell
    sign: str
    meaning: str


class FactGrid(Struct, frozen=True):
    """The facts of one kind of sum. Rows are the sum's first number and columns its second, both counted from 1."""

    caption: str
    sign: str
    """The sum's own sign, for the corner."""
    rows: tuple[tuple[Cell, ...], ...]
    tally: str
    spoken: tuple[str, ...]
    """The same facts as sentences, for someone who cannot see the grid."""


class ProgressView(MenuView, frozen=True):
    """A player's progress. Its text sums it up, and its only item goes back."""

    practise_heading: Wording | None = None
    """It is None if there is nothing to practise. Aloud, it includes the facts."""
    to_practise: tuple[str, ...] = ()
    key: tuple[Symbol, ...] = ()
    grids: tuple[FactGrid, ...] = ()
    days: Board | None = None
    """The latest come first, and the last row has the totals."""
    print_label: str = ""
    """It is empty while there is nothing to print."""
