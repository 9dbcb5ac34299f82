"""What a person can ask for. A front end makes these from keys, lines or taps, and they decode from JSON."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from war_client.presenter.view import ActionId


class _Press(Struct, frozen=True, kw_only=True):
    again: bool = False
    """Whether this came from the same key, or the same spot, a moment after the last press. See `presses.py`."""


class _Intent(_Press, frozen=True, tag=str.lower):
    view: int
    """The id of the view that this answers."""


class Quit(_Intent, frozen=True):
    """Close the program, whichever view is up."""


class Me(_Intent, frozen=True):
    """Open the player's own menu, over whichever page is up."""


class Move(_Intent, frozen=True):
    """Move the cursor of the menu or the choice."""

    by: Literal[-1, 1]


# In a menu


class Pick(_Intent, frozen=True):
    """Pick the item that has this id."""

    item: str


class Mark(_Intent, frozen=True):
    """Put the cursor on the item that has this id."""

    item: str


class Submit(_Intent, frozen=True):
    """A typed line, in a menu or as the answer to a sum. An empty one means the default."""

    text: str


class Back(_Intent, frozen=True):
    """Close the menu without picking anything, or leave the table. It comes from Escape, or a browser's Back."""


# At a table


class Do(_Intent, frozen=True):
    """Take one of the actions that the table offers."""

    action: ActionId
    key: Annotated[str, Meta(max_length=1)] = ""
    """The character that was typed for it, if any. The view may not yet have shown that an answer was under way."""


class Choose(_Intent, frozen=True):
    """Mark an option of the open choice, counted from 0. The `flip` action then takes it."""

    option: Annotated[int, Meta(ge=0)]


class Adjust(_Intent, frozen=True):
    """Raise or lower an amount: the one named, counted from 0, or else the one under the cursor."""

    by: Literal[-1, 1]
    option: Literal[0, 1] | None = None


class Digit(_Intent, frozen=True):
    digit: Annotated[int, Meta(ge=0, le=9)]


class Sign(_Intent, frozen=True):
    """Type a character other than a digit into the answer to a sum, such as the bar of a fraction."""

    sign: Annotated[str, Meta(min_length=1, max_length=1)]


class Erase(_Intent, frozen=True):
    """Take back the last digit, or the last card or picture picked."""


class Numbers(_Intent, frozen=True):
    """Answer a choice in one go, with options counted from 1 or with amounts. No numbers means the default move."""

    numbers: tuple[int, ...]


Intent = Quit | Me | Move | Pick | Mark | Submit | Back | Do | Choose | Adjust | Digit | Sign | Erase | Numbers
