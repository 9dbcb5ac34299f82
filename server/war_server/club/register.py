"""The players, found by id, name or device. Every change to one goes through here."""

from collections import Counter
from collections.abc import Callable, Container, Iterator

from msgspec import structs

from war_protocol.names import free_name, looks
from war_protocol.pictures import ANIMALS
from war_protocol.text import fold
from war_server.club.devices import Devices, device_key
from war_server.club.history import HISTORY_PREFIX, History
from war_server.club.players import Player
from war_server.club.records import Records, Value
from war_server.settings import MAX_PLAYERS

NUMBERS_IN_ORDER = range(2, 11)
"""The numbers that are tried first after a name that is taken."""


class Register:
    def __init__(self, records: Records) -> None:
        self._records = records
        self.players = records.players
        self.devices = Devices(records.devices, self._touch)
        self.edition = 0  # goes up whenever something changes that a device is shown at sign-in
        self._touched: dict[str, None] = {}  # as an ordered set
        self._by_look: dict[tuple[str, str], str] = {}
        self._animals: Counter[str] = Counter()
        self._listed: set[str] = set()
        for player in self.players.values():
            self._index(player)
        for player in list(self.players.values()):
            self._upgrade(player)
        for player_id in self.devices.player_ids():
            if player_id not in self.players:  # their record was damaged
                self.devices.unlink_all(player_id)

    def _upgrade(self, player: Player) -> None:
        """Give a player whom release 0.2.0 stored an animal, and a record for their one device."""
        if player.identity:
            self.devices.link(device_key(player.identity), player.id, player.day, as_own=True)
            player = self.put(structs.replace(player, identity=b"", claimed=True))
        if not (player.animal or player.bot):
            self.put(structs.replace(player, animal=self.rarest_animal()))

    def called(self, name: str) -> Player | None:
        """The player whom a person would take this name for."""
        if not self.players:  # which spares a server of guests the work
            return None
        ids = [self._by_look[look] for look in sorted(looks(name), reverse=True) if look in self._by_look]
        return self.players[ids[0]] if ids else None

    def on_device(self, key: str) -> list[Player]:
        """Those who have played on this device, latest first."""
        return [self.players[player_id] for player_id in self.devices.get(key).players]

    @property
    def class_size(self) -> int:
        return len(self._listed)

    def class_list(self) -> list[Player]:
        """The players on the class list, in order of name."""
        return sorted((self.players[each] for each in self._listed), key=lambda player: fold(player.name))

    def rarest_animal(self, in_sight: Container[str] = ()) -> str:
        """One of the animals that fewest players have, and if possible one that is not in sight."""
        return min(ANIMALS, key=lambda animal: (self._animals[animal], animal in in_sight))

    def free_name(self, name: str) -> str:
        return free_name(name, self.called, self._numbers_to_try())

    def _numbers_to_try(self) -> Iterator[int]:
        """A few numbers in order, and then a jump past the number of players, so that no search is long."""
        yield from NUMBERS_IN_ORDER
        number = len(self.players) + 1
        while True:
            yield number
            number *= 2

    def put(self, player: Player) -> Player:
        old = self.players.get(player.id)
        if not old or _at_sign_in(old) != _at_sign_in(player):
            if old:
                self._unindex(old)
            self._index(player)
            self.edition += 1
        self.players[player.id] = player
        self._touched[player.id] = None
        return player

    def drop(self, player: Player) -> None:
        self.devices.unlink_all(player.id)
        self._unindex(self.players.pop(player.id))
        self._touch(player.id)
        self.put_history(player, None)

    def put_history(self, player: Player, history: History | None) -> None:
        self.put_row(HISTORY_PREFIX + player.id, history)

    def put_row(self, key: str, value: Value | None) -> None:
        """Store a row that is not indexed here, or with None, erase it."""
        self._records.update({key: value})
        self._touched[key] = None

    def take_touched(self) -> list[str]:
        """The keys of the records that have changed since this was last called. Saving compares only these."""
        touched = list(self._touched)
        self._touched.clear()
        return touched

    def make_room(self, in_use: Callable[[str], bool]) -> bool:
        """Return whether there is room for one more, after dropping someone who has never played if need be."""
        if len(self.players) < MAX_PLAYERS:
            return True
        unplayed = (
            each for each in self.players.values() if not (each.ever.tally.played or each.banned or each.listed)
        )
        if spare := next((each for each in unplayed if not in_use(each.id)), None):
            self.drop(spare)
        return spare is not None

    def _touch(self, key: str) -> None:
        self._touched[key] = None
        self.edition += 1

    def _index(self, player: Player) -> None:
        self._by_look |= dict.fromkeys(looks(player.name), player.id)
        self._animals[player.animal] += 1
        if player.listed:
            self._listed.add(player.id)

    def _unindex(self, player: Player) -> None:
        for look in looks(player.name):
            if self._by_look.get(look) == player.id:
                del self._by_look[look]
        self._animals[player.animal] -= 1
        self._listed.discard(player.id)


def _at_sign_in(player: Player) -> tuple[object, ...]:
    """The parts of a player that are indexed, or that matter at sign-in. A match changes none of them."""
    return player.name, player.animal, player.listed, player.banned, player.claimed, player.pictures
