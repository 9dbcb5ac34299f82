"""The first screen. Its top line is the likeliest wish: an unfinished match, or else a game nearby."""

from collections.abc import Sequence

from war_client.presenter import sentences
from war_client.presenter.context import Context, Flow, Until
from war_client.presenter.flows.items import alone_item, replays_item
from war_client.presenter.games import NEEDS_NEWER, name_if_known
from war_client.presenter.menu import Menu
from war_client.presenter.requests import StartDiscovery, StopDiscovery
from war_client.presenter.view import Item
from war_client.session.profiles import Held
from war_protocol.fairness import Commit
from war_protocol.text import Address, service_prefix

LOOKING = "Looking for games nearby..."
MOST_UNFINISHED = 3


def describe_match(commit: Commit) -> str:
    return f"{name_if_known(commit.rules)}: {sentences.listed(commit.names)}"


class FirstScreen:
    def __init__(self, context: Context, name: str, seats: Sequence[Held]) -> None:
        self.context, self.name = context, name
        self.latest: dict[str, Held] = {}  # by server, since that is the seat that a visit goes back to
        self.newer: list[Item] = []  # matches that we cannot go back to
        for held in seats:
            if held.ticket.commit and held.ticket.is_newer:
                self.newer.append(Item(f"newer {held.ticket.commit.rules}", "An unfinished match", NEEDS_NEWER))
            else:
                self.latest.setdefault(held.ticket.server, held)

    def choose(self) -> Flow[str | None]:
        """Return the id of the line picked. An Enter that comes before the search has found anything waits for it."""
        context = self.context
        context.post(StartDiscovery())
        try:
            picked: str | None
            while (picked := (yield Menu("", self._text, self._items))) == "search":
                context.notice = LOOKING
                yield Until(lambda: context.nearby.servers or not context.nearby.searching)
                context.notice = ""
                if len(context.nearby.servers) == 1:
                    return self._nearby()[0].id
            return picked
        finally:
            context.post(StopDiscovery())

    def _text(self) -> list[str]:
        if self.context.nearby.servers or self.context.nearby.searching:
            return [f"Hello, {self.name}."]
        return ["No games found nearby. Some networks block the search: ask the host for the address, and type it."]

    def _items(self) -> list[Item]:
        """A match whose host is not to be seen may never go on, so it does not stand in the way of tonight's game."""
        first, later = [], []
        for held in self.latest.values():
            if item := self._way_back(held):
                in_sight = held.solo or held.hosted or self._found_at(held)
                if in_sight or not self.context.nearby.servers:
                    first.append(item)
                else:
                    later.append(item)
        return [
            *first[:MOST_UNFINISHED],
            *self._nearby(),
            *later[:MOST_UNFINISHED],
            alone_item(),
            Item("host", "Host a game", "for others on this network"),
            Item("address", "Type an address", "to join a game"),
            Item("together", "Two on this keyboard", "each with a flip key"),
            replays_item(),
            *self.newer[:1],
            Item("name", "Someone else is playing"),
            Item("quit", "Quit"),
        ]

    def _nearby(self) -> list[Item]:
        nearby = self.context.nearby
        if nearby.searching and not nearby.servers:
            return [Item("search", "Join a game nearby", "looking...")]
        return [Item(f"join {server.address}", f"Join {server.name}", str(server.address)) for server in nearby.servers]

    def _way_back(self, held: Held) -> Item | None:
        if not held.ticket.commit:
            return None
        match = describe_match(held.ticket.commit)
        if held.solo:
            return Item("alone-again", "Continue my match", match)
        if held.hosted:
            return Item("host-again", "Continue hosting", match)
        address = self._found_at(held) or held.address
        return Item(f"join-again {address}", "Continue our match", match) if address else None

    def _found_at(self, held: Held) -> Address | None:
        prefix = service_prefix(held.ticket.server)
        return next((each.address for each in self.context.nearby.servers if each.service.startswith(prefix)), None)
