"""Cards, as they are said and as they are written.

`numbers` is true for a card of the numbers deck, whose 11 and 12 are not a jack and a queen.
"""

from war_game.cards import ACE, JACK, JOKER, KING, ONE, QUEEN, RANK_SIGNS, SUIT_SIGNS, Card, rank
from war_words import Phrase, tr, tr_as

_RANKS = {
    1: Phrase("one"),
    2: Phrase("two"),
    3: Phrase("three"),
    4: Phrase("four"),
    5: Phrase("five"),
    6: Phrase("six"),
    7: Phrase("seven"),
    8: Phrase("eight"),
    9: Phrase("nine"),
    10: Phrase("ten"),
    JACK: Phrase("jack"),
    QUEEN: Phrase("queen"),
    KING: Phrase("king"),
    ACE: Phrase("ace"),
}
_NUMBERS = _RANKS | {11: Phrase("eleven"), 12: Phrase("twelve")}
_SUITS = (
    Phrase("{rank} of clubs"),
    Phrase("{rank} of diamonds"),
    Phrase("{rank} of hearts"),
    Phrase("{rank} of spades"),
)


def card_name(card: Card, numbers: bool = False) -> str:
    """A card as it is said, such as "ten of hearts"."""
    if rank(card) == JOKER:
        return tr("joker")
    if rank(card) not in _RANKS:
        return "?"
    names = _NUMBERS if numbers else _RANKS
    return _SUITS[card % 4](rank=names[rank(card)]())


def the_card(card: Card, numbers: bool = False) -> str:
    """A card as it is said in the middle of a sentence, such as "the ten of hearts"."""
    return tr_as("a card's name within a sentence", "the {card}", card=card_name(card, numbers))


def rank_sign(card: Card, numbers: bool = False) -> str:
    return str(rank(card)) if numbers or rank(card) == ONE else RANK_SIGNS.get(rank(card), "?")


def card_sign(card: Card, numbers: bool = False) -> str:
    """A card as it is written, such as "10♥"."""
    return rank_sign(card, numbers) + ("" if rank(card) == JOKER else SUIT_SIGNS[card % 4])
