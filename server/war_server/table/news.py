"""Telling everyone how the table stands. It remembers what was told, and sends whatever is new."""

from collections.abc import Sequence

from war_game.rules import MAX_SEATS
from war_protocol import messages as m
from war_server.table.commands import Connection
from war_server.table.deal import Deal
from war_server.table.effects import Changed, Send, Step
from war_server.table.play import Play
from war_server.table.roster import Arrival, Seat
from war_server.table.state import TableState


class News:
    """Remembers what a table's connections have been told, so that each is sent only what is new."""

    __slots__ = ("_asked", "_deal", "_question", "_seats", "_watchers")

    def __init__(self) -> None:
        self._seats: object = None  # a summary of the last `table` message, to compare with
        self._watchers = 0
        self._deal: Deal | None = None  # the deal whose `commit` everyone has been sent
        self._question = 0  # the reveal whose questions have gone to `_asked`
        self._asked: list[Connection] = []

    def tell(self, table: TableState, step: Step, same_seats: bool) -> None:
        """Bring arrivals up to date, and tell everyone what has changed, in the order that `docs/protocol.md` gives."""
        roster, play = table.roster, table.play
        arrivals = roster.admit() if roster.arrivals else ()
        for arrival in arrivals:
            if play and arrival.seat and not table.deal:
                self._catch_up(play, arrival, arrival.seat, step)
        if arrivals or not (same_seats or table.saving.departure_unsaved):
            self._publish(table, arrivals, step)
        if deal := table.deal:
            returned = [arrival.connection for arrival in arrivals if arrival.seat]
            step.send(returned if deal is self._deal else roster.audience, deal.commit)
        self._deal = deal
        if play and play.stage == "running":
            for arrival in arrivals:
                if not arrival.seat:
                    send_snapshot(play, arrival.connection, None, play.feed.shown, step)
            self._ask(play, step)
        else:
            self._question = 0

    def _catch_up(self, play: Play, arrival: Arrival, seat: Seat, step: Step) -> None:
        """Send a returning player a snapshot of the match, and any open question or the end that they missed."""
        missed_the_end = play.stage == "over" and play.id == arrival.match
        if seat.index is not None and (play.stage == "running" or missed_the_end):
            send_snapshot(play, arrival.connection, seat.index, arrival.seen, step, play.id != arrival.match)
            self._ask(play, step)
            if missed_the_end:
                send_end(play, seat.owner, step)

    def _ask(self, play: Play, step: Step) -> None:
        """Send each open question to the owner of its seat, once for each connection."""
        if not (asks := play.feed.asks):
            return
        if self._question != play.feed.shown + 1:
            self._question, self._asked = play.feed.shown + 1, []
        for seat, ask in asks.items():
            connection = play.seats[seat].connection
            if connection is None or connection in self._asked or seat in play.turn.answers:
                continue
            if play.decides(seat):
                self._asked.append(connection)
                step.send([connection], ask)

    def _publish(self, table: TableState, arrivals: Sequence[Arrival], step: Step) -> None:
        """Send a `table` message if the table has changed.

        If only the number of watchers has, it goes just to the seats and the arrivals. Telling every watcher of every
        other would cost the square of their number.
        """
        roster, phase = table.roster, table.phase
        stand_ins: frozenset[int] = frozenset()
        finishers: frozenset[int] = frozenset()
        if table.play and phase == "playing":
            stand_ins = table.play.stand_ins.seats
            finishers = table.play.finishers | table.play.agreed
        sitting = [
            (s, s.name, s.player, s.animal, s.connection, s.consent.given, s.gone, s.dozing, s.host)
            for s in roster.seats
        ]
        line = list(roster.queue.values())
        queue = [player.name for player in line[:MAX_SEATS]]
        seats = (table.setup, phase, sitting, stand_ins, finishers, table.paused_by, line, _forfeits_are_held(table))
        readers: Sequence[Connection]
        if seats != self._seats:
            readers = roster.audience
            step.emit(Changed())
        elif len(roster.watchers) != self._watchers:
            seated = [seat.connection for seat in roster.seats if seat.connection is not None]
            readers = seated + [arrival.connection for arrival in arrivals]
        else:
            return
        self._seats, self._watchers = seats, len(roster.watchers)
        setup = table.setup
        sitters = [_sitter(table, seat, seat.index in stand_ins, step.now) for seat in roster.seats]
        for sitter, seat in zip(sitters, roster.seats, strict=True):
            sitter.finish = seat.index in finishers
            if table.play and phase == "playing" and seat.index is not None:
                sitter.declined = seat.index == table.play.declined_by
        places = {seat.connection: place for place, seat in enumerate(roster.seats)}
        message = m.Table(setup.id, setup.rules.text, setup.size, setup.fixed, phase, sitters, None, setup.code)
        message.watchers, message.paused, message.next = self._watchers, table.paused_by, queue
        message.tournament = setup.tournament
        message.changed_by = table.changed_by
        message.stand_ins = not table.settings.forfeit
        in_line = roster.line.numbers()
        for connection in readers:
            message.you, message.in_line = places.get(connection), in_line.get(connection, 0)
            step.send([connection], message)


def _sitter(table: TableState, seat: Seat, stood_in: bool, now: float) -> m.Sitter:
    """A seat as the `table` message describes it."""
    sitter = m.Sitter(
        seat.name, "here", seat.ready, seat.wins, host=seat.host and seat.here, id=seat.id, player=seat.player
    )
    sitter.animal = seat.animal
    if seat.house:
        sitter.state = "house"
    elif seat.gone:
        sitter.state = "gone"
    elif stood_in:
        sitter.state = "stand_in"
    elif seat.away and not _forfeits_are_held(table):
        sitter.state, sitter.grace = "away", max(0, round(table.grace_ends(seat, now) - now, 1))
    elif not seat.here:
        sitter.state = "away"
    return sitter


def _forfeits_are_held(table: TableState) -> bool:
    """Whether a tournament is on hold, so that no grace is running out."""
    return table.clock is not None and table.clock.forfeits_held


def send_snapshot(
    play: Play, connection: Connection, you: int | None, seen: int, step: Step, with_commit: bool = False
) -> None:
    """Send a connection the match so far: who plays, and the recent reveals after `seen`."""
    record, reveals = play.feed.record, play.feed.recent(seen)
    ids = [play.seats[index].id if index in play.seats else 0 for index in range(len(record.names))]
    missed = max(0, reveals[0].n - 1 - seen)
    commit = record.commit() if with_commit else None
    step.send([connection], m.Snapshot(play.id, record.rules, record.names, reveals, you, missed, ids, commit))


def send_end(play: Play, connections: Sequence[Connection], step: Step) -> None:
    step.emit(Send(connections, play.feed.end_frame(), bulky=True))
