"""The host's orders that have been carried out, and are waiting for the disk before they are answered."""

from collections import deque
from typing import NamedTuple

from war_game.errors import BadInput
from war_protocol import host_commands as h
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.club import orders, places
from war_server.club.commands import Order
from war_server.club.effects import AnswerHost, ClubStep
from war_server.club.export import export, export_part
from war_server.club.noticeboard import Noticeboard
from war_server.club.state import ClubState


class _Unanswered(NamedTuple):
    save: int  # the number of the `Save` that it waits for
    order: Order
    answer: h.Answer | None  # None for a report, which is made from what is on the disk by then


class HostDesk:
    def __init__(self, club: ClubState, board: Noticeboard) -> None:
        self._club, self._board = club, board
        self._waiting: deque[_Unanswered] = deque()

    def take(self, order: Order, step: ClubStep) -> None:
        try:
            answer = orders.carry_out(self._club, order.command, step)
        except Refusal as refusal:
            answer = h.Done.refused(refusal)
        except BadInput as error:
            answer = h.Done.refused(Refusal(Reason.bad_input, detail=str(error)))
        self._waiting.append(_Unanswered(self._club.saving.number + 1, order, answer))

    def answer(self, save: int, failure: str, step: ClubStep) -> None:
        """Answer the orders that were waiting for this save. `failure` says why it failed, if it did."""
        while self._waiting and self._waiting[0].save <= save:
            _, order, answer = self._waiting.popleft()
            if failure and isinstance(answer, h.Done) and answer.ok:
                answer = h.Done.refused(Refusal(Reason.done_but_not_saved, cause=failure))
            step.emit(AnswerHost(order.reply, answer or self._report(order.command, step.now)))

    def _report(self, command: h.Command, now: float) -> h.Answer:
        if isinstance(command, h.Export):
            return export(self._club.saving.on_disk, self._club.today())
        if isinstance(command, h.ExportPart):
            return export_part(self._club.saving.on_disk, self._club.today(), command.after)
        if isinstance(command, h.ShowPast):
            return h.Past(places.show_past(self._club.saving.on_disk))
        return h.Report(self._board.standings(), self._board.tournament(now, live=True))
