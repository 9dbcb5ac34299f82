"""A television or projector: how to join while people gather, and then their table. Nobody acts on it."""

from collections.abc import Callable, Sequence

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.seating import Connection, connect
from war_client.presenter.requests import OwnServer
from war_client.presenter.table.live import LiveTable
from war_client.session.newer_rules import are_known
from war_protocol import messages as m


def project(context: Context, server: OwnServer, invitation: Callable[[], Sequence[str]]) -> Flow[None]:
    with (yield from connect(context, server)) as connection:
        session = connection.session
        while True:
            context.notice = "\n".join(["Point your camera at the code to play.", *invitation()[:1]])
            session.tables = None
            session.seek(m.Browse())
            yield Until(lambda: _busiest(session.tables))
            if listing := _busiest(session.tables):
                yield from _show(connection, listing.table)


def _busiest(tables: m.Tables | None) -> m.Listing | None:
    with_people = [table for table in tables.tables if table.people and are_known(table.rules)] if tables else []
    return max(with_people, key=lambda table: table.people, default=None)


def _show(connection: Connection, table_id: str) -> Flow[None]:
    """Until the table closes, or its people have gone."""
    context, session = connection.context, connection.session
    table = LiveTable(context.settings, context.clock, context.story, session, connection.invitation)

    def deserted() -> bool:
        return not table.table or all(seat.state not in ("here", "stand_in") for seat in table.table.seats)

    with context.showing(table):
        session.seek(m.Watch(table_id))
        yield Until(lambda: table.refusal or table.table)
        yield Until(lambda: table.refusal or deserted())
    session.leave()
