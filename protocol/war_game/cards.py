"""Cards are small integers: four times the rank, plus the suit."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from war_game.errors import BadInput

Card = Annotated[int, Meta(ge=0, le=62)]

NO_CARD = 0
ONE, TWO, SIX, SEVEN, TEN, JACK, QUEEN, KING, ACE, JOKER = 1, 2, 6, 7, 10, 11, 12, 13, 14, 15
"""`ONE` is the ace of the numbers deck."""
HIGHEST_NUMBER = 12
"""The numbers deck can go this high. Its 11 and 12 have the ranks that other decks give to the jack and the queen."""
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
RANK_SIGNS = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "JK"], ONE))


def rank(card: Card) -> int:
    """A card's rank: 1 to 10, then 11 for a jack up to 14 for an ace, and 15 for a joker."""
    return card // 4


RANKS = bytes(map(rank, range(256)))
"""The rank of every card. As a table for `bytes.translate`, it gives the ranks of many cards at once."""


def is_red(card: Card) -> bool:
    return rank(card) != JOKER and SUITS[card % 4] in "DH"


def new_deck(ranks: range = range(TWO, ACE + 1), jokers: int = 0) -> list[Card]:
    return [*range(4 * ranks.start, 4 * ranks.stop), *range(4 * JOKER, 4 * JOKER + jokers)]


def card_text(card: Card, suits: str = SUITS, numbers: bool = False) -> str:
    """Write a card like `10D`, `AS` or `JK`. A card of the `numbers` deck may also be like `11D`."""
    sign = str(rank(card)) if numbers and rank(card) > TEN else RANK_SIGNS.get(rank(card), "?")
    return sign + ("" if rank(card) == JOKER else suits[card % 4])


def cards_text(cards: Iterable[Card], numbers: bool = False) -> str:
    """Write several cards, like `10D AS`. Where there is no card, it writes `-`."""
    return " ".join(card_text(card, numbers=numbers) if card else "-" for card in cards)


_SPELLINGS = {card_text(card): card for card in new_deck(jokers=1)} | {"JOKER": 4 * JOKER}
_PLAIN_SIGNS = str.maketrans(SUIT_SIGNS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


def plainly_written(typed: str) -> str:
    """Write what someone typed for cards in capitals, with letters in place of the suits' signs."""
    return typed.upper().translate(_PLAIN_SIGNS)


def parse_card(typed: str) -> Card:
    """Read a card as people type it: `10d`, `TD`, `A♠`."""
    try:
        return _SPELLINGS[re.sub("^T", "10", plainly_written(typed))]
    except KeyError:
        raise BadInput(f"{typed[:20]!r} is not a card. Write a rank and a suit, like 10D or AS, or JK.") from None
