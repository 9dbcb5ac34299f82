"""All the parts of a table's page, asked as one."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain
from operator import call
from typing import TypeVar

from war_client.presenter.clock import earliest
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.choices import ChoiceForm
from war_client.presenter.table.part import Offer, Part
from war_client.presenter.view import ActionId, Status, TableView, Wording
from war_client.session.session import Event
from war_game.events import Reveal

T = TypeVar("T")


def _first(methods: Sequence[Callable[[], T | None]]) -> T | None:
    for method in methods:
        if (answer := method()) is not None:
            return answer
    return None


class Parts(Part):
    """Several parts that act as one. Where they differ, an earlier one has its way.

    Most parts override few methods, and a page calls some at every event. So each call goes only to those that do.
    """

    def __init__(self, parts: Sequence[Part]) -> None:
        def having(method: Callable[..., object]) -> list[Part]:
            return [part for part in parts if getattr(type(part), method.__name__) is not method]

        self._hear = [part.hear for part in having(Part.hear)]
        self._see = [part.see for part in having(Part.see)]
        self._settle = [part.settle for part in having(Part.settle)]
        self._wake_at = [part.wake_at for part in having(Part.wake_at)]
        self._offers = [part.offers for part in having(Part.offers)]
        self._add_to = [part.add_to for part in having(Part.add_to)]
        self._delays_next_match = [part.delays_next_match for part in having(Part.delays_next_match)]
        self._only_actions = [part.only_actions for part in having(Part.only_actions)]
        self._prompt = [part.prompt for part in having(Part.prompt)]
        self._form = [part.form for part in having(Part.form)]
        self._status = [part.status for part in having(Part.status)]
        self._awaits_person = [part.awaits_person for part in having(Part.awaits_person)]
        self._delays_news = [part.delays_news for part in having(Part.delays_news)]

    def hear(self, event: Event | ToCompanion) -> None:
        for hear in self._hear:
            hear(event)

    def see(self, reveal: Reveal) -> None:
        for see in self._see:
            see(reveal)

    def settle(self) -> None:
        for settle in self._settle:
            settle()

    def wake_at(self) -> float | None:
        return earliest(*map(call, self._wake_at))

    def offers(self) -> list[Offer]:
        return list(chain.from_iterable(map(call, self._offers)))

    def add_to(self, view: TableView) -> TableView:
        for add_to in reversed(self._add_to):
            view = add_to(view)
        return view

    def delays_next_match(self) -> bool:
        return any(delays() for delays in self._delays_next_match)

    def only_actions(self) -> Collection[ActionId] | None:
        return _first(self._only_actions)

    def prompt(self) -> Wording | None:
        return _first(self._prompt)

    def form(self) -> ChoiceForm | None:
        return _first(self._form)

    def status(self, seat: int) -> Status | None:
        for status_of in self._status:
            if status := status_of(seat):
                return status
        return None

    def awaits_person(self) -> bool | None:
        return _first(self._awaits_person)

    def delays_news(self) -> bool | None:
        return _first(self._delays_news)
