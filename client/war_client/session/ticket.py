"""What a client stores of a seat."""

from msgspec import Struct

from war_protocol.fairness import Commit
from war_protocol.text import Text


class Ticket(Struct):
    """What a client needs to get back to its seat, and to verify the match afterwards."""

    server: str
    token: bytes
    name: Text = ""
    code: str = ""
    commit: Commit | None = None
    """The server's commitment to the match. It is set from when we open our secret until the match ends."""
    seen: int = 0
    """The number of the latest reveal that we have received."""
    resigned: bool = False
    """Whether we resigned. It is saved before the server is told, so that the record verifies after a restart."""
    agreed_to_finish: bool = False
    """Whether we ever offered to finish early. Taking the offer back may come too late, so it stays set."""
    companion: "Ticket | None" = None
    """The seat of a second player at the same keyboard."""
    player: str = ""
    """The id of the player whose seat it is. It is empty for a guest, and in tickets that 0.2.0 stored.

    It is also empty for a profile's own player, who keeps the seat even if a new server key gives them another id.
    """
    taken_over: bool = False
    """Whether we took the seat after the deal, so that `commit` is only the server's word."""
