"""Cards, as they are said and as they are written.

`numbers` is true for a card of the numbers deck, whose 11 and 12 are not a jack and a queen.
"""

from war_game.cards import ACE, JACK, JOKER, KING, ONE, QUEEN, RANK_SIGNS, SUIT_SIGNS, TEN, Card, rank
from war_words import Phrase, cached_per_language, tr, tr_as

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
_WITH_ARTICLES = {
    # Translators: these name a card within a sentence, as in "You play {card}." and "{best} beats {beaten}".
    # Translators: if the article would differ between subject and object, leave it out.
    1: Phrase("the one of {suit}"),
    2: Phrase("the two of {suit}"),
    3: Phrase("the three of {suit}"),
    4: Phrase("the four of {suit}"),
    5: Phrase("the five of {suit}"),
    6: Phrase("the six of {suit}"),
    7: Phrase("the seven of {suit}"),
    8: Phrase("the eight of {suit}"),
    9: Phrase("the nine of {suit}"),
    10: Phrase("the ten of {suit}"),
    JACK: Phrase("the jack of {suit}"),
    QUEEN: Phrase("the queen of {suit}"),
    KING: Phrase("the king of {suit}"),
    ACE: Phrase("the ace of {suit}"),
}
_NUMBERS_WITH_ARTICLES = _WITH_ARTICLES | {11: Phrase("the eleven of {suit}"), 12: Phrase("the twelve of {suit}")}
_SUIT_NAMES = (Phrase("clubs"), Phrase("diamonds"), Phrase("hearts"), Phrase("spades"))


@cached_per_language
def card_name(card: Card, numbers: bool = False) -> str:
    """A card as it is said, such as "ten of hearts"."""
    if rank(card) == JOKER:
        return tr("joker")
    if rank(card) not in _RANKS:
        return "?"
    names = _NUMBERS if numbers else _RANKS
    return _SUITS[card % 4](rank=names[rank(card)]())


def the_card(card: Card, numbers: bool = False) -> str:
    """A card as it is said in the middle of a sentence, such as "the ten of hearts".

    Each rank has its own phrase, since in many languages the article depends on the rank.
    """
    if rank(card) == JOKER:
        return tr("the joker")
    if rank(card) not in _RANKS:
        return "?"
    names = _NUMBERS_WITH_ARTICLES if numbers else _WITH_ARTICLES
    return names[rank(card)](suit=_SUIT_NAMES[card % 4]())


def corner_letters() -> dict[int, str]:
    """The letter in the corner of each card that has one, by rank."""
    return {
        # Translators: one capital letter each, as on the cards that your readers play with.
        JACK: tr_as("the letter in a jack's corner", "J"),
        QUEEN: tr_as("the letter in a queen's corner", "Q"),
        KING: tr_as("the letter in a king's corner", "K"),
        ACE: tr_as("the letter in an ace's corner", "A"),
    }


def rank_sign(card: Card, numbers: bool = False) -> str:
    if numbers or ONE <= rank(card) <= TEN:
        return str(rank(card))
    return corner_letters().get(rank(card)) or RANK_SIGNS.get(rank(card), "?")


def card_sign(card: Card, numbers: bool = False) -> str:
    """A card as it is written, such as "10♥"."""
    return rank_sign(card, numbers) + ("" if rank(card) == JOKER else SUIT_SIGNS[card % 4])
