"""Sending the host's commands to the server, and telling the host what came of them."""

from typing import TypeVar

from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import pick
from war_client.presenter.requests import Order
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol import host_words
from war_words import tr, trn

Wanted = TypeVar("Wanted")

_SHOWN_BY_THE_MENU = (h.OpenSignUp, h.Start, h.FinishRound, h.CallOff)
"""The commands that get no notice when they succeed. The menu shows their effect, and a notice would soon be stale."""


def order(errand: host_words.Errand) -> Flow[h.Answer]:
    """Send a command to the server, and return its answer."""
    answer: h.Answer = yield Order(errand)
    return answer


def carry_out(context: Context, errand: host_words.Errand) -> Flow[bool]:
    """Send a command, and leave its answer as a notice for the next menu. Return whether it was done."""
    answer = yield from order(errand)
    done = not host_words.is_refusal(answer)
    if not done:
        context.notice = _notice(answer)
    elif not isinstance(errand, _SHOWN_BY_THE_MENU):
        context.tell_good_news(_notice(answer))
    return done


def is_sure(question: str, yes: str, *consequences: str) -> Flow[bool]:
    """Ask whether the host really means it. "No" comes first, so a stray Enter does no harm."""
    picked: str | None = yield pick(question, [Item("no", tr("No, go back")), Item("yes", yes)], *consequences)
    return picked == "yes"


def carry_out_if_sure(context: Context, command: h.Command, question: str, yes: str, *consequences: str) -> Flow[None]:
    """Ask before sending a command that cannot be undone."""
    if (yield from is_sure(question, yes, *consequences)):
        yield from carry_out(context, command)


def fetch(context: Context, command: h.Command, kind: type[Wanted]) -> Flow[Wanted | None]:
    """Ask the server for an answer of that kind. If it cannot say, return None and leave the reason as a notice."""
    answer = yield from order(command)
    if isinstance(answer, kind):
        return answer
    context.notice = _notice(answer)
    return None


def list_people(context: Context) -> Flow[h.People | None]:
    """Ask the server for everyone it knows."""
    return fetch(context, h.Who(), h.People)


def _notice(answer: h.Answer) -> str:
    match answer:
        case h.Done():
            return answer.text
        case h.Unclear():
            return tr("Several guests there have that name, so nothing was done.")
        case h.Sheet():
            return trn("Exported {count} player.", "Exported {count} players.", answer.players)
        case _:  # the other answers are shown as lists and boards
            return ""
