"""The requests of devices that are waiting for the host to let them in, or to let them try pictures again."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial

from war_client.presenter.context import Context, Flow
from war_client.presenter.dashboard_view import RequestRow
from war_client.presenter.flows.host_orders import carry_out, order
from war_client.presenter.menu import Menu, pick
from war_client.presenter.roll_call import RollCall
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_words import listed, tr

REQUEST = "request"
"""How the ids of the items for requests begin."""


class RequestLine:
    """The requests that the host can agree to with one tap: all of them on the dashboard, and the oldest in a menu.

    A request that is withdrawn keeps its place until the host does something, so that the host never agrees to a name
    unread. After the requests come the addresses that are stopped for wrong pictures.
    """

    def __init__(self, context: Context) -> None:
        self.context = context
        self.roll_call = RollCall(context.clock, context.post)
        self._shown: dict[int, h.SignInRequest] = {}

    @property
    def waiting(self) -> Sequence[h.SignInRequest]:
        return self.roll_call.everyone.requests

    @property
    def stops(self) -> Sequence[h.Stop]:
        return self.roll_call.everyone.stops

    @contextmanager
    def kept_up_to_date(self) -> Iterator[None]:
        """Have the presenter repeat the roll call until the end of the block."""
        self.context.roll_call = self.roll_call
        try:
            yield
        finally:
            self.context.roll_call = None

    def move_on(self) -> Flow[None]:
        """Call the roll now, and drop the requests that have gone, after the host has done something."""
        self.roll_call.take((yield from order(h.Who())))
        self._shown = {}

    def announce_in(self, flow: Flow[None]) -> Flow[None]:
        """Run a flow, and say in the title of each of its menus who needs the host. A new line would move the items."""
        with closing(flow), suppress(StopIteration):
            step = next(flow)
            while True:
                if type(step) is Menu:
                    step.live_title = partial(self._with_news, step.title)
                try:
                    reply = yield step
                except Exception as error:
                    step = flow.throw(error)
                else:
                    step = flow.send(reply)

    def _with_news(self, title: str) -> str:
        if self.waiting:
            return tr("{title} ({name} asks to be let in)", title=title, name=self.waiting[0].name)
        if self.stops:
            return tr("{title} (a device is stopped)", title=title)
        return title

    def rows(self) -> list[RequestRow]:
        waiting = {request.id: request for request in self.waiting}
        self._shown = self._shown | waiting if waiting else {}
        requests = [_row(request) if id in waiting else _withdrawn_row(request) for id, request in self._shown.items()]
        return [*requests, *(RequestRow(stop_item(stop)) for stop in self.stops)]

    def item(self) -> Item:
        """The one line that a menu has for requests."""
        rows = self.rows()
        return rows[0].agree if rows else Item(REQUEST, tr("Let someone in"), tr("nobody is asking"))

    def agree(self, picked: str) -> Flow[None]:
        """Answer the request that the picked item named, if it is still waiting, or free the address."""
        for request in self.waiting:
            if picked == _id_of(request):
                yield from carry_out(self.context, h.Give(request.name, request=request.id))
            elif picked == _refusal_item(request).id:
                yield from carry_out(self.context, h.Deny(request.name, request.id))
        for stop in self.stops:
            if picked == stop_item(stop).id:
                yield from carry_out(self.context, h.Unblock(stop.address))


def _row(request: h.SignInRequest) -> RequestRow:
    agree = Item(_id_of(request), tr("Let {name} in", name=request.name), _whereabouts(request))
    return RequestRow(agree, _refusal_item(request))


def _refusal_item(request: h.SignInRequest) -> Item:
    return Item(f"{_id_of(request)} no", tr("Do not let {name} in", name=request.name))


def _withdrawn_row(request: h.SignInRequest) -> RequestRow:
    label = tr("{name} has stopped asking", name=request.name)
    return RequestRow(Item(f"{_id_of(request)} gone", label, tr("show the next request")))


def stop_item(stop: h.Stop) -> Item:
    """The item that frees an address."""
    detail = tr("stopped after wrong pictures for {names}", names=listed(stop.names))
    return Item(f"{REQUEST} @{stop.address}", tr("Let {address} try again", address=stop.address), detail)


def request_item(request: h.SignInRequest) -> Item:
    """The item that leads to `answer_request`."""
    return Item(_id_of(request), tr("{name} asks to be let in", name=request.name), _whereabouts(request))


def answer_request(context: Context, request: h.SignInRequest) -> Flow[None]:
    """Ask the host whether a device may be the player that it claims to be, or a newcomer may come in."""
    name = request.name
    if request.new:
        question = tr("Let {name} in?", name=name)
        text = tr("A newcomer asks to play as {name}. Nobody else is let in.", name=name)
        no = tr("No, keep {name} out", name=name)
    else:
        question = tr("Is this {name}?", name=name)
        text = tr("A device asks to play as {name}, with their record.", name=name)
        no = tr("No, that is not {name}", name=name)
    match (yield pick(question, [Item("yes", tr("Yes: Let {name} in", name=name)), Item("no", no)], text)):
        case "yes":
            yield from carry_out(context, h.Give(name, request=request.id))
        case "no":
            yield from carry_out(context, h.Deny(name, request.id))


def _id_of(request: h.SignInRequest) -> str:
    return f"{REQUEST} {request.id}"


def _whereabouts(request: h.SignInRequest) -> str:
    """What helps the host to tell whose device is asking."""
    if request.new:
        return tr("a newcomer, at {address}", address=request.address)
    if request.playing_as:
        return tr(
            "playing as {name} for now, on the device at {address}", name=request.playing_as, address=request.address
        )
    return tr("on the device at {address}", address=request.address)
