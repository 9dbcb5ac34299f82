"""The requests of devices that are waiting for the host to let them be a known player, or try pictures again."""

from collections.abc import Sequence
from contextlib import closing, suppress

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.host_orders import carry_out, list_people
from war_client.presenter.menu import Menu, pick
from war_client.presenter.view import Item
from war_client.session.membership import Membership
from war_protocol import host_commands as h
from war_protocol.limits import LimitMet
from war_words import listed, tr

REQUEST = "request"
"""How the ids of the items for requests begin."""


class RequestLine:
    """The line of the host's menu that lets in whoever has waited longest, with one tap.

    It goes on to another request only when the host picks it, so that the host never agrees to a name unread.
    While nobody is asking, it offers to free an address that is stopped for wrong pictures.
    """

    def __init__(self, context: Context, membership: Membership) -> None:
        self.context = context
        self.membership = membership
        self.waiting: Sequence[h.SignInRequest] = ()
        self.stops: Sequence[h.Stop] = ()
        self.limits: Sequence[LimitMet] = ()
        self._limit_news_seen = 0
        self._shown: h.SignInRequest | None = None
        self._standings_seen: object = None

    @property
    def is_stale(self) -> bool:
        """Whether the requests or the limits may have changed. The server says when they do, but not whose they are."""
        if self.membership.limit_news != self._limit_news_seen:
            return True
        standings = self.membership.standings
        return standings is not self._standings_seen and bool(
            standings.requests or standings.stopped or self.waiting or self.stops or self.limits
        )

    def refresh(self) -> Flow[None]:
        """Ask the server who is waiting, and who has met a limit."""
        self._standings_seen = self.membership.standings
        self._limit_news_seen = self.membership.limit_news
        everyone = yield from list_people(self.context)
        self.limits = everyone.limits if everyone else ()
        self.waiting = everyone.requests if everyone else ()
        self.stops = everyone.stops if everyone else ()
        if not self.waiting:
            self._shown = None
        elif self._shown is None:
            self._shown = self.waiting[0]
        else:
            self._shown = next((each for each in self.waiting if each.id == self._shown.id), self._shown)

    def move_on(self) -> Flow[None]:
        """Show the oldest request again, after the host has done something that may have answered some."""
        self._shown = None
        if self.waiting or self.stops:
            yield from self.refresh()

    def keep_up(self, menu: Menu, in_title: bool = False) -> Flow[str | None]:
        """Show a menu until it is answered, and keep the requests up to date meanwhile.

        With `in_title`, its title says who needs the host. A line of text or an item would move the other items.
        """
        title = menu.title
        with self.context.showing(menu):
            while not menu.finished:
                if self.is_stale:
                    yield from self.refresh()
                if in_title:
                    menu.title = self._with_news(title)
                yield Until(lambda: menu.finished or self.is_stale)
        menu.title = title
        self.context.notice = ""
        return menu.reply if isinstance(menu.reply, str) else None

    def announce_in(self, flow: Flow[None]) -> Flow[None]:
        """Run a flow, and say in the title of each of its menus who needs the host."""
        with closing(flow), suppress(StopIteration):
            step = next(flow)
            while True:
                try:
                    reply = (yield from self.keep_up(step, in_title=True)) if type(step) is Menu else (yield step)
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

    def item(self) -> Item:
        request = self._shown
        if request is None and self.stops:
            return stop_item(self.stops[0])
        if request is None:
            return Item(REQUEST, tr("Let someone in"), tr("nobody is asking"))
        if request not in self.waiting:
            label = tr("{name} has stopped asking", name=request.name)
            return Item(REQUEST, label, tr("show the next request"))
        return Item(_id_of(request), tr("Let {name} in", name=request.name), _whereabouts(request))

    def agree(self, picked: str) -> Flow[None]:
        """Let in the device whose request the picked item named, if it is still asking, or free the address."""
        for request in self.waiting:
            if picked == _id_of(request):
                yield from carry_out(self.context, h.Give(request.name, request=request.id))
        for stop in self.stops:
            if picked == stop_item(stop).id:
                yield from carry_out(self.context, h.Unblock(stop.address))


def stop_item(stop: h.Stop) -> Item:
    """The item that frees an address."""
    detail = tr("stopped after wrong pictures for {names}", names=listed(stop.names))
    return Item(f"{REQUEST} @{stop.address}", tr("Let {address} try again", address=stop.address), detail)


def request_item(request: h.SignInRequest) -> Item:
    """The item that leads to `answer_request`."""
    return Item(_id_of(request), tr("{name} asks to be let in", name=request.name), _whereabouts(request))


def answer_request(context: Context, request: h.SignInRequest) -> Flow[None]:
    """Ask the host whether a device may be the player that it claims to be."""
    name = request.name
    items = [Item("yes", tr("Yes: Let {name} in", name=name)), Item("no", tr("No, that is not {name}", name=name))]
    text = tr("A device asks to play as {name}, with their record.", name=name)
    match (yield pick(tr("Is this {name}?", name=name), items, text)):
        case "yes":
            yield from carry_out(context, h.Give(name, request=request.id))
        case "no":
            yield from carry_out(context, h.Deny(name, request.id))


def _id_of(request: h.SignInRequest) -> str:
    return f"{REQUEST} {request.id}"


def _whereabouts(request: h.SignInRequest) -> str:
    """What helps the host to tell whose device is asking."""
    if request.playing_as:
        return tr(
            "playing as {name} for now, on the device at {address}", name=request.playing_as, address=request.address
        )
    return tr("on the device at {address}", address=request.address)
