"""A strategy playing through a session, match after match."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from war_client.bots.adviser import Adviser
from war_client.bots.brain import Start, Turn
from war_client.session.session import SEAT_LOST, Event, Session
from war_client.session.tracker import MatchTracker
from war_game.events import Ask, Choice, Reveal
from war_protocol import messages as m
from war_shell import Failure

GOODBYE_TIME = 1
AHEAD = 48
"""With no pace, a bot keeps about this many flips ahead, and so needs no round trip for a card."""


@dataclass
class Bot:
    session: Session
    join: m.Join
    adviser: Adviser
    games: int
    pace: float
    later: Callable[[float, Callable[[], object]], object]
    on_match: Callable[[MatchTracker], None]
    on_done: Callable[[], object]
    warn: Callable[[str], None]
    playing: MatchTracker | None = None  # the match that the strategy has been told of
    asked: Ask | None = None  # the question that it is thinking about
    pausing: bool = False

    def start(self) -> None:
        self.session.listener = self.hear
        self.session.seek(self.join)

    def hear(self, event: Event) -> None:
        match = self.session.match
        if isinstance(event, Reveal | m.Snapshot | Ask | m.Defaulted) and match:
            if match is not self.playing:
                self.playing, self.asked = match, None
                self._tell(
                    Turn(id(self), Start(match.rules.text, match.you or 0, self.session.random(16), match.now), ())
                )
            elif isinstance(event, Reveal | m.Snapshot):
                self._tell(Turn(id(self), None, [match.now]))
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
            self.session.ready()
        elif isinstance(event, m.Redeal):
            self.warn(f"The deal was restarted, because of {', '.join(event.failed)}.")
        elif isinstance(event, m.Error):
            self.refused(event)

    def stop(self) -> None:
        """If we hung up at once, the server might never read the `leave`."""
        self.games = 0
        self.session.leave()
        self.later(GOODBYE_TIME, self.on_done)

    def _tell(self, turn: Turn) -> None:
        self.adviser.ask(turn, lambda choice: None)

    def finish(self, match: MatchTracker) -> None:
        if match is self.playing and match.record:
            self._tell(Turn(id(self), None, (), result=match.record.result))
        self.playing = None
        self.on_match(match)

    def _choose(self, match: MatchTracker, ask: Ask, choice: Choice) -> None:
        """The question may have gone while the strategy was thinking."""
        if ask is self.asked:
            self.asked = None
        if match is self.session.match and match.ask == ask:
            self.session.choose(choice)

    def move(self) -> None:
        self.pausing = False
        if (match := self.session.match) and match is self.playing:
            if ask := match.ask:
                if ask != self.asked:
                    self.asked = ask
                    self.adviser.ask(Turn(id(self), None, (), ask), partial(self._choose, match, ask))
            elif self.pace:
                self.session.flip()
            elif match.flipped - match.now.n < AHEAD // 2:
                self.session.flip(match.now.n + AHEAD)

    def refused(self, error: m.Error) -> None:
        if error.code in SEAT_LOST and error.code != "unseated":
            self.warn(error.message)
            self.session.seek(self.join)
        elif self.session.ticket or error.code in ("shutdown", "timeout", "server_full"):
            self.warn(error.message)
        else:
            raise Failure(error.message)
