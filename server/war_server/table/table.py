"""A table, as the rest of the server uses it."""

from math import inf

from war_server.settings import Settings
from war_server.table import routine
from war_server.table.checkpoint import Mark
from war_server.table.commands import Command
from war_server.table.effects import Effect, Row, Step, Wake
from war_server.table.fast_path import FastPath
from war_server.table.handlers import HANDLERS
from war_server.table.news import News
from war_server.table.saving import read_row
from war_server.table.settle import settle
from war_server.table.setup import Setup
from war_server.table.state import Random, TableState


class Table(TableState):
    """One table. Others may read its state, but change it only through `handle` and `fast_path`."""

    __slots__ = ("_news", "fast_path")

    def __init__(self, setup: Setup, settings: Settings, random: Random, now: float) -> None:
        super().__init__(setup, settings, random, now)
        self._news = News()
        self.fast_path: FastPath | None = None

    def __str__(self) -> str:
        return f"Table {self.setup.id}"

    def handle(self, command: Command, now: float) -> list[Effect]:
        """Carry out a command and all that follows from it, and return the effects.

        Raises Refusal or BadInput, with nothing changed, if the command cannot be obeyed.
        """
        step = Step(now)
        same_seats = routine.is_routine(self, command)
        HANDLERS[type(command)](self, command, step)
        self.fast_path = settle(self, self._news, step, same_seats)
        if step.next_deadline < inf and self.life == "awake":
            step.emit(Wake(step.next_deadline))
        return step.effects


def from_row(row: Row, settings: Settings, random: Random, now: float) -> Table:
    """Make a table from what the store holds of it. Raises ValueError if the row is damaged."""
    saved = read_row(row)
    table = Table(saved.setup(row), settings, random, now)
    table.restore(saved, Mark(row.shown, row.bound), now)
    return table
