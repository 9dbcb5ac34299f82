"""What a live table and a replay have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from war_client.presenter import intents, sentences
from war_client.presenter.card_names import card_sign, the_card
from war_client.presenter.clock import Clock, earliest
from war_client.presenter.games import game_name
from war_client.presenter.page import Page
from war_client.presenter.rules_summary import reasons
from war_client.presenter.settings import SPEEDS, Settings
from war_client.presenter.story import Story
from war_client.presenter.table.attention import Bell, Flurry, Party
from war_client.presenter.table.choices import Chooser
from war_client.presenter.table.felt_view import felt_view
from war_client.presenter.table.gathering import has_company
from war_client.presenter.table.playback import Playback
from war_client.presenter.table.results_view import Ending
from war_client.presenter.view import Action, ActionId, Stage, Status, TableView, WaitingRoomView, Wording
from war_game.errors import BadInput
from war_game.events import Reveal
from war_game.rules import CLASSIC, Rules
from war_protocol import messages as m

MOST_MAIN = 4
"""Actions kept in sight besides the menu and leaving. A choice's own keys take the room of two."""


class Offer(NamedTuple):
    """An action in force, and what it does."""

    id: ActionId
    label: str
    do: Callable[[], object]
    main: bool = True


class ShownTable(Page):
    def __init__(self, settings: Settings, clock: Clock, story: Story) -> None:
        self.settings, self.clock, self.story = settings, clock, story
        self.rules = CLASSIC
        self.names: Sequence[str] = ()
        self.you: int | None = None
        self.playback: Playback | None = None
        self.ending: Ending | None = None
        self.results_up = False
        self._results_stay_until = 0.0
        self.auto = False
        self.speed = "turbo" if settings.scripted else "steady"
        self.wanted_dialog: ActionId | None = None  # left for the flow to take, and open
        self.bell, self.party = Bell(clock, settings.bell), Party(clock, settings.pace.celebration)
        self.flurry = Flurry(clock, settings.pace.flurry)

    @abstractmethod
    def prompt(self) -> Wording:
        """What happens next, or what to do."""

    @abstractmethod
    def offers(self) -> list[Offer]: ...

    # What only a live table has

    table: m.Table | None = None
    refusal: m.Error | None = None  # why there is no table any more
    alert = ""

    @property
    def delays_news(self) -> bool:
        """Whether a tournament's other news must wait."""
        return True

    @property
    def chooser(self) -> Chooser | None:
        return None

    @property
    def addressed(self) -> int | None:
        """The seat that the screen calls "you"."""
        return self.you

    def status(self, seat: int) -> Status | None:
        return None

    def countdown(self) -> str:
        return ""

    def room(self) -> WaitingRoomView | None:
        return None

    # What the presenter calls

    @property
    def question(self) -> object:
        return self, self.stage, self.chooser

    @property
    def stage(self) -> Stage:
        if self.playback is None:
            return "waiting"
        return "results" if self.results_up else "playing"

    @property
    def wake_at(self) -> float | None:
        fresh_until = self._results_stay_until if self.results_are_fresh else None
        return earliest(self.playback.due if self.playback else None, self.bell.wake_at, self.party.due, fresh_until)

    def wake(self) -> None:
        if self.playback:
            self.playback.wake()

    def settle(self) -> None:
        """Called after every input."""
        self.bell.follow(self._keeps_others_waiting())
        won = self.results_up and self.ending and self.ending.is_worth_celebrating(self.you, self.table)
        self.party.follow(self.ending if won else None)

    def act(self, intent: intents.Intent) -> None:
        self.party.skip()
        if self._is_slip(intent):
            return
        if isinstance(intent, intents.Do):
            self.do(intent.action)
        elif chooser := self.chooser:
            chooser.touched = True
            with self._telling_mistakes():
                chooser.act(intent)

    def do(self, action: ActionId) -> None:
        if offer := next((offer for offer in self.offers() if offer.id == action), None):
            with self._telling_mistakes():
                offer.do()

    @contextmanager
    def _telling_mistakes(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.story.say(str(error))

    def view(self) -> TableView:
        stage, chooser = self.stage, self.chooser
        felt = results = None
        if self.playback and stage == "playing":
            felt = felt_view(self.playback, self.rules, self.names, self.addressed, self.status)
        elif self.ending and stage == "results":
            results = self.ending.view(self.rules, self.addressed, self.table)
        return TableView(
            stage=stage,
            title=game_name(self.rules) if self.table or self.playback else "",
            facts=self._facts(),
            room=self.room(),
            felt=felt,
            results=results,
            story=self.story.lines,
            prompt=self._question(chooser) if chooser else self.prompt(),
            countdown=self.countdown(),
            choice=chooser.view() if chooser else None,
            actions=self.actions(),
            standing=self.standing(),
            alert=self.alert,
            auto=self.auto,
            awaits_you=chooser is not None or self.awaits_key(),
            celebration=self.party.view(results.headline) if results else None,
            rings=self.bell.rings,
        )

    # The rest

    def _question(self, chooser: Chooser) -> Wording:
        """Where options are buttons, they speak for themselves, and there is nothing to type."""
        question = chooser.prompt()
        return question if self.settings.lists_keys else Wording(question.text, question.text)

    def actions(self) -> tuple[Action, ...]:
        offers = self.offers()
        main = [offer.id for offer in offers if offer.main][: MOST_MAIN - 2 if self.chooser else MOST_MAIN]
        return tuple(self._action(offer, offer.id in (*main, "menu", "leave")) for offer in offers)

    def _action(self, offer: Offer, main: bool) -> Action:
        """Whoever is still pressing a key to flip, a child or a script, must not be dealt another match by it."""
        if offer.id == "flip" and self.chooser:
            return self.settings.action(offer.id, offer.label, main, self.chooser.typing_keys)
        guarded = offer.id == "rematch" and (self.results_are_fresh or self.settings.scripted or not self.results_up)
        return self.settings.action(offer.id, offer.label, main, self.settings.keys["flip"] if guarded else ())

    def show_results(self) -> None:
        self.results_up = True
        self._results_stay_until = self.clock.now + self.settings.pace.results_stay

    @property
    def results_are_fresh(self) -> bool:
        return self.results_up and self.clock.now < self._results_stay_until and not self.settings.scripted

    def awaits_key(self) -> bool:
        return self.results_up or not self.auto

    def own_pile(self) -> int:
        return self.playback.pile(self.you) if self.playback and self.you is not None else 0

    @property
    def question_is_unseen(self) -> bool:
        return self.chooser is not None and not self.chooser.touched

    def _is_slip(self, intent: intents.Intent) -> bool:
        flips = isinstance(intent, intents.Do) and intent.action == "flip"
        return flips and self.flurry.is_slip(self.question_is_unseen)

    def _keeps_others_waiting(self) -> object:
        """For which reveal or which deal, if other people are waiting for this one."""
        table = self.table
        if not (table and table.you is not None and has_company(table) and (self.chooser or self.awaits_key())):
            return None
        if self.stage == "playing" and self.playback and self.you is not None:
            status = self.status(self.you)
            return self.playback.now.n if status and status.kind == "thinking" else None
        others = [sitter for index, sitter in enumerate(table.seats) if index != table.you]
        return self.stage if all(sitter.ready for sitter in others) else None

    def _facts(self) -> tuple[str, ...]:
        table, facts = self.table, []
        if table and table.paused:
            facts.append("CLOCKS STOPPED")
        if table and self.stage == "playing" and any(seat.finish for seat in table.seats):
            facts.append(f"{len([seat for seat in table.seats if seat.finish])} would finish")
        if table and table.watchers:
            facts.append(f"{table.watchers} watching")
        if table and table.code and has_company(table):
            facts.append(f"table {table.code}")
        if self.playback:
            number = max(1, (self.playback.war or self.playback.now).round)
            limit = f" of {self.rules.max_rounds:,}" if self.rules.max_rounds else ""
            facts.append(f"Round {number:,}{limit}")
        return tuple(facts)

    def begin(self, rules: Rules, names: Sequence[str], you: int | None, first: Reveal) -> Playback:
        self.rules, self.names, self.you = rules, names, you
        self.ending, self.results_up = None, False
        self.playback = Playback(rules, first, self.settings.pace.acts_out_wars, self.clock, self.shown)
        self.set_auto(False)
        return self.playback

    @property
    def caught_up(self) -> bool:
        return self.playback is not None and self.playback.caught_up

    def shown(self, reveal: Reveal) -> None:
        if spoken := self._narrate(reveal, spoken=True):
            self.story.say(self._narrate(reveal, spoken=False), spoken)
        self.go_to_results_if_due()

    def _narrate(self, reveal: Reveal, spoken: bool) -> str:
        why = reasons(self.rules, reveal, the_card if spoken else card_sign)
        staked = self.playback.staked if self.playback else ()
        return " ".join(sentences.narrate(self.rules, reveal, self.names, spoken, why, staked))

    def go_to_results_if_due(self) -> None:
        if self.ending and self.caught_up and not self.settings.pace.lingers_on_last_cards:
            self.show_results()

    def standing(self) -> str:
        counts = zip(self.names, self.playback.now.counts if self.playback else (), strict=False)
        return " ".join(f"{name} has {sentences.counted(count, sentences.unit(self.rules))}." for name, count in counts)

    def set_auto(self, on: bool) -> None:
        self.auto = on
        if self.playback:
            self.playback.dwell = SPEEDS[self.speed] if on else self.settings.pace.by_hand

    def _change_speed(self, by: int) -> None:
        speeds = list(SPEEDS)
        self.speed = speeds[max(0, min(len(speeds) - 1, speeds.index(self.speed) + by))]
        self.set_auto(self.auto)

    def speed_offers(self) -> list[Offer]:
        if not self.auto:
            return []
        return [
            Offer("faster", "faster", partial(self._change_speed, 1)),
            Offer("slower", "slower", partial(self._change_speed, -1)),
        ]

    def dialog_offer(self, id: ActionId, label: str, main: bool = True) -> Offer:
        def leave_for_flow() -> None:
            self.wanted_dialog = id

        return Offer(id, label, leave_for_flow, main)

    def common_offers(self, leave: str) -> list[Offer]:
        """Those that are always in force."""
        return [self.dialog_offer("help", "help"), self.dialog_offer("menu", "more"), self.dialog_offer("leave", leave)]

    def take_dialog(self) -> ActionId | None:
        dialog, self.wanted_dialog = self.wanted_dialog, None
        return dialog
