"""Deals as people write them: piles with | between, a pile on each line, or a deck with a card on each line."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from war_game.cards import ACE, JOKER, ONE, RANK_SIGNS, SUITS, TEN, Card, plainly_written
from war_game.errors import BadInput
from war_game.rules import CLASSIC, MAX_SEATS, Rules

MAX_DEALT = 1000
_WORD = re.compile(r"""[^\s,;"'\[\]]+""")
"""One card's text, or several run together. It leaves out quotes and brackets, as a spreadsheet may add those."""
_RANKS = {sign: each for each, sign in RANK_SIGNS.items() if each <= ACE} | {"T": TEN, "0": TEN}
_RANKS |= {str(each): each for each in range(ONE, ACE + 1)}
_RANKS |= {f"{each}.0": each for each in range(ONE, ACE + 1)}  # as pandas writes piles of unequal length
_BARE_CARD = re.compile("10|[0-9TJQKA]")
_CARD_WITH_SUIT = re.compile(f"(?:{_BARE_CARD.pattern})[{SUITS}]|JK")


class _Word(NamedTuple):
    """The text that should be one card."""

    text: str
    place: str  # where it was written, for an error to say

    def refused(self, why: str) -> BadInput:
        return BadInput(f"{self.place}: {self.text[:20]!r} {why}")


class _Written(NamedTuple):
    """A card as it was written, which may be without a suit."""

    rank: int
    suit: int | None


def parse_piles(typed: str, rules: Rules = CLASSIC) -> list[list[Card]]:
    """Read piles like `AS 10D | KH 2C`, `K 3 9 | 4 Q 2`, `13 12 | 11 2` or `K3T9 | 4Q2A`, top card first."""
    piles = [_words(pile, f"Seat {seat}", rules) for seat, pile in enumerate(typed.split("|"), 1)]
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
        return _read_piles([_words(pile, f"Line {number}", rules) for pile in text.split("|")], rules)
    lines = [_words(line, f"Line {number}", rules) for number, line in written.items()]
    _check_size(lines)
    # Read the cards before judging the layout, so that a heading is reported as not being a card.
    for line in lines:
        for word in line:
            _read(word, rules)
    if players is None and all(len(line) == 1 for line in lines):
        _check_not_in_groups(list(written))
        _check_not_counted([line[0] for line in lines])
    return _read_piles(_piles_of(lines, players), rules)


def _check_not_in_groups(line_numbers: list[int]) -> None:
    """Refuse single cards that empty lines part into equal groups, since that is one way to publish piles."""
    # Within a group, each line's number is the same distance from its place in the list.
    sizes = list(Counter(number - place for place, number in enumerate(line_numbers)).values())
    if 2 <= len(sizes) <= MAX_SEATS and len(set(sizes)) == 1 and sizes[0] > 1:
        raise BadInput(
            f"Its {len(sizes)} groups of cards could be {len(sizes)} piles, or one deck. "
            "For piles, put each on one line. For a deck, give --players."
        )


def _check_not_counted(cards: list[_Word]) -> None:
    """Refuse two piles of suited cards that each follow their count, since a count would be taken for a card."""
    counts = {place: int(card.text) for place, card in enumerate(cards) if card.text.isdecimal()}
    if len(counts) == 2 and 0 in counts and counts.get(counts[0] + 1) == len(cards) - counts[0] - 2:
        raise cards[0].refused("could be a card, or the size of a pile. Put each pile on one line, with no count.")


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


def _words(text: str, place: str, rules: Rules) -> list[_Word]:
    return [card for word in _WORD.findall(text) for card in _taken_apart(_Word(word, place), rules)]


def _taken_apart(word: _Word, rules: Rules) -> list[_Word]:
    """Split cards that are run together, all with suits or all without. Any other word is left as it is."""
    text = plainly_written(word.text)
    if _rank_and_suit(text):
        return [word]
    cards = _CARD_WITH_SUIT.findall(text)
    if "".join(cards) != text:
        cards = _BARE_CARD.findall(text)
        if "".join(cards) != text:
            return [word]
        _check_one_reading(word, text, rules)
    return [_Word(card, word.place) for card in cards]


def _check_one_reading(word: _Word, text: str, rules: Rules) -> None:
    """Refuse ranks that are run together in a way that could mean two things."""
    if "JK" in text:
        raise word.refused("has JK, which could be a joker, or a jack and a king. Write J K, or the joker by itself.")
    if text.isdigit() and len(text) == 2:
        raise word.refused(f"could be one number, which is no card, or the two cards {text[0]} {text[1]}. Part them.")
    if number := re.search("1[0-2]" if rules.has_numbers else "1[1-4]", text):
        raise word.refused(f"has {number[0]}, which could be one card or two. Put spaces between the cards.")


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
    text = plainly_written(word.text)
    written = _rank_and_suit(text)
    if written is None:
        raise word.refused("is not a card. Write 2 to 10, J, Q, K or A, with a suit if you like (10D, AS), or JK.")
    if rules.deck != "numbers":
        if written.rank == ONE:
            raise word.refused("is a card only with deck=numbers. Write A or 14 for an ace, or 10 for a ten.")
        return written
    if text.startswith("A"):
        return written._replace(rank=ONE)
    if written.rank not in rules.ranks:
        raise word.refused(f"is not in this deck, which has the numbers 1 to {rules.highest}.")
    return written


def _rank_and_suit(text: str) -> _Written | None:
    if text in ("JK", "JOKER"):
        return _Written(JOKER, 0)
    if text in _RANKS:
        return _Written(_RANKS[text], None)
    if text[:-1] in _RANKS and text[-1] in SUITS:
        return _Written(_RANKS[text[:-1]], SUITS.index(text[-1]))
    return None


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
