"""Sitting at a live table, or watching one: the session's events in, the player's keys out."""

import time
from math import ceil

from war_client.session.session import SEAT_LOST, Dropped, Event, Session
from war_client.session.tracker import MatchTracker
from war_client.ui import words
from war_client.ui.choosing import ACCEPT, Chooser, chooser
from war_client.ui.front import Action, Front
from war_client.ui.scene import Ending, Scene
from war_game.events import Ask, Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m

AHEAD = 3
"""How many reveals auto-play may flip beyond the one on show."""
_NEWS = {
    "away": "{name} has lost the connection. The seat is held for {grace:.0f} seconds.",
    "stand_in": "A stand-in is playing for {name}.",
    "here": "{name} is back.",
    "gone": "{name} has left.",
}


class Sitting(Scene):
    def __init__(self, front: Front, session: Session) -> None:
        super().__init__(front)
        self.session = session
        self.match: MatchTracker | None = None
        self.refusal: m.Error | None = None  # why there is no table
        self.muted = False
        self._chooser: Chooser | None = None
        self._table_at = self._waiting_at = 0.0

    # Events

    def hear(self, event: Event) -> None:
        match = self.session.match
        match event:
            case Reveal() if self.show:
                self.show.push(event)
            case m.Snapshot() if match:
                self._arrive(match, event.missed)
            case Ask() if match:
                self._chooser = chooser(event, match.rules, self.session.choose)
            case m.End() if match and event.record.result:
                self.ending = Ending(event.record.result, match.history, match.problems, len(event.record.restarts))
                self.results_up = not self.front.animated and self.caught_up
            case m.Table():
                self._take_table(event)
            case m.Seated():
                self.close()
                self.show = self.match = self.ending = self.table = None
            case m.Waiting():
                self._waiting_at = time.monotonic()
            case m.Defaulted():
                self.say("Your time ran out, so the default move was made.")
            case m.Redeal():
                self.say(f"The deal starts again: the server had no shuffle from {words.listed(event.failed)}.")
            case m.Said() if not self.muted:
                self.say(f"{event.name} says: {event.text}")
            case Dropped():
                self.alert = "Reconnecting..."
                self.say("The connection was lost. Reconnecting...")
            case m.Welcome() if self.alert:
                self.alert = ""
                self.say("Connected again.")
            case m.Error(code="table_closed") if self.ending:  # the show goes on to its end
                self.table = self.session.wish = None
            case m.Error() if event.code in SEAT_LOST or (self.session.table is None and event.code != "shutdown"):
                self.refusal = event
                self.front.resolve("refused")
            case m.Error():
                self.say(event.message)
        self.front.changed()

    def _arrive(self, match: MatchTracker, missed: int) -> None:
        if match is self.match and self.show:
            self.show.jump(match.now)
        else:
            self.match, self.session.wish = match, self.session.wish if match.you is None else None
            self.story.clear()
            self.begin(match.rules, match.names, match.you, match.now)
        if not match.now.n:
            self.say(f"The cards are dealt. {self.standing()}" if match.rules.game == "war" else self.standing())
            return
        gap = f" You missed {words.counted(missed, 'reveal')}." * bool(missed and match.you is not None)
        self.say(f"It is round {match.now.round}.{gap} {self.standing()}")
        self.shown(match.now)

    def _take_table(self, table: m.Table) -> None:
        before = {seat.name: seat.state for seat in self.table.seats} if self.table else {}
        now = {seat.name: seat for seat in table.seats}
        for name, seat in now.items() if self.table else ():
            stand_in_ends = before.get(name) == "stand_in" and table.phase == "waiting"
            if name not in before:
                self.say(f"{name} sits down.")
            elif seat.state != before[name] and seat.state in _NEWS and not stand_in_ends:
                self.say(_NEWS[seat.state].format(name=name, grace=seat.grace))
        for name in before.keys() - now.keys():
            if before[name] != "gone":
                self.say(_NEWS["gone"].format(name=name))
        self.table, self._table_at = table, time.monotonic()
        if self.show is None:
            self.rules = parse_rules(table.rules)

    def shown(self, reveal: Reveal) -> None:
        super().shown(reveal)
        self.results_up = bool(self.ending) and not self.front.animated and self.caught_up
        self._flip_ahead()

    # State

    @property
    def caught_up(self) -> bool:
        return self.show is not None and self.show.caught_up

    @property
    def chooser(self) -> Chooser | None:
        asked = self.match and self._chooser and self.match.ask is self._chooser.ask
        return self._chooser if asked and self.caught_up and not self.alert else None

    @property
    def wants_key(self) -> bool:
        if self.match is None or self.results_up:
            return (self.results_up or self.table is not None) and not self.session.consents
        return self.match.in_play and self.caught_up and not (self.match.moved or self.auto or self.alert)

    def _sitter(self, seat: int | None) -> m.Sitter | None:
        seats = self.table.seats if self.table and seat is not None else []
        return next((sitter for sitter in seats if sitter.name == self.names[seat or 0]), None)

    @property
    def _stood_in(self) -> bool:
        return (sitter := self._sitter(self.you)) is not None and sitter.state == "stand_in"

    @property
    def _awaited(self) -> list[int]:
        return self.match.waiting.seats if self.match and self.match.waiting and self.caught_up else []

    @property
    def ticking(self) -> bool:
        graces = [seat.grace for seat in self.table.seats] if self.table else []
        return bool(self.countdown()) or _left(max(graces, default=0), self._table_at) > 0

    def status(self, seat: int) -> str:
        sitter = self._sitter(seat)
        if sitter is None or sitter.state == "gone":
            return "left" * bool(self.table)
        if sitter.state == "away":
            return f"away {_left(sitter.grace, self._table_at)}s"
        if sitter.state != "here":
            return "bot" if sitter.state == "house" else "stand-in"
        if seat in self._awaited:
            return "thinking"
        return "ready" if self._awaited and self.match and seat not in self.match.now.out else "online"

    def countdown(self) -> str:
        left = _left(self.match.waiting.seconds, self._waiting_at) if self.match and self.match.waiting else 0
        return f"{left}s" if self._awaited and left and not self.alert else ""

    def prompt(self) -> str:
        match, flip = self.match, "Space" if self.front.animated else "Enter"
        if self.alert or match is None or self.results_up:
            return self.alert or self._between_matches()
        if not self.caught_up and not self.auto:
            return ""
        if self.ending and self.caught_up:
            return f"The match is over. Press {flip} for the results."
        if self._stood_in:
            return f"A stand-in has your seat. Press {flip} to play."
        if others := [self.names[seat] for seat in self._awaited if self.you not in self._awaited]:
            return f"Waiting for {words.listed(others)}."
        if self.auto:
            return f"Auto-play: {self.speed}."
        if not match.in_play:
            return "You are watching." if self.you is None else "You are out, and watching the rest."
        if match.moved and not self.front.animated:  # on a screen, a blank for an instant would flicker
            return ""
        return f"Press {flip} to {'fight the war' if match.now.at_war else 'flip'}."

    def _between_matches(self) -> str:
        table = self.table
        if table is None or table.phase != "waiting":
            return "Shuffling..." if table else "Everyone has left." if self.ending else "Finding a table..."
        if table.you is not None and not self.session.consents:
            return "Press R for a rematch." if self.results_up else "Press Enter when everyone is here."
        if unready := [seat.name for seat in table.seats if not seat.ready]:
            return f"Waiting for {words.listed(unready)}."
        return f"Waiting for {words.counted((table.size if table.fixed else 2) - len(table.seats), 'more player')}."

    # Keys

    def actions(self) -> list[Action]:
        table, actions = self.table, []
        seated = table is not None and table.you is not None
        if self.stage == "table":
            actions += self._table_actions()
        elif table and seated and table.phase == "waiting":
            if not self.session.consents:
                keys, label = (("r",), "rematch") if self.results_up else (ACCEPT[::-1], "ready")
                actions.append(Action(keys, label, self.session.ready))
            if len(table.seats) < table.size:
                actions.append(self.errand(("b",), "add a bot", "invite"))
            if bots := [index for index, seat in enumerate(table.seats) if seat.state == "house"]:
                dismiss = Action(("x",), "remove a bot", lambda: self.session.send(m.Dismiss(bots[-1])))
                actions += [dismiss] * (not self.results_up)
        if table and (not seated or sum(seat.state != "house" for seat in table.seats) > 1):
            actions.append(self.errand(("c",), "chat", "chat"))
        return [*actions, self.errand(("?", "h"), "help", "help"), self.errand(("q", "escape"), "leave", "leave")]

    def _table_actions(self) -> list[Action]:
        if self.ending and self.caught_up:
            return [Action(ACCEPT, "results", self._flip)]
        flips = self.you is not None and self.caught_up
        actions = [Action(ACCEPT, "OK" if self.chooser else "flip" if flips else "skip", self._flip)]
        if self.you is not None:
            actions.append(Action(("a", "p"), "pause" if self.auto else "auto-play", self.toggle_auto))
        return actions if self.chooser else actions + self.speed_actions()

    def _flip(self) -> None:
        if self.show is None or self.show.hurry():
            return
        if self.ending:
            self.results_up = True
        elif self._stood_in:
            self.session.pause()
        elif self.you is not None and not self.alert:
            self.session.flip()

    def toggle_auto(self) -> None:
        self.set_auto(not self.auto)
        if not self.auto or self._stood_in:
            self.session.pause()
        self._flip_ahead()

    def _flip_ahead(self) -> None:
        if self.auto and self.show and self.you is not None:
            self.session.flip(self.show.now.n + AHEAD)


def _left(seconds: float, since: float) -> int:
    return max(0, ceil(seconds - (time.monotonic() - since)))
