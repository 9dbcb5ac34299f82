"""The part that fills a scene from a live session, and says who is connected and whose turn it is."""

from msgspec import Struct, structs

from war_client.presenter import sentences
from war_client.presenter.clock import earliest
from war_client.presenter.known_names import KnownNames
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table import gathering
from war_client.presenter.table.outcome import Outcome
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.scene import Scene, Seating
from war_client.presenter.view import ActionId, Status, TableView, Wording
from war_client.session.session import SEAT_LOST, Dropped, Event, Session
from war_client.session.tracker import MatchTracker
from war_game.events import Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_words import listed, tr, tr_as, trn

NO_SEAT = 0
"""An id that no seat has."""
RUNNING_LOW = 15
"""The seconds of a turn that are counted down. Until then, nobody is hurried with a clock."""

LAST_CARDS_SECONDS = 2.0
"""How long a match's last cards are shown before its results come up unasked."""


class _Absence(Struct):
    """A stretch of the match that the person did not see."""

    after_round: int | None
    """The last round that they saw, if we know it."""


class LiveFeed(Part):
    """Turns the session's events into the scene. It goes first among the parts, so the others find that up to date."""

    def __init__(self, scene: Scene, session: Session) -> None:
        self.scene = scene
        self.session = session
        self.match: MatchTracker | None = None  # the one on show
        self.is_cut_off = False
        self.is_skipping = False  # whether the player is out, and has asked to go straight to the results
        self._absence: _Absence | None = None  # set while the reveals that were missed are arriving
        self._names = KnownNames()
        self._turn_ends_at = 0.0
        self._results_due: float | None = None

    def hear(self, event: Event | ToCompanion) -> None:
        scene = self.scene
        match = self.session.match
        say = scene.story.say
        self._notice_new_names(event)
        match event:
            case m.Snapshot() if match:
                self._arrive(match, event.missed)
            case ToCompanion(event=m.Snapshot(you=seat)):
                scene.second_seat = seat
            case m.End() if match and event.record.result:
                scene.outcome = Outcome(
                    event.record,
                    match.history,
                    match.problems,
                    scene.settings.checked_by_host,
                    match.you,
                    match.evidence.taken_over,
                )
                if self.is_skipping:
                    scene.show_results()
            case m.Table():
                self._take_table(event)
            case m.Seated() if scene.outcome and scene.table and scene.table.you is None:
                scene.tell(tr("You have a seat in the next match."))
            case m.Seated() if not scene.outcome or self.session.consents:  # results stay until the player has done
                self._put_match_away()
            case m.Waiting():
                self._turn_ends_at = scene.clock.now + event.seconds
            case m.Defaulted():
                scene.tell(tr("Your time ran out, so the default move was made."))
            case m.Redeal():
                say(tr("The deal starts again: the server had no shuffle from {names}.", names=listed(event.failed)))
            case Dropped():
                self.is_cut_off = True
                if not self.session.server_has_stopped:  # which the prompt says
                    say(sentences.why_offline(self.session))
            case m.Welcome() if self.is_cut_off:
                self.is_cut_off = False
                say(tr("Connected again."))
            case m.Error(code="table_closed") if scene.outcome:  # the playback goes on to its end
                scene.table = self.session.wish = None
            case m.Error(code="no_seat") if isinstance(self.session.wish, m.Watch):  # we stay, as a watcher
                say(event.text)
            case m.Error() if event.code in SEAT_LOST or (self.session.table is None and event.code != "shutdown"):
                scene.refusal = event
            case m.Error():
                say(event.text)

    def clear(self) -> None:
        """Empty the scene, because the player has left this table for another."""
        self._put_match_away()
        self.scene.table = self.scene.seating = None
        self.scene.story.clear()

    def _put_match_away(self) -> None:
        self.scene.put_match_away()
        self.match = None

    def see(self, reveal: Reveal) -> None:
        match = self.session.match
        playback = self.scene.playback
        if not (match and playback) or self.is_skipping:
            return
        playback.yours = self.scene.own_seats
        if not self._absence and match.present > max(reveal.n, match.flipped):  # it went on without us
            self._absence = _Absence(playback.now.round)
        if not self._absence:
            playback.push(reveal)
            return
        playback.queue.append(reveal)
        if reveal.n >= match.present:
            self._show_the_present(match)

    def _arrive(self, match: MatchTracker, missed: int) -> None:
        """Show a match that has just been dealt, or that we have come to in the middle."""
        scene = self.scene
        last_round_seen = None
        if match is self.match and scene.playback:
            last_round_seen = scene.playback.now.round
            scene.playback.jump(match.now)
        else:
            self.match = match
            self.is_skipping = False
            scene.begin(match.rules, match.names, match.you, match.now).keeps_up = True
            scene.story.clear()
            scene.seat_ids = match.seat_ids
            self._update_names()
        self._absence = _Absence(last_round_seen) if missed or match.present > match.now.n + 1 else None
        if not self._absence or match.now.n == match.present:
            self._show_the_present(match)

    def _show_the_present(self, match: MatchTracker) -> None:
        """Go straight to the latest reveal, and say in one line how the match stands and what was missed."""
        scene = self.scene
        scene.skip_to_present()
        if match.now.n:
            number = tr("It is round {number}.", number=max(1, match.now.round))
            lines = [number, *self._what_was_missed(match), scene.standing()]
        elif match.rules.game == "war":
            lines = [tr("The cards are dealt."), scene.standing(), sentences.put_aside(match.rules, len(match.names))]
        else:
            lines = [scene.standing()]
        self._absence = None
        scene.tell(" ".join(filter(None, lines)))
        if match.now.n:
            scene.narrate(match.now)

    def _what_was_missed(self, match: MatchTracker) -> list[str]:
        if not (self._absence and self.scene.playback) or match.you is None:
            return []
        last_seen = self._absence.after_round
        if last_seen is not None and match.now.round > last_seen:
            lines = [trn("You missed {count} round.", "You missed {count} rounds.", match.now.round - last_seen)]
        else:
            lines = [tr("The match went on while you were away.")]
        if last_reveal := self.scene.playback.went_out.get(match.you):
            lines.append(tr("You went out in round {number}.", number=max(1, last_reveal.round)))
        return lines

    def _take_table(self, table: m.Table) -> None:
        scene = self.scene
        if scene.table:
            self._notice_new_seat_names(scene.table, table)
        news = gathering.news(scene.table, table) if scene.table else ()
        scene.tell(*news, seating=Seating(table.seats, scene.clock.now))
        if self.match and not scene.outcome and self.session.match is None:
            self._put_match_away()
            scene.story.say(tr("The match ended while the connection was lost."))
        if scene.outcome:
            self._find_seats_again(table)
        if not table.tournament:
            self.session.stay_at_this_table()
        elif self.match and table.you is not None:  # its one match has begun, so there is no asking for it again
            self.session.wish = None
        scene.table = table
        self._update_names()
        if scene.playback is None:
            scene.rules = parse_rules(table.rules)

    def _find_seats_again(self, table: m.Table) -> None:
        """Keep the results on show in step with the seats, since we may have a new one, even at another table."""
        scene = self.scene
        has_moved = scene.table is not None and scene.table.table != table.table
        seat_ids = [NO_SEAT if has_moved else id for id in scene.seat_ids]
        if scene.you is not None and table.you is not None:
            seat_ids[scene.you] = table.seats[table.you].id
        scene.seat_ids = seat_ids

    def _notice_new_names(self, event: Event | ToCompanion) -> None:
        """Replace old names at once, and not in their turn, since they may be rude ones."""
        if old_names := list(filter(None, self._names.learn(event).values())):
            for name in old_names:
                self.scene.forget_name(name)
            self._update_names()

    def _notice_new_seat_names(self, old: m.Table, new: m.Table) -> None:
        """Do the same for guests, who are known only by their seats."""
        names = {sitter.id: sitter.name for sitter in new.seats}
        for sitter in old.seats:
            if old.table == new.table and names.get(sitter.id, sitter.name) != sitter.name:
                self.scene.forget_name(sitter.name)

    def _update_names(self) -> None:
        """Call each seat by its present name, even if its player has left, since the host may have changed it."""
        scene = self.scene
        if self.match:
            seated = {sitter.id: sitter.name for sitter in scene.table.seats} if scene.table else {}
            before = scene.names
            scene.names = [
                self._names.by_id.get(player) or seated.get(seat_id, name)
                for player, seat_id, name in zip(self.match.players, scene.seat_ids, before, strict=True)
            ]
            for name in set(before) - set(scene.names):  # a snapshot has the names that were dealt in
                scene.forget_name(name)

    def settle(self) -> None:
        """Show the results once the last cards have had their time, so that every screen has them together."""
        scene = self.scene
        if not (scene.outcome and scene.caught_up) or scene.results_up or scene.settings.scripted:
            self._results_due = None
        elif self._results_due is None:
            self._results_due = scene.clock.now + LAST_CARDS_SECONDS
        elif self._results_due <= scene.clock.now:
            self._results_due = None
            scene.show_results()

    @property
    def only_looks_on(self) -> bool:
        """Whether everyone who played at this screen is out, in the reveal on show."""
        playback = self.scene.playback
        if not (playback and playback.now.out):
            return False
        return bool(self.scene.own_seats) and self.scene.own_seats.issubset(playback.now.out)

    @property
    def awaited_seats(self) -> list[int]:
        """The seats that the next reveal waits for. There are none while earlier reveals are being shown."""
        return self.match.waiting.seats if self.match and self.match.waiting and self.scene.caught_up else []

    @property
    def _clocks_run(self) -> bool:
        """Whether the server's clocks are known to be running."""
        return not (self.is_cut_off or (self.scene.table and self.scene.table.paused))

    @property
    def _turn_is_timed(self) -> bool:
        return bool(self.awaited_seats) and self._clocks_run and not self.only_looks_on

    @property
    def time_is_short(self) -> bool:
        """Whether the turn's clock is to be shown: it is running low, and no war or rescue is being acted out."""
        return self.scene.clock.seconds_until(self._turn_ends_at) <= RUNNING_LOW and not self.scene.is_acting_out

    def wake_at(self) -> float | None:
        clock = self.scene.clock
        due = self._results_due
        if self._turn_is_timed:
            due = earliest(due, clock.next_tick(self._turn_ends_at, counts_from=RUNNING_LOW))
        if (seating := self.scene.seating) and seating.away and self._clocks_run:
            due = earliest(due, *[clock.next_tick(seating.heard_at + sitter.grace) for sitter in seating.away])
        return due

    def status(self, seat: int) -> Status | None:
        sitter = self.scene.sitter(seat)
        if not (seating := self.scene.seating):
            return None
        if sitter is None or sitter.state == "gone":
            return Status("left", tr_as("seat", "left"))
        if sitter.state == "away":
            seconds = self.scene.clock.seconds_until(seating.heard_at + sitter.grace) if self._clocks_run else 0
            return Status("away", tr("away {seconds}s", seconds=seconds) if seconds else tr_as("seat", "away"))
        if sitter.state == "house":
            return Status("bot", tr_as("seat", "bot"))
        if sitter.state == "stand_in":
            return Status("stand_in", tr_as("seat", "stand-in"))
        awaited = self.awaited_seats
        if seat in awaited:
            return Status("thinking", tr_as("seat", "thinking"))
        if awaited and self.match and seat not in self.match.now.out:
            return Status("ready", tr_as("seat", "ready"))
        return Status("online", tr_as("seat", "online"))

    def only_actions(self) -> tuple[ActionId, ...] | None:
        """Withdraw what needs a server once the host has stopped. A mere drop is brief, so the buttons stay put."""
        return ("results", "leave") if self.session.server_has_stopped else None

    def prompt(self) -> Wording | None:
        if self.session.server_has_stopped:
            return plainly(sentences.why_offline(self.session))
        return plainly(tr("Reconnecting...")) if self.is_cut_off else None

    def offers(self) -> list[Offer]:
        return [self.scene.dialog_offer("leave", tr_as("action", "leave"))]

    def add_to(self, view: TableView) -> TableView:
        if self.is_cut_off:
            alert = tr("The host has stopped War.") if self.session.server_has_stopped else tr("Reconnecting...")
            return structs.replace(view, alert=alert)
        seconds = self.scene.clock.seconds_until(self._turn_ends_at) if self._turn_is_timed else 0
        if seconds and self.time_is_short:
            return structs.replace(view, countdown=tr("{seconds}s", seconds=seconds))
        return view
