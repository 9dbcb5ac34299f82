"""Gives tables their commands, and carries out the effects that they return."""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.hub.alarms import Alarms
from war_server.hub.peers import Peer, Peers, Writer
from war_server.hub.turns import Turns
from war_server.lobby.directory import Directory
from war_server.lobby.records import TOURNAMENT, Records
from war_server.table import commands as c
from war_server.table import effects as e
from war_server.table.table import Table

log = logging.getLogger("war")


class Write(NamedTuple):
    table: Table | None  # which is to be answered
    row: e.Row | None  # None erases


class Dispatcher:
    def __init__(self, now: Callable[[], float], nudge: Callable[[], None], records: Records) -> None:
        self.now, self.nudge, self.records = now, nudge, records
        self.peers, self.directory, self.alarms = Peers(), Directory(), Alarms()
        self.turns = Turns(now, nudge)
        self.unsaved: dict[str, Write] = {}  # for the next commit
        self.on_left: Callable[[Peer], None] = lambda peer: None
        self.on_decided: Callable[[Table, e.Decided], None] = lambda table, decided: None
        self.on_finished: Callable[[Table], None] = lambda table: None
        self._behind: set[Table] = set()  # with a turn to come
        self._changed: dict[Table, None] = {}
        self._writers: dict[Table, list[Writer]] = {}

    def tell(self, table: Table, command: c.Command) -> bool:
        """Return whether the command advanced a match. A refusal is raised, and a bug ends that table alone."""
        now, advanced = self.now(), False
        try:
            effects = table.handle(command, now)
        except (Refusal, BadInput):
            raise
        except Exception:
            log.exception("%s met a bug. Please report this.", table)
            effects = table.handle(c.Close(Refusal(Reason.table_bug)), now)
        self.alarms.clear(table.setup.id)
        for effect in effects:
            match effect:
                case e.Send():
                    self._send(effect)
                case e.Wake() if effect.at > now:
                    self.alarms.set(table.setup.id, effect.at)
                case e.Wake():
                    self.give_a_turn(table)
                case e.Advanced():
                    advanced = True
                case e.Store():
                    self.write(table.setup.id, Write(table, effect.row))
                case e.StoreCopy():
                    self.write(effect.row.id, Write(None, effect.row))
                case e.Erase():
                    self.write(table.setup.id, Write(table, None))
                case e.Changed():
                    self.directory.file(table)
                    self._changed[table] = None
                case e.Joined():
                    self._join(table, self.peers.by_id[effect.connection], effect.news)
                case e.Parted():
                    self._part(table, self.peers.by_id[effect.connection])
                case e.Left() if effect.connection in self.peers.by_id:
                    self.on_left(self.peers.by_id[effect.connection])
                case e.HangUp():
                    self.hang_up(self.peers.by_id[effect.connection], effect.why)
                case e.Decided():
                    self.on_decided(table, effect)
                case e.Finished():
                    _log_result(table, effect)
                    self.on_finished(table)
                case e.Log():
                    log.info("%s: %s", table, effect.text)
        return advanced

    def write(self, table_id: str, write: Write) -> None:
        self.unsaved[table_id] = write
        self.nudge()

    def withdraw(self, player_id: str) -> bool:
        """Return whether the player was in the tournament."""
        if not (tournament := self.records.tournament) or player_id not in tournament.still_in():
            return False
        tournament.withdraw(player_id)
        self.records.changed.add(TOURNAMENT)
        return True

    def give_a_turn(self, table: Table) -> None:
        if table not in self._behind:
            self._behind.add(table)
            self.turns.add(table.setup.owner, partial(self._take_turn, table))

    def _take_turn(self, table: Table) -> None:
        self._behind.remove(table)
        self.tell(table, c.Tick())

    def _send(self, send: e.Send) -> None:
        for connection in send.connections:
            peer = self.peers.by_id[connection]
            if send.bulky and not peer.closed:
                peer.link.make_room(len(send.frames))
            self.peers.post(peer, send.frames)

    def _join(self, table: Table, peer: Peer, news: str) -> None:
        peer.table, peer.listing = table, None
        peer.writers = self._writers.setdefault(table, [])
        peer.writers.append(peer.link.write)
        peer.origin.enter(table.setup.id)
        if news:
            log.info("%s: %s, from %s", table, news, peer.address)

    def _part(self, table: Table, peer: Peer) -> None:
        if peer.table is table:  # not so if a bug came between the table's taking it in and our hearing of that
            peer.writers.remove(peer.link.write)
            peer.origin.exit(table.setup.id)
            if not peer.writers:
                del self._writers[table]
            peer.table, peer.writers = None, []

    def hang_up(self, peer: Peer, refusal: Refusal) -> None:
        if not peer.closed:
            self.peers.send(peer, m.Error.of(refusal))
            self.peers.flush()
            peer.link.hang_up()
        self.disconnect(peer)

    def disconnect(self, peer: Peer) -> None:
        peer.closed = True
        if peer.id in self.peers.by_id:
            if peer.table:
                self.tell(peer.table, c.Drop(peer.id))
            self.peers.remove(peer)

    def finish_event(self) -> None:
        if self._changed:
            self._merge_twins()
        if self.records.changed:
            self.nudge()
        self.peers.flush()

    def _merge_twins(self) -> None:
        """Move players to a twin table, those who have waited longest first, if all are ready."""
        while self._changed:
            changed, _ = self._changed.popitem()
            if not (merger := self.directory.merger_for(changed)):
                continue
            table, twin = merger
            seats = [seat for seat in table.roster.seats if not (seat.house and table.setup.code)]
            players = [
                c.Newcomer(seat.name, seat.connection, seat.consent.hash, True, seat.bot, player=seat.player)
                for seat in seats
                if seat.connection is not None and seat.ready
            ]
            if len(players) == len(seats):
                players = players[: twin.setup.size - len(twin.roster.seats)]
                for player in players:
                    self.tell(table, c.Leave(player.connection))
                self.tell(twin, c.Sit(players))


def _log_result(table: Table, finished: e.Finished) -> None:
    record, result = finished.record, finished.record.result
    assert result
    outcome = "a draw" if result.winner is None else f"won by {record.names[result.winner]}"
    departures = [(record.names[move.seat], move.why) for move in record.moves if move.seat is not None]
    remarks = [f"{name} {'was removed by the host' if name in finished.removed else why}" for name, why in departures]
    if result.reason == "forfeited" and result.winner is not None:
        outcome = f"awarded to {record.names[result.winner]}"
    sides = " against ".join(record.names) + (f" ({'; '.join(remarks)})" if remarks else "")
    title = parse_rules(record.rules).title
    log.info("%s: match %s, %s, %s, was %s in %d rounds", table, finished.match, title, sides, outcome, result.rounds)
