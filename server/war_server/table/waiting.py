"""Between two matches: when to deal, when a deal has failed, and how long anyone may hold up the others."""

from msgspec import structs

from war_game.rules import Rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.settings import OPENING_TIME
from war_server.table.deal import Deal
from war_server.table.effects import Log, Step
from war_server.table.roster import Seat
from war_server.table.saving import keep_ending
from war_server.table.state import TableState


def move_on(table: TableState, step: Step) -> None:
    """Seat those who are queuing, and then begin, restart or complete a deal if that is due."""
    seat_the_queue(table, step)
    if deal := table.deal:
        if failed := deal.spoilt_by:
            _restart(table, deal, failed, step)
        elif not deal.unopened:
            table.start_match(deal, step.now)
    elif _has_enough(table) and all(seat.ready for seat in table.roster.seats):
        table.commit_to_deal(step.now)


def seat_the_queue(table: TableState, step: Step) -> None:
    queue = table.roster.queue
    while queue and table.has_room and table.barred_until is None:
        table.seat(next(iter(queue.values())), step)


def change_game(table: TableState, rules: Rules, step: Step) -> None:
    """Change the table's rules. It keeps a size that was asked for, if the new game allows that size."""
    setup, seated = table.setup, len(table.roster.seats)
    if seated > rules.seats[-1]:
        rules.check_seats(seated)
    keeps_size = setup.fixed and len(setup.rules.seats) > 1 and setup.size in rules.seats
    size = setup.size if keeps_size else rules.seats[-1]
    table.set_up(structs.replace(setup, rules=rules, size=size, fixed=keeps_size or size == 2), step)


def start_without_the_rest(table: TableState, asker: Seat, step: Step) -> None:
    """Unseat those who are not ready, so that the others can be dealt in. Any who are connected stay as watchers."""
    seats = table.roster.seats
    rest = [seat for seat in seats if not seat.ready]
    if not asker.ready or step.now < asker.consent.given_at + m.START_AFTER:
        raise Refusal(Reason.too_soon_to_start, count=m.START_AFTER)
    if not table.play and any(seat.host and not seat.dozing for seat in rest):
        raise Refusal(Reason.host_deals)
    if len(seats) - len(rest) < 2:
        raise Refusal(Reason.too_few_ready)
    for seat in rest:
        _go_on_without(table, seat, step)
    table.set_up(structs.replace(table.setup, fixed=False), step)


def _go_on_without(table: TableState, seat: Seat, step: Step) -> None:
    """Unseat someone who is holding up the next match, keeping the last one's ending for them."""
    if table.play and seat.index is not None:  # its owner may not have seen the end, even if it still seems to be here
        keep_ending(table.setup, table.play, seat, step)
    if seat.here:
        table.roster.make_watcher(seat)
    table.unseat(seat, step)


def _has_enough(table: TableState) -> bool:
    return len(table.roster.seats) >= (table.setup.size if table.setup.fixed else 2)


def _restart(table: TableState, deal: Deal, failed: list[Seat], step: Step) -> None:
    """Abandon a spoilt deal, and ask everyone for fresh randomness, since some of the old has been seen.

    A connected seat that has spoilt a deal before is unseated.
    """
    names = [seat.name for seat in failed]
    step.emit(Log(f"the deal starts again, because of {', '.join(names)}"))
    table.abandon_deal(deal)
    for seat in [seat for seat in table.roster.seats if seat.here]:
        if seat in failed and seat.consent.failed_before:
            _unseat_for_failing(table, seat, step)
        else:
            seat.consent.ask_again(step.now)
    for seat in failed:
        seat.consent.failed_before = True
    step.send(table.roster.audience, m.Redeal(names))
    if _has_enough(table) or len(table.restarts) > 1:  # or whoever spoilt it could sit down and do so again
        # Longer than the deal took, so two tables that one peer spoils by turns are barred together, and can merge.
        table.bar(step.now + (step.now - deal.began) + min(len(table.restarts), OPENING_TIME), step)


def _unseat_for_failing(table: TableState, seat: Seat, step: Step) -> None:
    step.send(seat.owner, m.Error.of(Refusal(Reason.failed_to_shuffle)))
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
        if seat.away and someone_waits and step.passed(table.grace_ends(seat, step.now)):
            _go_on_without(table, seat, step)
            return True
    return _hurry_idlers(table, step)


def _hurry_idlers(table: TableState, step: Step) -> bool:
    """Count idle seats as ready once two others have waited a turn's time, and return whether that happened.

    This is only for a quick table's first match. All quick matches come to one table, so someone who sat down there and
    walked off must not hold it up.
    """
    seats = table.roster.seats
    idlers = [seat for seat in seats if not seat.ready and seat.consent.hash_due is None]
    waiting = [seat for seat in seats if seat.ready and seat.consent.spoken]
    if table.play or not (table.setup.quick and idlers and len(waiting) >= 2):
        table.idle_since = None
        return False
    if table.idle_since is None:
        table.idle_since = step.now
    if not (table.settings.turn_time and step.passed(table.idle_since + table.settings.turn_time)):
        return False
    for seat in idlers:
        seat.consent.assume()
    return True
