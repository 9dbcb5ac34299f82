"""The part that names whoever a live match waits for, and says what will happen about it and when."""

from msgspec import structs

from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.gathering import who_takes_a_break
from war_client.presenter.table.live_feed import RUNNING_LOW, LiveFeed
from war_client.presenter.table.part import Part
from war_client.presenter.view import TableView, Wording
from war_client.session.session import Event
from war_client.session.tracker import MatchTracker
from war_game.events import Reveal
from war_protocol import messages as m
from war_words import listed, tr, trn

SLOW_AFTER = 4.0
"""Seconds for which a match must stand still before anyone who is here is said to hold it up."""


class Holdups(Part):
    """Fills in the view's `holdup` with a break, or with the players who are away or slow.

    It also tells a player whose time has run out, in the prompt.
    """

    def __init__(self, feed: LiveFeed) -> None:
        self.feed = feed
        self.scene = feed.scene
        self.clock = feed.scene.clock
        self._slow_at = 0.0
        self._waiting_heard_at = 0.0
        self._defaulted: int | None = None  # the number of the last reveal for which the person's move was made

    def hear(self, event: Event | ToCompanion) -> None:
        match event:
            case m.Snapshot():
                self._slow_at = self.clock.now + SLOW_AFTER
                self._defaulted = None
            case m.Defaulted():
                self._defaulted = event.n
            case m.Waiting():
                self._waiting_heard_at = self.clock.now

    def see(self, reveal: Reveal) -> None:
        self._slow_at = self.clock.now + SLOW_AFTER

    def settle(self) -> None:
        """Time spent watching a war or a rescue is not counted as a wait."""
        if self.scene.is_acting_out:
            self._slow_at = self.clock.now + SLOW_AFTER

    def wake_at(self) -> float | None:
        """When the wait becomes a slow one. The feed asks for a wake at each second of a countdown."""
        match = self.feed.match
        has_names_to_tell = match and (match.waiting or self.scene.you is None)
        is_to_come = has_names_to_tell and not self.scene.outcome and self._slow_at > self.clock.now
        return self._slow_at if is_to_come else None

    def add_to(self, view: TableView) -> TableView:
        table = self.scene.table
        match = self.feed.match
        if not (table and match) or self.scene.outcome or self.feed.is_cut_off:
            return view
        if table.paused:
            sentences = [who_takes_a_break(table)] if view.choice else []  # with no question, the prompt says it
        else:
            sentences = [*self._who_is_away(table, match), *self._who_is_slow(match)]
        holdup = " ".join(filter(None, [*sentences, view.holdup]))
        return structs.replace(view, holdup=holdup, prompt=self._with_time_out(view.prompt))

    def _with_time_out(self, prompt: Wording) -> Wording:
        """Say that the person's time ran out, while the reveal that came of it is on show.

        The story says so too, and is what a listener hears. On a small screen that reveal pushes it out of sight.
        """
        playback = self.scene.playback
        if not playback:
            return prompt
        on_show = (playback.war or playback.now).n
        if on_show == self._defaulted:
            told = tr("Your time ran out last turn.")
        elif self.scene.played_as_marked in (on_show, on_show + 1):
            told = tr("Your time ran out, so what you had marked was played.")
        else:
            return prompt
        return Wording(" ".join(filter(None, [told, prompt.text])), prompt.spoken)

    def _seconds_left(self, seconds: float, heard_at: float, first_shown_at: float = 0) -> int:
        """What is left of a time limit. A front end that cannot count down keeps the number that it first showed."""
        if self.scene.settings.pace.counts_down:
            return self.clock.seconds_until(heard_at + seconds)
        return max(0, round(seconds - max(0, first_shown_at - heard_at)))

    def _who_is_away(self, table: m.Table, match: MatchTracker) -> list[str]:
        """A sentence for each player whose seat is being held."""
        if not ((seating := self.scene.seating) and seating.away):
            return []
        return [
            _away(self.scene.names[seat], self._seconds_left(sitter.grace, seating.heard_at), table)
            for seat in _seats_in_the_fight(match)
            if (sitter := self.scene.sitter(seat)) and sitter.state == "away"
        ]

    def _who_is_slow(self, match: MatchTracker) -> list[str]:
        """Name those who have yet to move, unless their seat is being held. Near the end, say how long is left."""
        scene = self.scene
        if self.clock.now < self._slow_at or not scene.caught_up:
            return []
        awaited = self.feed.awaited_seats
        if not awaited and scene.you is None:  # the server names nobody while all the players have yet to move
            awaited = _seats_in_the_fight(match)
        slow = [seat for seat in awaited if (sitter := scene.sitter(seat)) and sitter.state == "here"]
        if scene.is_public:  # a room is not told who is slow
            return [tr("The players are thinking.")] if slow else []
        seconds = 0
        if match.waiting and self.feed.time_is_short:
            low_at = self._waiting_heard_at + match.waiting.seconds - RUNNING_LOW
            seconds = self._seconds_left(match.waiting.seconds, self._waiting_heard_at, max(self._slow_at, low_at))
        if scene.addressed in slow:
            return [_you_are_slow(seconds)] if seconds else []
        return [_slow([scene.names[seat] for seat in slow], seconds)] if slow else []


def _seats_in_the_fight(match: MatchTracker) -> list[int]:
    return [seat for seat in range(len(match.names)) if seat not in (*match.now.out, *match.now.sitting_out)]


def _away(name: str, seconds: int, table: m.Table) -> str:
    """Say what will become of an absent player's seat. Where the server does not say, the words suit either fate."""
    if not seconds:
        return tr("{name} is away.", name=name)
    if table.tournament:
        return trn(
            "{name} is away, and forfeits in {count} second.",
            "{name} is away, and forfeits in {count} seconds.",
            seconds,
            name=name,
        )
    if table.stand_ins:
        return trn(
            "{name} is away. A stand-in will play for them in {count} second.",
            "{name} is away. A stand-in will play for them in {count} seconds.",
            seconds,
            name=name,
        )
    return trn(
        "{name} is away. The game goes on without them in {count} second.",
        "{name} is away. The game goes on without them in {count} seconds.",
        seconds,
        name=name,
    )


def _slow(names: list[str], seconds: int) -> str:
    who = trn("{names} has yet to move.", "{names} have yet to move.", len(names), names=listed(names))
    if not seconds:
        return who
    when = trn("A move is made for them in {count} second.", "A move is made for them in {count} seconds.", seconds)
    return f"{who} {when}"


def _you_are_slow(seconds: int) -> str:
    return trn("A move is made for you in {count} second.", "A move is made for you in {count} seconds.", seconds)
