"""The part that fills a scene from a live session, and says who is connected and whose turn it is."""

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.clock import earliest
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table import gathering
from war_client.presenter.table.outcome import Outcome
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import Status, TableView, Wording
from war_client.session.session import SEAT_LOST, Dropped, Event, Session
from war_client.session.tracker import MatchTracker
from war_game.events import Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_words import listed, tr, tr_as, trn

NO_SEAT = 0
"""An id that no seat has."""


class LiveFeed(Part):
    """Turns the session's events into the scene. It goes first among the parts, so the others find that up to date."""

    def __init__(self, scene: Scene, session: Session) -> None:
        self.scene = scene
        self.session = session
        self.match: MatchTracker | None = None  # the one on show
        self.is_cut_off = False
        self.is_skipping = False  # whether the player is out, and has asked to go straight to the results
        self._table_heard_at = 0.0
        self._turn_ends_at = 0.0

    def hear(self, event: Event | ToCompanion) -> None:
        scene = self.scene
        match = self.session.match
        say = scene.story.say
        match event:
            case Reveal() if scene.playback and not self.is_skipping:
                scene.playback.keeps_up = match is not None and not match.in_play
                scene.playback.push(event)
            case m.Snapshot() if match:
                self._arrive(match, event.missed)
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
                say(tr("You have a seat in the next match."))
            case m.Seated() if not scene.outcome or self.session.consents:  # results stay until the player has done
                self._put_match_away()
            case m.Waiting():
                self._turn_ends_at = scene.clock.now + event.seconds
            case m.Defaulted():
                say(tr("Your time ran out, so the default move was made."))
            case m.Redeal():
                say(tr("The deal starts again: the server had no shuffle from {names}.", names=listed(event.failed)))
            case Dropped():
                self.is_cut_off = True
                say(sentences.reconnecting())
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
        self.scene.table = None
        self.scene.story.clear()

    def _put_match_away(self) -> None:
        scene = self.scene
        scene.playback = scene.outcome = scene.results_since = self.match = None

    def _arrive(self, match: MatchTracker, missed: int) -> None:
        """Show a match that has just been dealt, or that we have come to in the middle."""
        scene = self.scene
        if match is self.match and scene.playback:
            scene.playback.jump(match.now)
        else:
            self.match = match
            self.is_skipping = False
            scene.story.clear()
            scene.begin(match.rules, match.names, match.you, match.now)
            scene.seat_ids = match.seat_ids
            self._update_names()
        lines = []
        if match.now.n:
            lines.append(tr("It is round {number}.", number=max(1, match.now.round)))
            if missed and match.you is not None:
                lines.append(trn("You missed {count} reveal.", "You missed {count} reveals.", missed))
        elif match.rules.game == "war":
            lines.append(tr("The cards are dealt."))
        scene.story.say(" ".join([*lines, scene.standing()]))
        if match.now.n:
            scene.narrate(match.now)

    def _take_table(self, table: m.Table) -> None:
        scene = self.scene
        if scene.table:
            for line in gathering.news(scene.table, table):
                scene.story.say(line)
        if self.match and not scene.outcome and self.session.match is None:
            scene.story.say(tr("The match ended while the connection was lost."))
            scene.playback = self.match = None
        if scene.outcome:
            self._find_seats_again(table)
        if not table.tournament:
            self.session.stay_at_this_table()
        elif self.match and table.you is not None:  # its one match has begun, so there is no asking for it again
            self.session.wish = None
        scene.table = table
        self._table_heard_at = scene.clock.now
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

    def _update_names(self) -> None:
        """Call each seat by its present name, since the host may have changed it after the deal."""
        scene = self.scene
        scene.names = [sitter.name if (sitter := scene.sitter(seat)) else name for seat, name in enumerate(scene.names)]

    def settle(self) -> None:
        """Show a watcher the results once the last cards have had their time, with no key to press."""
        scene = self.scene
        if scene.you is None and scene.outcome and scene.playback and scene.caught_up and scene.playback.due is None:
            scene.show_results()

    @property
    def awaited_seats(self) -> list[int]:
        """The seats that the next reveal waits for. There are none while earlier reveals are being shown."""
        return self.match.waiting.seats if self.match and self.match.waiting and self.scene.caught_up else []

    @property
    def _clocks_run(self) -> bool:
        return not (self.scene.table and self.scene.table.paused)

    @property
    def _turn_is_timed(self) -> bool:
        return bool(self.awaited_seats) and self._clocks_run and not self.is_cut_off

    def wake_at(self) -> float | None:
        deadlines = [self._turn_ends_at] if self._turn_is_timed else []
        if self.scene.table and self._clocks_run:
            deadlines += [self._table_heard_at + sitter.grace for sitter in self.scene.table.seats]
        return earliest(*map(self.scene.clock.next_tick, deadlines))

    def status(self, seat: int) -> Status | None:
        sitter = self.scene.sitter(seat)
        if sitter is None or sitter.state == "gone":
            return Status("left", tr_as("seat", "left")) if self.scene.table else None
        if sitter.state == "away" and self._clocks_run:
            seconds = self.scene.clock.seconds_until(self._table_heard_at + sitter.grace)
            return Status("away", tr("away {seconds}s", seconds=seconds))
        if sitter.state == "away":
            return Status("away", tr_as("seat", "away"))
        if sitter.state == "house":
            return Status("bot", tr_as("seat", "bot"))
        if sitter.state == "stand_in":
            return Status("stand_in", tr_as("seat", "stand-in"))
        if seat in self.awaited_seats:
            return Status("thinking", tr_as("seat", "thinking"))
        if self.awaited_seats and self.match and seat not in self.match.now.out:
            return Status("ready", tr_as("seat", "ready"))
        return Status("online", tr_as("seat", "online"))

    def prompt(self) -> Wording | None:
        return plainly(tr("Reconnecting...")) if self.is_cut_off else None

    def offers(self) -> list[Offer]:
        return [self.scene.dialog_offer("leave", tr_as("action", "leave"))]

    def add_to(self, view: TableView) -> TableView:
        if self.is_cut_off:
            return structs.replace(view, alert=tr("Reconnecting..."))
        if self._turn_is_timed and (seconds := self.scene.clock.seconds_until(self._turn_ends_at)):
            return structs.replace(view, countdown=tr("{seconds}s", seconds=seconds))
        return view
