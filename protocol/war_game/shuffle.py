"""Shuffles that anyone can repeat from the key, and nobody can predict without it.

`random` will not do: its state can be worked out from its output, and may change between Python versions.
Stored matches depend on every detail here, so a change needs a new `ENGINE` version.
"""

import struct
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import shake_128
from itertools import chain, count
from operator import gt

from war_game.cards import Card

Shuffle = Callable[[Sequence[Card]], list[Card]]
_BLOCK_SIZE = 504
_NUMBERS = struct.Struct(">7Q")  # few at a time: a whole block, unpacked, would add 2 KiB to every waiting match


class Shuffler:
    """A match's source of shuffles."""

    __slots__ = ("_draw", "swaps")

    def __init__(self, key: bytes) -> None:
        blocks = (shake_128(key + index.to_bytes(8)).digest(_BLOCK_SIZE) for index in count())
        stream = chain.from_iterable(chain.from_iterable(map(_NUMBERS.iter_unpack, blocks)))
        # `sorted` passes the card, which `next` takes as a default that an endless stream never needs.
        self._draw: Callable[[Card], int] = partial(next, stream)
        self.swaps = map(gt, stream, stream)
        """A quicker shuffle for two cards: each item says whether they change places. It draws the same numbers."""

    def shuffle(self, cards: Sequence[Card]) -> list[Card]:
        """Return the cards in a new order: each draws a 64-bit number, and the lowest goes first."""
        return sorted(cards, key=self._draw)
