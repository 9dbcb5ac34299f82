"""The limits that a host is told of when someone meets one, and a tally of how often each has been met."""

from dataclasses import dataclass, field
from enum import Enum
from math import inf

from msgspec import Struct

from war_protocol.text import Text
from war_words import Phrase, listed, tr, trn

ANNOUNCE_EVERY = 60
"""The fewest seconds between two announcements of one limit."""
REMEMBERED_FOR = 3600
"""Seconds after which a limit that nobody has met again is forgotten."""
MOST_NAMED = 5


class Limit(Enum):
    """A limit, and what the host is told of it. A `Reason` of the same name counts as meeting it."""

    server_full = Phrase("The server had no free connection. Its option --max-connections allows more.")
    address_full = Phrase("One address had too many connections. The server's option --max-per-address allows more.")
    too_many_messages = Phrase("A connection was closed for sending messages too fast.")
    too_many_unread = Phrase("A connection was closed because too many of its messages were waiting.")
    frame_too_large = Phrase("A connection was closed for sending a message that was too long.")
    slow_reader = Phrase("A connection was closed for reading too slowly.")
    chat_too_fast = Phrase("Someone was told to chat more slowly.")
    too_many_wrong_codes = Phrase("Someone tried too many unknown table codes.")
    rules_too_long = Phrase("Someone asked for rules that were too long.")
    server_has_too_many_tables = Phrase("The server had no room for a table. Its option --max-tables allows more.")
    address_has_too_many_tables = Phrase("One address was at too many tables.")
    store_full = Phrase("The store is full of tables. To make room, use 'clear' on the abandoned ones.")
    too_many_watchers = Phrase("A table had too many spectators. The server's option --max-watchers allows more.")
    too_many_players = Phrase("The server has no room for new players. Forget some, or erase every record.")
    device_has_too_many_players = Phrase("One device tried to make too many players.")
    too_many_guesses = Phrase("Someone had to wait after too many wrong tries at secret pictures.")
    too_many_requests = Phrase("Too many devices were waiting to be let in.")
    tournament_full = Phrase("The tournament had no room for another player.")

    # A gateway's
    browser_connections = Phrase("Browsers had too many connections open.")
    browsers = Phrase("There was no room for another browser.")
    tabs = Phrase("One browser had too many tabs open.")
    screens = Phrase("One address had too many projector pages open.")
    page_too_fast = Phrase("A page was cut off for sending messages too fast.")
    page_message_too_long = Phrase("A page was cut off for sending a message that was too long.")


class LimitMet(Struct, frozen=True):
    """How often one limit has been met lately, and by whom."""

    limit: Text
    """The name of a `Limit`."""
    times: int
    who: list[Text]
    """The last few who met it, each as a player's name or an address."""
    minutes_ago: int = 0

    @property
    def text(self) -> str:
        """All of that, in the reader's language."""
        known = Limit.__members__.get(self.limit)
        what = known.value() if known else tr("A limit was met: {name}.", name=self.limit)
        sentences = [
            what,
            trn("It happened {count} time, to {names}.", "It happened {count} times, lately to {names}.", self.times,
                names=listed(self.who)),
        ]  # fmt: skip
        if self.minutes_ago:
            sentences.append(trn("That was {count} minute ago.", "That was {count} minutes ago.", self.minutes_ago))
        return " ".join(sentences)


@dataclass
class _Meetings:
    times: int = 0
    who: list[str] = field(default_factory=list)
    last_at: float = 0
    announced_at: float = -inf
    has_news: bool = False


class LimitTally:
    """Counts the meetings with each limit. However many there are, it keeps one entry for each limit."""

    def __init__(self) -> None:
        self._met: dict[Limit, _Meetings] = {}  # the most recent last
        self.edition = 0  # goes up whenever a limit is announced or forgotten

    def note(self, limit: Limit, who: str, now: float, times: int = 1) -> None:
        meetings = self._met[limit] = self._met.pop(limit, _Meetings())
        meetings.times += times
        meetings.who = [*(other for other in meetings.who if other != who), who][-MOST_NAMED:]
        meetings.last_at = now
        meetings.has_news = True

    def recent(self, now: float) -> list[LimitMet]:
        """The limits that have been met lately, the most recent first."""
        return [self._summary(limit, now) for limit in reversed(self._met)]

    def take_news(self, now: float) -> list[LimitMet]:
        """Return the limits that are due to be announced, and forget the old. Call this often."""
        news = []
        for limit, meetings in list(self._met.items()):
            if meetings.has_news and now >= meetings.announced_at + ANNOUNCE_EVERY:
                meetings.has_news = False
                meetings.announced_at = now
                news.append(self._summary(limit, now))
                self.edition += 1
            elif now >= meetings.last_at + REMEMBERED_FOR:
                del self._met[limit]
                self.edition += 1
        return news

    def _summary(self, limit: Limit, now: float) -> LimitMet:
        meetings = self._met[limit]
        return LimitMet(limit.name, meetings.times, meetings.who, int((now - meetings.last_at) // 60))
