"""Bringing a connection to a table: to sit, to take its seat back, or to watch."""

from collections.abc import Callable

from war_game.bots import HOUSE_STRATEGIES
from war_game.errors import pick
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.names import clean_name
from war_protocol.reasons import Reason
from war_server.club import admission, rounds
from war_server.club.commands import AdmitGuest, Refresh
from war_server.club.state import ClubState
from war_server.hub import one_place
from war_server.hub.archive import Archive
from war_server.hub.peers import Peer, Peers
from war_server.hub.router import Router
from war_server.lobby.directory import Directory
from war_server.lobby.matchmaking import Matchmaker
from war_server.origin import Seeker, is_loopback
from war_server.settings import Settings
from war_server.table import commands as c
from war_server.table.setup import Setup
from war_server.table.state import Random
from war_server.table.table import Table


class Seating:
    def __init__(
        self,
        router: Router,
        peers: Peers,
        directory: Directory,
        archive: Archive,
        club: ClubState,
        settings: Settings,
        random: Random,
        now: Callable[[], float],
    ) -> None:
        self._router, self._peers, self._directory, self._archive = router, peers, directory, archive
        self._club, self._settings, self._random, self._now = club, settings, random, now
        self._matchmaker = Matchmaker(directory, settings, random, archive.casual_table)

    def join(self, peer: Peer, join: m.Join) -> None:
        self._drop_earlier_try(peer, join)
        if join.table and (
            setup := rounds.setup_of_pairing(self._club, join.table, self._player_id(peer), self._now())
        ):
            self._join_pairing(peer, join, setup)
            return
        house = [pick("house bot", strategy, HOUSE_STRATEGIES) for strategy in join.house]
        key = c.key_of(self._player_id(peer), clean_name(join.name))
        own_tables = [table for member, table in one_place.other_places(self._club, peer.id) if not member.away]
        if own_tables and join.others and join.wait and join.code is None and join.table is None:
            table = own_tables[0]
        else:
            table = self._matchmaker.table_for(join, key, self._seeker(peer), self._now())
        newcomer = self._newcomer(peer, table, join)
        if not self._take_over(peer, newcomer.name):
            return
        if join.wait and table.roster.seats:
            self._enter(peer, table, c.Queue(newcomer))
        elif table.barred_until is not None:
            raise Refusal(Reason.dealing_again)
        else:
            self._enter(peer, table, c.Sit([newcomer], [] if table.roster.seats else house))

    def queue_here(self, peer: Peer, table: Table, join: m.Join) -> None:
        """Put a watcher in line for a seat at the table that they are watching."""
        newcomer = self._newcomer(peer, table, join)
        if self._take_over(peer, newcomer.name):
            self._router.tell(table, c.Queue(newcomer))

    def _take_over(self, peer: Peer, name: str) -> bool:
        """Free the places that this person's other connections hold, and return whether this one may now have one.

        If they are playing a match on another connection, this one watches it instead.
        """
        places = one_place.other_places(self._club, peer.id)
        for member, table in places:
            if one_place.is_in_a_match(member, table) and not member.away:
                if not peer.table:
                    self._router.tell(table, c.Watch(peer.id, name))
                return False
        if one_place.has_been_replaced(self._club, peer.id):
            self._router.hang_up(peer, Refusal(Reason.seat_taken_up))
            return False
        for member, table in places:
            if not one_place.is_in_a_match(member, table):
                self._router.tell(table, c.Replace(member.connection))
        return True

    def resume(self, peer: Peer, resume: m.Resume) -> None:
        table, token_hash = self._archive.table_for(resume), hashed(resume.token)
        seat = table.roster.holder_of(token_hash)
        assert seat
        admission.check_not_banned(self._club, seat)
        is_needed = table.unfinished or table.setup.tournament
        if not (is_needed or peer.away) and one_place.has_been_replaced(self._club, peer.id):
            self._router.hang_up(peer, Refusal(Reason.seat_taken_up))
            return
        if not seat.player:  # a player is let in by their secret, or one token would let in any number of guests
            self._router.tell_club(AdmitGuest(peer.id))
        self._enter(peer, table, c.Resume(peer.id, token_hash, resume.match, resume.seen, peer.away or resume.away))

    def watch(self, peer: Peer, watch: m.Watch) -> None:
        table = self._matchmaker.find(watch.table, watch.code, self._seeker(peer), self._now())
        has_a_name = self._player_id(peer) or clean_name(watch.name)
        self._router.tell(table, c.Watch(peer.id, self._admit(peer, watch.name) if has_a_name else ""))

    def _drop_earlier_try(self, peer: Peer, join: m.Join) -> None:
        """Close the connection on which the same client joined before. It may have died before its token arrived."""
        self._peers.set_key(peer, None)
        if earlier := self._peers.by_key.get(join.key):
            seat = earlier.table and earlier.table.roster.seat_of(earlier.id)
            if earlier.table and seat and seat.index is None:
                self._router.tell(earlier.table, c.Leave(earlier.id))
            self._router.hang_up(earlier, Refusal(Reason.joined_again))
        self._peers.set_key(peer, join.key)

    def _join_pairing(self, peer: Peer, join: m.Join, setup: Setup) -> None:
        """Seat an entrant at their tournament table. Their one seat there goes to their newest connection."""
        player_id = self._player_id(peer)
        table = self._archive.table_of_pairing(setup.id, player_id)
        if table and table.play:
            self._enter(peer, table, c.Reclaim(peer.id, player_id, peer.away))
            return
        for member in self._club.members.of(player_id):
            other = self._peers.by_id[member.connection]
            if table and other.table is table:
                self._router.hang_up(other, Refusal(Reason.joined_again))
        if not table or table.life == "closed":
            table = Table(setup, self._settings, self._random, self._now())
        self._enter(
            peer, table, c.Queue(self._describe(peer, join, self._admit(peer, join.name), ready=True, host=False))
        )

    def _enter(self, peer: Peer, table: Table, command: c.Sit | c.Queue | c.Resume | c.Reclaim) -> None:
        """Give the table the command, if the limits on tables allow. A deserted table makes room in memory."""
        directory, most = self._directory, self._settings.max_tables
        has_its_share = not is_loopback(peer.address) and len(peer.origin.tables) >= self._settings.share(most)
        if has_its_share and table.roster.unattended_since is not None:
            raise Refusal(Reason.address_has_too_many_tables)
        if table.setup.id not in directory.tables:
            if len(directory.tables) >= most:
                if not directory.unattended:
                    raise Refusal(Reason.server_has_too_many_tables, count=most)
                self._router.tell(next(iter(directory.unattended)), c.Retire())
            if not table.saving.has_row:
                self._archive.check_room()
        self._router.tell(table, command)
        self._archive.note_woken(table.setup.id)
        self._update_names(table)
        if self._club.records.door.list_closed:  # it may have been closed while this table slept
            self._router.tell_club(Refresh([peer.id]))

    def _update_names(self, table: Table) -> None:
        """Give each seat its player's present name and animal, which may have changed while the table slept."""
        for seat in list(table.roster.seats):
            player = self._club.records.players.get(seat.player)
            if player and (player.name, player.animal) != (seat.name, seat.animal):
                self._router.tell(table, c.RenameSeat(seat.id, player.name, animal=player.animal))

    def _seeker(self, peer: Peer) -> Seeker:
        """The peer as a `Seeker`. A player also has their own allowance, so they cannot use up their class's."""
        misses = [peer.origin.misses]
        if player_id := self._player_id(peer):
            misses.append(self._peers.code_misses.of(player_id, self._now()))
        return Seeker(peer.address, misses)

    def _newcomer(self, peer: Peer, table: Table, join: m.Join) -> c.Newcomer:
        if table.setup.tournament:
            raise Refusal(Reason.table_is_a_pairings)
        wants_the_next_match = join.wait and table.play is not None
        ready = table.setup.fixed or join.bot or wants_the_next_match
        return self._describe(peer, join, self._admit(peer, join.name, join.bot), ready, join.host)

    def _describe(self, peer: Peer, join: m.Join, name: str, ready: bool, host: bool) -> c.Newcomer:
        player = self._club.player_at(peer.id)
        player_id, animal = (player.id, player.animal) if player else ("", "")
        return c.Newcomer(name, peer.id, join.hash, ready, join.bot, host, player_id, animal, join.ask_again, peer.away)

    def _admit(self, peer: Peer, typed_name: str, bot: bool = False) -> str:
        """Let the peer in, unless a ban or the lock forbids it, and return the name that it goes by."""
        name = admission.name_at_table(self._club, peer.id, typed_name, bot)
        self._router.tell_club(AdmitGuest(peer.id))
        return name

    def _player_id(self, peer: Peer) -> str:
        player = self._club.player_at(peer.id)
        return player.id if player else ""
