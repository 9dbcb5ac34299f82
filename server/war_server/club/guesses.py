"""Limits on wrong tries at secret pictures. They stop whoever is guessing, and are forgotten at a restart.

A device that gets five wrong is stopped for a while, and so are its new cookies. A script can make any number of
devices beforehand, and report any address, so all the devices at one real address also share allowances. Those refill
as fast as one device can guess, so one device cannot use them up. They do not apply where the player has played before.
"""

from collections import OrderedDict
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from war_server.settings import (
    GUESS_PAUSE,
    GUESSES_AT_ANYONE,
    GUESSES_AT_ANYONE_REPORTED,
    GUESSES_AT_ONE,
    GUESSES_AT_ONE_REPORTED,
    MAX_NEW_DEVICES,
    MAX_WRONG_TRIES,
)
from war_shell.allowance import Allowance


class Source(NamedTuple):
    """Where a device is."""

    real: str  # the address of its connection
    reported: str  # what a gateway says that its browser's address is, or empty

    @property
    def shown(self) -> str:
        """The address that the host is shown."""
        return self.reported or self.real


class Try(NamedTuple):
    """One try at a player's pictures."""

    device: str
    source: Source
    player: str
    played_here: bool


class _Sighting(NamedTuple):
    source: Source
    at: float


@dataclass
class _WrongTries:
    """One device's run of wrong tries."""

    source: Source
    began: float
    ends: float = 0  # when they are forgotten
    players: list[str] = field(default_factory=list)  # whose pictures each try was at

    @property
    def stops_it(self) -> bool:
        return len(self.players) >= MAX_WRONG_TRIES


class Guesses:
    """The recent wrong tries, and the devices that they have stopped."""

    def __init__(self) -> None:
        self._first_seen: OrderedDict[str, _Sighting] = OrderedDict()  # by device
        self._wrong: dict[str, _WrongTries] = {}  # by device
        self._allowances: dict[tuple[object, str], Allowance] = {}  # by address, and player or ""

    def note_new_device(self, device: str, source: Source, now: float) -> None:
        """Note a device that has no record, since it may be another's new cookie."""
        self._first_seen.setdefault(device, _Sighting(source, now))
        if len(self._first_seen) > MAX_NEW_DEVICES:
            self._first_seen.popitem(last=False)

    def minutes_to_wait(self, attempt: Try, now: float) -> int:
        """How long it is until this try may be made. It is 0 if it may be made now."""
        self.forget_old(now)
        seen = self._first_seen.get(attempt.device)
        seconds = 0.0
        for device, wrong in self._wrong.items():
            is_its_new_cookie = seen and seen.source == wrong.source and seen.at > wrong.began
            if wrong.stops_it and (device == attempt.device or is_its_new_cookie):
                seconds = max(seconds, wrong.ends - now)
        shared = [self._allowances[key] for key in _shared_limits(attempt) if key in self._allowances]
        if any(allowance.available(now) < 1 for allowance in shared):
            seconds = max(seconds, 1)
        return ceil(seconds / 60)

    def note_wrong(self, attempt: Try, now: float) -> bool:
        """Count a wrong try, and return whether it has stopped the device."""
        wrong = self._wrong.setdefault(attempt.device, _WrongTries(attempt.source, began=now))
        wrong.players.append(attempt.player)
        wrong.ends = now + GUESS_PAUSE
        for key, rate in _shared_limits(attempt).items():
            self._allowances.setdefault(key, Allowance(rate, now)).spend(now)
        return wrong.stops_it

    @property
    def stopped(self) -> int:
        """How many devices are stopped."""
        return sum(wrong.stops_it for wrong in self._wrong.values())

    def stops(self) -> dict[Source, list[str]]:
        """Where devices are stopped, and the ids of the players whose pictures they tried."""
        tried: dict[Source, list[str]] = {}
        for wrong in self._wrong.values():
            if wrong.stops_it:
                tried.setdefault(wrong.source, []).extend(wrong.players)
        return tried

    def lift(self, address: str) -> bool:
        """Free the devices that are stopped at an address, or everywhere if it is empty. Return whether any were."""
        freed = [
            device for device, wrong in self._wrong.items() if wrong.stops_it and address in ("", wrong.source.shown)
        ]
        for device in freed:
            del self._wrong[device]
        return bool(freed)

    def forget_old(self, now: float) -> None:
        self._wrong = {device: wrong for device, wrong in self._wrong.items() if wrong.ends > now}
        self._allowances = {key: each for key, each in self._allowances.items() if not each.is_full(now)}


def _shared_limits(attempt: Try) -> dict[tuple[object, str], tuple[int, float]]:
    """The keys and rates of the allowances that a wrong try counts against.

    A reported address has smaller ones as well, so that a script behind a gateway runs out before the gateway does.
    """
    if attempt.played_here:
        return {}
    return {
        (attempt.source.real, attempt.player): GUESSES_AT_ONE,
        (attempt.source.real, ""): GUESSES_AT_ANYONE,
        (attempt.source, attempt.player): GUESSES_AT_ONE_REPORTED,
        (attempt.source, ""): GUESSES_AT_ANYONE_REPORTED,
    }
