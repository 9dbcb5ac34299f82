"""Telling the commands that only move a match along from those that may change who is at the table.

After a routine command, `settle` does not compare the seats with what was last told and stored. A test shows that
every byte sent or stored is the same as if it did.
"""

from war_protocol.messages import Choose, Flip
from war_server.table.commands import Command, FromSeat, Stored, Tick
from war_server.table.state import TableState

ROUTINE = frozenset([Flip, Choose, Stored, Tick])


def is_routine(table: TableState, command: Command) -> bool:
    """Whether the command will leave the seats as they are, unless it ends the match or a deadline passes.

    Ask before the command is handled.
    """
    request = command.message if isinstance(command, FromSeat) else command
    if type(request) not in ROUTINE:
        return False
    play = table.play
    if not play or play.stage != "running" or play.decided or table.roster.unattended_since is not None:
        return False
    return not (play.leaving or play.stand_ins.seats or table.saving.departure_unsaved)
