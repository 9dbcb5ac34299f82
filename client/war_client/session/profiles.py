"""Profiles: a name, seats to come back to, replays, and a child server's data. Each running client locks its own."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct
from platformdirs import user_data_path

from war_client.session import files
from war_client.session.session import Ticket
from war_protocol.text import fold
from war_shell import Failure

KEEP_TICKETS = 31 * 24 * 3600  # a day longer than a server keeps a table


class Held(Struct):
    ticket: Ticket
    solo: bool
    at: float


class Profile(Struct):
    name: str = ""
    seats: list[Held] = []


class Home:
    """A profile and its folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file, self.replays = folder, folder / "profile", folder / "replays"
        self.lock = FileLock(folder / "lock", timeout=0)
        self.profile = Profile()

    def claim(self) -> bool:
        """Lock and read it, unless another client has it."""
        self.folder.mkdir(mode=0o700, exist_ok=True)
        try:
            self.lock.acquire()
            self.profile = files.read(self.file, Profile) if self.file.exists() else Profile()
        except Timeout:
            return False
        except Failure:
            self.release()
            raise
        return True

    def release(self) -> None:
        self.lock.release()

    def save(self) -> None:
        files.write(self.file, self.profile)

    def hold(self, ticket: Ticket, solo: bool) -> None:
        """Keep a ticket for as long as its match is unfinished."""
        now = time.time()
        seats = [h for h in self.profile.seats if h.ticket.token != ticket.token and h.at > now - KEEP_TICKETS]
        self.profile.seats = [Held(ticket, solo, now), *seats] if ticket.commit else seats
        self.save()


class Homes:
    def __init__(self, root: Path | None) -> None:
        self.root = (root.expanduser() if root else user_data_path("war", False)) / "profiles"
        self.unreadable: list[str] = []  # these are left as they are

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One client looks at a time, or a glance at a profile would make it seem taken to another."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.root / "lock", timeout=10):
                yield
        except OSError as error:
            raise Failure(f"Cannot use {self.root}: {error.strerror}. Choose another --data-dir.") from None

    def candidates(self, name: str, wanted: Callable[[Held], bool]) -> list[Home]:
        """The free profiles that might be this player's. If there are several, only the player can tell."""
        free, self.unreadable = [], []
        with self._turn():
            for home in map(Home, sorted(path for path in self.root.iterdir() if path.is_dir())):
                try:
                    if home.claim():
                        home.release()
                        free.append(home)
                except Failure as error:
                    self.unreadable.append(str(error))
        used = [home for home in free if home.profile.name or any(map(wanted, home.profile.seats))]
        by_name: dict[str, list[Home]] = {}
        for home in used:
            by_name.setdefault(fold(home.profile.name), []).append(home)
        groups = [by_name.get(fold(name), [])] if name else list(by_name.values())
        found = [
            home for group in groups for home in [h for h in group if any(map(wanted, h.profile.seats))] or group[:1]
        ]
        blank = [home for home in free if not home.profile.name and not (name and home.profile.seats)]
        return found or [home for home in blank if home not in used][:1]

    def claim(self, home: Home | None) -> Home:
        """Lock that profile, or a new one if there is none or it has just been taken."""
        with self._turn():
            with suppress(Failure):
                if home and home.claim():
                    return home
            home = Home(next(path for n in count(1) if not (path := self.root / str(n)).exists()))
            home.claim()
            return home
