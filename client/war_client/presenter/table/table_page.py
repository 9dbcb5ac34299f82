"""The page that shows a table, live or replayed. What it can do depends on the parts that it is handed."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from war_client.presenter import intents
from war_client.presenter.clock import earliest
from war_client.presenter.page import Page
from war_client.presenter.presses import Repeat
from war_client.presenter.requests import ToCompanion
from war_client.presenter.rules_summary import heading
from war_client.presenter.table import routine
from war_client.presenter.table.action_bar import ActionBar
from war_client.presenter.table.attention import Bell, WinCelebration
from war_client.presenter.table.choices import ChoiceForm
from war_client.presenter.table.felt_view import felt_view
from war_client.presenter.table.gathering import has_company
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.table.parts import Parts
from war_client.presenter.table.prompt_picture import prompt_picture
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import Action, ActionId, TableView, Wording
from war_client.session.session import Event
from war_game.errors import BadInput
from war_game.events import Reveal
from war_game.rules import Rules, parse_rules
from war_words import tr, tr_as, trn

REPEATS: dict[ActionId, Repeat] = {
    "flip": Repeat.DRUMMING,
    "flip_first": Repeat.DRUMMING,
    "flip_second": Repeat.DRUMMING,
    "results": Repeat.DRUMMING,
    "step": Repeat.DRUMMING,
    "step_back": Repeat.MORE,
    "next_war": Repeat.MORE,
    "faster": Repeat.MORE,
    "slower": Repeat.MORE,
}
"""The actions that people press several times running on purpose."""
BEFORE_THE_DEAL: tuple[ActionId, ...] = ("change_game", "add_bot")
"""The dialogs that arrange the next match. They close when it is dealt, or they would hide it."""


class TablePage(Page):
    """Draws a scene, and gathers its parts' offers, prompts and wake times. An earlier part's prompt comes first."""

    def __init__(self, scene: Scene, parts: Sequence[Part], rings_at_once: bool = False) -> None:
        self.scene = scene
        self.parts = Parts(parts)
        self._action_bar = ActionBar(scene)
        self._was_at_rest = False  # when it last settled
        self._offers_on_show: list[Offer] = []  # those of the last view, until the page next settles
        self._actions_on_show: tuple[Action, ...] = ()
        self.went_back = False  # whether the last intent was Back, which may have been meant for something else
        self._bell = Bell(scene.clock, scene.settings.bell)
        self._celebration = WinCelebration(scene.clock, scene.settings.pace.celebration)
        if rings_at_once:
            self._bell.call()

    def hear(self, event: Event | ToCompanion) -> None:
        if isinstance(event, Reveal):
            self.parts.see(event)
        else:
            self.parts.hear(event)
        if self.scene.refusal:
            self.finish()

    @property
    def wake_at(self) -> float | None:
        return earliest(self.scene.wake_at, self._bell.wake_at, self._celebration.due, self.parts.wake_at())

    def wake(self) -> None:
        if self.scene.playback:
            self.scene.playback.wake()

    def settle(self) -> None:
        scene = self.scene
        self._offers_on_show = []
        if scene.outcome and scene.caught_up and not scene.settings.pace.lingers_on_last_cards:
            scene.show_results()
        self.parts.settle()
        self._bell.follow(self._what_others_wait_for())
        won = scene.results_up and scene.outcome and scene.outcome.is_worth_celebrating(scene.you, scene.sitter)
        self._celebration.follow(scene.outcome if won else None)
        self._was_at_rest = routine.is_at_rest(scene)

    def is_routine(self, step: object) -> bool:
        return self._was_at_rest and routine.is_plain(step) and routine.is_at_rest(self.scene)

    @property
    def shows_a_match(self) -> bool:
        return self.scene.stage == "playing"

    @property
    def closes_dialog(self) -> bool:
        return self.finished or (self.shows_a_match and self.scene.last_dialog in BEFORE_THE_DEAL)

    @property
    def question(self) -> object:
        return self, self.scene.stage, self.parts.form()

    @property
    def delays_next_match(self) -> bool:
        return self.parts.delays_next_match()

    @property
    def delays_news(self) -> bool:
        return self.parts.delays_news() is not False

    # What can be done

    def act(self, intent: intents.Intent) -> None:
        was_celebrating = self._celebration.due is not None
        self._celebration.skip()
        self.went_back = isinstance(intent, intents.Back)
        form = self.parts.form()
        if isinstance(intent, intents.Do) and form and form.withholds(intent.key):
            form.act(intents.Sign(intent.view, intent.key))
        elif isinstance(intent, intents.Do):
            self.do(intent.action)
        elif self.went_back and not was_celebrating:
            self.do("leave")
        elif form:
            self._tell_any_mistake(partial(form.act, intent))

    def do(self, action: ActionId) -> None:
        """Carry out an action, if it is on offer now."""
        if offer := self._offer(action):
            self._tell_any_mistake(offer.do)

    def _tell_any_mistake(self, act: Callable[[], object]) -> None:
        try:
            act()
        except BadInput as error:
            self.scene.story.say(str(error))

    def repeat(self, intent: intents.Intent) -> Repeat:
        if not isinstance(intent, intents.Do):
            return super().repeat(intent)
        offer = self._offer(intent.action)
        return Repeat.NEVER if offer and offer.once else REPEATS.get(intent.action, Repeat.NEVER)

    def _offer(self, action: ActionId) -> Offer | None:
        for offer in self._offers_on_show or self._offers():
            if offer.id == action:
                return offer
        return None

    def _offers(self) -> list[Offer]:
        scene = self.scene
        always = (
            scene.dialog_offer("help", tr_as("action", "help")),
            scene.dialog_offer("menu", tr_as("action", "more")),
        )
        offers = self.parts.offers()
        if (possible := self.parts.only_actions()) is not None:
            offers = [offer for offer in offers if offer.id in possible]
        return [*offers, *always]

    def actions(self) -> tuple[Action, ...]:
        return self._action_bar.actions(self._offers(), self.parts.form())

    # What is shown

    @property
    def rules_in_force(self) -> Rules:
        """The rules of the match being played or, between matches, of the next one."""
        scene = self.scene
        return parse_rules(scene.table.rules) if scene.table and scene.stage != "playing" else scene.rules

    def view(self) -> TableView:
        scene = self.scene
        stage = scene.stage
        form = self.parts.form()
        if not self._offers_on_show:
            self._offers_on_show = self._offers()
            self._actions_on_show = self._action_bar.actions(self._offers_on_show, form)
        felt = results = None
        if scene.playback and stage == "playing":
            felt = felt_view(
                scene.playback,
                scene.rules,
                scene.names,
                scene.addressed,
                self.parts.status,
                scene.animal,
                scene.private_seats,
            )
        elif scene.outcome and stage == "results":
            results = scene.outcome.view(
                scene.rules, scene.names, scene.addressed, scene.sitter if scene.table else None
            )
        view = TableView(
            stage=stage,
            title=self._title(),
            facts=self._facts(),
            room=None,
            felt=felt,
            results=results,
            story=scene.story.lines,
            prompt=self._prompt(form),
            countdown="",
            choice=form.view() if form else None,
            actions=self._actions_on_show,
            standing=scene.standing() if scene.settings.controls == "lines" else "",
            alert="",
            auto=scene.auto,
            awaits_you=self._awaits_person(form),
            celebration=self._celebration.view(results) if results else None,
            rings=self._bell.rings,
        )
        view = self.parts.add_to(view)
        return structs.replace(view, prompt_picture=prompt_picture(scene, view))

    def _title(self) -> str:
        """The name of the game on show. Results keep their own game's name when another has been picked."""
        if self.scene.playback:
            return heading(self.scene.rules).name
        return heading(self.rules_in_force).name if self.scene.table else ""

    def _awaits_person(self, form: ChoiceForm | None) -> bool:
        return bool(form or self.parts.awaits_person())

    def _prompt(self, form: ChoiceForm | None) -> Wording:
        if form is None:
            return self.parts.prompt() or plainly("")
        # Where the options are buttons, there is no need to read them out with the numbers to type.
        return form.prompt() if self.scene.settings.lists_keys else plainly(form.prompt().text)

    def _facts(self) -> tuple[str, ...]:
        scene = self.scene
        facts = []
        if table := scene.table:
            if table.watchers:
                facts.append(trn("{count} watching", "{count} watching", table.watchers))
            if table.code and has_company(table):
                facts.append(tr("table {code}", code=table.code))
        if scene.playback:
            number = scene.round_number
            limit = heading(scene.rules).round_limit
            if number <= limit:  # a replay from the simulator may run past a server's limit
                facts.append(tr("Round {number} of {limit}", number=number, limit=limit))
            else:
                facts.append(tr("Round {number}", number=number))
        return tuple(facts)

    def _what_others_wait_for(self) -> object:
        """The reveal or the deal that this person is holding up for other people, or None."""
        scene = self.scene
        table = scene.table
        if not table or table.you is None:
            return None
        if scene.stage == "playing" and scene.playback and scene.you is not None:
            status = self.parts.status(scene.you)
            wait: object = scene.playback.now.n if status and status.kind == "thinking" else None
        else:
            others = [sitter for index, sitter in enumerate(table.seats) if index != table.you]
            wait = scene.stage if all(sitter.ready for sitter in others) else None
        return wait if wait is not None and has_company(table) and self._awaits_person(self.parts.form()) else None
