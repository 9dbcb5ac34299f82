"""Decides which visitor each tab shows. Nothing here knows about HTTP, so the simulation runs it as it is."""

import asyncio
from collections.abc import Callable
from functools import partial

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.walk_in import Venue, check_in, walk_in
from war_client.presenter.presenter import Presenter
from war_client.presenter.requests import OwnServer
from war_client.presenter.settings import TOUCH, Settings
from war_client.web import limits
from war_client.web.browsers import Browser, browser_id
from war_client.web.services import BrowserServices, Shared
from war_client.web.tab import Tab
from war_client.web.visitor import Visitor
from war_protocol.encryption import fingerprint
from war_protocol.limits import Limit
from war_protocol.messages import Join
from war_words import language_code, tr

StartFlow = Callable[[Context], Flow[None]]


class Visitors:
    """All of a gateway's visitors.

    `game` is the table that the first player opens, and `link_to` gives the link to the private table with some code.
    """

    def __init__(self, shared: Shared, game: Join, link_to: Callable[[str], str]) -> None:
        self.shared = shared
        self.game = game
        self.link_to = link_to
        self.running: dict[str, Visitor] = {}  # by browser
        self._is_closed = False
        shared.saver.start(partial(shared.store.secret_of, ""))  # makes the store's key, while the disk has room

    @property
    def server(self) -> OwnServer:
        """The War server, as a presenter is told of it."""
        destination = self.shared.destination
        return OwnServer(destination.address, [], fingerprint(destination.key))

    def add_player_tab(self, tab: Tab, cookie: str, afresh: bool, table_code: str) -> None:
        """Show a player's page in a tab. Unless it was opened `afresh`, it comes back to where it was.

        `table_code` is that of the private table which the page's link leads to, if any.
        """
        if not tab.is_open:
            return
        admit = partial(self._admit, tab, cookie, afresh, table_code)
        owner = browser_id(cookie)
        if self._browser_for(cookie, tab.address, afresh) != owner and self._check_on(owner):
            asyncio.get_running_loop().call_later(limits.CHECK_TIME, admit)
        else:
            admit()

    def table_code_of(self, cookie: str, address: str) -> str:
        """Return the code of the private table that a browser is at, or "" if it is at none."""
        for browser in (browser_id(cookie), _displaced_id(cookie, address)):
            visitor = self._live(browser)
            if visitor and visitor.services.kept.address == address:
                return visitor.services.kept.place.code
        return ""

    def add_shared_tab(self, tab: Tab, services: BrowserServices, settings: Settings, flow: StartFlow) -> None:
        """Show a visitor that many browsers share, such as the projector's. It is started if it is not running."""
        if tab.is_open:
            visitor = self._live(services.browser) or self._start(services, settings, flow)
            visitor.add(tab)

    async def close(self) -> None:
        """Stop every visitor, and finish their saves. The server keeps their seats."""
        self._is_closed = True
        visitors = list(self.running.values())
        for visitor in visitors:
            visitor.stop(with_the_gateway=True)
        await asyncio.gather(*(visitor.task for visitor in visitors), return_exceptions=True)
        await self.shared.saver.idle()

    # Who a cookie is

    def _browser_for(self, cookie: str, address: str, afresh: bool) -> str:
        """Return the id of the browser that a cookie counts as, when it comes from this address.

        Phones change address, so a new one is honoured. But a cookie can be overheard, so while its owner may need it,
        it counts as another device. A page that has signed in as that other device stays so while it is in use.
        """
        own_id = browser_id(cookie)
        own = self._kept(own_id)
        if own.address in ("", address):
            return own_id
        other_id = _displaced_id(cookie, address)
        other = self._kept(other_id)
        carries_on = other.has_played and other.heard_at > own.heard_at and (not afresh or self._is_in_use(other))
        return other_id if carries_on or self._is_in_use(own) else own_id

    def _is_in_use(self, kept: Browser) -> bool:
        return kept.is_busy or self._was_just_heard(kept)

    def _was_just_heard(self, kept: Browser) -> bool:
        return abs(self.shared.wall_clock() - kept.heard_at) < limits.ADDRESS_HELD_FOR  # the clock may have been set

    def _check_on(self, browser: str) -> bool:
        """If an absent browser's match or tournament may have ended unheard, start to ask the server, and return True.

        That is done at most once a minute, however many pages present its cookie.
        """
        kept = self._kept(browser)
        visitor = self._live(browser)
        if not kept.is_busy or self._was_just_heard(kept) or (visitor and visitor.is_a_check):
            return False
        if not (visitor or self._has_room(kept.address)):
            return False
        flow = partial(check_in, server=self.server, name=kept.name, place=kept.place)
        check = self._start(BrowserServices(self.shared, browser, kept), TOUCH, flow)
        check.is_a_check = True
        check.fall_asleep(limits.ADDRESS_HELD_FOR)
        return True

    def _kept(self, browser: str) -> Browser:
        visitor = self.running.get(browser)
        return visitor.services.kept if visitor else self.shared.store.read(browser)

    # Which visitor a tab joins

    def _admit(self, tab: Tab, cookie: str, afresh: bool, table_code: str) -> None:
        if self._is_closed or not tab.is_open:
            tab.close()
            return
        browser = self._browser_for(cookie, tab.address, afresh)
        kept = self._kept(browser)
        visitor = self._live(browser)
        if not (visitor or self._has_room(tab.address)):
            tab.meet_limit(Limit.browsers, tr("There are too many players here. Try again soon."))
            return
        if afresh and not (visitor and visitor.tabs):
            kept.place = kept.place.moved("signing_in")
            visitor = None
        elif afresh and table_code:  # the player of the other tab follows the link, and that tab comes along
            if kept.place.is_signed_in:
                kept.place = kept.place.moved("arriving")
            visitor = None
        if visitor and visitor.language != language_code():
            visitor.reload_tabs()
            visitor = None
        if not visitor or visitor.is_a_check or kept.address != tab.address:
            kept.address = tab.address
            venue = Venue(self.server, self.game, self.link_to)
            flow = partial(walk_in, venue=venue, name=kept.name, place=kept.place, code=table_code)
            visitor = self._start(BrowserServices(self.shared, browser, kept), TOUCH, flow)
        visitor.add(tab)

    def _live(self, browser: str) -> Visitor | None:
        visitor = self.running.get(browser)
        return visitor if visitor and not visitor.is_stopped else None

    def _has_room(self, address: str) -> bool:
        """Whether the limits allow another visitor from this address."""
        addresses = [each.services.kept.address for each in self.running.values() if not each.is_stopped]
        return len(addresses) < limits.VISITORS and addresses.count(address) < limits.VISITORS_PER_ADDRESS

    def _start(self, services: BrowserServices, settings: Settings, flow: StartFlow) -> Visitor:
        """Start a visitor, in place of any that its browser has.

        Its views are numbered from a random start, so that a tap meant for an earlier visitor matches none.
        """
        browser = services.browser
        presenter = Presenter(settings, flow, first_view=int.from_bytes(self.shared.random(6)))
        visitor = self.running[browser] = Visitor(presenter, services, replaces=self.running.get(browser))
        self.shared.in_use.add(browser)
        visitor.task.add_done_callback(lambda _: self._forget(visitor))
        return visitor

    def _forget(self, visitor: Visitor) -> None:
        browser = visitor.services.browser
        if self.running.get(browser) is visitor:
            del self.running[browser]
            self.shared.in_use.discard(browser)


def _displaced_id(cookie: str, address: str) -> str:
    """Return the id of the other device that a cookie counts as, at an address where it is not honoured."""
    return browser_id(f"{cookie}@{address}")
