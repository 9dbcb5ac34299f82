"""A shortcut through rounds in which one of two cards simply wins. Most rounds are, so here the time goes.

It knows no rule: it looks each pair up in the judge's verdicts, and leaves all else to `battle.py`. A test holds the
two to the same reveals.
"""

from collections.abc import Container

from war_game.cards import NO_CARD
from war_game.events import Reveal
from war_game.rules import ROUND_LIMIT, YES_NO, Rules
from war_game.war.board import Board

SUPPORTED: dict[str, Container[object]] = {
    # These act before the first round, or in the last.
    "deck": ("standard", "skat", "thirty-six", "numbers"),
    "highest": range(4, 11),
    "jokers": range(4),
    "deal": ("even", "by-colour"),
    "max_rounds": range(ROUND_LIMIT + 1),
    # These act only in a war.
    "face_down": (*range(6), "rank"),
    "fight": ("all", "tied"),
    "short": ("last-card", "lose", "restart", "reload", "draw"),
    "underdog": YES_NO,
    # These are in the judge's verdicts.
    "low_wins": YES_NO,
    "twos_war": YES_NO,
    "lowest_beats_ace": YES_NO,
}
"""The options and values under which a won pair is still just shuffled under the winner's pile.

Any other, once changed from `classic`, takes the full battle. So a new rule is played in full until it is listed here.
"""


def applies(rules: Rules) -> bool:
    return rules.keeps_to(SUPPORTED)


def uneventful_rounds(board: Board, upto: int, reveals: list[Reveal] | None) -> None:
    """Play as far as reveal `upto`, adding to `reveals` if given. Stop before a war, a last card or the last round."""
    if board.at_war or len(board.playing) != 2 or any(board.pot):
        return
    seats = board.playing
    piles = first, second = board.holdings[seats[0]].pile, board.holdings[seats[1]].pile
    pair_winners, swaps, out = board.verdicts.pair_winners, board.shuffle.swaps, tuple(board.out)
    n, extra_reveals = board.n, board.n - board.round
    upto = min(upto, extra_reveals + board.last_round - 1)
    held, both = len(first), len(first) + len(second)
    while n < upto and 1 < held < both - 1 and (winner := pair_winners[first[0]][second[0]]) is not None:
        pair = a, b = first.popleft(), second.popleft()
        piles[winner].extend((b, a) if next(swaps) else pair)
        held = len(first)
        n += 1
        if reveals is not None:
            cards = _by_seat(board, pair, NO_CARD) if out else pair
            counts = _by_seat(board, (held, both - held), 0) if out else (held, both - held)
            reveals.append(Reveal(n, n - extra_reveals, cards, counts, 2, seats[winner], out))
    board.n, board.round = n, n - extra_reveals


def _by_seat(board: Board, pair: tuple[int, int], filler: int) -> tuple[int, ...]:
    """Place a value for each of the two seats still in, with `filler` for those that are out."""
    values = [filler] * len(board.seats)
    one, two = board.playing
    values[one], values[two] = pair
    return tuple(values)
