"""Giving a seat back to its owner, who has its token or is known to be the same person."""

from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.table.commands import Newcomer
from war_server.table.effects import HangUp, Step
from war_server.table.roster import Arrival, Seat
from war_server.table.saving import keep_ending
from war_server.table.state import TableState


def take_back(table: TableState, arrival: Arrival, seat: Seat, dozing: bool, step: Step) -> None:
    """Connect an arrival to its old seat, hang up on any older connection, and relieve any stand-in."""
    table.wake()
    if (old := seat.connection) is not None:
        table.disconnect(seat, step)
        step.emit(HangUp(old, Refusal(Reason.seat_taken_up)))
    names_the_match = bool(table.play and table.play.id == arrival.match)
    seen = arrival.seen if names_the_match else 0
    table.roster.attach(arrival._replace(seen=seen), f"{seat.name} is back", step)
    seat.dozing = dozing
    seat.restored = seat.restored and dozing
    seat.on_results = names_the_match
    if (play := table.unfinished) and seat.index is not None:
        if table.clock and seat.index in play.deciders():
            absent = step.now - seat.away_since - table.clock.paused_for(seat.away_since, step.now)
            play.stand_ins.note_absence(seat.index, play.feed.shown, absent)
        play.stand_ins.hand_back(seat.index)
        play.claim(seen)
    elif not table.deal:
        seat.consent.lapse()


def own_seat(table: TableState, person: Newcomer) -> Seat | None:
    """The absent seat that belongs to this newcomer, if there is one.

    Anyone can type a guest's name, so that gets only a seat that has no connection and no match to finish.
    """
    if person.bot or table.deal or table.setup.tournament:
        return None
    for seat in table.roster.seats:
        is_free_to_take = seat.absent if person.player else seat.away and not table.unfinished
        if seat.is_person and seat.key == person.key and is_free_to_take:
            return seat
    return None


def sit_again(table: TableState, seat: Seat, person: Newcomer, step: Step) -> None:
    """Give a newcomer their own seat, with a new token. The old token can still fetch the last match's ending."""
    roster = table.roster
    if person.connection in roster.watchers:
        roster.line.leave(person.connection)
        roster.detach(person.connection, step)
    if table.play and not table.unfinished and seat.index is not None:
        keep_ending(table.setup, table.play, seat, step)
    take_back(table, Arrival(person.connection, seat), seat, person.dozing, step)
    roster.rename_seat(seat, person.name, person.player, person.animal)
    table.issue_token(seat, step)
    if not table.unfinished:
        table.take_wishes(seat, person, step.now)
