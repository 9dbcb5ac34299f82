"""What each command changes. A handler only notes the change, or refuses it: what follows is for `settle`."""

from collections.abc import Callable
from typing import Any

from war_game.bots import HOUSE_STRATEGIES
from war_game.errors import pick
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.table import commands as c
from war_server.table import waiting
from war_server.table.effects import Advanced, HangUp, Log, Step
from war_server.table.giving_way import go_on_without, make_room
from war_server.table.returning import own_seat, sit_again, take_back
from war_server.table.roster import Arrival, Seat
from war_server.table.state import TableState

HOUSE_NAMES = {
    "default": ("Plain", "Simple", "Steady"),
    "random": ("Wild", "Dizzy", "Lucky"),
    "smart": ("Smart", "Clever", "Crafty"),
}

# Coming and going


def sit(table: TableState, command: c.Sit, step: Step) -> None:
    for player in command.players:
        if seat := own_seat(table, player):
            sit_again(table, seat, player, step)
        else:
            _make_room(table, step)
            table.seat(player, step)
    for strategy in command.house:
        _seat_house_bot(table, strategy)


def resume(table: TableState, command: c.Resume, step: Step) -> None:
    """Give a seat back to whoever has its token, even if another connection is using it."""
    if table.life == "closed" or not (seat := table.roster.holder_of(command.token_hash)):
        raise Refusal(Reason.seat_not_held)
    take_back(table, Arrival(command.connection, seat, command.match, command.seen), seat, command.dozing, step)


def reclaim(table: TableState, command: c.Reclaim, step: Step) -> None:
    seat = next((seat for seat in table.roster.seats if seat.player == command.player and not seat.gone), None)
    if not seat:
        raise Refusal(Reason.left_that_match)
    take_back(table, Arrival(command.connection, seat), seat, command.dozing, step)
    table.issue_token(seat, step)


def watch(table: TableState, command: c.Watch, step: Step) -> None:
    if len(table.roster.watchers) >= (most := table.settings.max_watchers):
        raise Refusal(Reason.too_many_watchers, count=most)
    table.roster.add_watcher(command.connection, command.name, step)


def queue(table: TableState, command: c.Queue, step: Step) -> None:
    player = command.player
    if seat := own_seat(table, player):
        sit_again(table, seat, player, step)
    elif table.has_room and table.barred_until is None:
        table.seat(player, step)
    else:
        if player.connection not in table.roster.watchers:
            watch(table, c.Watch(player.connection, player.name), step)
        table.wake()  # it may have been falling asleep
        table.roster.line.join(player)


def doze(table: TableState, command: c.Doze, step: Step) -> None:
    table.roster.note_dozing(command.connection, command.dozing, step.now)


def say(table: TableState, command: c.Say, step: Step) -> None:
    roster = table.roster
    if seat := roster.seat_of(command.connection):
        step.send(roster.audience, m.Said(seat.name, command.text, animal=command.animal))
    else:
        name = roster.watchers[command.connection].name or "A watcher"
        step.send(roster.audience, m.Said(name, command.text, watcher=True, animal=command.animal))


def drop(table: TableState, command: c.Drop, step: Step) -> None:
    """Note a lost connection. A seat that has been dealt in is held, and so is a person's in a waiting room.

    A newcomer who drops during a deal loses the seat, or they could come back to spoil every deal.
    """
    if not (seat := table.roster.seat_of(command.connection)):
        table.roster.detach(command.connection, step)
        return
    step.emit(Log(f"{seat.name} lost the connection"))
    if seat.index is not None or (seat.is_person and not table.deal and not table.setup.tournament):
        table.disconnect(seat, step)
        seat.consent.lapse()
    else:
        table.unseat(seat, step)


def replace(table: TableState, command: c.Replace, step: Step) -> None:
    if seat := table.roster.seat_of(command.connection):
        seat.restored = True
        seat.consent.lapse()
    _hang_up_on_older(table, command.connection, step)


def release(table: TableState, command: c.Release, step: Step) -> None:
    roster = table.roster
    seats = [seat for seat in roster.seats if seat.player == command.player and seat.absent]
    for seat in seats if table.phase == "waiting" else ():
        go_on_without(table, seat, step)
    for waiter in list(roster.queue.values()):
        if waiter.player == command.player and waiter.dozing:
            _hang_up_on_older(table, waiter.connection, step)
    roster.line.forget_place_of(command.player)


def _hang_up_on_older(table: TableState, connection: c.Connection, step: Step) -> None:
    table.roster.detach(connection, step)
    step.emit(HangUp(connection, Refusal(Reason.seat_taken_up)))


def leave(table: TableState, command: c.Leave, step: Step) -> None:
    if seat := table.roster.seat_of(command.connection):
        table.unseat(seat, step)
    else:
        table.roster.line.leave(command.connection)
        table.roster.detach(command.connection, step)
    table.saving.note_departure(command.connection, from_match=bool(seat and table.unfinished))


def remove(table: TableState, command: c.Remove, step: Step) -> None:
    seat = table.roster.seat_with_id(command.seat)
    if not seat or seat.gone:
        return
    connection = seat.connection
    table.unseat(seat, step, "forfeited")
    table.saving.note_departure(None, from_match=bool(table.unfinished))
    if connection is not None:
        step.emit(HangUp(connection, command.why))


def keep_out(table: TableState, command: c.KeepOut, step: Step) -> None:
    if seat := table.roster.seat_with_id(command.seat):
        seat.consent.kept_out = command.kept_out


def rename_seat(table: TableState, command: c.RenameSeat, step: Step) -> None:
    if seat := table.roster.seat_with_id(command.seat):
        player = "" if table.setup.tournament else command.player
        table.roster.rename_seat(seat, command.name, player, command.animal)


def rename_watcher(table: TableState, command: c.RenameWatcher, step: Step) -> None:
    table.roster.rename_watcher(command.connection, command.name)


def hold_forfeits(table: TableState, command: c.HoldForfeits, step: Step) -> None:
    if table.clock:
        table.clock.forfeits_held = command.held


def summon(table: TableState, command: c.Summon, step: Step) -> None:
    if play := table.unfinished:
        play.summoned = play.seats_to_summon(command.players)


def forfeit(table: TableState, command: c.Forfeit, step: Step) -> None:
    if command.winner and (play := table.unfinished):
        for index, seat in play.seats.items():
            if seat.player != command.winner:
                play.leave(index, "forfeited")
    table.abandon(command.why, step)


def call_time(table: TableState, command: c.CallTime, step: Step) -> None:
    if play := table.unfinished:
        play.call_time()


# What a seat asks for


def from_seat(table: TableState, command: c.FromSeat, step: Step) -> None:
    if not (seat := table.roster.seat_of(command.connection)):
        raise Refusal(Reason.not_seated)
    match message := command.message:
        case m.Flip() | m.Choose() | m.Pause() | m.Resign() | m.Clocks() | m.Finish():
            _move(table, seat, message, step)
        case m.Open():
            if table.deal and seat in table.deal.unopened:  # otherwise it is late or a repeat, and is ignored
                table.deal.open(seat, message.value)
                step.emit(Advanced())
        case _:
            _prepare(table, seat, message, step)


def _move(table: TableState, seat: Seat, message: c.InMatch, step: Step) -> None:
    """Handle a message about the match in play. One that arrives just after the match's end does no harm."""
    play, index = table.play, seat.index
    if not play or play.stage == "dealt" or index is None:
        raise Refusal(Reason.match_not_begun)
    advanced = False
    match message:
        case m.Flip():
            advanced = play.flip(index, message.n)
        case m.Choose():
            advanced = play.choose(index, message.n, message.choice)
        case m.Pause():
            play.withdraw(index)
        case m.Resign():
            play.leave(index, "resigned")
        case m.Clocks() if table.setup.tournament:
            raise Refusal(Reason.no_pause_in_tournament)
        case m.Clocks() if table.clock:
            if message.paused and index not in play.feed.playing:
                raise Refusal(Reason.only_players_pause)
            table.clock.set_paused(index, message.paused, step.now)
        case m.Finish():
            play.agree_to_finish(index, message.agree)
    play.stand_ins.note_move(index)
    if advanced:
        step.emit(Advanced())


def _prepare(table: TableState, seat: Seat, message: c.BetweenMatches, step: Step) -> None:
    """Handle a message that prepares the next match."""
    if table.phase != "waiting":
        raise Refusal(Reason.match_not_over)
    if table.setup.tournament and (table.play or not isinstance(message, m.Ready)):
        raise Refusal(Reason.one_match_only)
    seats = table.roster.seats
    match message:
        case m.Ready():
            if seat.ready:
                raise Refusal(Reason.ready_already)
            if table.is_copy:  # its owner has seen the ending, and plays on here
                table.issue_token(seat, step)
            seat.consent.give(message.hash, step.now)
            step.emit(Advanced())
        case m.Invite():
            strategy = pick("house bot", message.strategy, HOUSE_STRATEGIES)
            _make_room(table, step)
            _seat_house_bot(table, strategy)
        case m.Dismiss():
            if message.seat >= len(seats) or not seats[message.seat].house:
                raise Refusal(Reason.not_a_house_bot)
            table.unseat(seats[message.seat], step)
        case m.Change():
            waiting.change_game(table, seat, parse_rules(message.rules), step)
        case m.Start():
            waiting.start_without_the_rest(table, seat, step)


def _make_room(table: TableState, step: Step) -> None:
    if not make_room(table, step):
        raise Refusal(Reason.table_full)


def _seat_house_bot(table: TableState, strategy: str) -> None:
    alike = [seat for seat in table.roster.seats if seat.house == strategy]
    names = HOUSE_NAMES[strategy]
    table.roster.add(Seat(f"{names[len(alike) % len(names)]} Bot", house=strategy))


# What the server tells a table


def stored(table: TableState, command: c.Stored, step: Step) -> None:
    table.saving.done(table.play)


def store_failed(table: TableState, command: c.StoreFailed, step: Step) -> None:
    if table.play:
        table.saving.failed(command.cause, table.roster.audience, step)


def tick(table: TableState, command: c.Tick, step: Step) -> None:
    if table.clock:
        table.clock.tick(step.now)


def sleep(table: TableState, command: c.Sleep, step: Step) -> None:
    table.sleep(None, step)


def retire(table: TableState, command: c.Retire, step: Step) -> None:
    table.retire(step)


def close(table: TableState, command: c.Close, step: Step) -> None:
    table.close(command.why, step)


HANDLERS: dict[type, Callable[[TableState, Any, Step], None]] = {
    c.Sit: sit,
    c.Queue: queue,
    c.Resume: resume,
    c.Reclaim: reclaim,
    c.Say: say,
    c.Watch: watch,
    c.Doze: doze,
    c.Drop: drop,
    c.Replace: replace,
    c.Release: release,
    c.Leave: leave,
    c.Remove: remove,
    c.KeepOut: keep_out,
    c.RenameSeat: rename_seat,
    c.RenameWatcher: rename_watcher,
    c.HoldForfeits: hold_forfeits,
    c.Summon: summon,
    c.Forfeit: forfeit,
    c.CallTime: call_time,
    c.FromSeat: from_seat,
    c.Stored: stored,
    c.StoreFailed: store_failed,
    c.Tick: tick,
    c.Sleep: sleep,
    c.Retire: retire,
    c.Close: close,
}
