"""Sitting at a live table, or watching one: the session's events in, the player's moves out."""

from collections.abc import Callable, Sequence
from functools import partial

from war_client.presenter import sentences
from war_client.presenter.clock import Clock, earliest
from war_client.presenter.settings import Settings
from war_client.presenter.story import Story
from war_client.presenter.table import gathering
from war_client.presenter.table.base import Offer, ShownTable
from war_client.presenter.table.choices import Chooser, chooser_for
from war_client.presenter.table.results_view import Ending
from war_client.presenter.view import Status, WaitingRoomView, Wording
from war_client.session.session import SEAT_LOST, Dropped, Event, Session
from war_client.session.tracker import MatchTracker
from war_game.events import Ask, Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m

AHEAD = 3
"""How many reveals auto-play may flip beyond the one on show."""


class LiveTable(ShownTable):
    def __init__(
        self, settings: Settings, clock: Clock, story: Story, session: Session, invitation: Callable[[], Sequence[str]]
    ) -> None:
        super().__init__(settings, clock, story)
        self.session, self.invitation = session, invitation
        self.match: MatchTracker | None = None
        self.muted = False
        self._chooser: Chooser | None = None
        self._table_heard_at = self._turn_ends_at = 0.0

    # Events

    def hear(self, event: Event) -> None:
        match, say = self.session.match, self.story.say
        match event:
            case Reveal() if self.playback:
                self.playback.push(event)
            case m.Snapshot() if match:
                self._arrive(match, event.missed)
            case Ask() if match:
                self._chooser = chooser_for(event, match.rules, self.session.choose, self.own_pile)
            case m.End() if match and event.record.result:
                self.ending = Ending(event.record, match.names, match.history, match.problems)
                self.go_to_results_if_due()
            case m.Table():
                self._take_table(event)
            case m.Seated():
                self.playback = self.match = self.ending = self.table = None
            case m.Waiting():
                self._turn_ends_at = self.clock.now + event.seconds
            case m.Defaulted():
                say("Your time ran out, so the default move was made.")
            case m.Redeal():
                say(f"The deal starts again: the server had no shuffle from {sentences.listed(event.failed)}.")
            case m.Said() if not self.muted:
                say(f"{event.name} says: {event.text}")
            case Dropped():
                self.alert = "Reconnecting..."
                say(sentences.RECONNECTING)
            case m.Welcome() if self.alert:
                self.alert = ""
                say("Connected again.")
            case m.Error(code="table_closed") if self.ending:  # the playback goes on to its end
                self.table = self.session.wish = None
            case m.Error() if event.code in SEAT_LOST or (self.session.table is None and event.code != "shutdown"):
                self.refusal = event
            case m.Error():
                say(event.message)

    def _arrive(self, match: MatchTracker, missed: int) -> None:
        if match is self.match and self.playback:
            self.playback.jump(match.now)
        else:
            self.match = match
            if match.you is not None:
                self.session.wish = None
            self.story.clear()
            self.begin(match.rules, match.names, match.you, match.now)
        standing = self.standing()
        if not match.now.n:
            self.story.say(f"The cards are dealt. {standing}" if match.rules.game == "war" else standing)
            return
        gap = f" You missed {sentences.counted(missed, 'reveal')}." if missed and match.you is not None else ""
        self.story.say(f"It is round {match.now.round}.{gap} {standing}")
        self.shown(match.now)

    def _take_table(self, table: m.Table) -> None:
        if self.table:
            for line in gathering.news(self.table, table):
                self.story.say(line)
        self.table, self._table_heard_at = table, self.clock.now
        if self.playback is None:
            self.rules = parse_rules(table.rules)

    def shown(self, reveal: Reveal) -> None:
        super().shown(reveal)
        self._flip_ahead()

    # State

    @property
    def chooser(self) -> Chooser | None:
        asked = self.match and self._chooser and self.match.ask is self._chooser.ask
        return self._chooser if asked and self.caught_up and not self.alert else None

    def awaits_key(self) -> bool:
        if self.match is None or self.results_up:
            return (self.results_up or self.table is not None) and not self.session.consents
        return self.match.in_play and self.caught_up and not (self.match.moved or self.auto or self.alert)

    def _sitter(self, seat: int | None) -> m.Sitter | None:
        if self.table is None or seat is None:
            return None
        return next((sitter for sitter in self.table.seats if sitter.name == self.names[seat]), None)

    @property
    def _stood_in(self) -> bool:
        return (sitter := self._sitter(self.you)) is not None and sitter.state == "stand_in"

    @property
    def _awaited(self) -> list[int]:
        return self.match.waiting.seats if self.match and self.match.waiting and self.caught_up else []

    @property
    def wake_at(self) -> float | None:
        deadlines = [self._table_heard_at + sitter.grace for sitter in self.table.seats] if self.table else []
        if self.countdown():
            deadlines.append(self._turn_ends_at)
        return earliest(super().wake_at, *map(self.clock.next_tick, deadlines))

    # What is shown

    def room(self) -> WaitingRoomView | None:
        return gathering.room_view(self.table, self.invitation()) if self.table and self.playback is None else None

    def status(self, seat: int) -> Status | None:
        sitter = self._sitter(seat)
        if sitter is None or sitter.state == "gone":
            return Status("left", "left") if self.table else None
        if sitter.state == "away":
            return Status("away", f"away {self.clock.seconds_until(self._table_heard_at + sitter.grace)}s")
        if sitter.state == "house":
            return Status("bot", "bot")
        if sitter.state == "stand_in":
            return Status("stand_in", "stand-in")
        if seat in self._awaited:
            return Status("thinking", "thinking")
        if self._awaited and self.match and seat not in self.match.now.out:
            return Status("ready", "ready")
        return Status("online", "online")

    def countdown(self) -> str:
        left = self.clock.seconds_until(self._turn_ends_at)
        return f"{left}s" if self._awaited and left and not self.alert else ""

    def prompt(self) -> Wording:
        match = self.match
        if self.alert or match is None or self.results_up:
            text = self.alert or self._between_matches()
            if self.table and self.playback is None:
                return Wording(text, f"{gathering.room_spoken(self.table, self.invitation())} {text}")
            return Wording(text, text)
        if (instead := self._instead_of_flipping(match)) is not None:
            return Wording(instead, instead)
        text = f"{self.settings.to_flip} to {'fight the war' if match.now.at_war else 'flip'}."
        return Wording(text, "" if match.moved else text)  # the text stays, since a blank for an instant would flicker

    def _instead_of_flipping(self, match: MatchTracker) -> str | None:
        if not self.caught_up and not self.auto:
            return ""
        if self.ending and self.caught_up:
            return f"The match is over. {self.settings.to_flip} for the results."
        if self._stood_in:
            return f"A stand-in has your seat. {self.settings.to_flip} to play."
        if self._awaited and self.you not in self._awaited:
            return f"Waiting for {sentences.listed([self.names[seat] for seat in self._awaited])}."
        if self.auto:
            return f"Auto-play: {self.speed}."
        if not match.in_play:
            return "You are watching." if self.you is None else "You are out, and watching the rest."
        return None

    def _between_matches(self) -> str:
        table = self.table
        if table is None:
            return "Everyone has left." if self.ending else "Finding a table..."
        if table.phase != "waiting":
            return "Shuffling..."
        if table.you is not None and not self.session.consents:
            if self.results_up:
                return f"{self.settings.to_rematch} for a rematch."
            return f"{self.settings.to_be_ready} when everyone is here."
        if unready := [seat.name for seat in table.seats if not seat.ready]:
            return f"Waiting for {sentences.listed(unready)}."
        return f"Waiting for {sentences.counted((table.size if table.fixed else 2) - len(table.seats), 'more player')}."

    # What can be done

    def offers(self) -> list[Offer]:
        table, offers = self.table, []
        if self.stage == "playing":
            offers += self._offers_in_a_match()
        elif table and table.you is not None and table.phase == "waiting":
            offers += self._offers_between_matches(table)
        if table and (table.you is None or gathering.has_company(table)):
            offers.append(self.errand_offer("chat", "chat"))
        return [*offers, self.errand_offer("help", "help"), self.errand_offer("leave", "leave")]

    def _offers_between_matches(self, table: m.Table) -> list[Offer]:
        offers = []
        if not self.session.consents:
            ready = self.session.ready
            offers.append(Offer("rematch", "rematch", ready) if self.results_up else Offer("ready", "ready", ready))
        if gathering.has_free_seat(table):
            offers.append(self.errand_offer("add_bot", "add a bot"))
        bots = [index for index, seat in enumerate(table.seats) if seat.state == "house"]
        if bots and not self.results_up:
            offers.append(Offer("remove_bot", "remove a bot", partial(self.session.send, m.Dismiss(bots[-1]))))
        return offers

    def _offers_in_a_match(self) -> list[Offer]:
        if self.ending and self.caught_up:
            return [Offer("results", "results", self._flip)]
        if self.you is None:
            return [Offer("flip", "skip", self._flip)]
        auto = Offer("auto", "pause" if self.auto else "auto-play", self.toggle_auto)
        if chooser := self.chooser:
            return [Offer("flip", "OK", chooser.confirm), auto]
        return [Offer("flip", "flip" if self.caught_up else "skip", self._flip), auto, *self.speed_offers()]

    def _flip(self) -> None:
        if self.playback is None or self.playback.hurry():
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
        if self.auto and self.playback and self.you is not None:
            self.session.flip(self.playback.now.n + AHEAD)
