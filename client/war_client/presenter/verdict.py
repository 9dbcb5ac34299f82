"""What a player is told of checking a match."""

from collections.abc import Sequence

from war_client.presenter import sentences
from war_protocol.fairness import Record

UPGRADE = "A newer release of War played this match. Upgrade to check it."


def verdict(record: Record, problems: Sequence[str], checked_by_host: bool = False) -> str:
    if problems:
        return f"NOT verified. {' '.join(problems)}"
    if record.is_newer:
        return f"Not checked. {UPGRADE}"
    if checked_by_host:
        said = ["The host's computer checked the shuffle and every card."]
    else:
        said = ["Verified: the shuffle and every card check out."]
    if record.restarts:
        said.append(f"The deal was restarted {sentences.counted(len(record.restarts), 'time')}.")
    if any(move.called for move in record.moves):
        said.append("The host called time.")
    return " ".join([*said, *forfeits(record)])


def forfeits(record: Record) -> list[str]:
    """A forfeit is the server's own act, which no check can vouch for."""
    seats = [move.seat for move in record.moves if move.why == "forfeited"]
    return [f"The server declared a forfeit for {name}." for seat, name in enumerate(record.names) if seat in seats]


def record_code(record: Record) -> str:
    return f"Record code: {record.code}"
