"""Finding what the club must store, by comparing, and keeping track of what has reached the disk."""

from collections import deque
from collections.abc import Iterable, Mapping
from copy import deepcopy

from war_protocol.wire import pack
from war_server.club.effects import ClubStep, Save
from war_server.club.records import DOOR, TOURNAMENT, Records, Value
from war_server.club.tournament import Tournament


def snapshot(values: Mapping[str, Value]) -> dict[str, Value]:
    """Copy the values. Only a tournament is changed in place, so the rest can be shared."""
    return {key: deepcopy(value) if isinstance(value, Tournament) else value for key, value in values.items()}


class ClubSaving:
    """Asks for the club's writes, and knows which of them are on the disk.

    Everyone is shown `on_disk`, and never the latest records, so that a crash takes back nothing that was seen.
    """

    def __init__(self, stored: Mapping[str, Value]) -> None:
        self.on_disk = Records(snapshot(stored))
        self._written = Records(snapshot(stored))  # what the disk will hold once every `Save` so far is done
        self._under_way: deque[tuple[int, Mapping[str, Value | None]]] = deque()
        self.number = 0  # of the latest `Save`

    def save(self, latest: Records, touched: Iterable[str], step: ClubStep, even_nothing: bool) -> None:
        """Ask for a write of whatever differs from the last. Of the many rows, only the `touched` are compared."""
        keys = [key for key in (DOOR, TOURNAMENT, *touched) if latest.get(key) != self._written.get(key)]
        if not (keys or even_nothing):
            return
        changes: dict[str, Value | None] = dict.fromkeys(keys)
        changes |= snapshot({key: value for key in keys if (value := latest.get(key))})
        self._written.update(changes)
        self.number += 1
        self._under_way.append((self.number, changes))
        step.emit(Save(self.number, {key: pack(value) if value else None for key, value in changes.items()}))

    def confirm(self, number: int) -> bool:
        """Note that the saves up to this one are on the disk. Return whether they changed anything."""
        changed = False
        while self._under_way and self._under_way[0][0] <= number:
            _, changes = self._under_way.popleft()
            self.on_disk.update(changes)
            changed = changed or bool(changes)
        return changed
