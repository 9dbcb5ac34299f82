"""The presenter: events, intents and the time in; a view, requests and the time to wake it out."""

from collections.abc import Callable

from war_client.presenter import intents
from war_client.presenter.autosave import Autosave
from war_client.presenter.clock import earliest
from war_client.presenter.context import Context, Flow, Quitting, Step, Until
from war_client.presenter.menu import Menu
from war_client.presenter.requests import (
    Exit,
    GaveUp,
    Nearby,
    News,
    OwnServerMoved,
    Request,
    TicketChanged,
    ToCompanion,
)
from war_client.presenter.settings import Settings
from war_client.presenter.table.shared import SharedTable
from war_client.presenter.tournament_call import CalledAway
from war_client.presenter.view import View
from war_client.session.session import Event
from war_protocol.messages import Error
from war_shell import Failure


class Presenter:
    """Runs one flow, from the first `wake` to an `Exit`. Each input returns the requests that it led to."""

    def __init__(self, settings: Settings, flow: Callable[[Context], Flow[None]], first_view: int = 0) -> None:
        self._context = Context(settings)
        self._flow = flow(self._context)
        self._step: Step | None = Until(lambda: True)  # where the flow is paused; None once it has ended
        self._interruption: Exception | None = None  # raised in the flow once it has no request out
        self._question: object = None
        self._view_id = first_view

    # Inputs

    def hear(self, event: Event | News, now: float) -> list[Request]:
        """The session calls this in the middle of its own work, so the flow goes on only at the next `wake`."""
        context = self._context
        context.clock.now = now
        if isinstance(event, Nearby):
            context.nearby = event
        elif isinstance(event, OwnServerMoved):
            context.lan = event.lan
        elif context.autosave is None:
            pass  # about a connection that we have left
        elif isinstance(event, TicketChanged):
            context.autosave.ticket_changed()
        elif isinstance(event, ToCompanion):
            self._hear_companion(event.event, context.autosave)
        elif isinstance(event, GaveUp):
            self._interruption = self._interruption or Failure(event.reason)
        else:
            context.autosave.hear(event)
            if context.tournament_call and (failure := context.tournament_call.hear(event)):
                self._interruption = self._interruption or failure
            if context.table:
                context.table.hear(event)
            elif isinstance(event, Error):
                context.notice = event.message
        return self._settle()

    def _hear_companion(self, event: Event | TicketChanged, autosave: Autosave) -> None:
        """Its ticket is saved as part of the first player's."""
        if isinstance(table := self._context.table, SharedTable):
            if isinstance(event, TicketChanged):
                table.keep_tickets_together()
                autosave.ticket_changed()
            else:
                table.hear_companion(event)

    def act(self, intent: intents.Intent, now: float) -> list[Request]:
        self._context.clock.now = now
        if isinstance(intent, intents.Quit):
            self._interruption = Quitting()
        elif intent.view != self._view_id or not self._ready:
            pass  # it answers a question that has gone
        elif isinstance(self._step, Menu):
            self._act_in_menu(self._step, intent)
        elif self._context.table:
            self._context.table.act(intent)
        self._run()
        return self._settle()

    def answer(self, request: Request, reply: object, now: float) -> list[Request]:
        """A request has been carried out, or, if the reply is a `Failure`, has not."""
        self._context.clock.now = now
        if request is self._step:
            self._resume(reply)
            self._run()
        elif isinstance(reply, Failure):  # no flow waits for it
            return self.hear(Error("storage", str(reply)), now)
        return self._settle()

    def wake(self, now: float) -> list[Request]:
        context = self._context
        context.clock.now = now
        if context.table:
            context.table.wake()
        if context.autosave:
            context.autosave.wake()
        self._run()
        return self._settle()

    def close(self, now: float) -> list[Request]:
        """Stop at once, asking nobody. A seat in a running match is kept."""
        self._context.clock.now = now
        self._flow.close()
        self._step = None
        return self._settle()

    # Outputs

    def view(self, story_after: int = 0) -> View:
        """Whoever has read the story up to some line's number can leave that much out."""
        context = self._context
        menu = self._step.view() if isinstance(self._step, Menu) else None
        table = context.table.view(story_after) if context.table else None
        return View(self._view_id, context.notice, menu, table, self._ready, context.screen())

    @property
    def wake_at(self) -> float | None:
        context = self._context
        if self._can_go_on:
            return context.clock.now
        return earliest(
            context.table.wake_at if context.table else None,
            context.autosave.due if context.autosave else None,
            context.tournament_call.wake_at if context.tournament_call else None,
        )

    # Running the flow

    @property
    def _can_go_on(self) -> bool:
        step, table = self._step, self._context.table
        if isinstance(step, Menu):  # a dialog closes with the table beneath it
            return bool(self._interruption or self._is_summoned or (table and table.refusal))
        return isinstance(step, Until) and bool(self._interruption or self._is_summoned or step.condition())

    @property
    def _is_summoned(self) -> bool:
        tournament_call = self._context.tournament_call
        return tournament_call is not None and tournament_call.summons(self._context.table)

    @property
    def _ready(self) -> bool:
        return (isinstance(self._step, Menu) or self._context.table is not None) and not self._can_go_on

    def _run(self) -> None:
        while self._can_go_on:
            interruption, self._interruption = self._interruption, None
            self._resume(interruption or (CalledAway() if self._is_summoned else None))

    def _resume(self, reply: object) -> None:
        if isinstance(self._step, Menu):
            self._context.notice = ""
        self._step = None
        try:
            self._step = self._flow.throw(reply) if isinstance(reply, Exception) else self._flow.send(reply)
        except (StopIteration, Quitting):
            self._context.post(Exit())
        except Exception as error:
            self._context.post(Exit(error))
        if isinstance(self._step, Request):
            self._context.post(self._step)

    def _act_in_menu(self, menu: Menu, intent: intents.Intent) -> None:
        match intent:
            case intents.Move():
                menu.move(intent.by)
            case intents.Pick() if menu.offers(intent.item):
                self._resume(intent.item)
            case intents.Submit() if menu.typed:
                self._resume(intent.text.strip() or menu.default)
            case intents.Back():
                self._resume(None)

    def _settle(self) -> list[Request]:
        context = self._context
        if context.table:
            context.table.settle()
        menu = self._step if isinstance(self._step, Menu) else None
        question = menu or (context.table and (context.table, context.table.stage, context.table.chooser))
        if question != self._question:
            self._question = question
            self._view_id += 1
        requests, context.outbox = context.outbox, []
        return requests
