"""Which table a `join` or a `watch` means."""

from war_game.rules import MAX_SEATS, Rules, parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_protocol.text import table_code
from war_server.lobby.directory import Directory
from war_server.origin import Origin
from war_server.settings import Settings
from war_server.table.setup import ID_SIZE, Setup
from war_server.table.state import Random
from war_server.table.table import Table

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be mistaken for another


class Matchmaker:
    """Finds or makes the table that a request asks for, and refuses a request that cannot be met."""

    def __init__(self, directory: Directory, settings: Settings, random: Random) -> None:
        self.directory, self.settings, self.random = directory, settings, random

    def table_for(self, join: m.Join, origin: Origin, now: float) -> Table:
        """Find the table that a `join` asks for, or make one, which is not yet in the directory."""
        rules = parse_rules(join.rules or "")
        if join.players and join.rules is not None:
            rules.check_seats(join.players)
        if join.table is not None:
            return self.find(join.table, None, origin, now)
        code = "" if join.code is None else table_code(join.code)
        if code and (table := self._by_code(code, origin, now)):
            _check_agrees(join, rules, table.setup)
            return table
        if code and join.existing:
            raise Refusal(Reason.unknown_code, code=code)
        if join.others and not code and (table := self.directory.with_people(join.bot, join.wait)):
            return table
        self.settings.check_allowed(rules)
        quick = not code and not join.open and not join.house
        sizes = [join.players] if join.players else range(MAX_SEATS + 1)
        if quick and (table := self.directory.fullest(rules, sizes)):
            return table
        size = join.players or (2 if join.bot else rules.seats[-1])
        rules.check_seats(size)
        if len(join.house) >= size:
            raise Refusal(Reason.too_many_house_bots, size=size)
        while join.open == "private" and (not code or code in self.directory.codes):
            code = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in self.random(6))
        fixed = bool(join.players) or size == 2
        setup = Setup(self.random(ID_SIZE).hex(), rules, size, fixed, code, quick, origin.address)
        return Table(setup, self.settings, self.random, now)

    def find(self, table_id: str | None, code: str | None, origin: Origin, now: float) -> Table:
        """A private table by its code, or a public one by its id."""
        if code is None:
            table = self.directory.tables.get(table_id or "")
        else:
            table = self._by_code(table_code(code), origin, now)
        if table is None or table.is_copy or (table.setup.code and code is None):
            raise Refusal(Reason.no_such_table)
        return table

    def _by_code(self, code: str, origin: Origin, now: float) -> Table | None:
        """Look up a private table. Each miss uses some of the address's allowance, so that codes cannot be guessed."""
        if origin.misses.available(now) < 1:
            raise Refusal(Reason.too_many_wrong_codes)
        if code not in self.directory.codes:
            origin.misses.spend(now)
        return self.directory.codes.get(code)


def _check_agrees(join: m.Join, rules: Rules, setup: Setup) -> None:
    """Refuse a `join` that asks for other rules, or another size, than the table has."""
    if (join.rules is not None and rules != setup.rules) or join.players not in (0, setup.size):
        reason = Reason.other_rules_or_size if setup.fixed else Reason.other_rules
        raise Refusal(reason, code=setup.code, game=setup.rules.title, size=setup.size)
