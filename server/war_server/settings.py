"""What a host may choose, and the limits that protect players from each other. `docs/hosting.md` lists both."""

from dataclasses import dataclass, field, replace

from war_game.rules import VARIANTS, Rules
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason


@dataclass(frozen=True)
class Settings:
    grace: float = 60
    turn_time: float = 30
    forfeit: bool = False
    free_chat: bool = False
    variants_off: frozenset[str] = frozenset()
    max_connections: int = 16_000
    max_per_address: int | None = None  # a quarter, and no limit for loopback
    max_tables: int = 12_000
    max_watchers: int = 100
    maths_turn_time: float = 0  # for people; a program still has the turn time
    host_secret: str = field(default="", repr=False)  # without one, no command is taken over the network
    room_waits: bool = False  # in a tournament: the clock runs even if both are idle, and nobody gets a stand-in

    @property
    def tournament_grace(self) -> float:
        return max(self.grace, LEAST_TOURNAMENT_GRACE)

    def for_tournament(self) -> "Settings":
        """The settings at a tournament's table, where no match may wait for ever."""
        grace = self.tournament_grace
        turn_time, maths_turn_time = self.turn_time or grace, self.maths_turn_time or grace
        return replace(
            self, grace=grace, turn_time=turn_time, maths_turn_time=maths_turn_time, forfeit=True, room_waits=True
        )

    def check_allowed(self, rules: Rules) -> None:
        """Refuse a game that the host has switched off, also if it is asked for under another name."""
        for name in self.variants_off:
            if rules.variant == name or rules == VARIANTS[name].rules:
                other = next((other for other in VARIANTS if other not in self.variants_off), None)
                raise Refusal(Reason.variant_off, game=name, other=other) if other else Refusal(Reason.all_variants_off)

    def share(self, limit: int) -> int:
        """How much of a server-wide limit is for one address: the same part as it has of the connections."""
        if self.max_per_address is None:
            return max(1, limit // 4)
        return max(1, limit * self.max_per_address // self.max_connections)


TICKS_PER_SECOND = 20
HELLO_TIME = 5
"""Seconds in which a new connection must say `hello`."""
OPENING_TIME = 10
"""Seconds in which a seat must open its randomness, or send a fresh hash after a failed deal."""
PAUSE_TIME = 15 * 60
"""Seconds for which one seat may stop the clocks in a match."""
PAUSE_LEAST = 3 * 60
"""How much of that any pause uses up, so that a seat can pause only a few times."""
ANNOUNCE_AFTER = 0.15
"""Seconds that a reveal must be held up before everyone is told whom they are waiting for."""
TIMEOUTS_TO_STAND_IN = 2
"""Turns running that a seat may let run out before a stand-in takes over."""
UNATTENDED_PACE = 0.3
"""Seconds between reveals when only stand-ins and house bots are left, so that an owner can still step in."""
SLEEP_AFTER = 10 * 60
"""Seconds after which a table with nobody connected leaves memory."""
EXPIRE_AFTER = 30 * 24 * 3600
"""Seconds of running time after which a table that nobody has come back to leaves the store."""
HOST_CONNECTIONS = 16
"""Connections beyond the limit, for the host's commands from the server's own computer."""
MAX_STORED = 100_000  # tables
MAX_QUEUED = 256 * 1024  # bytes waiting to be sent to one peer
MAX_UNREAD = 64 * 1024  # bytes from one peer that are waiting for their turn
MAX_RULES = 500  # characters
MAX_LISTED = 50  # tables in the lobby's list
MAX_PLAYERS = 5_000
MAX_PAST_TOURNAMENTS = 200
MAX_DEVICES_OF_PLAYER = 32
MAX_PLAYERS_ON_DEVICE = 64
MAX_MADE_ON_DEVICE = 32
"""A device can make no new player once it has this many who are not on the class list."""
MAX_NEW_DEVICES = 20_000  # whose first sighting is remembered
MAX_ADDRESS = 64  # characters of a reported address
MAX_REQUESTS = 100  # devices that are waiting for the host
MAX_REQUESTS_FROM_ADDRESS = 40
REQUEST_TIME = 10 * 60
"""Seconds after which a device's request to the host lapses."""
MAX_WRONG_TRIES = 5
GUESS_PAUSE = 5 * 60
"""Seconds for which that many wrong tries at secret pictures stop a device."""
ROUND_BREAK = 10
"""Seconds before each round of a tournament that people are still in."""
LEAST_TOURNAMENT_GRACE = 5
TOURNAMENT_GAME = "quick"
TOURNAMENT_ROUND_LIMIT = 40
"""The round limit that a tournament adds to a game that has none."""

# Rates. Each is how many are allowed at once, and then how many more each second.
MESSAGE_RATE = (200, 50)
MESSAGE_RATE_EACH = (10, 2)
"""What is added to an address's `MESSAGE_RATE` for each further connection that it has had open at once.

Each connection also has this much of its own, which starts empty.
"""
CHAT_RATE = (3, 0.5)
"""For one player, or for all the guests at one address."""
CHAT_RATE_OF_ADDRESS = (200, 20)
"""For everyone at one address, since a script can make any number of players."""
CODE_MISS_RATE = (200, 2)
"""For table codes that turn out not to exist, from one address."""
CODE_MISS_RATE_OF_PLAYER = (20, 0.2)
GUESSES_AT_ONE = (40, MAX_WRONG_TRIES / GUESS_PAUSE)
"""For wrong tries at one player's pictures, from one real address."""
GUESSES_AT_ONE_REPORTED = (20, MAX_WRONG_TRIES / GUESS_PAUSE)
GUESSES_AT_ANYONE = (200, 4 / 60)
"""For wrong tries at all players' pictures, from one real address."""
GUESSES_AT_ANYONE_REPORTED = (150, 4 / 60)
