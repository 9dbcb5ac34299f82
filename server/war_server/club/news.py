"""Telling each member what is on the noticeboard. It remembers what they were told, and sends only what is new."""

from collections.abc import Iterable

from msgspec import structs

from war_protocol.messages import Limits
from war_server.club.effects import ClubStep, Tell
from war_server.club.members import Member
from war_server.club.neighbours import Neighbours
from war_server.club.noticeboard import Noticeboard
from war_server.club.state import ClubState
from war_server.table.commands import Connection


class ClubNews:
    def __init__(self, club: ClubState, board: Noticeboard) -> None:
        self._club, self._board = club, board
        self._neighbours = Neighbours(club)
        self._called: object = None  # the edition and the countdowns that the entrants last heard of
        self._entrants: set[str] = set()  # who they were then

    def tell(self, connections: Iterable[Connection], step: ClubStep) -> None:
        self._board.check_the_date()
        for connection in connections:
            if member := self._club.members.by_connection.get(connection):
                self._tell_follower(member, step)
                self._tell_entry(member, step)

    def tell_entrants(self, step: ClubStep) -> None:
        """Tell entrants at once when their table opens. All other news waits for a `Refresh`, within a second."""
        board = self._board
        if not (board.entrants or self._entrants):
            return
        state = board.edition, board.countdowns(step.now)
        if state != self._called:
            for player_id in [*board.entrants, *sorted(self._entrants - board.entrants.keys())]:
                for member in self._club.members.of(player_id):
                    self._tell_entry(member, step)
            self._called, self._entrants = state, set(board.entrants)

    def _tell_follower(self, member: Member, step: ClubStep) -> None:
        if not member.following:
            return
        self._tell_standings(member, member.following.patient, step)
        if member.told_limits != self._club.limits.edition:
            member.told_limits = self._club.limits.edition
            step.send(member.connection, Limits())
        self._tell_tournament(member, step)
        here = self._neighbours.frame(step.now)
        if member.told_here != here:
            member.told_here = here
            step.emit(Tell(member.connection, here))

    def _tell_standings(self, member: Member, is_patient: bool, step: ClubStep) -> None:
        """Send the standings if they have changed. In a class, that is at the end of everybody's every match."""
        board = self._board
        table = self._club.callers[member.connection].table
        edition = None if is_patient and table and table.phase == "playing" else board.edition
        near = board.rows_of(self._players_near(member))
        renames = self._club.saving.on_disk.renames  # these never wait, since the old name may be a rude one
        standings = edition, renames, len(self._club.requests), self._club.guesses.stopped, near
        if member.told_standings != standings:
            member.told_standings = standings
            step.send(member.connection, structs.replace(board.standings(), near=near))

    def _tell_tournament(self, member: Member, step: ClubStep) -> None:
        if not member.following:
            return
        frame = self._board.tournament_frame(step.now, member.following.live)
        if member.told_tournament != frame:
            member.told_tournament = frame
            step.emit(Tell(member.connection, frame))

    def _tell_entry(self, member: Member, step: ClubStep) -> None:
        """Send a player's entry if it has changed. A new state follows the tournament, since one screen shows both."""
        if member.player and (entry := self._board.entry(member.player, step.now)) != member.told_entry:
            if member.told_entry and member.told_entry.state != entry.state:
                self._tell_tournament(member, step)
            member.told_entry = entry
            step.send(member.connection, entry)

    def _players_near(self, member: Member) -> list[str]:
        """The ids of the member's own player, and then of those who sit at their table or played its last match."""
        players = [member.player]
        if table := self._club.callers[member.connection].table:
            players += [seat.player for seat in table.roster.seats]
            players += [seat.player for seat in table.play.seats.values()] if table.play else []
        return [player for player in dict.fromkeys(players) if player]
