"""The page that shows a table, live or replayed. What it can do depends on the parts that it is handed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from msgspec import structs

from war_client.presenter import intents
from war_client.presenter.clock import earliest
from war_client.presenter.page import Page
from war_client.presenter.presses import Repeat
from war_client.presenter.requests import ToCompanion
from war_client.presenter.rules_summary import heading
from war_client.presenter.settings import KEY_NAMES
from war_client.presenter.table.attention import Bell, WinCelebration
from war_client.presenter.table.choices import ChoiceForm
from war_client.presenter.table.felt_view import felt_view
from war_client.presenter.table.gathering import has_company
from war_client.presenter.table.part import Offer, Part, parts_by_method, plainly
from war_client.presenter.table.prompt_picture import prompt_picture
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import Action, ActionId, Status, TableView, Wording
from war_client.session.session import Event
from war_game.errors import BadInput
from war_game.rules import Rules, parse_rules
from war_words import tr, tr_as, trn

MOST_MAIN = 4
"""How many actions are kept in sight, besides the menu and leaving. An open question takes the room of two,
and adds help."""
ACTION_ORDER: tuple[ActionId, ...] = (
    "carry_on", "flip_first", "flip_second", "skip_to_end", "not_now",
    "rematch", "ready", "take_seat", "results", "step", "flip",
    "start", "tournament", "join_others", "own_table", "auto", "faster", "slower", "next_war", "step_back", "restart",
    "clocks", "finish", "change_game", "progress", "add_bot", "remove_bot", "chat", "invite", "share",
    "help", "menu", "leave",
)  # fmt: skip
"""The order in which actions are listed, whichever parts offer them."""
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

T = TypeVar("T")


def _first(answers: Iterable[T | None]) -> T | None:
    for answer in answers:
        if answer is not None:
            return answer
    return None


class TablePage(Page):
    """Draws a scene, and gathers its parts' offers, prompts and wake times. An earlier part's prompt comes first."""

    def __init__(self, scene: Scene, parts: Sequence[Part], rings_at_once: bool = False) -> None:
        self.scene = scene
        self.parts = parts
        self._parts_with = parts_by_method(parts)
        self.went_back = False  # whether the last intent was Back, which may have been meant for something else
        self._bell = Bell(scene.clock, scene.settings.bell)
        self._celebration = WinCelebration(scene.clock, scene.settings.pace.celebration)
        if rings_at_once:
            self._bell.call()

    def hear(self, event: Event | ToCompanion) -> None:
        for part in self._parts_with[Part.hear]:
            part.hear(event)
        if self.scene.refusal:
            self.finish()

    @property
    def wake_at(self) -> float | None:
        parts = [part.wake_at() for part in self._parts_with[Part.wake_at]]
        return earliest(self.scene.wake_at, self._bell.wake_at, self._celebration.due, *parts)

    def wake(self) -> None:
        if self.scene.playback:
            self.scene.playback.wake()

    def settle(self) -> None:
        scene = self.scene
        if scene.outcome and scene.caught_up and not scene.settings.pace.lingers_on_last_cards:
            scene.show_results()
        for part in self._parts_with[Part.settle]:
            part.settle()
        self._bell.follow(self._what_others_wait_for())
        won = scene.results_up and scene.outcome and scene.outcome.is_worth_celebrating(scene.you, scene.sitter)
        self._celebration.follow(scene.outcome if won else None)

    @property
    def shows_a_match(self) -> bool:
        return self.scene.stage == "playing"

    @property
    def closes_dialog(self) -> bool:
        return self.finished or (self.shows_a_match and self.scene.last_dialog in BEFORE_THE_DEAL)

    @property
    def question(self) -> object:
        return self, self.scene.stage, self._form()

    @property
    def delays_next_match(self) -> bool:
        return any(part.delays_next_match() for part in self.parts)

    @property
    def delays_news(self) -> bool:
        return _first(part.delays_news() for part in self.parts) is not False

    # What can be done

    def act(self, intent: intents.Intent) -> None:
        was_celebrating = self._celebration.due is not None
        self._celebration.skip()
        self.went_back = isinstance(intent, intents.Back)
        form = self._form()
        if isinstance(intent, intents.Do) and form and form.withholds(intent.key):
            form.act(intents.Sign(intent.view, intent.key))
        elif isinstance(intent, intents.Do):
            self.do(intent.action)
        elif self.went_back and not was_celebrating:
            self.do("leave")
        elif form:
            with self._telling_mistakes():
                form.act(intent)

    def repeat(self, intent: intents.Intent) -> Repeat:
        if not isinstance(intent, intents.Do):
            return super().repeat(intent)
        offer = self._offer(intent.action)
        return Repeat.NEVER if offer and offer.once else REPEATS.get(intent.action, Repeat.NEVER)

    def do(self, action: ActionId) -> None:
        """Carry out an action, if it is on offer now."""
        if offer := self._offer(action):
            with self._telling_mistakes():
                offer.do()

    @contextmanager
    def _telling_mistakes(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.scene.story.say(str(error))

    def _offer(self, action: ActionId) -> Offer | None:
        return next((offer for offer in self._offers() if offer.id == action), None)

    def _offers(self) -> Iterator[Offer]:
        for part in self._parts_with[Part.offers]:
            yield from part.offers()
        yield self.scene.dialog_offer("help", tr_as("action", "help"))
        yield self.scene.dialog_offer("menu", tr_as("action", "more"))

    def actions(self) -> tuple[Action, ...]:
        offers = sorted(self._offers(), key=lambda offer: (not offer.leads, ACTION_ORDER.index(offer.id)))
        form = self._form()
        room = MOST_MAIN - 2 if form else MOST_MAIN
        in_sight = ["menu", "leave", *[offer.id for offer in offers if offer.main][:room]]
        if form:
            in_sight.append("help")
        actions = []
        for offer in offers:
            withheld = self._keys_withheld(offer, form)
            if offers[0].leads:
                withheld += ("enter",)
            action = self.scene.settings.action(offer.id, offer.label, offer.id in in_sight, withheld)
            actions.append(structs.replace(action, icon=offer.icon) if offer.icon else action)
        if offers[0].leads and not self.scene.results_are_fresh:
            actions[0] = structs.replace(actions[0], keys=("enter", *actions[0].keys), key_name=KEY_NAMES["enter"]())
        return tuple(actions)

    def _keys_withheld(self, offer: Offer, form: ChoiceForm | None) -> tuple[str, ...]:
        """The usual keys that must not trigger an offer now, because they may be pressed for another reason."""
        scene = self.scene
        if form:
            return tuple(filter(form.withholds, scene.settings.keys[offer.id]))
        may_be_flipping = scene.results_are_fresh or scene.settings.scripted or not scene.results_up
        return scene.settings.keys["flip"] if offer.id == "rematch" and may_be_flipping else ()

    # What is shown

    @property
    def rules_in_force(self) -> Rules:
        """The rules of the match being played or, between matches, of the next one."""
        scene = self.scene
        return parse_rules(scene.table.rules) if scene.table and scene.stage != "playing" else scene.rules

    def view(self) -> TableView:
        scene = self.scene
        form = self._form()
        felt = results = None
        if scene.playback and scene.stage == "playing":
            felt = felt_view(
                scene.playback,
                scene.rules,
                scene.names,
                scene.addressed,
                self._status,
                scene.animal,
                scene.private_seats,
            )
        elif scene.outcome and scene.stage == "results":
            results = scene.outcome.view(
                scene.rules, scene.names, scene.addressed, scene.sitter if scene.table else None
            )
        view = TableView(
            stage=scene.stage,
            title=self._title(),
            facts=self._facts(),
            room=None,
            felt=felt,
            results=results,
            story=scene.story.lines,
            prompt=self._prompt(form),
            countdown="",
            choice=form.view() if form else None,
            actions=self.actions(),
            standing=scene.standing(),
            alert="",
            auto=scene.auto,
            awaits_you=self._awaits_person(),
            celebration=self._celebration.view(results) if results else None,
            rings=self._bell.rings,
        )
        for part in reversed(self._parts_with[Part.add_to]):  # so that an earlier part has the last word
            view = part.add_to(view)
        return structs.replace(view, prompt_picture=prompt_picture(scene, view))

    def _title(self) -> str:
        """The name of the game on show. Results keep their own game's name when another has been picked."""
        if self.scene.playback:
            return heading(self.scene.rules).name
        return heading(self.rules_in_force).name if self.scene.table else ""

    def _form(self) -> ChoiceForm | None:
        return _first(part.form() for part in self._parts_with[Part.form])

    def _status(self, seat: int) -> Status | None:
        return _first(part.status(seat) for part in self._parts_with[Part.status])

    def _awaits_person(self) -> bool:
        return self._form() is not None or bool(
            _first(part.awaits_person() for part in self._parts_with[Part.awaits_person])
        )

    def _prompt(self, form: ChoiceForm | None) -> Wording:
        if form is None:
            return _first(part.prompt() for part in self._parts_with[Part.prompt]) or plainly("")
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
        if not (table and table.you is not None and has_company(table) and self._awaits_person()):
            return None
        if scene.stage == "playing" and scene.playback and scene.you is not None:
            status = self._status(scene.you)
            return scene.playback.now.n if status and status.kind == "thinking" else None
        others = [sitter for index, sitter in enumerate(table.seats) if index != table.you]
        return scene.stage if all(sitter.ready for sitter in others) else None
