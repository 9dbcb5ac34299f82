"""What the host's menus share: giving an order, and asking first if it cannot be undone."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import pick
from war_client.presenter.requests import Order
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol import host_words

_PLAIN_TO_SEE = (h.OpenSignUp, h.Start, h.FinishRound, h.CallOff)
"""The menu shows these as they go on, and a notice would soon be out of date."""


def order(errand: host_words.Errand) -> Flow[h.Answer]:
    answer: h.Answer = yield Order(errand)
    return answer


def carry_out(context: Context, errand: host_words.Errand) -> Flow[bool]:
    """The next menu tells what came of it. Return whether it was done."""
    answer = yield from order(errand)
    done = not host_words.is_refusal(answer)
    if isinstance(answer, h.Unclear):
        context.notice = "Several guests there have that name, so nothing was done."
    elif not (done and isinstance(errand, _PLAIN_TO_SEE)):
        context.notice = host_words.spell(errand, answer)
    return done


def carry_out_if_sure(context: Context, command: h.Command, deed: str, consequence: str) -> Flow[None]:
    """Enter alone does no harm."""
    if (yield pick(f"{deed}?", [Item("no", "No, go back"), Item("yes", f"Yes: {deed}")], consequence)) == "yes":
        yield from carry_out(context, command)


def who(context: Context) -> Flow[h.People | None]:
    """If the server cannot say, the next menu tells why."""
    answer = yield from order(h.Who())
    if isinstance(answer, h.People):
        return answer
    context.notice = host_words.spell(h.Who(), answer)
    return None
