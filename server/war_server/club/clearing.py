"""The host's commands about abandoned tables: showing whose they are, and erasing them."""

from collections import Counter

from war_protocol import host_commands as h
from war_protocol.errors import Refusal
from war_protocol.names import alike
from war_protocol.outcomes import Outcome
from war_protocol.reasons import Reason
from war_server.club.effects import CloseTable, ClubStep
from war_server.club.state import AbandonedTable, ClubState

MOST_OPENERS, MOST_NAMES = 10, 6


def show(club: ClubState) -> h.Abandoned:
    """Count the abandoned tables, and name the addresses that opened the most, with their commonest players."""
    by_address: dict[str, list[AbandonedTable]] = {}
    for table in club.abandoned_tables():
        by_address.setdefault(table.address, []).append(table)
    openers = []
    for address in sorted(by_address, key=lambda address: -len(by_address[address]))[:MOST_OPENERS]:
        tables = by_address[address]
        names = Counter(name for table in tables for name in table.names)
        openers.append(h.Opener(address, len(tables), [name for name, _ in names.most_common(MOST_NAMES)]))
    return h.Abandoned(sum(map(len, by_address.values())), openers)


def clear(club: ClubState, whose: str, step: ClubStep) -> h.Done:
    """Erase the abandoned tables of an address or a name, or all of them if `whose` is empty."""
    tables = club.abandoned_tables()
    if whose:
        names = {name for name in {name for table in tables for name in table.names} if alike(whose, name)}
        tables = [table for table in tables if whose == table.address or names.intersection(table.names)]
    if not tables:
        raise Refusal(Reason.none_abandoned_by, whose=whose) if whose else Refusal(Reason.none_abandoned)
    why = Refusal(Reason.table_deserted)
    for table in tables:
        step.emit(CloseTable(table.id, why))
    return h.Done.of(Outcome.tables_cleared, count=len(tables))
