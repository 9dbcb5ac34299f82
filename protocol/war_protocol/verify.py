"""Checking a finished match: replay its record, and compare that with what one seat was promised and shown."""

from collections.abc import Callable, Iterator
from itertools import chain

from msgspec import Struct, to_builtins

from war_game.events import Ask, Choice, Reveal
from war_game.match import ENGINE, Match
from war_protocol.fairness import Commit, Record
from war_protocol.wire import pack, unpack
from war_words import Phrase, tr

_BROKEN_PROMISES = {
    "rules": Phrase("The record differs from the server's commitment in the rules."),
    "names": Phrase("The record differs from the server's commitment in the seat order."),
    "seed_hash": Phrase("The record differs from the server's commitment in the seed."),
    "hashes": Phrase("The record differs from the server's commitment in the players' randomness."),
    "restarts": Phrase("The record differs from the server's commitment in the restarts."),
}
"""What to say for each field of a `Commit`."""


class Evidence(Struct):
    """What a client has gathered during one match. A spectator has only the id and the reveals."""

    match: str
    seat: int | None = None
    commit: Commit | None = None
    abandoned: list[str] = []
    """The ids of the deals that we saw restarted before this one."""
    reveals: dict[int, bytes] = {}
    """The reveals that we were shown, by number. They are packed, to save memory and so that no bot can alter them."""
    asks: dict[int, Ask] = {}
    choices: dict[int, Choice] = {}
    doubtful: set[int] = set()
    """The numbers of the questions where our answer was late or lost, so the server may have made the default move."""
    resigned: bool = False
    agreed_to_finish: bool = False
    stood_in: bool = False
    """Whether a stand-in played our seat, or may have while we were away. The others can then finish without us."""
    taken_over: bool = False
    """Whether we took the seat after the deal, and so do not know what its player had done before."""


def verify(
    record: Record, evidence: Evidence, deal: Callable[[Record], Match] = Record.deal
) -> tuple[list[Reveal], list[str]]:
    """Replay a record. Return its reveals from number 0, and a sentence for each problem that was found.

    There are no reveals if the record cannot be replayed.
    """
    if record.engine > ENGINE:
        return [], [tr("A newer release of War played this match. Upgrade to check it.")]
    problems = [*_broken_promises(record, evidence), *_false_resignation(record, evidence)]
    try:
        match = deal(record)
        reveals: list[Reveal] = []
        asks: dict[int, Ask] = {}
        differing: list[int] = []
        for reveal in chain([match.opening()], match.replay(record.moves)):
            reveals.append(reveal)
            if reveal.n in evidence.reveals and evidence.reveals[reveal.n] != pack(reveal):
                differing.append(reveal.n)
            if evidence.seat in match.answered:
                asks[match.answered[evidence.seat].n] = match.answered[evidence.seat]
    except ValueError as error:
        return [], [*problems, tr("The record cannot be replayed. {reason}", reason=error)]
    if match.game.result is None or match.game.result != record.result:
        problems.append(tr("The result is not the one that the cards and moves give."))
    checks = _wrong_reveals(reveals, differing, evidence), _wrong_choices(record, asks, evidence)
    for check in (*checks, _false_agreement(record, reveals, evidence)):
        if first_problem := next(check, None):
            problems.append(first_problem)
    return reveals, problems


def _broken_promises(record: Record, evidence: Evidence) -> Iterator[str]:
    """Find where the record differs from what the server committed to before the deal."""
    opened, promised = record.commit(), evidence.commit
    if promised is None and evidence.seat is not None:
        yield tr("The match was dealt without a commitment that held our randomness.")
    elif promised is not None and promised != opened:
        for field in Commit.__struct_fields__:
            if getattr(opened, field) != getattr(promised, field):
                yield _BROKEN_PROMISES[field]()
    elif opened.id != evidence.match:
        yield tr("The record is of match {recorded}, not {shown}.", recorded=opened.id, shown=evidence.match)
    if not set(evidence.abandoned) <= set(record.restarts):
        yield tr("The deal was restarted, and the record does not say so.")


def _false_resignation(record: Record, evidence: Evidence) -> Iterator[str]:
    arrival = min(evidence.reveals, default=0) if evidence.taken_over else -1
    moves = [move for move in record.moves if move.n > arrival]
    resigned = [move.seat for move in moves if move.seat is not None and move.why == "resigned"]
    if evidence.seat in resigned and not evidence.resigned:
        yield tr("The record says that we resigned, and we did not.")


def _false_agreement(record: Record, reveals: list[Reveal], evidence: Evidence) -> Iterator[str]:
    if evidence.stood_in or evidence.taken_over:  # an offer that was made on the other device still stands
        return
    for move in record.moves:
        agreed = move.finish and not move.called
        if agreed and evidence.seat not in (None, *reveals[move.n].out) and not evidence.agreed_to_finish:
            yield tr("The record says that we agreed to finish early, and we did not.")


def _wrong_reveals(reveals: list[Reveal], differing: list[int], evidence: Evidence) -> Iterator[str]:
    """Describe the reveals that we were shown but that the record does not give."""
    for n in differing:
        shown, true = (unpack(packed, Reveal) for packed in (evidence.reveals[n], pack(reveals[n])))
        for field in Reveal.__struct_fields__:
            seen, real = to_builtins(getattr(shown, field)), to_builtins(getattr(true, field))
            if seen != real:
                yield tr(
                    "Reveal {number} showed {field} {seen}, but the record gives {real}.",
                    number=n,
                    field=field,
                    seen=seen,
                    real=real,
                )
    if (last := max(evidence.reveals, default=0)) >= len(reveals):
        yield tr("Reveal {number} was shown, but the match had ended by then.", number=last)


def _wrong_choices(record: Record, asks: dict[int, Ask], evidence: Evidence) -> Iterator[str]:
    """Find where the record's questions and choices differ from those that we were asked and made."""
    if evidence.seat is None:
        return
    interrupted = {move.n for move in record.moves if move.interrupts}
    for n, ask in evidence.asks.items():
        if n not in interrupted and asks.get(n) != ask:
            yield tr("The question before reveal {number} is not the one that the record gives.", number=n)
    for move in record.moves:
        if move.n in evidence.asks and evidence.seat < len(move.choices):
            made, recorded = evidence.choices.get(move.n), move.choices[evidence.seat]
            if recorded != made and not (recorded is None and move.n in evidence.doubtful):
                yield tr(
                    "We chose {made} before reveal {number}, but the record says {recorded}.",
                    made=made,
                    number=move.n,
                    recorded=recorded,
                )
