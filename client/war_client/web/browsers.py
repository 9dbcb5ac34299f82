"""What is kept for each browser, in a folder named after the hash of its cookie."""

import hmac
import logging
import os
import shutil
from collections import Counter
from collections.abc import Callable, Container
from contextlib import suppress
from copy import copy
from hashlib import sha256
from pathlib import Path

from msgspec import Struct, structs

from war_client.presenter.place import Place
from war_client.session import files, replay_names, replays
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker
from war_client.web import limits
from war_protocol.fairness import SECRET_SIZE
from war_shell import Failure
from war_words import ENGLISH, speaking

log = logging.getLogger("war")


class Browser(Struct):
    """What is stored for one browser."""

    name: str = ""
    """What its latest player was called."""
    address: str = ""
    """The IP address that it last came from."""
    ticket: Ticket | None = None
    """The seat that was last taken here."""
    earlier_tickets: list[Ticket] = []
    """The last seat of each other player of this browser, latest first."""
    place: Place = Place()
    own_player: str = ""
    """The id of its first player. A ticket or a folder of replays that names no player, as 0.2.0's do, is theirs."""
    heard_at: float = 0
    """When its page was last heard from. That changes too often to write, so it is kept as the file's time."""

    @property
    def has_played(self) -> bool:
        """Whether anyone has signed in here. Until then, nothing is stored."""
        return bool(self.name or self.place.player)

    @property
    def is_busy(self) -> bool:
        """Whether its latest player is in a match or a tournament, as far as we last heard."""
        return self.place.in_tournament or any(ticket.commit for ticket in self.tickets_of(self.place.player))

    def shelf_of(self, player: str) -> str:
        """Return the key under which a player's things are kept. It is empty for the first player, and for a guest."""
        return "" if player == self.own_player else player

    def tickets_of(self, player: str) -> list[Ticket]:
        return [ticket for ticket in self._tickets if self.shelf_of(ticket.player) == self.shelf_of(player)]

    def hold(self, ticket: Ticket) -> None:
        """Keep a ticket, in place of its player's last one."""
        others = [each for each in self._tickets if self.shelf_of(each.player) != self.shelf_of(ticket.player)]
        self.earlier_tickets = others[: limits.PLAYERS - 1]
        self.ticket = ticket

    def snapshot(self) -> "Browser":
        """Return a copy to write, since the session goes on changing its ticket."""
        return structs.replace(self, ticket=copy(self.ticket))

    @property
    def _tickets(self) -> list[Ticket]:
        return [self.ticket, *self.earlier_tickets] if self.ticket else []


class Key(Struct):
    """The store's random key, from which every browser's secret is derived."""

    secret: bytes


def browser_id(cookie: str) -> str:
    return sha256(cookie.encode()).hexdigest()[:32]


class BrowserStore:
    """The folder of all browsers' data.

    `secret_of`, `write`, `note_heard` and `keep_replay` wait for the disk, so call them on the saver's thread.
    """

    def __init__(self, folder: Path, random: Callable[[int], bytes] = os.urandom) -> None:
        self.folder = folder
        self._random = random
        self._key = b""
        found = sorted(folder.glob("*/browser"), key=lambda path: path.stat().st_mtime)
        self._addresses = {path.parent.name: self.read(path.parent.name).address for path in found}  # oldest first

    def read(self, browser: str) -> Browser:
        path = self.folder / browser / "browser"
        try:
            if not path.exists():
                return Browser()
            with speaking(ENGLISH):  # for the log
                return structs.replace(files.read(path, Browser), heard_at=path.stat().st_mtime)
        except (Failure, OSError) as error:
            log.warning("%s That browser starts afresh.", error)
            return Browser()

    def secret_of(self, browser: str) -> bytes:
        """Return the secret that identifies a browser to the server.

        It is derived and not stored, so a browser whose folder was evicted is still the same device. It depends on the
        store's key, so overhearing the cookie does not reveal it.
        """
        if not self._key:
            path = self.folder / "key"
            if not path.exists():
                files.write(path, Key(self._random(SECRET_SIZE)))
            self._key = files.read(path, Key).secret
        return hmac.digest(self._key, browser.encode(), "sha256")

    def replays_of(self, browser: str, shelf: str) -> Path:
        """Return the folder of one player's replays. Its name has a hash of their id, since the server chose that."""
        return self.folder / browser / (f"replays-{sha256(shelf.encode()).hexdigest()[:16]}" if shelf else "replays")

    def rename_in_replays(self, browser: str, names: dict[str, str]) -> None:
        """Bring names up to date in the replays of all of a browser's players."""
        for folder in (self.folder / browser).glob("replays*"):
            replay_names.update(folder, names)

    def note_heard(self, browser: str, when: float) -> None:
        with suppress(OSError):
            os.utime(self.folder / browser / "browser", (when, when))

    def write(self, browser: str, kept: Browser, in_use: Container[str]) -> None:
        if self._addresses.pop(browser, None) is None:
            self._make_room(kept.address, in_use)
        self._addresses[browser] = kept.address
        files.write(self.folder / browser / "browser", kept)
        self.note_heard(browser, kept.heard_at)

    def _make_room(self, address: str, in_use: Container[str]) -> None:
        """If a limit is reached, delete one browser's folder to make room for a new one from this address.

        It is the least recently used of this address if that is at its own limit, or else of the address that has most.
        """
        counts = Counter(self._addresses.values())
        if counts[address] < limits.STORED_PER_ADDRESS:
            if counts.total() < limits.STORED:
                return
            [(address, _)] = counts.most_common(1)
        for browser, seen_at in self._addresses.items():
            if seen_at == address and browser not in in_use:
                del self._addresses[browser]
                shutil.rmtree(self.folder / browser, ignore_errors=True)
                return

    def keep_replay(self, browser: str, shelf: str, match: MatchTracker) -> None:
        """Save a player's replay, unless it was saved before a restart. Delete the oldest that are over the limits."""
        assert match.record
        folder = self.replays_of(browser, shelf)
        if any(folder.glob(f"*-{match.record.commit().id[:8]}-*.war")):
            return
        replays.keep(folder, match)
        size = 0
        for count, path in enumerate(replays.latest_first(folder), 1):
            size += path.stat().st_size
            if count > limits.REPLAYS or (count > 1 and size > limits.REPLAY_BYTES):
                path.unlink()
        others = [each for each in folder.parent.glob("replays*") if each != folder]
        for stale in sorted(others, key=lambda each: each.stat().st_mtime, reverse=True)[limits.PLAYERS - 1 :]:
            shutil.rmtree(stale, ignore_errors=True)
