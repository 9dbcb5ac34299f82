"""What follows from a table's state. Every command ends here, and nothing else draws consequences."""

from war_protocol.counting import counted_winner
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.settings import SLEEP_AFTER
from war_server.table import giving_way, waiting
from war_server.table.effects import Finished, Step
from war_server.table.fast_path import FastPath
from war_server.table.news import News, send_end, send_snapshot
from war_server.table.play import Play
from war_server.table.state import TableState


def settle(table: TableState, news: News, step: Step, same_seats: bool) -> FastPath | None:
    """Go as far as the table can, tell everyone, and have it stored. Return the fast path, if one is open.

    `same_seats` says that the command was routine. It holds until the match is decided or a deadline passes.
    """
    while _move_on(table, step, same_seats):
        same_seats = same_seats and not (table.play and table.play.decided)
        news.tell(table, step, same_seats)
        if not _enforce_deadlines(table, step):
            break
        same_seats = False
    if table.life == "closed":
        table.saving.erase(table.play, step)
    else:
        table.saving.save(table.setup, table.roster, table.play, step, same_seats)
    table.saving.answer_leavers(step)
    return _fast_path(table)


def _move_on(table: TableState, step: Step, same_seats: bool) -> bool:
    """Take the deal or the match as far as it can go, and return whether the table is still awake."""
    if table.life != "awake":
        return False
    if not same_seats and all(seat.house or seat.gone for seat in table.roster.seats):
        table.abandon(Refusal(Reason.everyone_left), step)
        return False
    if play := table.unfinished:
        _play_on(table, play, step)
    else:
        waiting.move_on(table, step)
    if not same_seats:
        table.roster.note_attendance(step.now)
        giving_way.note_who_is_alone(table, step)
    return table.life == "awake"


def _play_on(table: TableState, play: Play, step: Step) -> None:
    """Begin a match once its deal is stored, advance it, or finish it once everything has been shown."""
    roster = table.roster
    if play.stage == "dealt":
        if play.waits_for_store:
            return
        play.begin()
        for seat in roster.seats:
            seat.consent.use()
        for connection in roster.audience:
            sitter = roster.seat_of(connection)
            send_snapshot(play, connection, sitter.index if sitter else None, 0, step)
    elif play.all_shown:
        _finish(table, play, step)
        return
    play.advance(roster.audience, step)
    if play.all_shown:  # the last reveal leaves now, and does not wait for a long record to be encoded
        step.wake(step.now)


def _finish(table: TableState, play: Play, step: Step) -> None:
    """Send the match's end, count the win, and give any free seats to those who are waiting."""
    record = play.feed.record
    assert record.result
    play.end()
    send_end(play, table.roster.audience, step)
    table.roster.end_match(counted_winner(record))
    step.emit(Finished(play.id, record, [record.names[index] for index, seat in play.seats.items() if seat.removed]))
    giving_way.seat_the_line(table, step)
    giving_way.pass_on_the_dealing(table, step)


def _enforce_deadlines(table: TableState, step: Step) -> bool:
    """Act on a deadline that has passed, and return whether there was one. None runs while no seat is connected."""
    roster, play, clock = table.roster, table.unfinished, table.clock
    if roster.unattended_since is not None:
        if clock:
            clock.stop()
        if step.passed(roster.unattended_since + SLEEP_AFTER):
            table.retire(step)
        return False
    if play and clock:
        return not play.decided and clock.enforce(roster.audience, step)
    return waiting.enforce(table, step)


def _fast_path(table: TableState) -> FastPath | None:
    """Build the fast path, or return None if a flip could lead to more than a frame.

    It is open only while the clock rests, and no question, interruption, stand-in or write needs attention.
    """
    play, clock = table.play, table.clock
    if not (play and clock and play.stage == "running" and table.life == "awake") or clock.rests_until is None:
        return None
    feed, stand_ins = play.feed, play.stand_ins
    if feed.shown == feed.last or play.interruption_waits or stand_ins.seats or stand_ins.timeouts:
        return None
    deciders = play.deciders()
    if not deciders or play.turn.all_flipped(deciders) > feed.shown:
        return None
    seats = {seat.connection: index for index, seat in play.seats.items() if seat.connection is not None}
    limit = min(feed.last - 1, play.checkpoint.safe, play.checkpoint.renew_at - 1)
    return FastPath(play, seats, deciders, limit)
