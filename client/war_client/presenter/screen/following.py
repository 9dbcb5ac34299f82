"""Decides which casual table is most worth a projector's while."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from war_protocol.club import Here
from war_protocol.messages import Listing

COMPANY = 2
"""A table with this many people is not left for one that only has more."""


class Interest(NamedTuple):
    """How much there is to see at a table. The greater is the better."""

    is_lively: bool
    people: int

    def is_worth_leaving_for(self, other: "Interest") -> bool:
        return other > self and not (other.is_lively == self.is_lively and self.people >= COMPANY)


def has_stalled(here: Here, table_id: str) -> bool:
    return any(person.stalled and person.table == table_id for person in here.people)


def best_table(tables: Iterable[Listing], here: Here, refused: Container[str]) -> Listing | None:
    """The table to watch: one where cards are turning if there is any, and then the one with most people here."""

    def interest(table: Listing) -> Interest:
        return Interest(table.phase != "waiting" and not has_stalled(here, table.table), table.people)

    return max((table for table in tables if table.people and table.table not in refused), key=interest, default=None)


def interests(here: Here) -> dict[str, Interest]:
    """The interest of each public table that has people, by id. A watcher is not sent the list of tables."""
    seated = [person for person in here.people if person.table and person.doing != "watching"]
    lively = {person.table for person in seated if person.doing == "playing" and not person.stalled}
    people = Counter(person.table for person in seated)
    return {table_id: Interest(table_id in lively, count) for table_id, count in people.items()}
