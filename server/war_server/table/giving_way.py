"""Between matches, nobody who is absent holds up someone who is here.

An absent seat loses the dealer's job, is left out of a deal, and goes to a person who wants it.
"""

from msgspec import structs

from war_server.table.effects import Changed, Log, Step
from war_server.table.returning import own_seat, sit_again
from war_server.table.roster import Seat
from war_server.table.saving import keep_ending
from war_server.table.state import TableState

MOMENT = 5
"""Seconds for which an absent seat is waited for if it has just played, is restored, or is a cut-off dealer's."""


def gives_way(seat: Seat, step: Step) -> bool:
    """Whether a seat is absent, and has had any moment that is due to it."""
    is_waited_for = seat.index is not None or seat.restored or (seat.host and seat.away)
    return seat.absent and (not is_waited_for or step.passed(seat.away_since + MOMENT))


def go_on_without(table: TableState, seat: Seat, step: Step) -> None:
    """Unseat someone who is holding up the next match, keeping the last one's ending for them."""
    if table.play and seat.index is not None and not seat.house:  # even an owner who seems here may have missed it
        keep_ending(table.setup, table.play, seat, step)
    if seat.connection is not None:
        table.roster.make_watcher(seat)
    table.unseat(seat, step)


def make_room(table: TableState, step: Step, from_house: bool = False) -> bool:
    """Return whether a seat is free, after freeing an absent one, or else a house bot's, if that is needed."""
    if table.has_room or table.phase != "waiting" or table.setup.tournament:
        return table.has_room
    seats = table.roster.seats
    candidates = [seat for seat in seats if gives_way(seat, step)]
    if from_house and not any(seat.absent for seat in seats):
        candidates = [seat for seat in seats if seat.house]
    if candidates:
        table.roster.given_up.append(candidates[-1].token_hash)
        go_on_without(table, candidates[-1], step)
    return table.has_room


def seat_the_line(table: TableState, step: Step) -> None:
    """Seat those in line who are here, as far as there is room. A program gets only a seat that is free."""
    if not table.roster.queue or table.barred_until is not None:
        return
    for player in table.roster.line.here():
        if seat := own_seat(table, player):
            sit_again(table, seat, player, step)
        elif table.has_room or (not player.bot and make_room(table, step, from_house=True)):
            table.seat(player, step)


def pass_on_the_dealing(table: TableState, step: Step) -> None:
    """Make someone who is here the dealer, if the dealer has left or gives way. The deal then waits for their word."""
    roster = table.roster
    if not roster.hosted or not (people := roster.people_here()):
        return
    dealer = next((seat for seat in roster.seats if seat.host), None)
    if dealer and not gives_way(dealer, step):
        return
    heir = next((seat for seat in people if seat.ask_again or not seat.ready), people[0])
    roster.make_dealer(heir)
    step.emit(Log(f"{heir.name} is now the dealer"))
    asked_for_a_rematch = table.play and heir.consent.spoken
    if heir.ask_again and not asked_for_a_rematch:
        heir.consent.withdraw()
    if dealer and dealer.consent.hash:  # on waking they are like anyone else who sits beside a dealer
        dealer.consent.give(dealer.consent.hash, step.now)


def leave_out_the_absent(table: TableState, step: Step) -> None:
    """Unseat the absent, if they are all that keeps the others from being dealt in or from being joined."""
    seats, setup = table.roster.seats, table.setup
    absent = [seat for seat in seats if seat.absent]
    present = [seat for seat in seats if not seat.absent]
    if not absent or not any(seat.here for seat in present) or not all(seat.ready for seat in present):
        return
    is_full = len(seats) == setup.size
    person_waits = bool(table.roster.people_here())
    newcomers = [seat for seat in absent if seat.index is None]
    may_be_fewer = not setup.fixed or (is_full and not newcomers)
    # Programs wait out the grace for a seat that has played. See `waiting.enforce`.
    if may_be_fewer and len(present) >= 2 and (person_waits or newcomers == absent):
        if all(gives_way(seat, step) for seat in absent):
            for seat in absent:
                go_on_without(table, seat, step)
            table.set_up(structs.replace(setup, fixed=False), step)
    elif is_full:
        for seat in newcomers:
            if gives_way(seat, step):
                go_on_without(table, seat, step)


def note_who_is_alone(table: TableState, step: Step) -> None:
    """Bring `table.lone` up to date, so that the lobby can move that person."""
    lone = _lone_person(table, step)
    if lone is not table.lone:
        table.lone = lone
        step.emit(Changed())


def _lone_person(table: TableState, step: Step) -> Seat | None:
    """The only one here at a table that they did not choose, unless they are reading results or others may be back."""
    roster = table.roster
    if not (table.setup.gathers or table.setup.split_from) or table.phase != "waiting" or table.is_copy:
        return None
    here = [seat for seat in roster.seats if seat.here]
    if len(here) != 1 or roster.line.here() or not all(gives_way(seat, step) for seat in roster.seats if seat.absent):
        return None
    [seat] = here
    return seat if seat.is_person and (seat.ready or not seat.on_results) else None
