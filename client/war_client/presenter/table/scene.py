"""The state that the parts of a table's page share: what is on show, and how fast it moves on."""

from collections import deque
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from war_client.presenter import sentences
from war_client.presenter.card_names import card_sign, the_card
from war_client.presenter.clock import Clock, earliest
from war_client.presenter.faces import animal_of
from war_client.presenter.rules_summary import reasons
from war_client.presenter.settings import SPEEDS, Settings
from war_client.presenter.story import Story
from war_client.presenter.table.outcome import Outcome
from war_client.presenter.table.part import Offer
from war_client.presenter.table.playback import Playback
from war_client.presenter.view import ActionId, Stage
from war_game.events import Reveal
from war_game.rules import CLASSIC, Rules
from war_protocol import messages as m
from war_words import tr, tr_as, trn

AHEAD = 3
"""How many reveals the fastest auto-play may flip beyond the one on show, so that it never waits for the network."""


class Seating:
    """Who was at the table when the server described it, and when that was."""

    def __init__(self, seats: Sequence[m.Sitter], heard_at: float) -> None:
        self.by_id = {sitter.id: sitter for sitter in seats}
        self.heard_at = heard_at
        self.animals = {sitter.id: animal_of(sitter) for sitter in seats}
        self.away = [sitter for sitter in seats if sitter.state == "away"]
        self.anyone_would_finish = any(sitter.finish for sitter in seats)


class _News(Struct):
    """What the server said after the reveal numbered `after`, which waits until that reveal has been shown."""

    after: int
    lines: list[str]
    seating: Seating | None


class Scene:
    """The match as the person sees it, which may be some reveals behind the session.

    Whatever describes the match comes from here: `playback`, `seating` and the story all stand at the reveal on show.
    `table` and `outcome` are as far ahead as the session, and are for deciding what can still be done.
    """

    def __init__(self, settings: Settings, clock: Clock, story: Story) -> None:
        self.settings = settings
        self.clock = clock
        self.story = story
        self.rules = CLASSIC
        self.names: Sequence[str] = ()
        self.seat_ids: Sequence[int] = ()  # for each name, the id of its seat in `table`
        self.you: int | None = None
        self.is_shared = False  # whether two people play at this screen
        self.second_seat: int | None = None  # that of the second of them
        self.playback: Playback | None = None
        self.outcome: Outcome | None = None  # known once the match is over, perhaps before its last cards are shown
        self.results_since: float | None = None
        self.round_in_question = 0  # the round that every seat has been asked about, until it is revealed
        self.played_as_marked: int | None = None  # the last reveal for which time ran out on a marked choice
        self.auto = False
        self.speed = "turbo" if settings.scripted else "steady"
        self.table: m.Table | None = None  # as the server last described it; a replay has none
        self.earlier_games: list[str] = []  # the rules that the table has had, the latest first
        self.seating: Seating | None = None  # as it was at the reveal on show
        self._news: deque[_News] = deque()
        self._is_quiet = False  # whether reveals are being passed over without a word
        self.refusal: m.Error | None = None  # why the server has ended our stay
        self.wanted_dialog: ActionId | None = None  # for the flow to open
        self.last_dialog: ActionId | None = None  # the one that it opened last

    @property
    def stage(self) -> Stage:
        if self.playback is None:
            return "waiting"
        return "playing" if self.results_since is None else "results"

    @property
    def caught_up(self) -> bool:
        """Whether every reveal that has arrived has been shown."""
        return self.playback is not None and self.playback.caught_up

    @property
    def is_acting_out(self) -> bool:
        """Whether a war or a rescue is being shown."""
        return bool(self.playback and (self.playback.war or self.playback.rescue))

    @property
    def round_number(self) -> int:
        """The round that the screen is about."""
        on_show = (self.playback.war or self.playback.now).round if self.playback else 0
        return max(1, on_show, self.round_in_question)

    @property
    def addressed(self) -> int | None:
        """The seat that the screen calls "you"."""
        return None if self.is_shared else self.you

    @property
    def own_seats(self) -> set[int]:
        """The seats that are played at this screen."""
        seats = set() if self.you is None else {self.you}
        return seats | {self.second_seat} if self.is_shared and self.second_seat is not None else seats

    @property
    def private_seats(self) -> set[int]:
        """The seats whose wrong answers this screen keeps quiet about: all but its own. A script is told everything."""
        if self.settings.scripted or not self.rules.is_maths:
            return set()
        return set(range(len(self.names))) - self.own_seats

    @property
    def is_public(self) -> bool:
        """Whether this is a screen that nobody plays at, and a whole room may see."""
        return self.settings.controls == "none"

    def sitter(self, seat: int | None) -> m.Sitter | None:
        """Find who has a seat of the match on show, if they are still at the table."""
        if self.seating is None or seat is None:
            return None
        return self.seating.by_id.get(self.seat_ids[seat])

    def animal(self, seat: int) -> str:
        """The emoji of the player in a seat of the match on show, or "" if they have none or have left."""
        return self.seating.animals.get(self.seat_ids[seat], "") if self.seating else ""

    @property
    def wake_at(self) -> float | None:
        if not (playback := self.playback):
            return None
        next_step = playback.due if self.auto or playback.has_more_to_show else None
        if not self.results_are_fresh:
            return next_step
        return earliest(next_step, self.results_older_at(self.settings.pace.results_stay))

    # The cards

    def begin(self, rules: Rules, names: Sequence[str], you: int | None, first: Reveal) -> Playback:
        """Put a match on show, starting from the reveal `first`."""
        self.put_match_away()
        self.rules = rules
        self.names = names
        self.you = you
        self.playback = Playback(rules, first, self.settings.pace.acts_out_wars, self.clock, self._shown)
        self.set_auto(False)
        return self.playback

    def put_match_away(self) -> None:
        self.playback = self.outcome = self.results_since = self.played_as_marked = None
        self.round_in_question = 0
        self._release_news()

    def skip_to_present(self) -> None:
        """Show the latest reveal, and tell none of those that were waiting."""
        if self.playback:
            self._is_quiet = True
            self.playback.skip_all()
            self._is_quiet = False

    def tell(self, *lines: str, seating: Seating | None = None) -> None:
        """Add lines to the story, and change the seating, once the reveals that came before them have been shown."""
        self._news.append(_News(self.playback.latest.n if self.playback else 0, list(lines), seating))
        self._release_news()

    def forget_name(self, name: str) -> None:
        """Take a name that is no longer in use out of the story, including the lines that have yet to be told."""
        self.story.forget_name(name)
        for news in self._news:
            news.lines = [line for line in news.lines if name not in line]

    def _shown(self, reveal: Reveal) -> None:
        if not self._is_quiet:
            self.narrate(reveal)
        self._release_news()

    def _release_news(self) -> None:
        while self._news and (self.playback is None or self._news[0].after <= self.playback.now.n):
            news = self._news.popleft()
            self.seating = news.seating or self.seating
            for line in news.lines:
                self.story.say(line)

    def narrate(self, reveal: Reveal) -> None:
        """Add a reveal to the story."""
        if spoken := self._narration(reveal, spoken=True):
            self.story.say(self._narration(reveal, spoken=False), spoken)

    def _narration(self, reveal: Reveal, spoken: bool) -> str:
        why = reasons(self.rules, reveal, the_card if spoken else card_sign)
        if self.rules.is_maths and self.is_public:  # the reason would be that someone's answer was wrong
            why = iter(())
        staked = self.playback.staked if self.playback else ()
        standing = self.playback.standing if self.playback else ()
        return " ".join(
            sentences.narrate(self.rules, reveal, self.names, spoken, why, staked, standing, self.private_seats)
        )

    def standing(self) -> str:
        """Say how many points each seat has, once any have been scored, and how many cards or chips."""
        if self.is_public and self.rules.is_maths:
            return ""
        counts = zip(self.names, self.playback.now.counts if self.playback else (), strict=False)
        if self.rules.game == "casino":
            return " ".join(
                trn("{name} has {count} chip.", "{name} has {count} chips.", n, name=name) for name, n in counts
            )
        scored = self.playback.now.points if self.playback else ()
        points = zip(self.names, scored if any(scored) else (), strict=False)
        said = [trn("{name} has {count} point.", "{name} has {count} points.", n, name=name) for name, n in points]
        said += [trn("{name} has {count} card.", "{name} has {count} cards.", n, name=name) for name, n in counts]
        return " ".join(said)

    # The results

    @property
    def results_up(self) -> bool:
        return self.results_since is not None

    def show_results(self) -> None:
        if self.results_since is None:
            self.results_since = self.clock.now
            if not self.caught_up:
                self.skip_to_present()

    def results_older_at(self, seconds: float) -> float | None:
        """The time at which the results will have been up for so long, if that is still to come."""
        if self.results_since is None or self.results_since + seconds <= self.clock.now:
            return None
        return self.results_since + seconds

    @property
    def results_are_fresh(self) -> bool:
        """Whether the results are so new that the person may still be pressing a key to flip."""
        since = self.results_since
        return (
            since is not None
            and not self.settings.scripted
            and self.clock.now < since + self.settings.pace.results_stay
        )

    # Auto-play

    def set_auto(self, on: bool) -> None:
        self.auto = on
        if self.playback:
            self.playback.dwell = SPEEDS[self.speed] if on else self.settings.pace.by_hand

    @property
    def flips_ahead_to(self) -> int:
        """The number of the last reveal that auto-play may ask for now.

        At a pace that people follow, it asks only when it could show one, so every screen turns its cards at once.
        """
        if not (playback := self.playback):
            return 0
        if self.speed == "turbo":
            return playback.now.n + AHEAD
        return playback.now.n + 1 if playback.due is None else playback.now.n

    def speed_name(self) -> str:
        names = {"slow": tr("slow"), "steady": tr("steady"), "fast": tr("fast"), "turbo": tr("turbo")}
        return names[self.speed]

    def speed_offers(self) -> list[Offer]:
        if not self.auto:
            return []
        return [
            Offer("faster", tr_as("action", "faster"), partial(self._change_speed, 1)),
            Offer("slower", tr_as("action", "slower"), partial(self._change_speed, -1)),
        ]

    def _change_speed(self, by: int) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[max(0, min(len(speeds) - 1, speeds.index(self.speed) + by))]
        self.set_auto(self.auto)

    # Dialogs

    def dialog_offer(self, id: ActionId, label: str, main: bool = True) -> Offer:
        """Make an offer that asks the flow to open the dialog with this id."""
        return Offer(id, label, partial(self.want_dialog, id), main)

    def want_dialog(self, id: ActionId) -> None:
        self.wanted_dialog = id

    def take_dialog(self) -> ActionId | None:
        self.last_dialog = self.wanted_dialog
        self.wanted_dialog = None
        return self.last_dialog
