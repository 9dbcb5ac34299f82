"""The menu that `war-client` opens with.

Its lines keep their places whatever the search for games finds, since a player may be about to press a line's number.
Only the cursor moves, to the likeliest choice: an unfinished match, a game nearby, or else playing alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.items import alone_item, replays_item
from war_client.presenter.flows.language import language_items
from war_client.presenter.menu import Menu, pick
from war_client.presenter.requests import NearbyServer, StartDiscovery, StopDiscovery
from war_client.presenter.view import Item
from war_client.session.profiles import Held
from war_game.names import name_if_known
from war_protocol.text import Address, parse_address, service_prefix
from war_words import listed, tr

MOST_UNFINISHED = 3
"""The most unfinished matches that are listed."""


@dataclass(eq=False)
class _SuggestingMenu(Menu):
    """A menu whose cursor rests on the likeliest item, until the player moves it."""

    likeliest: Callable[[], str] | None = None

    def move(self, by: int) -> None:
        self.likeliest = None
        super().move(by)

    def settle(self) -> None:
        if self.likeliest:
            self.selected = self.likeliest()


class FirstScreen:
    """One showing of the first screen, which searches for games nearby while it is open."""

    def __init__(self, context: Context, name: str, seats: Sequence[Held]) -> None:
        self.context = context
        self.name = name
        self._unfinished = _unfinished_matches(seats)

    def choose(self) -> Flow[Address | str | None]:
        """Return the address of the server to join, or the id of any other item, or None if the player went back."""
        self.context.post(StartDiscovery())
        try:
            while True:
                picked: str | None = yield _SuggestingMenu("", self._text, self._items, likeliest=self._likeliest)
                held = self._unfinished.get(picked or "")
                if held and not _is_on_this_computer(held):
                    return self._found_at(held) or parse_address(held.address)
                if picked != "nearby":
                    return picked
                if address := (yield from self._choose_nearby()):
                    return address
        finally:
            self.context.post(StopDiscovery())

    def _choose_nearby(self) -> Flow[Address | None]:
        """Wait until the search finds something or ends. If it found several servers, ask which to join."""
        context = self.context
        looking = tr("Looking for games nearby...")
        yield from context.wait_saying(looking, lambda: context.nearby.servers or not context.nearby.searching)
        servers = {str(server.address): server for server in context.nearby.servers}
        if not servers:
            context.notice = tr("Ask the host for the address, and type it.")
            return None
        if len(servers) == 1:
            return context.nearby.servers[0].address
        picked = yield pick(tr("Join a game nearby"), [_join_item(id, server) for id, server in servers.items()])
        return servers[picked].address if picked else None

    def _text(self) -> list[str]:
        if self.context.nearby.servers or self.context.nearby.searching:
            return [tr("Hello, {name}.", name=self.name)]
        return [tr("No games found. Some networks block the search: type the host's address.")]

    def _items(self) -> list[Item]:
        return [
            *(_continue_item(id, held) for id, held in self._unfinished.items()),
            self._nearby_item(),
            alone_item(),
            Item("host", tr("Host a game"), tr("for others on this network")),
            Item("address", tr("Type an address"), tr("to join a game")),
            Item("together", tr("Two on this keyboard"), tr("each with a flip key")),
            replays_item(),
            Item("name", tr("Someone else is playing")),
            *language_items(self.context.settings),
            Item("quit", tr("Quit")),
        ]

    def _nearby_item(self) -> Item:
        """The one line that stands for the games nearby, however many there are."""
        nearby = self.context.nearby
        if len(nearby.servers) == 1:
            return _join_item("nearby", nearby.servers[0])
        if nearby.servers:
            detail = listed(server.name for server in nearby.servers)
        else:
            detail = tr("looking...") if nearby.searching else tr("none found")
        return Item("nearby", tr("Join a game nearby"), detail)

    def _likeliest(self) -> str:
        """The id of the item for Enter. A match whose server was not found may never go on, so a game nearby wins."""
        nearby = self.context.nearby
        for id, held in self._unfinished.items():
            if _is_on_this_computer(held) or self._found_at(held) or not nearby.servers:
                return id
        return "nearby" if nearby.servers or nearby.searching else alone_item().id

    def _found_at(self, held: Held) -> Address | None:
        """The address at which the search found this seat's server, if it did."""
        prefix = service_prefix(held.ticket.server)
        return next((each.address for each in self.context.nearby.servers if each.service.startswith(prefix)), None)


def _unfinished_matches(seats: Sequence[Held]) -> dict[str, Held]:
    """The seats to offer, by item id. There is one for each server, since joining it resumes the latest seat there."""
    latest: dict[str, Held] = {}
    for held in seats:
        if held.solo:
            latest.setdefault("alone-again", held)
        elif held.hosted:
            latest.setdefault("host-again", held)
        elif held.address:
            latest.setdefault(f"join-again {held.ticket.server}", held)
    unfinished = [(id, held) for id, held in latest.items() if held.ticket.commit]
    return dict(unfinished[:MOST_UNFINISHED])


def _is_on_this_computer(held: Held) -> bool:
    return held.solo or held.hosted


def _continue_item(id: str, held: Held) -> Item:
    commit = held.ticket.commit
    assert commit
    match = tr("{game}: {names}", game=name_if_known(commit.rules), names=listed(commit.names))
    if held.solo:
        return Item(id, tr("Continue my match"), match)
    return Item(id, tr("Continue hosting") if held.hosted else tr("Continue our match"), match)


def _join_item(id: str, server: NearbyServer) -> Item:
    return Item(id, tr("Join {server}", server=server.name), str(server.address))
