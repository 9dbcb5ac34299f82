"""Cards, as they are said and as they are written."""

from war_game.cards import JOKER, ONE, RANK_SIGNS, SUIT_SIGNS, Card, rank

_RANKS = "? one two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905
_SUITS = ("clubs", "diamonds", "hearts", "spades")


def card_name(card: Card) -> str:
    return "joker" if rank(card) == JOKER else f"{_RANKS[rank(card)]} of {_SUITS[card % 4]}"


def the_card(card: Card) -> str:
    return f"the {card_name(card)}"


def rank_sign(card: Card) -> str:
    return "1" if rank(card) == ONE else RANK_SIGNS.get(rank(card), "?")


def card_sign(card: Card) -> str:
    return rank_sign(card) + ("" if rank(card) == JOKER else SUIT_SIGNS[card % 4])
