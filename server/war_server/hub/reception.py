"""Who gets in, and under what name: identities, guests, bans and the lock."""

import logging

from msgspec import structs

from war_protocol import club
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.names import clean_name
from war_protocol.reasons import Reason
from war_server.hub.dispatcher import Dispatcher
from war_server.hub.peers import Peer
from war_server.lobby.players import Player
from war_server.lobby.register import Register
from war_server.table import commands as c
from war_server.table.roster import Seat
from war_server.table.state import Random

log = logging.getLogger("war")


class Reception:
    def __init__(self, dispatcher: Dispatcher, random: Random) -> None:
        self.dispatcher, self.peers, self.random = dispatcher, dispatcher.peers, random
        self.records = dispatcher.records
        self.register = Register(self.records)

    def player_of(self, peer: Peer) -> Player | None:
        return self.register.players.get(peer.player)

    def in_use(self, player_id: str) -> bool:
        tournament = self.records.tournament
        return player_id in self.peers.by_player or bool(tournament and player_id in tournament.entrants)

    # Players

    def identify(self, peer: Peer, hello: club.Identify) -> None:
        identity, name = hashed(hello.secret), clean_name(hello.name) or "Player"
        known = self.register.with_identity(identity)
        if known and known.banned:
            raise Refusal(Reason.banned)
        if peer.player and not (known and known.id == peer.player):
            raise Refusal(Reason.identified_already)
        if known and not (hello.rename and name != known.name):
            self._welcome(peer, known)
            return
        owner = self.register.called(name)
        if owner and owner.banned:
            raise Refusal(Reason.name_banned)
        if owner and owner is not known and self._is_to_be_had(owner, hello.bot):
            self._welcome(peer, self.give(owner, known) if known else self._move(owner, identity))
        elif self.records.door.locked and not known:
            raise Refusal(Reason.locked)
        elif known and (known.named_by_host or self.records.door.locked):
            raise Refusal(Reason.name_set_by_host)
        elif owner and owner is not known:
            self.peers.send(peer, club.Taken(name, self.register.free_name(name)))
        elif known:
            self.peers.set_player(peer, known.id)
            peer.admitted = True
            self.rename(known, name, by_host=False)
        elif self.register.make_room(self.in_use):
            self._welcome(peer, self.add(name, identity, hello.bot))
        else:
            self.peers.send(peer, club.You(""))

    def _is_to_be_had(self, owner: Player, by_a_bot: bool) -> bool:
        """A bot has a new secret at each run, so its name goes to the next bot once it has finished."""
        if not owner.identity:
            return owner.bot == by_a_bot
        tournament = self.records.tournament
        busy = owner.id in self.peers.by_player or (tournament and owner.id in tournament.still_in())
        return owner.bot and by_a_bot and not busy and not self.records.door.locked

    def _welcome(self, peer: Peer, player: Player) -> None:
        self.peers.set_player(peer, player.id)
        peer.admitted = True
        self.peers.send(peer, club.You(player.name, player.id))

    def add(self, name: str, identity: bytes = b"", bot: bool = False) -> Player:
        return self.register.put(Player(self.random(8).hex(), name, identity, bot))

    def _move(self, player: Player, identity: bytes) -> Player:
        return self.register.put(structs.replace(player, identity=identity))

    def release(self, player: Player) -> None:
        """The name goes to the next device that asks for it."""
        self._move(player, b"")
        self.dismiss(player, Refusal(Reason.name_given_away))

    def release_all(self) -> None:
        for player in list(self.register.players.values()):
            self.release(player)

    def give(self, player: Player, other: Player) -> Player:
        """The other player's device becomes this player's, and the other is no more."""
        devices = list(self.peers.by_player.get(other.id, ()))
        self.release(player)
        self.register.drop(other)
        self.dispatcher.withdraw(other.id)
        player = self.register.put(player.taking_over(other))
        for peer in devices:
            self._welcome(peer, player)
        self._rename_seats(other.name, player)
        log.info("%s is now %s", other.name, player.name)
        return player

    def rename(self, player: Player, name: str, by_host: bool) -> None:
        renamed = self.register.put(structs.replace(player, name=name, named_by_host=by_host))
        for peer in self.peers.by_player.get(player.id, ()):
            self.peers.send(peer, club.You(name, player.id))
        self._rename_seats(player.name, renamed)
        log.info("%s is now called %s", player.name, name)

    def _rename_seats(self, old_name: str, player: Player) -> None:
        for peer in list(self.peers.by_player.get(player.id, ())):
            if table := peer.table:
                seat = table.roster.seat_of(peer.id)
                self.dispatcher.tell(
                    table,
                    c.RenameSeat(seat.id, player.name, player.id) if seat else c.RenameWatcher(peer.id, player.name),
                )

    def dismiss(self, player: Player, why: Refusal) -> None:
        for peer in list(self.peers.by_player.get(player.id, ())):
            self.dispatcher.hang_up(peer, why)

    # Tables

    def name_at_table(self, peer: Peer, typed: str, bot: bool = False) -> str:
        """A guest gets a number after a player's name, unless both are bots."""
        if player := self.player_of(peer):
            return player.name
        name = clean_name(typed) or "Player"
        owner = self.register.called(name)
        if owner and owner.banned:
            raise Refusal(Reason.banned)
        self.check_lock(peer)
        peer.admitted = True
        return self.register.free_name(name) if owner and not (owner.bot and bot) else name

    def check_seat(self, peer: Peer, seat: Seat) -> None:
        """A seat may have been asleep in the store when its owner was banned."""
        owner = self.register.players.get(seat.player) or self.register.called(seat.name)
        if owner and owner.banned:
            raise Refusal(Reason.banned)
        if not seat.player:  # a player is let in by their secret, or one token would let in any number of guests
            peer.admitted = True

    def check_lock(self, peer: Peer) -> None:
        """A locked server lets a stranger watch without a name, as a projector does, but not sit or be heard."""
        if self.records.door.locked and not peer.admitted:
            raise Refusal(Reason.locked)
