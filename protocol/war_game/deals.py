"""Deals as people write them: piles with | between, a pile on each line, or a deck with a card on each line."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from war_game.cards import ACE, HIGHEST_NUMBER, ONE, RANK_SIGNS, SUITS, TEN, Card, parse_card, rank
from war_game.errors import BadInput
from war_game.rules import CLASSIC, MAX_SEATS, Rules

MAX_DEALT = 1000
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")
"""One card's text. It leaves out quotes and brackets, which a spreadsheet or a program may put round cards."""
_RANKS = {sign: each for each, sign in RANK_SIGNS.items() if each <= ACE} | {"T": TEN, "0": TEN, "1": ONE}
_HIGH_NUMBERS = {str(number): RANK_SIGNS[number] for number in range(TEN + 1, HIGHEST_NUMBER + 1)}


class _Word(NamedTuple):
    """The text that should be one card."""

    text: str
    place: str  # where it was written, for an error to say


class _Written(NamedTuple):
    """A card as it was written, which may be without a suit."""

    rank: int
    suit: int | None


def parse_piles(typed: str, rules: Rules = CLASSIC) -> list[list[Card]]:
    """Read piles like `AS 10D | KH 2C` or `K 3 9 | 4 Q 2`, top card first."""
    piles = [_words(pile, f"Seat {seat}") for seat, pile in enumerate(typed.split("|"), 1)]
    if len(piles) < 2:
        raise BadInput('A deal needs a pile for each seat, with | between them, like "AS 10D | KH 2C".')
    return _read_piles(piles, rules)


def parse_lines(text: str, rules: Rules, players: int | None) -> list[list[Card]]:
    """Read a pile from each line, or deal a card from each line in turn. Lines with no cards are passed over."""
    written = {number: line for number, line in enumerate(text.splitlines(), 1) if _WORD.search(line)}
    if not written:
        raise BadInput("It has no cards.")
    if len(written) == 1 and "|" in text:
        [number] = written
        return _read_piles([_words(pile, f"Line {number}") for pile in text.split("|")], rules)
    lines = [_words(line, f"Line {number}") for number, line in written.items()]
    _check_size(lines)
    # Read the cards before judging the layout, so that a heading is reported as not being a card.
    for line in lines:
        for word in line:
            _read(word, rules)
    return _read_piles(_piles_of(lines, players), rules)


def _piles_of(lines: list[list[_Word]], players: int | None) -> list[list[_Word]]:
    """Take the lines as piles or, if each has one card, as a deck to be dealt."""
    if len(lines) == 1:
        raise BadInput("It has only one line. Write a pile on each line, or a deck with one card on each line.")
    if several := next((line for line in lines if len(line) > 1), None):
        if len(lines) > MAX_SEATS:
            raise BadInput(
                f"{several[0].place} has {len(several)} cards, so this is not a deck with one card on each line. "
                f"Nor is it a pile on each line: it has {len(lines)} lines, and there are at most {MAX_SEATS} seats."
            )
        return lines
    if players is None and 2 < len(lines) <= MAX_SEATS:
        raise BadInput(f"Its {len(lines)} cards could be {len(lines)} piles or a deck for two. Say with --players.")
    deck = [line[0] for line in lines]
    seats = players or 2
    return [deck[seat::seats] for seat in range(seats)]


def _words(text: str, place: str) -> list[_Word]:
    return [_Word(word, place) for word in _WORD.findall(text)]


def _check_size(piles: Iterable[Sequence[_Word]]) -> None:
    if sum(map(len, piles)) > MAX_DEALT:
        raise BadInput(f"A deal takes at most {MAX_DEALT} cards.")


def _read_piles(words: list[list[_Word]], rules: Rules) -> list[list[Card]]:
    _check_size(words)
    piles = [[_read(word, rules) for word in pile] for pile in words]
    for seat, pile in enumerate(piles, 1):
        if not pile:
            raise BadInput(f"Seat {seat} has no cards in this deal.")
        if len(pile) % rules.cards_up:
            raise BadInput(f"Maths turns cards in pairs, so each pile must be even, but seat {seat} has {len(pile)}.")
    return _with_suits(piles)


def _read(word: _Word, rules: Rules) -> _Written:
    text = word.text.upper()
    if rules.has_numbers and text[:2] in _HIGH_NUMBERS:
        text = _HIGH_NUMBERS[text[:2]] + text[2:]
    written = _rank_and_suit(text)
    named = f"{word.place}: {word.text[:20]!r}"
    if written is None:
        raise BadInput(f"{named} is not a card. Write 2 to 10, J, Q, K or A, with a suit if you like (10D, AS), or JK.")
    if rules.deck != "numbers":
        if written.rank == ONE:
            raise BadInput(f"{named} is a card only with deck=numbers. Write A for an ace, or 10 for a ten.")
        return written
    if written.rank == ACE:
        return written._replace(rank=ONE)
    if written.rank not in rules.ranks:
        raise BadInput(f"{named} is not in this deck, which has the numbers 1 to {rules.highest}.")
    return written


def _rank_and_suit(text: str) -> _Written | None:
    if text in _RANKS:
        return _Written(_RANKS[text], None)
    try:
        if text[0] in "01" and text[:2] != "10":  # as in 0D for a ten, or 1D for an ace
            return _Written(_RANKS[text[0]], parse_card(f"A{text[1:]}") % 4)
        card = parse_card(text)
    except BadInput:
        return None
    return _Written(rank(card), card % 4)


def _with_suits(piles: list[list[_Written]]) -> list[list[Card]]:
    """Give a suit to each card that has none.

    It gets the one least used for its rank, so that a whole deck has no card twice.
    """
    used = Counter(4 * card.rank + card.suit for pile in piles for card in pile if card.suit is not None)

    def card_for(written: _Written) -> Card:
        if written.suit is not None:
            return 4 * written.rank + written.suit
        card = min((4 * written.rank + suit for suit in range(len(SUITS))), key=used.__getitem__)
        used[card] += 1
        return card

    return [[card_for(written) for written in pile] for pile in piles]
