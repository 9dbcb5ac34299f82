"""All that leaves a match: public reveals, private questions, the result, and the moves that repeat it.

Seats are indexes from 0 here and on the wire. People see them from 1.
"""

from collections.abc import Generator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from war_game.cards import NO_CARD, Card, cards_text
from war_game.errors import IllegalMove

SeatIndex = Annotated[int, Meta(ge=0, le=3)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Word = Annotated[str, Meta(pattern=r"^[a-z_-]{1,32}\Z")]
Choice = int | list[int] | None
"""An answer to a question. None is always legal, and makes the default move."""
Departure = Literal["resigned", "forfeited"]

Number = Count | Annotated[Sequence[Count], Meta(min_length=2, max_length=2)]
"""In maths War: a whole number, or a numerator and a denominator."""

MIN_BET = 2
MAX_ANSWER = 999


def _readable(event: Struct, numbers: bool = False) -> str:
    """Write an event for someone who prints it: with its cards as text, and without the fields that are not in use."""
    fields = []
    for field in structs.fields(event):
        value = getattr(event, field.name)
        if value == field.default or value == []:
            continue
        if field.name in ("card", "house"):
            value = cards_text([value], numbers)
        elif field.name in ("cards", "second"):
            value = f"[{cards_text(value, numbers)}]"
        elif field.name in ("stakes", "prisoners"):
            value = f"[{' | '.join(cards_text(cards, numbers) for cards in value)}]"
        fields.append(f"{field.name}={value}")
    return f"{type(event).__name__}({', '.join(fields)})"


class Note(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that a rule did, for a client to put into words. `docs/protocol.md` lists the kinds."""

    kind: Word
    seat: SeatIndex | None = None
    other: SeatIndex | None = None
    count: Count = 0
    card: Card = NO_CARD

    def __repr__(self) -> str:
        return _readable(self)


class Reveal(Struct, tag="reveal", frozen=True, omit_defaults=True, gc=False):
    """One public step of a match, and the whole public state after it. Lists are by seat.

    Most reveals turn cards. One without `cards` makes a choice or a departure known.

    The engine fills it with tuples, so it never changes and can be kept or shared. One that is read from the wire holds
    lists, which are the reader's own: that is what bots are promised.
    """

    n: Count
    round: Count
    cards: Sequence[Card]
    counts: Sequence[Count]
    pot: Count = 0
    winner: SeatIndex | None = None
    out: Sequence[SeatIndex] = ()
    at_war: bool = False
    wars: Count = 0
    down: Sequence[Count] = ()
    stakes: Sequence[Sequence[Card]] = ()
    prisoners: Sequence[Sequence[Card]] = ()
    scores: Sequence[Count] = ()
    house: Card = NO_CARD
    notes: Sequence[Note] = ()
    sitting_out: Sequence[SeatIndex] = ()
    wars_won: Sequence[Count] = ()
    second: Sequence[Card] = ()
    answers: Sequence[Number | None] = ()
    values: Sequence[Number | None] = ()
    points: Sequence[Count] = ()

    def __repr__(self) -> str:
        return _readable(self, numbers=bool(self.second))


class Ask(Struct, tag="ask", frozen=True, omit_defaults=True, gc=False):
    """A question to one seat, which must be answered before reveal `n`."""

    n: Count
    kind: Literal["play", "prisoner", "capture", "pickup", "bet", "war", "answer"]
    cards: tuple[Card, ...] = ()
    chips: Count = 0

    def __repr__(self) -> str:
        return _readable(self, numbers=self.kind == "answer")

    @property
    def turns_cards(self) -> bool:
        """Whether the answer is this seat's flip, so that the other seats must flip too."""
        return self.kind in ("play", "prisoner", "bet", "answer")

    def check(self, choice: object) -> None:
        """Raise IllegalMove unless `choice` is a legal answer to this question."""
        if choice is None:
            return
        numbers = choice if isinstance(choice, list) and set(map(type, choice)) == {int} else ()
        if self.kind == "pickup":
            legal = sorted(numbers) == sorted(self.cards)
            wanted = "a list of exactly the cards {cards}"
        elif self.kind == "bet":
            bet, tie = numbers if len(numbers) == 2 else (0, 0)
            legal = bet >= MIN_BET and bet % 2 == 0 and 0 <= tie <= self.chips - bet
            wanted = "an even bet and a tie bet, like [{least_bet}, 0], together at most {chips}"
        elif self.kind == "answer":
            numerator, denominator = numbers if len(numbers) == 2 else (choice, 1)
            legal = type(numerator) is int and 0 <= numerator <= MAX_ANSWER and 1 <= denominator <= MAX_ANSWER
            wanted = "a number from 0 to {highest}, or a fraction like [3, 4]"
        elif self.kind == "war":
            legal = type(choice) is int and choice in (0, 1)
            wanted = "1 for war or 0 to surrender"
        else:
            legal = type(choice) is int and choice in self.cards
            wanted = "one of the cards {cards}"
        if not legal:
            cards = f"{self.cards}, which stand for {cards_text(self.cards)}"
            wanted = wanted.format(cards=cards, chips=self.chips, least_bet=MIN_BET, highest=MAX_ANSWER)
            raise IllegalMove(f"The answer to '{self.kind}' must be {wanted}, not {choice!r:.60}.")


class Move(Struct, frozen=True, omit_defaults=True, gc=False):
    """What reveal `n` needed besides flips: every seat's choice, one seat's departure, or agreement to finish early."""

    n: Count
    choices: Sequence[Choice] = ()
    seat: SeatIndex | None = None
    why: Departure = "resigned"
    finish: bool = False
    called: bool = False
    """Whether the early finish was called, rather than agreed by the players."""
    called_away: bool = False
    """Whether the seat left because a tournament had a match for it, or for every rival that it still had."""
    passed: Sequence[SeatIndex] = ()
    """The seats that chose to give no answer to a sum. Any other that gave none had a stand-in, or ran out of time."""

    @property
    def interrupts(self) -> bool:
        """Whether this is a departure or an early finish, and not the answers to questions."""
        return self.seat is not None or self.finish


class Result(Struct, frozen=True, omit_defaults=True):
    """How a match ended. Its lists are by seat, and seats that are level share a place."""

    winner: SeatIndex | None
    places: list[Count]
    reason: Word
    rounds: Count
    wars: Count
    counts: list[Count]
    points: list[Count] = []
    """Empty unless the match was played for points."""

    @property
    def by_departure(self) -> bool:
        """Whether the match ended because it was resigned or forfeited."""
        return self.reason in ("resigned", "forfeited")


Asks = dict[int, Ask]
Choices = Sequence[Choice]
Script = Generator[Reveal | Asks, Choices, None]
"""A game as it unfolds. It pauses after each reveal, and at each set of questions until it is sent the answers."""
