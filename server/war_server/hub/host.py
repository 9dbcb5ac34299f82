"""What each of the host's commands does."""

from war_protocol import control
from war_server.hub.dispatcher import Dispatcher
from war_server.table.commands import Remove


def obey(dispatcher: Dispatcher, command: control.Command) -> control.Answer:
    match command:
        case control.Who():
            return control.Players(_players(dispatcher))
        case control.Remove():
            return control.Done(_remove(dispatcher, command))


def _players(dispatcher: Dispatcher) -> list[control.Player]:
    peers = dispatcher.peers.by_id
    return [
        control.Player(seat.name, table_id, None if seat.connection is None else peers[seat.connection].address)
        for table_id, table in dispatcher.directory.tables.items()
        for seat in table.roster.seats
        if seat.token_hash
    ]


def _remove(dispatcher: Dispatcher, command: control.Remove) -> str:
    table = dispatcher.directory.tables.get(command.table)
    if not table or not any(seat.token_hash and seat.name == command.name for seat in table.roster.seats):
        return f"Nobody seated is called {command.name}."
    dispatcher.tell(table, Remove(command.name))
    return f"Removed {command.name}."
