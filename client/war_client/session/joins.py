"""The `join` messages that lead to a table that we have already seen, or to one like it."""

from msgspec import structs

from war_protocol import messages as m


def join_at(table: m.Table, name: str) -> m.Join:
    """Make the `join` that asks for the next free seat at this table. It is refused if the table has gone."""
    if table.code:
        return m.Join(name, b"", code=table.code, existing=True, wait=True)
    return m.Join(name, b"", table=table.table, wait=True)


def watch_at(table: m.Table, name: str) -> m.Watch:
    return m.Watch(None if table.code else table.table, table.code or None, name)


def join_in_place_of(table: m.Table, name: str) -> m.Join:
    """Make the `join` for when this table has gone.

    A private table is opened again with its code, so that its friends meet there. In place of a public one we go where
    the people are, unless its size was fixed, in which case we look for the same game again.
    """
    deals = table.you is not None and table.seats[table.you].host
    join = m.Join(name, b"", table.rules, players=table.size if table.fixed else 0, host=deals, wait=True)
    return structs.replace(join, code=table.code or None, others=not (table.code or table.fixed))
