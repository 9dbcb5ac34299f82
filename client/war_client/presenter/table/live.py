"""Sitting at a live table, or watching one: the session's events in, the player's moves out."""

from collections.abc import Callable, Sequence
from functools import partial

from war_client.presenter import sentences
from war_client.presenter.clock import Clock, earliest
from war_client.presenter.requests import ToCompanion
from war_client.presenter.settings import Settings
from war_client.presenter.story import Story
from war_client.presenter.table import gathering
from war_client.presenter.table.answering import Answerer
from war_client.presenter.table.base import Offer, ShownTable
from war_client.presenter.table.between_matches import BetweenMatches
from war_client.presenter.table.choices import Chooser, chooser_for
from war_client.presenter.table.results_view import Ending
from war_client.presenter.view import Status, WaitingRoomView, Wording
from war_client.session.session import SEAT_LOST, Dropped, Event, Session
from war_client.session.tracker import MAX_REVEALS, MatchTracker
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
        self.between = BetweenMatches(self, session)
        self.muted = False
        self.may_invite = False  # browsers, as the host of the server may
        self._skipping = self._again_at_once = False  # knocked out, and done with this match
        self._chooser: Chooser | None = None
        self._table_heard_at = self._turn_ends_at = 0.0

    # Events

    def hear(self, event: Event | ToCompanion) -> None:
        match, say = self.session.match, self.story.say
        match event:
            case Reveal() if self.playback and not self._skipping:
                self.playback.keeps_up = match is not None and not match.in_play
                self.playback.push(event)
            case m.Snapshot() if match:
                self._arrive(match, event.missed)
            case Ask(kind="answer") if match:
                self._chooser = Answerer(event, match.rules, self.session.choose, self.settings, self.clock)
            case Ask() if match:
                self._chooser = chooser_for(event, match.rules, self.session.choose, self.own_pile)
            case m.End() if match and event.record.result:
                self.ending = Ending(
                    event.record, self.names, match.history, match.problems, self.settings.checked_by_host, match.you
                )
                if self._skipping:
                    self.show_results()
                else:
                    self.go_to_results_if_due()
            case m.Table():
                self._take_table(event)
            case m.Seated() if self.ending and self.table and self.table.you is None:
                say("You have a seat in the next match.")
            case m.Seated():
                self.playback = self.match = self.ending = self.table = None
            case m.Waiting():
                self._turn_ends_at = self.clock.now + event.seconds
            case m.Defaulted():
                say("Your time ran out, so the default move was made.")
            case m.Redeal():
                say(f"The deal starts again: the server had no shuffle from {sentences.listed(event.failed)}.")
            case m.Said() if not self.muted:
                say(f"{event.name}{' (watching)' if event.watcher else ''} says: {event.text}")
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
                self.finish()
            case m.Error():
                say(event.message)

    def _arrive(self, match: MatchTracker, missed: int) -> None:
        if match is self.match and self.playback:
            self.playback.jump(match.now)
        else:
            self.match, self._skipping, self._again_at_once = match, False, False
            if match.you is not None:
                self.session.wish = None
            self.story.clear()
            self.begin(match.rules, match.names, match.you, match.now)
            self._follow_names(self.table)
        standing = self.standing()
        if not match.now.n:
            self.story.say(f"The cards are dealt. {standing}" if match.rules.game == "war" else standing)
            return
        gap = f" You missed {sentences.counted(missed, 'reveal')}." if missed and match.you is not None else ""
        self.story.say(f"It is round {max(1, match.now.round)}.{gap} {standing}")
        self.shown(match.now)

    def _take_table(self, table: m.Table) -> None:
        if self.table:
            for line in gathering.news(self.table, table):
                self.story.say(line)
            if changed := gathering.renamed(self.table, table):
                self._call_them([changed.get(name, name) for name in self.names])
        self._follow_names(table)
        if self.match and not self.ending and self.session.match is None:
            self.story.say("The match ended while the connection was lost.")
            self.playback = self.match = None
        self.between.take_table(self.table, table)
        self.table, self._table_heard_at = table, self.clock.now
        if self.playback is None:
            self.rules = parse_rules(table.rules)
        if self._again_at_once and self.ending:
            self.session.ready()

    def _follow_names(self, table: m.Table | None) -> None:
        """During a match the seats are as dealt, but the host may have renamed someone since."""
        if table and table.phase == "playing" and not self.ending and len(table.seats) == len(self.names):
            self._call_them([sitter.name for sitter in table.seats])

    def _call_them(self, names: list[str]) -> None:
        self.names = names
        if self.ending:
            self.ending.names = names

    def wake(self) -> None:
        super().wake()
        self.go_to_results_if_due()

    def go_to_results_if_due(self) -> None:
        """A watcher need press no key: the results follow once the last cards have had their time."""
        if self.results_up:
            return
        super().go_to_results_if_due()
        if self.you is None and self.ending and self.playback and self.caught_up and self.playback.due is None:
            self.show_results()

    def shown(self, reveal: Reveal) -> None:
        super().shown(reveal)
        self._flip_ahead()

    # State

    @property
    def _asked(self) -> Chooser | None:
        asked = self.match and self._chooser and self.match.ask is self._chooser.ask
        return self._chooser if asked and self.caught_up and not self.alert else None

    @property
    def chooser(self) -> Chooser | None:
        """A new sum would cover the last ones, so it waits until they have been read."""
        asked, playback = self._asked, self.playback
        if not (isinstance(asked, Answerer) and playback and playback.now.cards) or asked.turned_up:
            return asked
        being_read = playback.due is not None if self.auto else self.settings.pace.lingers_on_last_cards
        return None if being_read else asked

    @property
    def question_is_unseen(self) -> bool:
        return super().question_is_unseen or self._asked is not self.chooser

    def awaits_key(self) -> bool:
        if self.match is None or self.results_up:
            table = self.table
            if table and table.you is not None:
                return self.between.may_agree(table)
            return self.results_up or table is not None
        moves_it_on = (self.match.in_play and not self._sits_out) or self._may_skip
        return moves_it_on and self.caught_up and not (self.match.moved or self.auto or self.alert)

    @property
    def _sits_out(self) -> bool:
        return self.match is not None and self.you in self.match.now.sitting_out and not self.ending

    @property
    def _may_skip(self) -> bool:
        """Whether we are out, and only the house's bots play on."""
        out = self.playback is not None and self.you in self.playback.now.out
        alone = self.table is not None and not gathering.has_company(self.table)
        return out and alone and not (self.ending or self._skipping or self.alert)

    @property
    def _paused_by(self) -> str:
        return self.table.paused if self.table else ""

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
        if self._paused_by:
            deadlines.clear()
        if self.countdown():
            deadlines.append(self._turn_ends_at)
        return earliest(super().wake_at, self.between.wake_at, *map(self.clock.next_tick, deadlines))

    # What is shown

    def room(self) -> WaitingRoomView | None:
        return gathering.room_view(self.table, self.invitation()) if self.table and self.playback is None else None

    def status(self, seat: int) -> Status | None:
        sitter = self._sitter(seat)
        if sitter is None or sitter.state == "gone":
            return Status("left", "left") if self.table else None
        if sitter.state == "away" and self._paused_by:
            return Status("away", "away")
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
        return f"{left}s" if self._awaited and left and not (self.alert or self._paused_by) else ""

    def prompt(self) -> Wording:
        match = self.match
        if self.alert or match is None or self.results_up:
            text = self.alert or self.between.prompt(self.table)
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
            how = "" if self.you is None else f" {self.settings.to_flip} for the results."
            return f"The match is over.{how}"
        if self._stood_in:
            return f"A stand-in has your seat. {self.settings.to_flip} to play."
        if self.you is None:
            return self.between.watcher_prompt(self.table)
        if self._skipping:
            return "The bots are playing it out..."
        if self._may_skip and not self.auto:
            return f"You are out. {self.settings.to_be_ready} to skip to the result."
        if not match.in_play and self.playback and self.you in self.playback.now.out:
            return "You are out, and watching the rest."
        if self._sits_out and not self.auto:
            return "You sit this war out, and are back in the next round."
        if self._awaited and self.you not in self._awaited:
            return f"Waiting for {sentences.listed([self.names[seat] for seat in self._awaited])}."
        if self.auto:
            return f"Auto-play: {self.speed}."
        return None

    # What can be done

    def offers(self) -> list[Offer]:
        table, offers = self.table, []
        if self.stage == "playing":
            offers += self._offers_in_a_match()
        elif table:
            offers += self.between.offers(table)
        if table and table.you is None:
            offers.append(self.dialog_offer("chat", "cheer"))
        elif table and (gathering.has_company(table) or table.watchers):
            offers.append(self.dialog_offer("chat", "chat"))
        if self.may_invite:
            offers.append(self.dialog_offer("invite", "invite phones", main=False))
        return [*offers, *self.common_offers("leave")]

    def _offers_in_a_match(self) -> list[Offer]:
        if self.ending and self.caught_up:
            return [Offer("results", "results", self._flip)]
        if self.you is None:
            return [*self.between.watcher_offers(self.table), Offer("flip", "skip", self._flip)]
        auto = Offer("auto", "pause" if self.auto else "auto-play", self.toggle_auto)
        if chooser := self.chooser:
            return [Offer("flip", "OK", chooser.confirm), auto, *self._agreements()]
        flip = Offer("flip", "flip" if self.caught_up else "skip", self._flip)
        if self._may_skip:
            skip = Offer("skip_to_end", "result", self._skip_to_end)
            again = Offer("rematch", "again", partial(self._skip_to_end, again=True))
            return [skip, again, flip, auto._replace(main=self.auto), *self.speed_offers()]
        return [flip, auto, *self.speed_offers(), *self._agreements()]

    def _agreements(self) -> list[Offer]:
        """Each is kept in sight only while it answers what someone has done."""
        table, match, offers = self.table, self.match, []
        if not table or not match or self.ending or self.alert:
            return []
        if table.paused:
            offers.append(Offer("clocks", "start clocks", partial(self.session.send, m.Clocks(paused=False))))
        elif match.in_play and gathering.has_company(table):
            stop = partial(self.session.send, m.Clocks(paused=True))
            offers.append(Offer("clocks", "stop clocks", stop, main=False))
        if match.in_play and match.would_finish:
            offers.append(Offer("finish", "play on", partial(self.session.agree_to_finish, False)))
        elif match.in_play:
            offers.append(self.dialog_offer("finish", "finish early", main=any(seat.finish for seat in table.seats)))
        return offers

    def _skip_to_end(self, again: bool = False) -> None:
        self._skipping, self._again_at_once = True, again
        self.set_auto(False)
        while self.playback and self.playback.hurry():
            pass
        self.session.flip(MAX_REVEALS)

    def _flip(self) -> None:
        if self.playback is None or self.playback.hurry():
            return
        if self.ending:
            self.show_results()
        elif self._stood_in:
            self.session.pause()
        elif isinstance(asked := self._asked, Answerer):
            asked.turned_up = True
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
