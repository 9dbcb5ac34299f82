"""When each table asked to be woken."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import inf


class Alarms:
    """Only a table's earliest alarm counts: when that rings, the table says when the next is due.

    They hold ids, so that they keep no table in memory.
    """

    def __init__(self) -> None:
        self._earliest: dict[str, float] = {}
        self._heap: list[tuple[float, str]] = []

    def set(self, table_id: str, at: float) -> None:
        if at < self._earliest.get(table_id, inf):
            self._earliest[table_id] = at
            heappush(self._heap, (at, table_id))

    def due(self, now: float) -> Iterator[str]:
        while self._heap and self._heap[0][0] <= now:
            at, table_id = heappop(self._heap)
            if self._earliest.get(table_id) == at:
                del self._earliest[table_id]
                yield table_id
