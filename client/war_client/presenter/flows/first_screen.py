"""The menu that `war-client` opens with. Its top line is the likeliest choice: an unfinished match or a game nearby."""

from collections.abc import Sequence

from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.items import alone_item, replays_item
from war_client.presenter.games import name_if_known
from war_client.presenter.menu import Menu
from war_client.presenter.requests import StartDiscovery, StopDiscovery
from war_client.presenter.view import Item
from war_client.session.profiles import Held
from war_protocol.text import Address, parse_address, service_prefix
from war_words import listed, tr

MOST_UNFINISHED = 3
"""The most unfinished matches that are listed above the games nearby, and again below them."""


class FirstScreen:
    """One showing of the first screen, which searches for games nearby while it is open."""

    def __init__(self, context: Context, name: str, seats: Sequence[Held]) -> None:
        self.context = context
        self.name = name
        self._latest_seats: dict[str, Held] = {}  # by server, since joining a server resumes the latest seat there
        for held in seats:
            self._latest_seats.setdefault(held.ticket.server, held)
        self._addresses: dict[str, str] = {}  # by item id, for the items that lead to a server

    def choose(self) -> Flow[Address | str | None]:
        """Return the address of the server to join, or the id of any other item, or None if the player went back."""
        self.context.post(StartDiscovery())
        try:
            while True:
                picked: str | None = yield Menu("", self._text, self._items)
                if picked in self._addresses:
                    return parse_address(self._addresses[picked])
                if picked != "search":
                    return picked
                if address := (yield from self._wait_for_search()):
                    return address
        finally:
            self.context.post(StopDiscovery())

    def _wait_for_search(self) -> Flow[Address | None]:
        """Wait until the search finds something or ends. If it found exactly one server, return its address."""
        context = self.context
        context.notice = tr("Looking for games nearby...")
        yield Until(lambda: context.nearby.servers or not context.nearby.searching)
        context.notice = ""
        servers = context.nearby.servers
        return servers[0].address if len(servers) == 1 else None

    def _text(self) -> list[str]:
        if self.context.nearby.servers or self.context.nearby.searching:
            return [tr("Hello, {name}.", name=self.name)]
        return [tr("No games found nearby. Some networks block the search: ask the host for the address, and type it.")]

    def _items(self) -> list[Item]:
        """List the items. A match whose server was not found may never go on, so it goes below the games nearby."""
        above, below = [], []
        for held in self._latest_seats.values():
            if item := self._continue_item(held):
                reachable = held.solo or held.hosted or self._found_at(held)
                if reachable or not self.context.nearby.servers:
                    above.append(item)
                else:
                    below.append(item)
        return [
            *above[:MOST_UNFINISHED],
            *self._nearby_items(),
            *below[:MOST_UNFINISHED],
            alone_item(),
            Item("host", tr("Host a game"), tr("for others on this network")),
            Item("address", tr("Type an address"), tr("to join a game")),
            Item("together", tr("Two on this keyboard"), tr("each with a flip key")),
            replays_item(),
            Item("name", tr("Someone else is playing")),
            Item("quit", tr("Quit")),
        ]

    def _nearby_items(self) -> list[Item]:
        nearby = self.context.nearby
        if nearby.searching and not nearby.servers:
            return [Item("search", tr("Join a game nearby"), tr("looking..."))]
        return [
            Item(self._id_for("join", server.address), tr("Join {server}", server=server.name), str(server.address))
            for server in nearby.servers
        ]

    def _continue_item(self, held: Held) -> Item | None:
        """The item that goes back to this seat, if it has an unfinished match and we know where its server is."""
        if not (commit := held.ticket.commit):
            return None
        match = tr("{game}: {names}", game=name_if_known(commit.rules), names=listed(commit.names))
        if held.solo:
            return Item("alone-again", tr("Continue my match"), match)
        if held.hosted:
            return Item("host-again", tr("Continue hosting"), match)
        if address := self._found_at(held) or held.address:
            return Item(self._id_for("join-again", address), tr("Continue our match"), match)
        return None

    def _id_for(self, kind: str, address: Address | str) -> str:
        """Make the id of an item that leads to a server, and remember which address it stands for."""
        id = f"{kind} {address}"
        self._addresses[id] = str(address)
        return id

    def _found_at(self, held: Held) -> Address | None:
        """The address at which the search found this seat's server, if it did."""
        prefix = service_prefix(held.ticket.server)
        return next((each.address for each in self.context.nearby.servers if each.service.startswith(prefix)), None)
