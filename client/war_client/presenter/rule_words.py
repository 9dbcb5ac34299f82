"""The options and their values, in words that a parent knows."""

from collections.abc import Mapping
from typing import NamedTuple

from war_game.rules import value_text


class Words(NamedTuple):
    label: str
    question: str
    values: Mapping[str, str] = {}
    """Only those that do not speak for themselves."""

    def value(self, value: object) -> str:
        return self.values.get(value_text(value), value_text(value))


RULE_WORDS = {
    "highest": Words("Highest number", "What is the highest card? Beginners do well with 5."),
    "face-down": Words("Cards face down", "How many cards go face down in a war?", {"rank": "as the tied card says"}),
    "max-rounds": Words(
        "Rounds", "After how many rounds does whoever is ahead win? 0 means no limit.", {"0": "no limit"}
    ),
    "fight": Words(
        "Who goes to war", "With three or four players, who fights?", {"all": "everyone", "tied": "those who tied"}
    ),
    "short": Words(
        "Too few cards for a war",
        "What happens to a player who has too few cards for a war?",
        {
            "last-card": "their last card fights",
            "lose": "they lose",
            "restart": "deal again",
            "reload": "they are given cards",
            "draw": "it is a draw",
        },
    ),
    "wars-to-win": Words("Wars to win", "Does winning some number of wars win the match?", {"0": "no such rule"}),
    "jokers": Words("Jokers", "How many jokers are in the deck? A joker beats an ace.", {"0": "none"}),
    "lowest-beats-ace": Words("Lowest card beats an ace", "Does the lowest card of the deck beat an ace?"),
    "twos-war": Words("A 2 starts a war", "Does any 2 start a war, even with no tie?"),
    "low-wins": Words("Lowest wins", "Does the lowest win, instead of the highest?"),
    "underdog": Words("A jack steals a war", "Does a face-down jack steal a war that was lost?"),
    "deck": Words(
        "Deck",
        "Which cards are in the deck?",
        {
            "standard": "52 cards, 2 to ace",
            "skat": "32 cards, 7 to ace",
            "thirty-six": "36 cards, 6 to ace",
            "numbers": "numbers only",
        },
    ),
    "deal": Words("Dealing", "How are the cards shared out?", {"even": "evenly", "by-colour": "red against black"}),
    "winnings": Words(
        "Won cards go",
        "Where do the cards that you win go?",
        {"under": "under your pile", "side-pile": "to a side pile", "scored": "out, as your score"},
    ),
    "pickup": Words(
        "Order of won cards",
        "In what order does the winner pick the cards up?",
        {
            "shuffled": "shuffled",
            "winner-first": "the winner's first",
            "loser-first": "the loser's first",
            "seat-order": "round the table",
            "best-first": "the best first",
            "chosen": "the winner chooses",
            "as-laid": "as they were laid",
        },
    ),
    "hand": Words(
        "Choose from a hand", "Do players pick their card from a hand?", {"0": "no", "3": "yes, of three cards"}
    ),
    "prisoners": Words("Prisoners", "May a winner keep a card, to play later?"),
    "maths": Words(
        "Maths",
        "Do players turn two cards and work out their value?",
        {"sum": "add", "difference": "subtract", "product": "multiply", "fraction": "make a fraction"},
    ),
    "decks": Words("Decks", "How many decks does the house deal from?"),
    "tie-bonus": Words("Bonus for a second tie", "Does a second tie win two bets?"),
}
"""In the order of the menu: what families change most comes first."""
