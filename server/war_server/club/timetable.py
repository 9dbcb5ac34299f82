"""When each of a round's tables opens, and how long it has stood empty."""

from math import ceil

from war_server.club.records import Records
from war_server.settings import ROUND_BREAK


class Timetable:
    """The times of a round's tables.

    They are not stored, so after a restart the tables open at once, and everyone has the whole grace again.
    """

    def __init__(self, on_disk: Records, now: float) -> None:
        self._opens_at = dict.fromkeys(_open_tables(on_disk), now)
        self._attended_at: dict[str, float] = {}

    def schedule(self, on_disk: Records, now: float) -> None:
        """Give a time to each new pairing. Only stored ones get one, so that a crash never takes a pairing back."""
        tables = _open_tables(on_disk)
        if self._opens_at.keys() == set(tables):
            return
        opens_at = now + ROUND_BREAK if _has_people(on_disk) else now
        self._opens_at = {table: self._opens_at.get(table, opens_at) for table in tables}
        self._attended_at = {table: at for table, at in self._attended_at.items() if table in self._opens_at}

    def seconds_until(self, table_id: str, now: float) -> int | None:
        """How long until that table opens: 0 once it has, and None until its pairing is stored."""
        opens_at = self._opens_at.get(table_id)
        return None if opens_at is None else max(0, ceil(opens_at - now))

    def is_open(self, table_id: str, now: float) -> bool:
        return self.seconds_until(table_id, now) == 0

    def restart_grace(self, table_id: str, now: float) -> None:
        self._attended_at[table_id] = now

    def grace_began(self, table_id: str) -> float:
        return max(self._opens_at[table_id], self._attended_at.get(table_id, 0))


def _open_tables(records: Records) -> list[str]:
    return [pairing.table for pairing in records.tournament.open_pairings] if records.tournament else []


def _has_people(records: Records) -> bool:
    """Whether anyone but bots is still in the tournament. Bots need no break between rounds."""
    still_in = records.tournament.still_in() if records.tournament else set()
    return any(not records.players[player].bot for player in still_in if player in records.players)
