"""Gives commands to the tables and the club, and carries out the effects that they return."""

import logging
from collections import deque
from collections.abc import Callable
from typing import assert_never

from msgspec import structs

from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.limits import Limit
from war_protocol.reasons import Reason
from war_server.club import commands as club_commands
from war_server.club import effects as club_effects
from war_server.club.club import Club
from war_server.hub import one_place
from war_server.hub.alarms import Alarms
from war_server.hub.committer import Committer, Write
from war_server.hub.peers import Peer, Peers
from war_server.hub.turns import Turns
from war_server.lobby.directory import Directory
from war_server.table import commands as c
from war_server.table import effects as e
from war_server.table.table import Table

log = logging.getLogger("war")


class Router:
    def __init__(
        self,
        now: Callable[[], float],
        peers: Peers,
        directory: Directory,
        club: Club,
        committer: Committer,
        alarms: Alarms,
        turns: Turns,
    ) -> None:
        self._now, self._peers, self._directory, self._club = now, peers, directory, club
        self._committer, self._alarms, self._turns = committer, alarms, turns
        self._club_effects: deque[club_effects.Effect] = deque()
        self._changed: dict[Table, None] = {}  # the tables whose seats this event has changed, as an ordered set

    # Tables

    def tell(self, table: Table, command: c.Command) -> bool:
        """Give a table a command, and return whether that advanced a match. A bug closes that one table."""
        now = self._now()
        try:
            effects = table.handle(command, now)
        except (Refusal, BadInput):
            raise
        except Exception:
            log.exception("%s met a bug. Please report this.", table)
            effects = table.handle(c.Close(Refusal(Reason.table_bug)), now)
        self._alarms.clear(table.setup.id)
        advanced = False
        for effect in effects:
            if type(effect) is e.Advanced:
                advanced = True
            else:
                self._do_for_table(table, effect, now)
        return advanced

    def _do_for_table(self, table: Table, effect: e.Effect, now: float) -> None:
        peers = self._peers
        match effect:
            case e.Send():
                for connection in effect.connections:
                    peers.post(peers.by_id[connection], effect.frames, effect.bulky)
            case e.Wake() if effect.at > now:
                self._alarms.set(table.setup.id, effect.at)
            case e.Wake():
                self._turns.add_tick(table)
            case e.Store():
                self._committer.write(table.setup.id, Write(effect.row, table))
            case e.StoreCopy():
                self._committer.write(effect.row.id, Write(effect.row))
            case e.Erase():
                self._committer.write(table.setup.id, Write(None, table))
            case e.Changed():
                self._directory.file(table)
                self._changed[table] = None
            case e.Joined():
                peers.arrive(peer := peers.by_id[effect.connection], table)
                if effect.news:
                    log.info("%s: %s, from %s", table, effect.news, peer.address)
            case e.Parted():
                peers.depart(peers.by_id[effect.connection], table)
            case e.Left() if effect.connection in peers.by_id:
                self._confirm_leave(peers.by_id[effect.connection])
            case e.HangUp():
                self.hang_up(peers.by_id[effect.connection], effect.why)
            case e.Decided():
                self.tell_club(club_commands.MatchDecided(table.setup, effect))
            case e.Finished():
                _log_result(table, effect)
                self.tell_club(club_commands.Refresh(table.roster.audience))
            case e.Log():
                log.info("%s: %s", table, effect.text)

    def _confirm_leave(self, peer: Peer) -> None:
        """Answer a `leave`, and go on with any messages that came after it."""
        if peer.leaving:
            peer.leaving = False
            self._peers.send(peer, m.Left())
            if peer.reader.buffer:
                self._turns.add_peer(peer)

    # The club

    def tell_club(self, command: club_commands.Command) -> None:
        """Give the club a command, and carry out its effects in the order that it made them.

        An effect may lead a table to tell the club something, whose effects must then wait behind the rest of ours.
        """
        waiting = self._club_effects
        is_under_way = bool(waiting)
        waiting += self._club.handle(command, self._now())
        while waiting and not is_under_way:
            try:
                self._do_for_club(waiting[0])
            except Exception:
                log.exception("The club met a bug. Please report this.")
            waiting.popleft()

    def _do_for_club(self, effect: club_effects.Effect) -> None:
        """An earlier effect of the same command may have closed the connection or the table that this one names."""
        match effect:
            case club_effects.Tell():
                if peer := self._peers.by_id.get(effect.connection):
                    self._peers.post(peer, effect.frame)
            case club_effects.Refuse():
                if peer := self._peers.by_id.get(effect.connection):
                    self.refuse(peer, effect.why)
            case e.HangUp():
                if peer := self._peers.by_id.get(effect.connection):
                    self.hang_up(peer, effect.why)
            case club_effects.TellTable():
                if table := self._directory.tables.get(effect.table):
                    self.tell(table, effect.command)
            case club_effects.TellFoundTable():
                self.tell(effect.table, effect.command)
            case club_effects.CloseTable():
                self._close(effect.table, effect.why)
            case club_effects.Save():
                self._committer.save_records(effect.number, effect.rows)
            case club_effects.AnswerHost():
                effect.reply(effect.answer)
            case club_effects.Log():
                log.info("%s", effect.text)
            case _:
                assert_never(effect)

    def _close(self, table_id: str, why: Refusal) -> None:
        write = self._committer.pending(table_id)
        if table := self._directory.tables.get(table_id) or (write and write.table):
            self.tell(table, c.Close(why))
        else:
            self._committer.write(table_id, Write(None))

    # Connections

    def refuse(self, peer: Peer, why: Refusal) -> None:
        """Tell a peer why it is refused. If it has met a limit, the host is told too."""
        self._peers.send(peer, m.Error.of(why))
        if limit := Limit.__members__.get(why.reason.name):
            self.note_limit(peer, limit)

    def note_limit(self, peer: Peer, limit: Limit) -> None:
        if peer.id in self._peers.by_id:
            self.tell_club(club_commands.MetLimit(limit, self._club.state.name_or_address(peer.id)))

    def hang_up(self, peer: Peer, why: Refusal) -> None:
        if not peer.closed:
            self.refuse(peer, why)
            self._peers.flush()
            peer.link.hang_up()
        self.disconnect(peer)

    def disconnect(self, peer: Peer) -> None:
        peer.closed = True
        if peer.id in self._peers.by_id:
            if peer.table:
                self.tell(peer.table, c.Drop(peer.id))
            self.tell_club(club_commands.Disconnected(peer.id))
            self._peers.remove(peer)

    def finish_event(self) -> None:
        """Call this after each thing that the hub is told. It sends all that is waiting for the peers."""
        while self._changed:
            table, _ = self._changed.popitem()
            for other, player in list(one_place.left_behind(self._club.state, self._directory, table)):
                self.tell(other, c.Release(player))
            if move := self._directory.move_for(table):
                self._move(*move)
            elif merger := self._directory.merger_for(table):
                self._merge(*merger)
        self._peers.flush()

    def _move(self, table: Table, destination: Table) -> None:
        """Move a person who waits alone. They have agreed to a deal there only if its game is the same."""
        assert table.lone
        person = table.lone.as_newcomer()
        if any(place is destination for _, place in one_place.other_places(self._club.state, person.connection)):
            return
        person = structs.replace(person, ready=person.ready and table.setup.rules == destination.setup.rules)
        self.tell(table, c.Leave(person.connection))
        try:
            self.tell(destination, c.Queue(person))
        except Refusal as refusal:  # there is no room even to watch
            self.hang_up(self._peers.by_id[person.connection], refusal)

    def _merge(self, table: Table, twin: Table) -> None:
        """Move a half-empty table's players to its twin, those who have waited longest first, if all are ready."""
        seats = [seat for seat in table.roster.seats if not (seat.house and table.setup.code)]
        seats = [seat for seat in seats if not (seat.absent and seat.index is None)]
        players = [seat.as_newcomer() for seat in seats if seat.here and seat.ready]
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
