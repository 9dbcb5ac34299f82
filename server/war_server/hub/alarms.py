"""When each table asked to be woken."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf


class Alarms:
    """One alarm for each table, which the table sets anew whenever it settles. They hold ids, not tables."""

    def __init__(self) -> None:
        self._wanted: dict[str, float] = {}
        self._earliest: dict[str, float] = {}  # each table's entry in the heap, which stays when an alarm is put off
        self._heap: list[tuple[float, str]] = []

    def set(self, table_id: str, at: float) -> None:
        self._wanted[table_id] = at
        if at < self._earliest.get(table_id, inf):
            self._earliest[table_id] = at
            heappush(self._heap, (at, table_id))

    def clear(self, table_id: str) -> None:
        self._wanted.pop(table_id, None)

    def due(self, now: float) -> Iterator[str]:
        while self._heap and self._heap[0][0] <= now:
            at, table_id = heappop(self._heap)
            if self._earliest.get(table_id) != at:
                continue
            del self._earliest[table_id]
            if (wanted := self._wanted.pop(table_id, None)) is None:
                continue
            if wanted <= now:
                yield table_id
            else:
                self.set(table_id, wanted)
