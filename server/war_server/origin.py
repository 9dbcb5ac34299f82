"""The addresses that connections come from, and the rate limits that belong to an address or to a player."""

from typing import NamedTuple

from war_server.settings import CHAT_RATE_OF_ADDRESS, CODE_MISS_RATE, MESSAGE_RATE, MESSAGE_RATE_EACH
from war_shell.allowance import Allowance


def is_loopback(address: str) -> bool:
    return address.startswith("127.") or address == "::1"


class Allowances:
    """An allowance for each player, or other key. It outlasts connections, so reconnecting gains nothing."""

    def __init__(self, rate: tuple[int, float]) -> None:
        self._rate = rate
        self._by_key: dict[str, Allowance] = {}

    def of(self, key: str, now: float) -> Allowance:
        return self._by_key.setdefault(key, Allowance(self._rate, now))

    def forget_full(self, now: float) -> None:
        self._by_key = {key: each for key, each in self._by_key.items() if not each.is_full(now)}


class Seeker(NamedTuple):
    """Someone who is looking for a table: their address, and the allowances that an unknown code counts against."""

    address: str
    misses: list[Allowance]


class Origin:
    """One address and its rate limits. It outlasts its connections, so that reconnecting does not reset a limit.

    Tunnels and the host's own bots all come from loopback, so there each connection is an origin by itself.
    """

    __slots__ = ("_peak", "_served", "_tick", "address", "chat", "connections", "messages", "misses", "tables")

    def __init__(self, address: str, now: float) -> None:
        self.address = address
        self.connections, self._peak = 0, 1
        self.messages = Allowance(MESSAGE_RATE, now)
        self.chat = Allowance(CHAT_RATE_OF_ADDRESS, now)
        self.misses = Allowance(CODE_MISS_RATE, now)  # for table codes that match no table
        self.tables: dict[str, int] = {}  # how many of its connections are at each
        self._served = self._tick = 0

    def connect(self) -> None:
        """Count a new connection. Each new peak raises the message limit, as many bots need more than one player."""
        self.connections += 1
        if self.connections > self._peak:
            self._peak = self.connections
            self.messages.widen(MESSAGE_RATE_EACH)

    def disconnect(self) -> None:
        self.connections -= 1

    def enter(self, table_id: str) -> None:
        self.tables[table_id] = self.tables.get(table_id, 0) + 1

    def exit(self, table_id: str) -> None:
        self.tables[table_id] -= 1
        if not self.tables[table_id]:
            del self.tables[table_id]

    def serve(self, tick: int) -> int:
        """Count a message that is handled at once, without queuing, and return this tick's count."""
        self._served = self._served + 1 if tick == self._tick else 1
        self._tick = tick
        return self._served

    def can_be_forgotten(self, now: float) -> bool:
        """Whether it has no connections and all its allowances are full again, so that forgetting it loses nothing."""
        allowances = (self.messages, self.chat, self.misses)
        return not self.connections and all(each.is_full(now) for each in allowances)
