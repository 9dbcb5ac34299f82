"""Devices that have asked the host to let them be a player, and those that the host has agreed to. None is stored."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.club.guesses import Source
from war_server.settings import MAX_REQUESTS, MAX_REQUESTS_FROM_ADDRESS, REQUEST_TIME


class Request(NamedTuple):
    id: int
    device: str
    player: str  # an id, or empty for a newcomer until the host agrees
    new_name: str  # the name that a newcomer asks for
    source: Source
    lapses: float


class Requests:
    """The devices' requests, one for each at most. Counting or looping over it gives those that are still waiting."""

    def __init__(self) -> None:
        self._waiting: dict[str, Request] = {}  # by device
        self._agreed: dict[str, Request] = {}  # by device
        self._last_id = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def __iter__(self) -> Iterator[Request]:
        return iter(self._waiting.values())

    def id_from(self, device: str) -> int:
        """The number of the request that this device is waiting on."""
        return self._waiting[device].id

    def is_newcomer(self, device: str) -> bool:
        """Whether this device is waiting to come in under a new name."""
        return device in self._waiting and not self._waiting[device].player

    def ask(self, device: str, player_id: str, source: Source, now: float, new_name: str = "") -> bool:
        """Add a request in place of the device's last. Return False if it has made the same one already."""
        old = self._waiting.get(device)
        if old and old.player == player_id and old.new_name == new_name:
            return False
        from_its_address = sum(request.source.real == source.real for request in self)
        if not old and (len(self) >= MAX_REQUESTS or from_its_address >= MAX_REQUESTS_FROM_ADDRESS):
            raise Refusal(Reason.too_many_requests)
        self._last_id += 1
        self._waiting[device] = Request(self._last_id, device, player_id, new_name, source, now + REQUEST_TIME)
        return True

    def agree(self, request: Request, player_id: str, now: float) -> None:
        del self._waiting[request.device]
        self._agreed[request.device] = request._replace(player=player_id, lapses=now + REQUEST_TIME)

    def agreed_player(self, device: str) -> str:
        """The id of the player whom the host has just let this device be, if there is one."""
        return self._agreed[device].player if device in self._agreed else ""

    def agreed_name(self, device: str) -> str:
        """The name that this device asked for, if the host has just let it in as a newcomer."""
        return self._agreed[device].new_name if device in self._agreed else ""

    def close(self, device: str, player_id: str) -> None:
        """Forget this device's request to be this player, whether it was agreed to or not."""
        for requests in (self._waiting, self._agreed):
            if device in requests and requests[device].player == player_id:
                del requests[device]

    def drop_lapsed(self, players: Container[str], now: float) -> list[Request]:
        """Drop the requests that are too old, or for someone no longer among these players. Return the unanswered."""
        if not (self._waiting or self._agreed):
            return []
        waiting = list(self)
        for request in [*waiting, *self._agreed.values()]:
            if request.lapses <= now or (request.player and request.player not in players):
                self.close(request.device, request.player)
        return [request for request in waiting if request.device not in self._waiting]
