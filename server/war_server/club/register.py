"""The players, found by identity or by name. Every change to one goes through here."""

from collections.abc import Callable

from war_protocol.names import free_name, looks
from war_server.club.players import Player
from war_server.settings import MAX_PLAYERS


class Register:
    def __init__(self, players: dict[str, Player]) -> None:
        self.players = players
        self._touched: dict[str, None] = {}  # as an ordered set
        self._by_identity: dict[bytes, str] = {}
        self._by_look: dict[tuple[str, str], str] = {}
        for player in self.players.values():
            self._index(player)

    def with_identity(self, identity: bytes) -> Player | None:
        return self.players.get(self._by_identity.get(identity, ""))

    def called(self, name: str) -> Player | None:
        """The player whom a person would take this name for."""
        if not self.players:  # which spares a server of guests the work
            return None
        ids = [self._by_look[look] for look in sorted(looks(name), reverse=True) if look in self._by_look]
        return self.players[ids[0]] if ids else None

    def free_name(self, name: str) -> str:
        return free_name(name, self.called)

    def put(self, player: Player) -> Player:
        old = self.players.get(player.id)
        if not old or (old.name, old.identity) != (player.name, player.identity):
            if old:
                self._unindex(old)
            self._index(player)
        self.players[player.id] = player
        self._touched[player.id] = None
        return player

    def drop(self, player: Player) -> None:
        self._unindex(self.players.pop(player.id))
        self._touched[player.id] = None

    def take_touched(self) -> list[str]:
        """The ids that have been put or dropped since this was last called. Saving compares only these."""
        touched = list(self._touched)
        self._touched.clear()
        return touched

    def make_room(self, in_use: Callable[[str], bool]) -> bool:
        """Return whether there is room for one more, after dropping someone who has never played if need be."""
        if len(self.players) < MAX_PLAYERS:
            return True
        unplayed = (each for each in self.players.values() if not (each.ever.tally.played or each.banned))
        if spare := next((each for each in unplayed if not in_use(each.id)), None):
            self.drop(spare)
        return spare is not None

    def _index(self, player: Player) -> None:
        self._by_look |= dict.fromkeys(looks(player.name), player.id)
        if player.identity:
            self._by_identity[player.identity] = player.id

    def _unindex(self, player: Player) -> None:
        for look in looks(player.name):
            if self._by_look.get(look) == player.id:
                del self._by_look[look]
        self._by_identity.pop(player.identity, None)
