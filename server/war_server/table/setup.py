"""What a table was opened for."""

from msgspec import Struct

from war_game.rules import Rules

ID_SIZE = 6
"""The bytes in a table's id. A seat's token begins with them."""


class Setup(Struct, frozen=True):
    """A table's id, game and size, and how it was opened."""

    id: str
    rules: Rules
    size: int
    fixed: bool
    """Whether it waits to be full before it deals.

    Any other table deals when two or more are seated, and all are ready.
    """
    code: str
    """The code by which a private table is joined. It is empty for a public table."""
    quick: bool
    """It was opened by a quick match, so its players may be moved to fill another."""
    owner: str
    """The address that opened it. Its work takes turns with that of other addresses."""
    tournament: bool = False
    """It is for one match between two entrants, whom the whole room is waiting for."""
    gathers: bool = False
    """It was opened by someone who asked only to be with others, so a person alone at it may be moved to them."""
    split_from: str = ""
    """The id of the table that went on without this one's player, who goes back there if they want to play on."""
