"""What each of the host's commands does."""

import logging
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import structs

from war_game.errors import BadInput
from war_protocol import host_commands as h
from war_protocol.errors import Refusal
from war_protocol.names import alike, clean_name
from war_protocol.reasons import Reason
from war_protocol.text import clean, fold
from war_server.hub.committer import Committer
from war_server.hub.director import Director, title
from war_server.hub.noticeboard import Noticeboard
from war_server.hub.peers import Peer
from war_server.hub.reception import Reception
from war_server.lobby.export import export
from war_server.lobby.players import Player, Score
from war_server.lobby.records import DOOR, Door
from war_server.table import commands as c
from war_server.table.table import Table

log = logging.getLogger("war")
Reply = Callable[[h.Answer], object]


class Presence(NamedTuple):
    """Someone at a table or in the lobby."""

    person: h.Person
    player: str
    table: Table | None
    peer: Peer | None


class HostHandlers:
    def __init__(self, committer: Committer, reception: Reception, director: Director, board: Noticeboard) -> None:
        self.committer, self.reception, self.director, self.board = committer, reception, director, board
        self.dispatcher, self.register, self.records = committer.dispatcher, reception.register, reception.records

    def obey(self, command: h.Command, reply: Reply) -> None:
        """The answer waits until all that the command changed is on the disk."""
        try:
            answer = self._carry_out(command)
        except (Refusal, BadInput) as error:
            answer = h.Done(clean(str(error)), ok=False)
        self.committer.after_saving(lambda: reply(self._once_saved(command, answer)))

    def _once_saved(self, command: h.Command, answer: h.Answer | None) -> h.Answer:
        if isinstance(answer, h.Done) and answer.ok and (cause := self.committer.failure):
            return h.Done(clean(f"{answer.message} But the server cannot save that yet: {cause}."), ok=False)
        if answer:
            return answer
        if isinstance(command, h.Export):
            return export(self.committer.stored, self.director.today())
        return h.Report(self.board.standings(), self.board.tournament(live=True))

    def _carry_out(self, command: h.Command) -> h.Answer | None:
        match command:
            case h.Who():
                return self._who()
            case h.Remove():
                return self._remove(command)
            case h.Rename():
                return self._rename(command)
            case h.Ban():
                return self._ban(command.name)
            case h.Unban():
                return self._unban(self._player(command.name))
            case h.Give():
                return self._give(self._player(command.name), command.to)
            case h.Forget():
                return self._forget(self._player(command.name))
            case h.Reset():
                return self._reset()
            case h.Lock():
                return self._lock(command.locked)
            case h.OpenSignUp():
                return h.Done(f"The sign-up is open for a {title(self.director.open_sign_up(command))}.")
            case h.Start():
                started = self.director.start()
                return h.Done(f"The {started.kind} starts: {len(started.entrants)} players, {started.rounds} rounds.")
            case h.FinishRound() if self.director.finish_round():
                return h.Done("This round's matches are ending.")
            case h.FinishRound():
                return h.Done("No round is being played just now.", ok=False)
            case h.CallOff():
                self.director.call_off()
                return _logged("The tournament is off.")
            case h.ShowStandings() | h.Export():
                return None

    # Who is meant

    def _present(self) -> Iterator[Presence]:
        peers = self.dispatcher.peers.by_id
        for table in self.dispatcher.directory.tables.values():
            for seat in table.roster.seats:
                if seat.token_hash:
                    peer = None if seat.connection is None else peers[seat.connection]
                    address = peer.address if peer else None
                    person = h.Person(seat.name, "seated", table.setup.id, address, not seat.player)
                    yield Presence(person, seat.player, table, peer)
            for connection, watcher in table.roster.watchers.items():
                peer = peers[connection]
                person = h.Person(
                    watcher.name or "A watcher", "watching", table.setup.id, peer.address, not peer.player
                )
                yield Presence(person, peer.player, table, peer)
        for peer in peers.values():
            if not peer.table and (peer.player or peer.listing is not None):
                name = self.records.name_of(peer.player) if peer.player else "A guest"
                yield Presence(h.Person(name, "lobby", "", peer.address, not peer.player), peer.player, None, peer)

    def _who(self) -> h.People:
        present = list(self._present())
        here = {each.player for each in present}
        others = [player for player in self.register.players.values() if player.id not in here]
        people = [each.person for each in present]
        people += [h.Person(player.name, "banned" if player.banned else "absent") for player in others]
        return h.People(people, self.records.door.locked)

    def _meant(self, typed: str, table: str) -> list[Presence]:
        """Everyone whom the host could mean. A name can imitate `NAME @TABLE`, but not a table that came before it."""
        present = list(self._present())
        if table:
            there = [each for each in present if fold(table) == (each.person.table or "-")]
            found = [each for each in there if typed == each.person.name]
            return found or [each for each in there if alike(typed, each.person.name)]
        spellings = [(each, each.person.name, f"{each.person.name} @{each.person.table}") for each in present]
        return [each for each, name, in_full in spellings if alike(typed, name) or alike(typed, in_full)]

    def _player(self, name: str) -> Player:
        if player := self.register.called(name):
            return player
        raise BadInput(f"No player is called {name}.")

    # Keeping order

    def _remove(self, command: h.Remove) -> h.Answer:
        found = self._meant(command.name, command.table)
        if not found and (player := self.register.called(command.name)) and self.dispatcher.withdraw(player.id):
            return _logged(f"{player.name} is not here, and is taken out of the tournament.")
        if not found:
            raise BadInput(
                f"Nobody {f'at table {command.table}' if command.table else 'here'} is called {command.name}."
            )
        if _are_several(found):
            return h.Unclear([each.person for each in found])
        self._put_out(found, found[0].player, Refusal(Reason.removed))
        return h.Done(f"Removed {found[0].person.name}.")

    def _put_out(self, guests: list[Presence], player_id: str, why: Refusal) -> None:
        """These guests, and that player wherever they are."""
        everywhere = [each for each in self._present() if player_id and each.player == player_id]
        for person, _, table, peer in [*(each for each in guests if not each.player), *everywhere]:
            if table and person.doing == "seated":
                self.dispatcher.tell(table, c.Remove(_seat_id(table, person.name), why))
            elif peer:
                log.info("The host removed %s", person.name)
                self.dispatcher.hang_up(peer, why)
        for peer in list(self.dispatcher.peers.by_player.get(player_id, ())):  # in a seat taken as someone else
            self.dispatcher.hang_up(peer, why)
        self.dispatcher.withdraw(player_id)

    def _ban(self, typed: str) -> h.Done:
        """A guest has only a name, so that is what is banned."""
        found = [] if self.register.called(typed) else self._meant(typed, "")
        if not (name := found[0].person.name if len(found) == 1 else clean_name(typed)):
            raise BadInput("Say whom to ban.")
        known, guests = self.register.called(name), self._meant(name, "")
        player = self.register.put(structs.replace(known or self.reception.add(name), banned=True))
        self._put_out(guests, player.id, Refusal(Reason.banned))
        if not known and not guests:
            return _logged(f"Nobody is called {name}, so only that name is banned.")
        advice = "" if self.records.door.locked else " To stop them coming back as someone new, lock the server."
        log.info("Banned %s.", player.name)
        return h.Done(f"Banned {player.name}.{advice}")

    def _unban(self, player: Player) -> h.Done:
        if not player.banned:
            raise BadInput(f"{player.name} is not banned.")
        if player.identity or player.ever.tally.played:
            self.register.put(structs.replace(player, banned=False))
        else:
            self.register.drop(player)
        return _logged(f"{player.name} is no longer banned.")

    def _lock(self, locked: bool) -> h.Done:
        self.records.door = Door(locked)
        self.records.changed.add(DOOR)
        return _logged("Locked: only those who have been here before can play." if locked else "Unlocked.")

    # Names and records

    def _rename(self, command: h.Rename) -> h.Answer:
        found = self._meant(command.name, command.table)
        if _are_several(found):
            return h.Unclear([each.person for each in found])
        player = self.register.players.get(found[0].player) if found else self._player(command.name)
        if not (new := clean_name(command.new)):
            raise BadInput("The new name shows nothing.")
        if (owner := self.register.called(new)) and owner is not player:
            raise BadInput(f"{owner.name} is {'banned' if owner.banned else 'another player'}. Choose another name.")
        if player:
            self.reception.rename(player, new, by_host=True)
        elif found[0].table:
            self.dispatcher.tell(found[0].table, c.RenameSeat(_seat_id(found[0].table, found[0].person.name), new))
        return h.Done(f"{player.name if player else found[0].person.name} is now called {new}.")

    def _give(self, player: Player, to: str) -> h.Done:
        if player.banned:
            raise BadInput(f"{player.name} is banned.")
        if not to:
            self.reception.release(player)
            return _logged(f"The next device to ask for the name {player.name} gets it, and its record.")
        if (other := self._player(to)) is player or other.banned or not other.identity:
            raise BadInput(f"Name the player who is on the new device, like: give {player.name} = {player.name} (2)")
        self.reception.give(player, other)
        return h.Done(f"{other.name} is now {player.name}, with that record.")

    def _forget(self, player: Player) -> h.Done:
        self._put_out([], player.id, Refusal(Reason.removed))
        self.register.drop(self.register.players[player.id])
        return h.Done(f"Forgot {player.name}.")

    def _reset(self) -> h.Done:
        """Those who are connected stay, with nothing on their record."""
        if self.records.tournament:
            self.director.call_off()
        for player in list(self.register.players.values()):
            if player.banned or player.id in self.dispatcher.peers.by_player:
                self.register.put(structs.replace(player, ever=Score(), on_that_day=Score(), day=""))
            else:
                self.register.drop(player)
        return _logged("Every record is erased. Bans and the lock stay as they were.")


def _are_several(found: list[Presence]) -> bool:
    """One player may be in two places."""
    return len({each.player or (each.person.table, each.person.name) for each in found}) > 1


def _logged(message: str) -> h.Done:
    log.info("%s", message)
    return h.Done(message)


def _seat_id(table: Table, name: str) -> int:
    return next((seat.id for seat in table.roster.seats if seat.name == name), 0)
