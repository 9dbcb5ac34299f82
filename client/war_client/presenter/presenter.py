"""The presenter, which decides what one person sees and may do.

It is given events, intents and the time. It gives back a view, requests for the runner, and when to wake it.
"""

from collections.abc import Callable

from war_client.presenter import intents
from war_client.presenter.autosave import Autosave
from war_client.presenter.clock import earliest
from war_client.presenter.context import Context, Flow, Quitting, Step, SwitchPlayer, Until
from war_client.presenter.flows.player_menu import player_menu
from war_client.presenter.menu import Menu
from war_client.presenter.page import Page
from war_client.presenter.presses import Presses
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
from war_client.presenter.tournament_call import CalledAway
from war_client.presenter.view import View
from war_client.session.session import Event
from war_game.events import Reveal
from war_protocol.messages import Error
from war_shell import Failure


class Presenter:
    """Runs one flow, from the first `wake` to an `Exit`. Each input returns the requests that it led to."""

    def __init__(self, settings: Settings, flow: Callable[[Context], Flow[None]], first_view: int = 0) -> None:
        self._context = Context(settings)
        self._flow = flow(self._context)
        self._step: Step | None = Until(lambda: True)  # where the flow is paused; None once it has ended
        self._interruption: Exception | None = None  # raised in the flow as soon as it is not waiting for a reply
        self._aside: Flow[None] | None = None  # the player's own menu, while it runs over the flow
        self._aside_step: Step | None = None
        self._question: object = None
        self._view_id = first_view
        self._view_since = 0.0
        self._presses = Presses()
        self._is_ready = False  # whether a page is up, and the flow is waiting for the person
        self.wake_at: float | None = 0.0  # when `wake` should next be called

    # Inputs

    def hear(self, event: Event | News, now: float) -> list[Request]:
        """Take in news. The session calls this in the middle of its work, so the flow waits for the next `wake`."""
        context = self._context
        context.clock.now = now
        if isinstance(event, Reveal) and context.autosave:
            return self._see(event, context.autosave)
        if isinstance(event, Nearby):
            context.nearby = event
        elif isinstance(event, OwnServerMoved):
            context.lan = event.lan
        elif context.autosave is None:
            pass  # there is no connection, so this is late news from one that was closed
        elif isinstance(event, TicketChanged):
            context.autosave.ticket_changed()
        elif isinstance(event, ToCompanion):
            if context.page:
                context.page.hear(event)
            if isinstance(event.event, TicketChanged):  # it is saved as part of the first player's
                context.autosave.ticket_changed()
        elif isinstance(event, GaveUp):
            self._interruption = self._interruption or Failure(event.reason)
        else:
            context.autosave.hear(event)
            if context.tournament_call and (failure := context.tournament_call.hear(event)):
                self._interruption = self._interruption or failure
            self._tell_pages(event)
        return self._settle()

    def _see(self, reveal: Reveal, autosave: Autosave) -> list[Request]:
        autosave.note_reveal()
        for page in self._pages:
            page.hear(reveal)
        if not self._is_routine(reveal):
            return self._settle()
        self.wake_at = earliest(self.wake_at, autosave.due)
        return self._take_requests()

    def _tell_pages(self, event: Event) -> None:
        """Pass an event on, unless it is a refusal to do with signing in, which the flow that asked will show."""
        context = self._context
        membership = context.player.membership if context.player else None
        if isinstance(event, Error) and membership:
            if event is membership.signed_out:
                self._interruption = self._interruption or Failure(event.text)
            if event is membership.handled:
                return
        for page in self._pages:
            page.hear(event)
        if isinstance(event, Error) and not context.page and event.code != "shutdown":  # menus tell that while it lasts
            context.notice = event.text

    def act(self, intent: intents.Intent, now: float) -> list[Request]:
        self._context.clock.now = now
        if isinstance(intent, intents.Quit):
            self._interruption = Quitting()
        elif (top := self._top) and intent.view == self._view_id and self._is_ready:  # or else its question has gone
            self._press(top, intent)
            if self._is_routine(intent):
                return self._take_requests()
        self._run()
        return self._settle()

    def _press(self, page: Page, intent: intents.Intent) -> None:
        if not self._presses.counts(intent, page.repeat(intent), self._context.clock.now - self._view_since):
            return  # it was aimed at what the press before it saw
        if isinstance(intent, intents.Me):
            self._open_aside()
        else:
            page.act(intent)

    def answer(self, request: Request, reply: object, now: float) -> list[Request]:
        """Take the reply to a request. It is a `Failure` if the request could not be carried out."""
        self._context.clock.now = now
        if request is self._step:
            self._resume(reply)
            self._run()
        elif (roll_call := self._context.roll_call) and request is roll_call.asked:
            roll_call.take(reply)
        elif isinstance(reply, Failure):  # no flow waits for it
            self._warn(str(reply))
        return self._settle()

    def _warn(self, warning: str) -> None:
        """Tell the person of a failed save. Pages do not hear of it, or they would take it for a refused seat."""
        if self._context.page:
            self._context.story.say(warning)
        else:
            self._context.notice = warning

    def wake(self, now: float) -> list[Request]:
        context = self._context
        context.clock.now = now
        for page in self._pages:
            page.wake()
        if context.autosave:
            context.autosave.wake()
        if context.roll_call:
            context.roll_call.wake()
        self._run()
        return self._settle()

    def close(self, now: float) -> list[Request]:
        """Stop at once, asking nobody. A seat in a running match is kept."""
        self._context.clock.now = now
        self._close_aside()
        self._flow.close()
        self._step = None
        return self._settle()

    # Outputs

    def view(self) -> View:
        pages = tuple([page.view() for page in self._shown])
        player = self._context.player
        return View(
            self._view_id,
            self._context.notice,
            pages,
            self._is_ready,
            player.view() if player else None,
            self._context.notice_is_good,
        )

    def forget_story(self, upto: int) -> None:
        """Leave the story out of later views, up to the line of this number. Plain mode has read it out by then."""
        self._context.story.forget(upto)

    # Running the flow

    @property
    def _pages(self) -> list[Page]:
        """The pages that are open, whether or not they can be seen."""
        return [page for page in (self._context.page, self._step, self._aside_step) if isinstance(page, Page)]

    @property
    def _top(self) -> Page | None:
        """The page that gets the person's intents. An aside hides the flow's menu."""
        if isinstance(self._aside_step, Page):
            return self._aside_step
        return self._step if isinstance(self._step, Page) else self._context.page

    @property
    def _shown(self) -> list[Page]:
        """The pages on screen, the bottom one first. Nothing shows a menu through another page."""
        beneath = self._context.page
        top = self._top
        if top is None:
            return []
        return [top] if beneath is None or beneath is top or isinstance(beneath, Menu) else [beneath, top]

    @property
    def _can_go_on(self) -> bool:
        step = self._step
        if not isinstance(step, (Until, Page)):
            return False
        if self._interruption or self._is_summoned or self._is_let_in:
            return True
        if isinstance(step, Until):
            return bool(step.condition())
        beneath = self._context.page
        return step.finished or (beneath is not None and beneath.closes_dialog)

    @property
    def _switch_at(self) -> float | None:
        player = self._context.player
        return player.switch_at if player and player.membership.host_answer and not self._aside else None

    @property
    def _is_let_in(self) -> bool:
        """Whether it is time to become the player whom the host has let this person be."""
        switch_at = self._switch_at
        return switch_at is not None and switch_at <= self._context.clock.now

    @property
    def _is_summoned(self) -> bool:
        """Whether the tournament needs the player to leave what they are doing."""
        tournament_call = self._context.tournament_call
        return tournament_call is not None and tournament_call.summons(self._context.page)

    @property
    def _aside_awaits_the_server(self) -> bool:
        player = self._context.player
        return isinstance(self._aside_step, Until) and player is not None and player.session.online

    def _run(self) -> None:
        context = self._context
        while self._aside_can_go_on:
            self._resume_aside()
        while self._can_go_on:
            interruption = self._interruption
            self._interruption = None
            if interruption or self._is_summoned:
                self._close_aside()
            if interruption:
                self._resume(interruption)
            elif self._is_let_in and context.player:
                context.let_in_as = context.player.let_in_as
                context.player.membership.stop_asking_host()
                self._resume(SwitchPlayer())
            elif isinstance(self._step, Page) and self._step.finished:
                self._resume(self._step.reply)
            else:
                self._resume(CalledAway() if self._is_summoned else None)

    def _resume(self, reply: object) -> None:
        """Run the flow to its next pause, sending it a reply or raising an exception in it."""
        if isinstance(self._step, Page):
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
        if not self._context.player:
            self._close_aside()

    # Running the player's own menu over the flow

    def _open_aside(self) -> None:
        context = self._context
        if context.player and context.player.view():
            self._close_aside()
            context.notice = ""
            self._aside = player_menu(context, context.player)
            self._resume_aside()

    @property
    def _aside_can_go_on(self) -> bool:
        step = self._aside_step
        return step.finished if isinstance(step, Page) else isinstance(step, Until) and bool(step.condition())

    def _resume_aside(self) -> None:
        """Run the aside to its next pause. What it raises, such as `SwitchPlayer`, is raised in the flow."""
        assert self._aside
        reply = None
        if isinstance(self._aside_step, Page):
            reply = self._aside_step.reply
            self._context.notice = ""
        try:
            self._aside_step = self._aside.send(reply)
        except StopIteration:
            self._close_aside()
        except Exception as error:
            self._close_aside()
            self._interruption = self._interruption or error

    def _close_aside(self) -> None:
        self._aside = self._aside_step = None

    # After every input

    def _is_routine(self, step: object) -> bool:
        """Whether this event or intent has left nothing to settle. With a menu open, none has."""
        page = self._context.page
        return page is not None and page is self._top and page.is_routine(step)

    def _settle(self) -> list[Request]:
        """Finish handling an input: let the pages catch up, renumber the view if need be, and return the requests."""
        context = self._context
        pages = self._pages
        for page in pages:
            page.settle()
        if context.player and context.player.awaits_a_break:
            context.player.settle(match_on_screen=context.page is not None and context.page.shows_a_match)
        top = self._top
        can_go_on = self._can_go_on or self._aside_can_go_on
        self._is_ready = top is not None and not (can_go_on or self._aside_awaits_the_server)
        self.wake_at = context.clock.now if can_go_on else self._next_wake(pages)
        question = top.question if top else None
        if question != self._question:
            self._question = question
            self._view_id += 1
            self._view_since = context.clock.now
        return self._take_requests()

    def _take_requests(self) -> list[Request]:
        requests = self._context.outbox
        self._context.outbox = []
        return requests

    def _next_wake(self, pages: list[Page]) -> float | None:
        context = self._context
        switch_at = self._switch_at
        return earliest(
            *[page.wake_at for page in pages],
            context.autosave.due if context.autosave else None,
            context.roll_call.due if context.roll_call else None,
            context.tournament_call.wake_at if context.tournament_call else None,
            switch_at if switch_at and switch_at > context.clock.now else None,
        )
