"""Shuffles that anyone can repeat from the key, and nobody can predict without it.

`random` will not do: its state can be worked out from its output, and may change between Python versions.
Stored matches depend on every detail here, so a change needs a new `ENGINE` version.
"""

import sys
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import shake_128
from itertools import chain, count
from operator import gt

from war_game.cards import Card

Shuffle = Callable[[Sequence[Card]], list[Card]]
_BLOCK_SIZE = 504


def _block(key: bytes, index: int) -> Sequence[int]:
    """One block of a key's stream, read as big-endian numbers of 64 bits."""
    numbers = array("Q", shake_128(key + index.to_bytes(8)).digest(_BLOCK_SIZE))
    if sys.byteorder == "little":
        numbers.byteswap()
    return numbers


class Shuffler:
    """A match's source of shuffles."""

    __slots__ = ("_draw", "swaps")

    def __init__(self, key: bytes) -> None:
        stream = chain.from_iterable(map(partial(_block, key), count()))
        # `sorted` passes the card, which `next` takes as a default that an endless stream never needs.
        self._draw: Callable[[Card], int] = partial(next, stream)
        self.swaps = map(gt, stream, stream)
        """A quicker shuffle for two cards: each item says whether they change places. It draws the same numbers."""

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        """Return the cards in a new order: each draws a 64-bit number, and the lowest goes first."""
        return sorted(cards, key=self._draw)
