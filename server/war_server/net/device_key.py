"""Keeps the store in step with the server's key.

A device's secret is made from that key, so under another key no device is recognised. The store remembers which key
its devices belong to, and forgets them in the same commit in which it takes a new one.
"""

import os
from datetime import date
from pathlib import Path

from war_server.club.club import Club
from war_server.club.commands import KeyLost
from war_server.club.effects import Save
from war_server.club.records import decode_rows
from war_server.club.state import ClubState
from war_server.settings import Settings
from war_server.storage.folder import KEY_FILE
from war_server.storage.store import Store

_UNKNOWN = "unknown"
_WARNING = (
    "The server has a new key, which is normal after an upgrade from 0.1.0. "
    "Otherwise restore {path} from a backup, or players will be asked to check the new fingerprint."
)


def note_if_missing(folder: Path, store: Store) -> None:
    """Note the loss of a key that an earlier release used without recording it. Call this before making a new one."""
    is_missing = not os.path.lexists(folder / KEY_FILE)
    if is_missing and not store.key_fingerprint() and (store.table_count() or store.records()):
        store.set_key_fingerprint(_UNKNOWN, {})


def adopt(fingerprint: str, folder: Path, store: Store) -> str:
    """Record the key in use. If it replaces another, release the players' names and return a warning for the host."""
    earlier = store.key_fingerprint()
    if earlier == fingerprint:
        return ""
    store.set_key_fingerprint(fingerprint, _without_devices(store) if earlier else {})
    return _WARNING.format(path=folder / KEY_FILE) if earlier else ""


def _without_devices(store: Store) -> dict[str, bytes | None]:
    """The changes to the club's records that make it forget every device."""
    records, _ = decode_rows(store.records())
    club = Club(
        ClubState(records, {}, {}, Settings(), os.urandom, date.today().isoformat, now=0, abandoned_tables=list)
    )
    saves = [effect for effect in club.handle(KeyLost(), now=0) if isinstance(effect, Save)]
    return {key: row for save in saves for key, row in save.rows.items()}
