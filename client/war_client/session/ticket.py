"""What a client stores of a seat."""

from msgspec import Struct

from war_client.session.newer_rules import are_known
from war_protocol.fairness import Commit
from war_protocol.text import Text


class Ticket(Struct):
    """All it takes to get back to a seat, and to check its match afterwards."""

    server: str
    token: bytes
    name: Text = ""
    code: str = ""
    commit: Commit | None = None
    """Set from the moment our randomness is opened until the end of the match is seen."""
    seen: int = 0
    resigned: bool = False
    """Stored before the server is told, so that a restart cannot take our own resignation for a forgery."""
    agreed_to_finish: bool = False
    """Likewise, and it stays set if we change our mind, since the others may have agreed first."""
    companion: "Ticket | None" = None
    """The seat of a second player at the same keyboard."""

    @property
    def is_newer(self) -> bool:
        """Whether its match has rules that we do not know. Going back to it could only lose the seat."""
        return self.commit is not None and not are_known(self.commit.rules)
