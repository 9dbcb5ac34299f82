"""What each of the host's commands does."""

from war_protocol import host_commands
from war_server.hub.dispatcher import Dispatcher
from war_server.table.commands import Remove


def obey(dispatcher: Dispatcher, command: host_commands.Command) -> host_commands.Answer:
    match command:
        case host_commands.Who():
            return host_commands.Players(_players(dispatcher))
        case host_commands.Remove():
            return host_commands.Done(_remove(dispatcher, command))


def _players(dispatcher: Dispatcher) -> list[host_commands.Player]:
    peers = dispatcher.peers.by_id
    return [
        host_commands.Player(seat.name, table_id, None if seat.connection is None else peers[seat.connection].address)
        for table_id, table in dispatcher.directory.tables.items()
        for seat in table.roster.seats
        if seat.token_hash
    ]


def _remove(dispatcher: Dispatcher, command: host_commands.Remove) -> str:
    table = dispatcher.directory.tables.get(command.table)
    if not table or not any(seat.token_hash and seat.name == command.name for seat in table.roster.seats):
        return f"Nobody seated is called {command.name}."
    dispatcher.tell(table, Remove(command.name))
    return f"Removed {command.name}."
