"""A strategy playing through a session, match after match."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from war_client.bots.adviser import Adviser
from war_client.bots.brain import MatchStart, MatchUpdate
from war_client.session.session import SEAT_LOST, Event, Session
from war_client.session.tracker import MatchTracker
from war_game.events import Ask, Choice, Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_shell import Failure

GOODBYE_TIME = 1
"""Seconds to wait for the server to confirm that a bot has left."""
LONELY_AFTER = 1
"""Seconds that a bot sits alone before it says so. Bots that start together have found each other by then."""
FLIPS_AHEAD = 48
"""With no pace, a bot keeps about this many flips ahead, and so needs no round trip for a card."""


def rivals_at(table: m.Table) -> list[str]:
    """The names of the others who sit at the reader's table."""
    return [sitter.name for index, sitter in enumerate(table.seats) if index != table.you]


@dataclass
class Bot:
    """A player that finds a table, flips, and passes each question to its adviser, until it has played its `games`."""

    session: Session
    join: m.Join
    adviser: Adviser
    games: int  # how many are left to play
    pace: float  # seconds to pause before each move
    later: Callable[[float, Callable[[], object]], object]  # calls a function after so many seconds
    on_match: Callable[[MatchTracker], None]  # called with each finished match
    on_done: Callable[[], object]
    warn: Callable[[str], None]
    on_seat: Callable[[m.Table], None] = lambda table: None  # called when it finds company, or is left waiting for some
    failure: Failure | None = None  # why it left before it had played its games
    reported: tuple[str, bool] | None = None  # the table that `on_seat` was last told of, and whether it had company
    playing: MatchTracker | None = None  # the match that the strategy has been told of
    asked: Ask | None = None  # the question that it is thinking about
    pausing: bool = False

    def start(self) -> None:
        self.session.listener = self.hear
        self.session.seek(self.join)

    def hear(self, event: Event) -> None:
        """React to an event from the session."""
        match = self.session.match
        if isinstance(event, Reveal | m.Snapshot | Ask | m.Defaulted) and match:
            if match is not self.playing:
                self.playing = match
                self.asked = None
                start = MatchStart(match.rules.text, match.you or 0, self.session.random(16), match.now)
                self._tell(MatchUpdate(id(self), start, ()))
            elif isinstance(event, Reveal | m.Snapshot):
                self._tell(MatchUpdate(id(self), None, [match.now]))
            if not self.pace:
                self.move()
            elif not self.pausing:
                self.pausing = True
                self.later(self.pace, self.move)
        elif isinstance(event, m.End) and match:
            self.games -= 1
            self.finish(match)
            if not self.games:
                self.stop()
        elif isinstance(event, m.Left) and not self.games:
            self.on_done()
        elif isinstance(event, m.Table):
            self._take_table(event)
        elif isinstance(event, m.Redeal):
            self.warn(f"The deal was restarted, because of {', '.join(event.failed)}.")
        elif isinstance(event, m.Error):
            self.refused(event)

    def _take_table(self, table: m.Table) -> None:
        """Agree to the next deal, unless the bot has been led to a game that its strategy cannot play."""
        rules = parse_rules(table.rules)
        if self.join.others and rules.is_maths and not self.adviser.does_maths:
            self._leave_early(
                f"{self.join.name} left a table that plays {rules.title}, since its strategy answers no sums. "
                "Try --strategy smart."
            )
            return
        self.session.ready()
        if rivals_at(table):
            self._report_seat()
        else:
            self.later(LONELY_AFTER, self._report_seat)

    def _leave_early(self, why: str) -> None:
        """Give up, but leave properly, so that the others do not wait for the bot to come back."""
        self.failure = Failure(why)
        self.stop()

    def _report_seat(self) -> None:
        """Tell `on_seat` where the bot is sitting, unless it has been told already."""
        table = self.session.table
        if not table or table.you is None:
            return
        seat = (table.table, bool(rivals_at(table)))
        if seat != self.reported:
            self.reported = seat
            self.on_seat(table)

    def stop(self) -> None:
        """Leave the table, and finish a moment later.

        If we hung up at once, the server might never read the `leave`.
        """
        self.games = 0
        self.session.leave()
        self.later(GOODBYE_TIME, self.on_done)

    def _tell(self, update: MatchUpdate) -> None:
        """Give the strategy an update that needs no answer."""
        self.adviser.ask(update, lambda choice: None)

    def finish(self, match: MatchTracker) -> None:
        """Tell the strategy and `on_match` that a match is over."""
        if match is self.playing and match.record:
            self._tell(MatchUpdate(id(self), None, (), result=match.record.result))
        self.playing = None
        self.on_match(match)

    def _choose(self, match: MatchTracker, ask: Ask, choice: Choice) -> None:
        """Send the strategy's choice, unless the question has gone while it was thinking."""
        if ask is self.asked:
            self.asked = None
        if match is self.session.match and match.ask == ask:
            self.session.choose(choice)

    def move(self) -> None:
        """Pass the open question to the strategy or, if there is none, flip."""
        self.pausing = False
        match = self.session.match
        if not match or match is not self.playing:
            return
        if ask := match.ask:
            if ask != self.asked:
                self.asked = ask
                self.adviser.ask(MatchUpdate(id(self), None, (), ask), partial(self._choose, match, ask))
        elif self.pace:
            self.session.flip()
        elif match.flipped - match.now.n < FLIPS_AHEAD // 2:
            self.session.flip(match.now.n + FLIPS_AHEAD)

    def refused(self, error: m.Error) -> None:
        """Handle an error from the server: look for a new seat, carry on with a warning, or give up."""
        if error.code in SEAT_LOST and error.code != "unseated":
            self.warn(error.message)
            self.session.seek(self.join)
        elif error.code == "newer_rules":
            self._leave_early(error.message)
        elif self.session.ticket or error.code in ("shutdown", "timeout", "server_full"):
            self.warn(error.message)
        else:
            raise Failure(error.message)
