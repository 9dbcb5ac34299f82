"""Tables sorted into groups, so that those of one kind can be found without a search."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from war_server.table.table import Table

Key = TypeVar("Key", bound=Hashable)


class Groups(Generic[Key]):
    """Tables by a key. Each is in one group at most, and a group lists its tables in the order they were put."""

    def __init__(self) -> None:
        self._groups: dict[Key, dict[Table, None]] = {}
        self._keys: dict[Table, Key] = {}

    def put(self, table: Table, key: Key | None) -> None:
        """Move a table to the group with this key, or with None, out of any."""
        if (old := self._keys.pop(table, None)) is not None:
            del self._groups[old][table]
            if not self._groups[old]:
                del self._groups[old]
        if key is not None:
            self._keys[table] = key
            self._groups.setdefault(key, {})[table] = None

    def key_of(self, table: Table) -> Key | None:
        return self._keys.get(table)

    def keys(self) -> Iterable[Key]:
        return self._groups.keys()

    def tables(self, key: Key) -> Iterable[Table]:
        return self._groups.get(key, ())
