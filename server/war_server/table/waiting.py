"""Between two matches: when to deal, when a deal has failed, and how long anyone may hold up the others."""

from war_protocol import messages as m
from war_server.settings import OPENING_TIME
from war_server.table.deal import Deal
from war_server.table.effects import Log, Step
from war_server.table.roster import Seat
from war_server.table.saving import keep_ending
from war_server.table.state import TableState

MAX_RESTARTS = 100


def move_on(table: TableState, step: Step) -> None:
    if deal := table.deal:
        if failed := deal.spoilt_by:
            _restart(table, deal, failed, step)
        elif not deal.unopened:
            table.start_match(deal, step.now)
    elif _has_enough(table) and all(seat.ready for seat in table.roster.seats):
        table.commit_to_deal(step.now)


def _has_enough(table: TableState) -> bool:
    return len(table.roster.seats) >= (table.setup.size if table.setup.fixed else 2)


def _restart(table: TableState, deal: Deal, failed: list[Seat], step: Step) -> None:
    """Some randomness has been seen, so start again with a new seed and fresh randomness from everyone."""
    names = [seat.name for seat in failed]
    step.emit(Log(f"the deal starts again, because of {', '.join(names)}"))
    table.abandon_deal(deal)
    if len(table.restarts) > MAX_RESTARTS:
        table.close("The deal failed too many times.", step)
        return
    for seat in failed:
        seat.consent.blame()
    for seat in [seat for seat in table.roster.seats if seat.here]:
        if seat.consent.failures > 1:
            _unseat_for_failing(table, seat, step)
        else:
            seat.consent.ask_again(step.now)
    step.send(table.roster.audience, m.Redeal(names))
    if _has_enough(table) or len(table.restarts) > 1:  # or whoever spoilt it could sit down and do so again
        # Longer than the deal took, so two tables that one peer spoils by turns are barred together, and can merge.
        table.bar(step.now + (step.now - deal.began) + min(len(table.restarts), OPENING_TIME), step)


def _unseat_for_failing(table: TableState, seat: Seat, step: Step) -> None:
    step.send(seat.owner, m.Error("unseated", "Your client twice failed to take part in the shuffle."))
    table.unseat(seat, step)


def enforce(table: TableState, step: Step) -> bool:
    """Act on a deadline that has passed, and return whether there was one."""
    if deal := table.deal:
        if late := step.passed(deal.began + OPENING_TIME):
            _restart(table, deal, deal.unopened, step)
        return late
    if table.barred_until is not None and step.passed(table.barred_until):
        table.bar(None, step)
    seats = table.roster.seats
    someone_waits = any(seat.ready and seat.here for seat in seats)
    for seat in seats:
        if seat.consent.hash_due is not None and step.passed(seat.consent.hash_due):
            _unseat_for_failing(table, seat, step)
            return True
        if seat.away and someone_waits and step.passed(table.grace_ends(seat)):
            assert table.play  # only a seat that has been dealt in is held
            keep_ending(table.setup, table.play, seat, step)
            table.unseat(seat, step)
            return True
    return _hurry_idlers(table, step)


def _hurry_idlers(table: TableState, step: Step) -> bool:
    """All quick matches come to one table, so someone who sat down there and walked off must not hold it up."""
    seats = table.roster.seats
    idlers = [seat for seat in seats if not seat.ready and seat.consent.hash_due is None]
    waiting = [seat for seat in seats if seat.ready and seat.consent.spoken]
    if table.play or not (table.setup.quick and idlers and len(waiting) >= 2):
        table.idling.stop()
        return False
    if not step.passed(table.idling.deadline(len(seats), table.settings.turn_time, step.now)):
        return False
    for seat in idlers:
        seat.consent.assume()
    return True
