"""Between two matches: when to deal, when a deal has failed, and how long anyone may hold up the others."""

from msgspec import structs

from war_game.rules import Rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.settings import OPENING_TIME
from war_server.table.deal import Deal
from war_server.table.effects import Log, Step
from war_server.table.giving_way import (
    gives_way,
    go_on_without,
    leave_out_the_absent,
    pass_on_the_dealing,
    seat_the_line,
)
from war_server.table.roster import Seat
from war_server.table.state import TableState


def move_on(table: TableState, step: Step) -> None:
    """Seat those in line, go on without the absent, and then begin, restart or complete a deal if that is due."""
    if deal := table.deal:
        if failed := deal.spoilt_by:
            _restart(table, deal, failed, step)
        elif not deal.unopened:
            table.start_match(deal, step.now)
    if table.phase != "waiting":
        return
    _unseat_those_kept_out(table, step)
    seat_the_line(table, step)
    casual = not table.setup.tournament
    if casual:
        pass_on_the_dealing(table, step)
        leave_out_the_absent(table, step)
        _ask_again_if_left_with_the_house(table)
    if _has_enough(table) and all(seat.ready and not (casual and seat.absent) for seat in table.roster.seats):
        table.commit_to_deal(step.now)


def change_game(table: TableState, asker: Seat, rules: Rules, step: Step) -> None:
    """Change the table's rules, and ask the other people again.

    The table keeps a size that was asked for, if the new game allows that size.
    """
    setup, seats, most = table.setup, table.roster.seats, rules.seats[-1]
    absent = [seat for seat in seats if gives_way(seat, step)]
    if len(seats) - len(absent) > most:
        raise Refusal(Reason.game_has_fewer_seats, game=rules.title)
    for seat in absent[: max(0, len(seats) - most)]:
        go_on_without(table, seat, step)
    if rules != setup.rules:
        table.changed_by = asker.id
        setup = structs.replace(setup, gathers=False, split_from="")
        for seat in table.roster.seats:
            if seat is not asker and seat.is_person and seat.ask_again and seat.ready:
                seat.consent.withdraw()
    keeps_size = setup.fixed and len(setup.rules.seats) > 1 and setup.size in rules.seats
    size = setup.size if keeps_size else most
    table.set_up(structs.replace(setup, rules=rules, size=size, fixed=keeps_size or size == 2), step)


def start_without_the_rest(table: TableState, asker: Seat, step: Step) -> None:
    """Unseat those who are not ready, so that the others can be dealt in. Any who are connected stay as watchers."""
    seats = table.roster.seats
    rest = [seat for seat in seats if seat.absent or not seat.ready]
    if not asker.ready or step.now < asker.consent.given_at + m.START_AFTER:
        raise Refusal(Reason.too_soon_to_start, count=m.START_AFTER)
    if not table.play and any(seat.host and seat.here for seat in rest):
        raise Refusal(Reason.host_deals)
    if len(seats) - len(rest) < 2:
        raise Refusal(Reason.too_few_ready)
    for seat in rest:
        go_on_without(table, seat, step)
    table.set_up(structs.replace(table.setup, fixed=False), step)


def _unseat_those_kept_out(table: TableState, step: Step) -> None:
    """Unseat those who may play no more. They can look at their last result until someone asks for another match."""
    someone_is_ready = any(seat.ready and not seat.house for seat in table.roster.seats)
    for seat in [seat for seat in table.roster.seats if seat.consent.kept_out and not seat.gone]:
        if seat.connection is None:
            go_on_without(table, seat, step)
        elif someone_is_ready or seat.index is None:
            step.send(seat.owner, m.Error.of(Refusal(Reason.only_the_class_now)))
            table.unseat(seat, step)


def _ask_again_if_left_with_the_house(table: TableState) -> None:
    """Ask a person again if they are ready only by having sat down, and those whom they came to play have gone."""
    owned = [seat for seat in table.roster.seats if not seat.house]
    if not table.play or len(owned) != 1 or len(table.roster.seats) == 1:
        return
    [seat] = owned
    if seat.is_person and seat.ask_again and seat.ready and not seat.consent.spoken:
        seat.consent.withdraw()


def _has_enough(table: TableState) -> bool:
    return len(table.roster.seats) >= (table.setup.size if table.setup.fixed else 2)


def _restart(table: TableState, deal: Deal, failed: list[Seat], step: Step) -> None:
    """Abandon a spoilt deal, and ask everyone for fresh randomness, since some of the old has been seen.

    A connected seat that has spoilt a deal before is unseated.
    """
    names = [seat.name for seat in failed]
    step.emit(Log(f"the deal starts again, because of {', '.join(names)}"))
    table.abandon_deal(deal)
    for seat in [seat for seat in table.roster.seats if seat.connection is not None]:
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
        if table.roster.line.here():
            return True
    seats = table.roster.seats
    someone_waits = any(seat.ready and seat.here for seat in seats)
    for seat in seats:
        if seat.consent.hash_due is not None and step.passed(seat.consent.hash_due):
            _unseat_for_failing(table, seat, step)
            return True
        if seat.away and someone_waits and step.passed(table.grace_ends(seat, step.now)):
            go_on_without(table, seat, step)
            return True
    return _hurry_idlers(table, step)


def _hurry_idlers(table: TableState, step: Step) -> bool:
    """Count idle seats as ready once two others have waited a turn's time, and return whether that happened.

    This is only for a quick table's first match. All quick matches come to one table, so someone who sat down there and
    walked off must not hold it up.
    """
    seats = table.roster.seats
    idlers = [seat for seat in seats if seat.here and not seat.ready and seat.consent.hash]
    waiting = [seat for seat in seats if seat.here and seat.ready and seat.consent.spoken]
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
