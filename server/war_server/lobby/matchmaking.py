"""Which table a `join` or a `watch` means."""

from collections.abc import Callable

from war_game.rules import MAX_SEATS, Rules, parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_protocol.text import code_key, table_code
from war_server.lobby.directory import Directory
from war_server.origin import Seeker
from war_server.settings import Settings
from war_server.table.setup import ID_SIZE, Setup
from war_server.table.state import Random
from war_server.table.table import Table

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be mistaken for another


class Matchmaker:
    """Finds or makes the table that a request asks for, and refuses a request that cannot be met."""

    def __init__(
        self, directory: Directory, settings: Settings, random: Random, load: Callable[[str], Table | None]
    ) -> None:
        """`load` gives the casual table with an id, whether it is in memory or in the store."""
        self.directory, self.settings, self.random, self.load = directory, settings, random, load

    def table_for(self, join: m.Join, key: str, seeker: Seeker, now: float) -> Table:
        """Find the table that a `join` asks for, or make one, which is not yet in the directory.

        `key` says who is asking, as in `commands.key_of`.
        """
        rules = parse_rules(join.rules or "")
        if join.players and join.rules is not None:
            rules.check_seats(join.players)
        if join.table is not None:
            deserted = self._deserted(join.table, "", key) if join.wait else None
            return deserted or self.find(join.table, None, seeker, now)
        code = "" if join.code is None else table_code(join.code)
        if code and (table := self._by_code(code, seeker, now)):
            if not _agrees(join, rules, table.setup):
                reason = Reason.other_rules_or_size if table.setup.fixed else Reason.other_rules
                raise Refusal(reason, code=code, game=table.setup.rules.title, size=table.setup.size)
            return table
        if code and (join.wait or join.existing):
            table = self._deserted(self.directory.last_with_code.get(code_key(code), ""), code, key)
            if table and _agrees(join, rules, table.setup):
                return table
            if join.existing:
                raise Refusal(Reason.unknown_code, code=code)
        if join.others and not code:
            own = None if join.bot else self._unfinished_match_of(key)
            if table := own or self.directory.with_people(join.bot, join.wait):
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
        while join.open == "private" and (not code or code_key(code) in self.directory.codes):
            code = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in self.random(6))
        fixed = bool(join.players) or size == 2
        gathers = join.others and not join.bot and not code
        setup = Setup(self.random(ID_SIZE).hex(), rules, size, fixed, code, quick, seeker.address, gathers=gathers)
        return Table(setup, self.settings, self.random, now)

    def _deserted(self, table_id: str, code: str, key: str) -> Table | None:
        """The people's table with this id and code, even if it sleeps in the store.

        Nobody may ever come back to finish its match, so a running one is only for those whom it expects.
        """
        table = self.load(table_id)
        if not table or code_key(table.setup.code) != code_key(code):
            return None
        if not any(seat.is_person for seat in table.roster.seats):
            return None
        return table if not table.unfinished or table.expects(key) else None

    def _unfinished_match_of(self, player_id: str) -> Table | None:
        """The casual table where this player is absent from a match that they are still in."""
        table = self.load(self.directory.last_match_of.get(player_id, ""))
        if table and (play := table.unfinished):
            for index, seat in play.seats.items():
                is_in = index in play.feed.playing and index not in play.leaving
                if seat.player == player_id and seat.is_person and seat.absent and is_in:
                    return table
        return None

    def find(self, table_id: str | None, code: str | None, seeker: Seeker, now: float) -> Table:
        """A private table by its code, or a public one by its id."""
        if code is None:
            table = self.directory.tables.get(table_id or "")
        else:
            table = self._by_code(table_code(code), seeker, now)
        if table is None or table.is_copy or (table.setup.code and code is None):
            raise Refusal(Reason.no_such_table)
        return table

    def _by_code(self, code: str, seeker: Seeker, now: float) -> Table | None:
        """Look up a private table. Each miss uses some of the seeker's allowances, so that codes cannot be guessed."""
        if any(allowance.available(now) < 1 for allowance in seeker.misses):
            raise Refusal(Reason.too_many_wrong_codes)
        if code_key(code) not in self.directory.codes:
            for allowance in seeker.misses:
                allowance.spend(now)
        return self.directory.codes.get(code_key(code))


def _agrees(join: m.Join, rules: Rules, setup: Setup) -> bool:
    """Whether any rules and size that a `join` asks for are those that the table has."""
    return (join.rules is None or rules == setup.rules) and join.players in (0, setup.size)
