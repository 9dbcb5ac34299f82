"""Where a browser's player is, which the gateway stores so that an open page can come back there after a restart."""

from typing import Literal

from msgspec import Struct

from war_client.session.ticket import Ticket

Where = Literal["signing_in", "switching", "arriving", "menu", "seat", "line", "watching"]
"""`switching` is signing in after "Someone else". `arriving` is signed in, but not yet anywhere. A `menu` is the lobby
or the tournament's screen. The last three are at a table."""


class Place(Struct, frozen=True, omit_defaults=True):
    """Who last played at a browser, and where they were."""

    where: Where = "signing_in"
    player: str = ""
    """The player's id. It is empty for a guest."""
    in_tournament: bool = False
    """Whether the player may have more of a tournament's matches to play."""
    via_tournament: bool = False
    """Whether the tournament's screen is up, or is where they came to this table from."""
    table: str = ""
    code: str = ""
    """The table's code, if it is private."""
    results: Ticket | None = None
    """While a match's results are up: the ticket as it was in that match, for which the server sends them again."""

    @property
    def is_signed_in(self) -> bool:
        return self.where not in ("signing_in", "switching")

    def moved(self, where: Where) -> "Place":
        """Return the same player's place somewhere else."""
        return Place(where, self.player, self.in_tournament)
