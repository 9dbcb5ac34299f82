"""Decides which visitor each tab shows. Nothing here knows about HTTP, so the simulation runs it as it is."""

import asyncio
from collections.abc import Callable
from functools import partial

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.walk_in import walk_in
from war_client.presenter.presenter import Presenter
from war_client.presenter.requests import OwnServer
from war_client.presenter.settings import TOUCH, Settings
from war_client.web import limits
from war_client.web.browsers import browser_id
from war_client.web.services import BrowserServices, Shared
from war_client.web.tab import Tab, Update
from war_client.web.visitor import Visitor
from war_protocol.encryption import fingerprint
from war_protocol.messages import Join
from war_words import tr

StartFlow = Callable[[Context], Flow[None]]


class Visitors:
    """All of a gateway's visitors. `game` is the table that the first player opens."""

    def __init__(self, shared: Shared, game: Join) -> None:
        self.shared = shared
        self.game = game
        self.running: dict[str, Visitor] = {}  # by browser

    @property
    def server(self) -> OwnServer:
        """The War server, as a presenter is told of it."""
        destination = self.shared.destination
        return OwnServer(destination.address, [], fingerprint(destination.key))

    def add_player_tab(self, tab: Tab, cookie: str, afresh: bool, table_code: str) -> None:
        """Show a browser's visitor in a tab."""
        browser = browser_id(cookie)
        visitor = self._live(browser)
        kept = visitor.services.kept if visitor else self.shared.store.read(browser)
        if tab.address != kept.address and kept.ticket and kept.ticket.commit:
            reason = tr(
                "This seat is in a match, and answers only to the device and network that it was dealt in from."
            )
            tab.dismiss(Update(refusal=reason, retry=True))
            if not visitor and self._has_room(kept.address):  # if the match is over, that clears the ticket
                flow = partial(walk_in, server=self.server, name=kept.name, game=self.game)
                self._start(BrowserServices(self.shared, browser, kept), TOUCH, flow).fall_asleep(
                    limits.FORGOTTEN_AFTER
                )
        elif tab.address != kept.address and visitor and visitor.tabs:
            tab.dismiss(Update(refusal=tr("This player is in a tournament, on a page that is still open elsewhere.")))
        elif not visitor and not self._has_room(tab.address):
            tab.dismiss(Update(refusal=tr("There are too many players here. Try again soon."), retry=True))
        else:
            kept.address = tab.address
            if not visitor:
                flow = partial(walk_in, server=self.server, name=kept.name, game=self.game)
                visitor = self._start(BrowserServices(self.shared, browser, kept), TOUCH, flow)
                visitor.is_worth_keeping = bool(kept.name)
            visitor.add(tab)

    def add_shared_tab(self, tab: Tab, services: BrowserServices, settings: Settings, flow: StartFlow) -> None:
        """Show a visitor that many browsers share, such as the projector's. It is started if it is not running."""
        visitor = self._live(services.browser) or self._start(services, settings, flow)
        visitor.add(tab)

    async def close(self) -> None:
        """Stop every visitor, and finish their saves. The server keeps their seats."""
        visitors = list(self.running.values())
        for visitor in visitors:
            visitor.stop()
        await asyncio.gather(*(visitor.task for visitor in visitors), return_exceptions=True)
        await self.shared.saver.idle()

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
