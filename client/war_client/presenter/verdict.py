"""What a player is told after a match's record has been checked for fairness."""

from collections.abc import Sequence

from war_protocol.fairness import Record
from war_protocol.messages import LONGEST_MATCH
from war_words import tr, trn


def verdict(
    record: Record,
    problems: Sequence[str],
    checked_by_host: bool = False,
    taken_over: bool = False,
    names: Sequence[str] = (),
) -> str:
    """Say whether the match passed the check, and list what the server did that the cards did not decide.

    `names` are what the seats are called now, if that may differ from the record.
    """
    if problems:
        return " ".join([tr("NOT verified."), *problems])
    if checked_by_host:
        said = [tr("The host's computer checked the shuffle and every card.")]
    else:
        said = [tr("Verified: the shuffle and every card check out.")]
    if taken_over:
        said.append(tr("This device came after the deal, so it could not check your share of the shuffle."))
    said += _restarts(record)
    if any(move.called for move in record.moves):
        said.append(_who_called_time(record))
    return " ".join([*said, *forfeits(record, names)])


def warning(record: Record, problems: Sequence[str], names: Sequence[str]) -> str:
    """Say only what a player must not miss: a failed check with the record's code, a new shuffle, or a forfeit."""
    if problems:
        return f"{verdict(record, problems)} {record_code(record)}"
    return " ".join([*_restarts(record), *forfeits(record, names)])


def _restarts(record: Record) -> list[str]:
    if not record.restarts:
        return []
    return [
        trn(
            "The server shuffled again before the deal, saying that a player did not answer.",
            "The server shuffled again {count} times before the deal, saying that players did not answer.",
            len(record.restarts),
        )
    ]


def _who_called_time(record: Record) -> str:
    if record.result and record.result.rounds >= LONGEST_MATCH:
        return tr("The server called time at the round limit.")
    return tr("The host called time.")


def forfeits(record: Record, names: Sequence[str] = ()) -> list[str]:
    """A sentence for each player who forfeited. They are named because no check can show that a forfeit was fair."""
    seats = [move.seat for move in record.moves if move.why == "forfeited"]
    forfeited = [name for seat, name in enumerate(names or record.names) if seat in seats]
    return [tr("The server declared a forfeit for {name}.", name=name) for name in forfeited]


def record_code(record: Record) -> str:
    return tr("Record code: {code}", code=record.code)
