"""What each of the host's commands does."""

from functools import partial

from war_protocol import control
from war_protocol.errors import Refusal
from war_server import seating
from war_server.hub import Hub


def players(hub: Hub) -> list[control.Player]:
    return [
        control.Player(seat.name, table.id, seat.peer.address if seat.peer else None)
        for table in hub.lobby.tables.values()
        for seat in table.seats
        if seat.token_hash
    ]


def obey(hub: Hub, command: control.Command) -> control.Players | control.Done:
    if isinstance(command, control.Who):
        return control.Players(players(hub))
    table = hub.lobby.tables.get(command.table)
    for seat in table.seats if table else ():
        if table and seat.token_hash and seat.name == command.name:
            peer = seat.peer
            hub.at(table, partial(seating.unseat, table, seat, forfeit=True))
            if peer:
                hub.hang_up(peer, Refusal("removed", "The host has removed you from the table."))
            return control.Done(f"Removed {seat.name}.")
    return control.Done(f"Nobody seated is called {command.name}.")
