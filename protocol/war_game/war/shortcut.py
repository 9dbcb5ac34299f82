"""A fast way to play the commonest round: two seats each turn a card, and one card wins outright.

It asks the judge who wins, and the pickup rule for the order of the two cards. Wars, and rounds that could end the
match, are left to `battle.py`. A test checks that both ways give the same reveals.
"""

from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import repeat

from war_game.cards import NO_CARD, Card
from war_game.descriptions import YES_NO
from war_game.events import Reveal
from war_game.options import OPTIONS, ROUND_LIMIT
from war_game.rules import Rules
from war_game.war.board import Board
from war_game.war.ending import CycleWatch
from war_game.war.pot import PICKUPS

SUPPORTED: dict[str, Container[object]] = {
    # These act before the first round, or in the last.
    "deck": ("standard", "skat", "thirty-six", "numbers"),
    "highest": range(4, 13),
    "jokers": range(4),
    "deal": ("even", "by-colour"),
    "max_rounds": range(ROUND_LIMIT + 1),
    # This acts only when a seat has lost its last card.
    "rescue": OPTIONS["rescue"].values,
    # These act only in a war.
    "face_down": (*range(6), "rank"),
    "fight": ("all", "tied"),
    "short": ("last-card", "lose", "restart", "reload", "draw"),
    "underdog": YES_NO,
    # The shortcut asks the pickup rule for the order of the two cards.
    "pickup": ("winner-first", "loser-first", "seat-order", "best-first", "as-laid"),
    # The judge's verdicts already allow for these.
    "low_wins": YES_NO,
    "twos_war": YES_NO,
    "lowest_beats_ace": YES_NO,
}
"""The options and values under which a won pair still just goes under the winner's pile.

If any other option differs from `classic`, the shortcut is off. So a new rule is played in full until it is listed.
"""


_EIGHT = 4 * 8
_NINE = 4 * 9


@lru_cache(maxsize=64)
def applies(rules: Rules) -> bool:
    """Whether the shortcut can be used under these rules."""
    # The shortcut orders two cards by which seat won them. That is not best first if the worse card can win.
    if rules.pickup == "best-first" and rules.lowest_beats_ace:
        return False
    return rules.keeps_to(SUPPORTED)


def _swaps_by_winner(board: Board) -> list[Iterator[bool]]:
    """For a win by the first seat and by the second: whether each pair goes under the pile second seat's card first."""
    if board.rules.pickup == "shuffled":
        return [board.shuffler.swaps, board.shuffler.swaps]
    # Any other pickup treats all of one seat's wins alike, so one sample round for each seat gives the answer.
    swaps: dict[int | None, Iterator[bool]] = {}
    for first_card, second_card in ((_EIGHT, _NINE), (_NINE, _EIGHT)):
        winner = board.verdicts.pair_winners[first_card][second_card]
        assert winner is not None
        picked_up = PICKUPS[board.rules.pickup](board, [(first_card,), (second_card,)], winner)
        swaps[winner] = repeat(picked_up == [second_card, first_card])
    return [swaps[0], swaps[1]]


class Shortcut:
    """Plays a board's outright wins, whenever just two seats are left in the match."""

    __slots__ = ("_board", "_cycles", "_swaps")

    def __init__(self, board: Board, cycles: CycleWatch | None) -> None:
        self._board = board
        self._cycles = cycles
        self._swaps = _swaps_by_winner(board)

    def play(self, upto: int, reveals: list[Reveal] | None) -> None:
        """Play until reveal `upto`, or until a round needs the full battle. Add to `reveals`, if it is given.

        Call it only between rounds, when two seats are left.
        """
        board = self._board
        cycles = self._cycles
        if any(board.pot):
            return
        while True:
            rounds = min(upto - board.n, board.last_round - 1 - board.round)
            if cycles:
                rounds = min(rounds, cycles.rounds_until_due(board))
            played = self._play_rounds(rounds, reveals)
            if not played or not cycles:
                return
            if cycles.repeats(board):
                board.finish_level("endless", board.playing)
                return

    def _play_rounds(self, most: int, reveals: list[Reveal] | None) -> int:
        """Play up to `most` rounds, and return how many were played.

        It stops before a war or a seat's last card is lost, and after a position that the cycle watch has seen.
        Simulations spend much of their time in this loop, so what it needs is first put in local variables.
        """
        board = self._board
        cycles = self._cycles
        swaps = self._swaps
        pair_winners = board.verdicts.pair_winners
        seats = board.playing
        out = tuple(board.out)
        first_pile = board.holdings[seats[0]].pile
        second_pile = board.holdings[seats[1]].pile
        piles = (first_pile, second_pile)
        losing_piles = (second_pile, first_pile)  # by winner, as `piles` is
        # Comparing whole positions is slow, so that is done only when the first pile has the size that it had then.
        size_to_watch = cycles.sizes[seats[0]] if cycles and cycles.sizes else None

        played = 0
        while played < most:
            first_card = first_pile.popleft()
            second_card = second_pile.popleft()
            winner = pair_winners[first_card][second_card]
            if winner is None or not losing_piles[winner]:
                first_pile.appendleft(first_card)
                second_pile.appendleft(second_card)
                break
            winning_pile = piles[winner]
            if next(swaps[winner]):
                winning_pile.append(second_card)
                winning_pile.append(first_card)
            else:
                winning_pile.append(first_card)
                winning_pile.append(second_card)
            played += 1
            if reveals is not None:
                cards: tuple[Card, ...] = (first_card, second_card)
                counts: tuple[int, ...] = (len(first_pile), len(second_pile))
                if out:
                    cards = self._by_seat(cards, NO_CARD)
                    counts = self._by_seat(counts, 0)
                reveals.append(Reveal(board.n + played, board.round + played, cards, counts, 2, seats[winner], out))
            if cycles and len(first_pile) == size_to_watch and cycles.is_at_saved_position(board):
                break
        board.n += played
        board.round += played
        return played

    def _by_seat(self, pair: tuple[int, ...], filler: int) -> tuple[int, ...]:
        """Spread the values of the two seats still in over all the seats, with `filler` for those that are out."""
        board = self._board
        values = [filler] * len(board.seats)
        for seat, value in zip(board.playing, pair, strict=True):
            values[seat] = value
        return tuple(values)
