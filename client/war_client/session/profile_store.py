"""Profiles on disk, each in a folder with its replays and a child server's data. A running client locks its own."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import Struct, structs

from war_client.session import files
from war_client.session.pins import Change, Contact, Pins
from war_client.session.profiles import Held, Profile
from war_client.session.ticket import Ticket
from war_protocol.fairness import SECRET_SIZE
from war_protocol.text import fold
from war_shell import Failure
from war_shell.folders import expanded, usual_folder
from war_words import tr

LOCK_TIME = 10


class StoredProfile:
    """A profile, and the folder that it is kept in."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.file, self.replays = folder, folder / "profile", folder / "replays"
        self.lock = FileLock(folder / "lock", timeout=0)
        self.profile = Profile()

    def claim(self) -> bool:
        """Lock the profile and read it. Return False if another client has it locked."""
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

    def secret(self) -> bytes:
        """Return the player's secret, making one if there is none.

        A new one is saved before it is used, since a name that was claimed with a lost secret could not be claimed
        again.
        """
        if not self.profile.secret:
            with_secret = structs.replace(self.profile, secret=os.urandom(SECRET_SIZE))
            files.write(self.file, with_secret)
            self.profile = with_secret
        return self.profile.secret

    def hold(self, ticket: Ticket, solo: bool, hosted: bool = False, address: str = "") -> None:
        """Save a ticket if its match is unfinished, and otherwise remove it.

        Tickets do not expire, since only the server knows whether a match is still going on.
        """
        seats = [h for h in self.profile.seats if h.ticket.token != ticket.token]
        self.profile.seats = [Held(ticket, solo, time.time(), hosted, address), *seats] if ticket.commit else seats
        self.save()


class Preferences(Struct):
    """What is chosen once for all of an account's profiles."""

    language: str = ""


class ProfileStore:
    """The folder of all this account's profiles, and of the server keys that they trust."""

    def __init__(self, root: Path | None) -> None:
        self.root = (expanded(root) if root else usual_folder()) / "profiles"
        self.unreadable: list[str] = []  # why each damaged profile could not be read. Its files are left alone

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Lock the whole store. Reading a profile locks it briefly, and another client would think it was in use."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.root / "lock", timeout=LOCK_TIME):
                yield
        except Timeout:
            raise Failure(
                tr(
                    "Cannot use {folder}: another war-client has it locked, and may be suspended. "
                    "Close that one, or choose another --data-dir.",
                    folder=self.root,
                )
            ) from None
        except OSError as error:
            raise Failure(
                tr("Cannot use {folder}: {cause}. Choose another --data-dir.", folder=self.root, cause=error.strerror)
            ) from None

    def pin(self, contact: Contact, replace: bool) -> Change | None:
        """Remember a server's key, for all profiles.

        If it differs from the one that we know, return the change and store nothing, unless `replace` is set.
        """
        file = self.root / "pins"
        with self._locked():
            try:
                pins = files.read(file, Pins) if file.exists() else Pins()
            except Failure as error:
                advice = tr("It holds the keys of known servers. Delete it to trust them afresh.")
                raise Failure(f"{error} {advice}") from None
            if not replace and (change := pins.change(contact)):
                return change
            if (updated := pins.including(contact)) != pins:
                files.write(file, updated)
        return None

    def language(self) -> str:
        """The code of the language that was last chosen here. It is empty if none was, or if the file is damaged."""
        try:
            return files.read(self.root / "preferences", Preferences).language
        except Failure:
            return ""

    def remember_language(self, code: str) -> None:
        with self._locked():
            files.write(self.root / "preferences", Preferences(code))

    def replay_files(self) -> list[Path]:
        """List the replays of every profile, whether or not it is in use."""
        return sorted(self.root.glob("*/replays/*.war"))

    def candidates(self, name: str, wanted: Callable[[Held], bool]) -> list[StoredProfile]:
        """List the unlocked profiles that might be this player's.

        Those with a `wanted` seat are preferred. With no name, every name is considered, and the player has to choose.
        """
        free, self.unreadable = [], []
        with self._locked():
            for stored in map(StoredProfile, sorted(path for path in self.root.iterdir() if path.is_dir())):
                try:
                    if stored.claim():
                        stored.release()
                        free.append(stored)
                except Failure as error:
                    self.unreadable.append(str(error))
        used = [stored for stored in free if stored.profile.name or any(map(wanted, stored.profile.seats))]
        by_name: dict[str, list[StoredProfile]] = {}
        for stored in used:
            by_name.setdefault(fold(stored.profile.name), []).append(stored)
        groups = [by_name.get(fold(name), [])] if name else list(by_name.values())
        found = []
        for group in groups:
            found += [stored for stored in group if any(map(wanted, stored.profile.seats))] or group[:1]
        blank = [stored for stored in free if not stored.profile.name and not (name and stored.profile.seats)]
        return found or [stored for stored in blank if stored not in used][:1]

    def claim(self, stored: StoredProfile | None) -> StoredProfile:
        """Lock that profile, or a new one if there is none or it has just been taken."""
        with self._locked():
            with suppress(Failure):
                if stored and stored.claim():
                    return stored
            stored = StoredProfile(next(path for n in count(1) if not (path := self.root / str(n)).exists()))
            stored.claim()
            return stored
