"""What is kept for each browser, in a folder named after the hash of its cookie."""

import hmac
import logging
import os
import shutil
from collections import Counter
from collections.abc import Callable, Container
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from war_client.session import files, replays
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker
from war_client.web import limits
from war_protocol.fairness import SECRET_SIZE
from war_shell import Failure

log = logging.getLogger("war")


class Browser(Struct):
    """What is stored for one browser."""

    name: str = ""
    address: str = ""
    """The IP address that it last came from. During a match, it is refused at any other."""
    ticket: Ticket | None = None


class Key(Struct):
    """The store's random key, from which every browser's secret is derived."""

    secret: bytes


def browser_id(cookie: str) -> str:
    return sha256(cookie.encode()).hexdigest()[:32]


class BrowserStore:
    """The folder of all browsers' data.

    `secret_of`, `write` and `keep_replay` wait for the disk, so call them on the saver's thread.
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
            return files.read(path, Browser) if path.exists() else Browser()
        except Failure as error:
            log.warning("%s That browser starts afresh.", error)
            return Browser()

    def secret_of(self, browser: str) -> bytes:
        """Return the secret that identifies a browser's player to the server.

        It is derived and not stored, so a browser whose folder was evicted is still the same player. It depends on the
        store's key, so overhearing the cookie does not reveal it.
        """
        if not self._key:
            path = self.folder / "key"
            if not path.exists():
                files.write(path, Key(self._random(SECRET_SIZE)))
            self._key = files.read(path, Key).secret
        return hmac.digest(self._key, browser.encode(), "sha256")

    def replays_of(self, browser: str) -> Path:
        return self.folder / browser / "replays"

    def write(self, browser: str, kept: Browser, in_use: Container[str]) -> None:
        if self._addresses.pop(browser, None) is None:
            self._make_room(kept.address, in_use)
        self._addresses[browser] = kept.address
        files.write(self.folder / browser / "browser", kept)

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

    def keep_replay(self, browser: str, match: MatchTracker) -> None:
        """Save a browser's replay, and delete its oldest ones that are over the limits."""
        folder, size = self.replays_of(browser), 0
        replays.keep(folder, match)
        for count, path in enumerate(replays.latest_first(folder), 1):
            size += path.stat().st_size
            if count > limits.REPLAYS or (count > 1 and size > limits.REPLAY_BYTES):
                path.unlink()
