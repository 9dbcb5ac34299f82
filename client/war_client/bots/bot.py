"""A strategy playing through a session, match after match."""

from collections.abc import Callable
from dataclasses import dataclass

from war_client.bots import watchdog
from war_client.session.session import SEAT_LOST, Event, Session
from war_client.session.tracker import MatchTracker
from war_game.events import Ask, Reveal
from war_game.strategy import Player, Report, Strategy
from war_game.view import View
from war_protocol import messages as m
from war_shell import Failure

AHEAD = 48
"""With no pace, a bot keeps about this many flips ahead, and so needs no round trip for a card."""


@dataclass
class Bot:
    session: Session
    join: m.Join
    strategy: type[Strategy]
    games: int
    pace: float
    later: Callable[[float, Callable[[], None]], object]
    on_match: Callable[[MatchTracker], None]
    on_done: Callable[[], object]
    warn: Callable[[str], None]
    report: Report
    player: Player | None = None
    thinking: bool = False

    def start(self) -> None:
        self.session.listener = self.hear
        self.session.seek(self.join)

    def hear(self, event: Event) -> None:
        match = self.session.match
        watchdog.progress += 1
        if isinstance(event, Reveal | m.Snapshot | Ask | m.Defaulted) and match:
            if isinstance(event, Reveal) and self.player:
                self.player.see(event)
            elif isinstance(event, m.Snapshot) and not self.player:
                view = View(match.rules, match.you or 0, match.now)
                self.player = Player(self.strategy, view, self.session.random(16), self.report)
            if not self.pace:
                self.move()
            elif not self.thinking:
                self.thinking = True
                self.later(self.pace, self.move)
        elif isinstance(event, m.End) and match:
            self.player, self.games = None, self.games - 1
            self.on_match(match)
            if not self.games:
                self.session.leave()
                self.on_done()
        elif isinstance(event, m.Table):
            self.session.ready()
        elif isinstance(event, m.Redeal):
            self.warn(f"The deal was restarted, because of {', '.join(event.failed)}.")
        elif isinstance(event, m.Error):
            self.refused(event)

    def move(self) -> None:
        self.thinking = False
        watchdog.progress += 1
        if (match := self.session.match) and self.player:
            if match.ask:
                self.player.view.now = match.now
                self.session.choose(self.player.answer(match.ask))
            elif self.pace:
                self.session.flip()
            elif match.flipped - match.now.n < AHEAD // 2:
                self.session.flip(match.now.n + AHEAD)

    def refused(self, error: m.Error) -> None:
        if error.code in SEAT_LOST and error.code != "unseated":
            self.warn(error.message)
            self.player = None
            self.session.seek(self.join)
        elif self.session.ticket or error.code in ("shutdown", "timeout", "server_full"):
            self.warn(error.message)
        else:
            raise Failure(error.message)
