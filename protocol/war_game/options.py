"""Every option of the game, each described once.

`--help`, the house-rules menu, the line above the cards, the Help page, a changed game's name and the reason for a
round's outcome are all drawn from here. An option with no `help` is covered by the opening lines of the Help page.
"""

from dataclasses import dataclass, fields
from typing import Literal

from war_game.cards import HIGHEST_NUMBER, TEN
from war_game.descriptions import Option, Words, number, one_of, some_of, yes_or_no
from war_words import Phrase, Plural

ROUND_LIMIT = 100_000
"""The round in which the engine ends any match."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Options:
    """A value for each option. The defaults are those of `classic`.

    Stored rules list their options in this order, so a new option may go anywhere, but the others must not move.
    """

    deck: str = one_of(
        Phrase("Deck"),
        Phrase("Which cards are in the deck?"),
        {
            "standard": Words(Phrase("52 cards, 2 to ace"), tag=Phrase("52 cards")),
            "skat": Words(
                Phrase("32 cards, 7 to ace"),
                brief=Phrase("Only 7 to ace"),
                help=Phrase("The deck has 32 cards, from seven to ace."),
                tag=Phrase("32 cards"),
            ),
            "thirty-six": Words(
                Phrase("36 cards, 6 to ace"),
                brief=Phrase("Only 6 to ace"),
                help=Phrase("The deck has 36 cards, from six to ace."),
                tag=Phrase("36 cards"),
            ),
            "numbers": Words(Phrase("numbers only"), brief=Phrase("Only numbers"), tag=Phrase("numbers only")),
        },
    )
    jokers: int = number(
        Phrase("Jokers"),
        Phrase("How many jokers are in the deck? A joker beats an ace."),
        range(4),
        default=0,
        words=Words(
            brief=Phrase("Jokers are higher than aces"),
            help=Plural(
                "The deck has {count} joker, which is higher than an ace.",
                "The deck has {count} jokers, which are higher than aces.",
            ),
            why=Phrase("A joker is the highest card, so it beats {beaten}."),
            tag=Plural("{count} joker", "{count} jokers"),
        ),
        special={0: Words(Phrase("none"))},
    )
    deal: str = one_of(
        Phrase("Dealing"),
        Phrase("How are the cards shared out?"),
        {
            "even": Words(Phrase("evenly")),
            "by-colour": Words(
                Phrase("red against black"),
                brief=Phrase("Red against black"),
                help=Phrase("One player is dealt the red cards, the other the black."),
            ),
        },
    )
    face_down: int | Literal["rank"] = number(
        Phrase("Cards face down"),
        Phrase("How many cards go face down in a war?"),
        (*range(6), "rank"),
        default=3,
        words=Words(brief=Phrase("Wars: {count} face down"), tag=Plural("{count} face down", "{count} face down")),
        special={
            0: Words(brief=Phrase("Wars: none face down"), tag=Phrase("none face down")),
            "rank": Words(
                Phrase("as the tied card says"),
                brief=Phrase("A tie of 9s lays 9 cards"),
                help=Phrase("An ace counts 11, a jack 12, a queen 13 and a king 14."),
            ),
        },
    )
    fight: str = one_of(
        Phrase("Who goes to war"),
        Phrase("With three or four players, who fights?"),
        {
            "all": Words(Phrase("everyone")),
            "tied": Words(
                Phrase("those who tied"),
                brief=Phrase("Only the tied go to war"),
                help=Phrase("The others sit the war out, and their cards stay in the pot."),
            ),
        },
    )
    short: str = one_of(
        Phrase("Too few cards for a war"),
        Phrase("What happens to a player who has too few cards for a war?"),
        {
            "last-card": Words(
                Phrase("their last card fights"),
                help=Phrase("Too few cards for a war? Your last card goes face up."),
            ),
            "lose": Words(
                Phrase("they lose"),
                brief=Phrase("Too few for a war: out"),
                help=Phrase("Too few cards for a war? You are out, unless everyone is short and you have most."),
            ),
            "restart": Words(
                Phrase("deal again"),
                brief=Phrase("Too few for a war: new deal"),
                help=Phrase("Too few cards for a war? All the cards are dealt again."),
            ),
            "reload": Words(
                Phrase("they are given cards"),
                brief=Phrase("Too few for a war: get some"),
                help=Phrase("Too few cards for a war? The player with most cards gives you some, if they can."),
            ),
            "draw": Words(
                Phrase("it is a draw"),
                brief=Phrase("Too few for a war: a draw"),
                help=Phrase("Too few cards for a war? The match is a draw."),
            ),
        },
    )
    pickup: str = one_of(
        Phrase("Order of won cards"),
        Phrase("In what order does the winner pick the cards up?"),
        {
            "shuffled": Words(Phrase("shuffled")),
            "winner-first": Words(
                Phrase("the winner's first"),
                brief=Phrase("Pick up your own cards first"),
                help=Phrase("Won cards go under the pile unshuffled, the winner's own first."),
            ),
            "loser-first": Words(
                Phrase("the loser's first"),
                brief=Phrase("Pick up your own cards last"),
                help=Phrase("Won cards go under the pile unshuffled, the winner's own last."),
            ),
            "seat-order": Words(
                Phrase("round the table"),
                brief=Phrase("Pick up round the table"),
                help=Phrase("Won cards go under the pile unshuffled, player by player from the first seat."),
            ),
            "best-first": Words(
                Phrase("the best first"),
                brief=Phrase("Pick up the best cards first"),
                help=Phrase("Won cards go under the pile unshuffled, the best first."),
            ),
            "chosen": Words(
                Phrase("the winner chooses"),
                brief=Phrase("The winner orders the pot"),
                help=Phrase("The winner chooses the order in which the pot comes up again."),
            ),
            "as-laid": Words(
                Phrase("as they were laid"),
                brief=Phrase("Pick up cards as they were laid"),
                help=Phrase("Won cards go under the pile unshuffled, in the order in which they were laid."),
            ),
        },
    )
    winnings: str = one_of(
        Phrase("Won cards go"),
        Phrase("Where do the cards that you win go?"),
        {
            "under": Words(Phrase("under your pile")),
            "side-pile": Words(
                Phrase("to a side pile"),
                brief=Phrase("Won cards go to a side pile"),
                help=Phrase("Won cards wait in a side pile, shuffled when your pile runs out."),
            ),
            "scored": Words(Phrase("out, as your score"), brief=Phrase("One pass: most cards won wins")),
        },
    )
    low_wins: bool = yes_or_no(
        Phrase("Lowest wins"),
        Phrase("Does the lowest win, instead of the highest?"),
        brief=Phrase("Lowest card wins"),
        why=Phrase("The lowest card wins, so {best} beats {beaten}."),
    )
    twos_war: bool = yes_or_no(
        Phrase("A 2 starts a war"),
        Phrase("Does any 2 start a war, even with no tie?"),
        brief=Phrase("Any 2 starts a war"),
        help=Phrase("Any 2 turned face up starts a war, even in a war, unless nobody has a card left."),
    )
    underdog: bool = yes_or_no(
        Phrase("A jack steals a war"),
        Phrase("Does a face-down jack steal a war that was lost?"),
        brief=Phrase("A face-down jack steals a war"),
        help=Phrase(
            "Lose a war with a jack face down, and you steal the pot. "
            "In a double war, only the last cards that you laid face down count."
        ),
    )
    prisoners: bool = yes_or_no(
        Phrase("Prisoners"),
        Phrase("May a winner keep a card, to play later?"),
        brief=Phrase("Win a round, take a prisoner"),
        help=Phrase(
            "A round's winner may keep a rival's card as a prisoner, to play later in place of a top card. "
            "That top card is at stake too: lose the round, and you lose both."
        ),
    )
    hand: int = one_of(
        Phrase("Choose from a hand"),
        Phrase("Do players pick their card from a hand?"),
        {
            0: Words(Phrase("no")),
            3: Words(
                Phrase("yes, of three cards"),
                brief=Phrase("Play from a hand of 3"),
                help=Phrase(
                    "Open each round with a card from your hand of 3. A war's loser takes the opening cards that tied."
                ),
            ),
        },
    )
    lowest_beats_ace: bool = yes_or_no(
        Phrase("Lowest card beats an ace"),
        Phrase("Does the lowest card of the deck beat an ace?"),
        brief=Phrase("The lowest card beats an ace"),
        help=Phrase("While an ace is face up, the deck's lowest card beats it, and all that it would beat."),
        why=Phrase("The lowest card beats an ace, so {best} beats {beaten}."),
    )
    maths: str = one_of(
        Phrase("Maths"),
        Phrase("Do players turn two cards and work out their value?"),
        {
            "no": Words(Phrase("no")),
            "sum": Words(
                Phrase("add"),
                brief=Phrase("Add your two cards"),
                help=Phrase("Everyone turns two cards, and works out their sum."),
            ),
            "difference": Words(
                Phrase("subtract"),
                brief=Phrase("Larger less smaller"),
                help=Phrase("Everyone turns two cards, and works out the larger less the smaller."),
            ),
            "product": Words(
                Phrase("multiply"),
                brief=Phrase("Multiply your cards"),
                help=Phrase("Everyone turns two cards, and works out their product."),
            ),
            "fraction": Words(
                Phrase("make a fraction"),
                brief=Phrase("Smaller over larger"),
                help=Phrase("Everyone turns two cards, and works out the smaller over the larger, in lowest terms."),
            ),
        },
    )
    highest: int = number(
        Phrase("Highest number"),
        Phrase("What is the highest card? Beginners do well with 5."),
        range(4, HIGHEST_NUMBER + 1),
        default=TEN,
        words=Words(brief=Phrase("Numbers up to {count}"), tag=Phrase("up to {count}")),
    )
    tables: tuple[int, ...] = some_of(
        Phrase("Times tables"),
        Phrase("Which times tables are practised? Everyone multiplies one card by a number from these."),
        range(2, HIGHEST_NUMBER + 1),
        words=Words(
            brief=Phrase("Times tables: {numbers}"),
            help=Phrase("Everyone turns one card, and multiplies it by the same number. The tables are {numbers}."),
            tag=Phrase("by {numbers}"),
        ),
        none=Words(Phrase("all of them")),
    )
    rescue: int = number(
        Phrase("Cards for a rescue"),
        Phrase("How many cards is a player given when they have none left?"),
        range(13),
        default=0,
        words=Words(
            brief=Plural("Run out? You get {count} card", "Run out? You get {count} cards"),
            help=Plural(
                "No cards left after a round? The player with most gives you {count} card.",
                "No cards left after a round? The player with most gives you {count} cards, or half of theirs if that "
                "is fewer.",
            ),
            tag=Phrase("rescue of {count}"),
        ),
        special={0: Words(Phrase("none: they are out"), tag=Phrase("no rescue"))},
    )
    score: str = one_of(
        Phrase("The winner has most"),
        Phrase("Do cards or points decide the match?"),
        {
            "cards": Words(Phrase("cards"), tag=Phrase("most cards wins")),
            "points": Words(
                Phrase("points"),
                brief=Phrase("Most points wins"),
                help=Phrase("Each time that you take the cards, you get a point."),
                tag=Phrase("for points"),
            ),
        },
    )
    wars_to_win: int = number(
        Phrase("Wars to win"),
        Phrase("Does winning some number of wars win the match?"),
        range(10),
        default=0,
        words=Words(
            brief=Phrase("Wars to win: {count}"),
            help=Plural(
                "Win {count} round that has a war in it, and you win the match at once.",
                "Win {count} rounds that have a war in them, and you win the match at once.",
            ),
            tag=Plural("{count} war to win", "{count} wars to win"),
        ),
        special={0: Words(Phrase("no such rule"))},
    )
    decks: int = number(
        Phrase("Decks"),
        Phrase("How many decks does the house deal from?"),
        range(1, 9),
        default=6,
        words=Words(brief=Phrase("Decks: {count}"), tag=Plural("{count} deck", "{count} decks")),
        games=("casino",),
    )
    tie_bonus: bool = yes_or_no(
        Phrase("Bonus for a second tie"),
        Phrase("Does a second tie win two bets?"),
        brief=Phrase("A second tie pays double"),
        games=("casino",),
    )
    max_rounds: int = number(
        Phrase("Rounds"),
        Phrase("After how many rounds does whoever is ahead win? 0 means no limit."),
        range(ROUND_LIMIT + 1),
        default=0,
        words=Words(brief=Phrase("Most cards after round {count} wins"), tag=Plural("{count} round", "{count} rounds")),
        special={0: Words(Phrase("no limit"), tag=Phrase("no round limit"))},
        games=("war", "casino"),
    )


OPTIONS: dict[str, Option] = {each.name.replace("_", "-"): each.metadata["option"] for each in fields(Options)}
"""Each option's description, under the name that people type."""
