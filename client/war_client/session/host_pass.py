"""Passes to the host's page, each of which the gateway accepts once.

A pass travels in a link, and a link is seen in the list of processes and in the browser's history. So it is not the
key to the page, but a random word that is signed with that key.
"""

import hmac
import secrets


def new_pass(key: str) -> str:
    return _signed(secrets.token_hex(8), key)


def is_genuine(host_pass: str, key: str) -> bool:
    """Whether a pass was made with this key."""
    return host_pass.isascii() and hmac.compare_digest(host_pass, _signed(host_pass.partition("-")[0], key))


def _signed(word: str, key: str) -> str:
    signature = hmac.new(key.encode(), word.encode(), "sha256").hexdigest()
    return f"{word}-{signature[:32]}"
