"""A shortcut through rounds between two seats in which no rule has anything to add. Most rounds are such.

It asks the judge's verdicts who wins, and the pickup rule for the order. Any round that would bring a note or an end is
left to `battle.py`. A test holds the two to the same reveals.
"""

from collections import deque
from collections.abc import Container, Iterator
from itertools import repeat
from typing import TypeVar

from war_game.cards import NO_CARD, RANKS, Card
from war_game.events import Reveal
from war_game.rules import ROUND_LIMIT, YES_NO, Rules
from war_game.war.board import Board
from war_game.war.ending import CycleWatch
from war_game.war.judge import price_of_war
from war_game.war.pot import PICKUPS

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
    # These are asked for the order.
    "pickup": ("winner-first", "loser-first", "seat-order", "best-first", "as-laid"),
    # These are in the judge's verdicts.
    "low_wins": YES_NO,
    "twos_war": YES_NO,
    "lowest_beats_ace": YES_NO,
}
"""The options and values under which a won pair still just goes under the winner's pile.

Any other, once changed from `classic`, takes the full battle. So a new rule is played in full until it is listed here.
"""


_EIGHT, _NINE = 4 * 8, 4 * 9
T = TypeVar("T")
Piles = tuple[deque[Card], deque[Card]]


def applies(rules: Rules) -> bool:
    """A pair's order must follow from who won it, which it does not if the worse card can win."""
    return rules.keeps_to(SUPPORTED) and not (rules.pickup == "best-first" and rules.lowest_beats_ace)


class Shortcut:
    __slots__ = ("_board", "_cycles", "_price", "_swaps")

    def __init__(self, board: Board, cycles: CycleWatch | None) -> None:
        self._board, self._cycles, rules = board, cycles, board.rules
        self._price = None if rules.underdog or rules.face_down == "rank" else price_of_war(rules, NO_CARD)
        # For when the first or the second seat wins a pair: whether its two cards change places.
        self._swaps: list[Iterator[bool]] = [board.shuffle.swaps] * 2
        if rules.pickup != "shuffled":
            for a, b in ((_EIGHT, _NINE), (_NINE, _EIGHT)):
                winner = board.verdicts.pair_winners[a][b] or 0
                self._swaps[winner] = repeat(PICKUPS[rules.pickup](board, [[a], [b]], winner) == [b, a])

    def play(self, upto: int, reveals: list[Reveal] | None) -> None:
        """As far as reveal `upto`, adding to `reveals` if given. It stops before the last round."""
        board, cycles = self._board, self._cycles
        if board.at_war or len(board.playing) != 2 or any(board.pot):
            return
        piles = board.holdings[board.playing[0]].pile, board.holdings[board.playing[1]].pile
        while (rounds := min(upto - board.n, board.last_round - 1 - board.round)) > 0:
            if board.verdicts.pair_winners[piles[0][0]][piles[1][0]] is None:
                played = self._war(piles, upto, reveals)
            else:
                played = self._pairs(piles, rounds, reveals)
            if not played:
                return
            if cycles and cycles.repeats(board):
                board.finish_level("endless", board.playing)
                return

    def _pairs(self, piles: Piles, most: int, reveals: list[Reveal] | None) -> bool:
        """Rounds that one card wins outright. This is where the time goes, so it stops only when it must."""
        board, cycles, (first, second) = self._board, self._cycles, piles
        pair_winners, swaps, seats, out = board.verdicts.pair_winners, self._swaps, board.playing, tuple(board.out)
        held, both, watched = len(first), len(first) + len(second), -1
        fatal = both - 1, 1  # what the first seat holds when a win for either would end the match
        if cycles:
            most = min(most, max(1, cycles.replace_in_round - board.round))
            watched = cycles.sizes[seats[0]] if cycles.sizes else -1
        played = 0
        while played < most:
            a, b = first.popleft(), second.popleft()
            winner = pair_winners[a][b]
            if winner is None or held == fatal[winner]:
                first.appendleft(a)
                second.appendleft(b)
                break
            pile = piles[winner]
            if next(swaps[winner]):
                pile.append(b)
                pile.append(a)
            else:
                pile.append(a)
                pile.append(b)
            held = len(first)
            played += 1
            if reveals is not None:
                cards = self._by_seat((a, b), NO_CARD) if out else (a, b)
                counts = self._by_seat((held, both - held), 0) if out else (held, both - held)
                reveals.append(Reveal(board.n + played, board.round + played, cards, counts, 2, seats[winner], out))
            if held == watched and cycles and cycles.is_as_kept(board):
                break
        board.n, board.round = board.n + played, board.round + played
        return played > 0

    def _war(self, piles: Piles, upto: int, reveals: list[Reveal] | None) -> bool:
        """A round of ties, if both seats can pay for all of them and have a card left."""
        board, price, (first, second) = self._board, self._price, piles
        sizes, last, wars = (len(first), len(second)), 0, 0  # `last` is the place of the last cards to be turned
        while (winner := board.verdicts.pair_winners[first[last]][second[last]]) is None:
            if not price or RANKS[first[last]] != RANKS[second[last]] or last + price + 2 > min(sizes):
                return False
            last, wars = last + price, wars + 1
        if board.n + wars + 1 > upto:
            return False
        laid = [first.popleft() for _ in range(last + 1)], [second.popleft() for _ in range(last + 1)]
        pot = list(self._by_seat(laid, []))
        piles[winner].extend(PICKUPS[board.rules.pickup](board, pot, board.playing[winner]))
        board.round, board.wars = board.round + 1, board.wars + wars
        if reveals is not None and price:
            reveals += self._war_reveals(laid, sizes, price, winner)
        board.n += wars + 1
        return True

    def _war_reveals(
        self, laid: tuple[list[Card], list[Card]], sizes: tuple[int, int], price: int, winner: int
    ) -> Iterator[Reveal]:
        board, by_seat, (first, second) = self._board, self._by_seat, laid
        wars, out, down = (len(first) - 1) // price, tuple(board.out), by_seat((price - 1, price - 1), 0)
        for war in range(wars + 1):
            n, cards = board.n + war + 1, by_seat((first[war * price], second[war * price]), NO_CARD)
            paid, shown_down = war * price + 1, down if war else ()
            if war < wars:
                counts = by_seat((sizes[0] - paid, sizes[1] - paid), 0)
                yield Reveal(n, board.round, cards, counts, 2 * paid, None, out, True, war + 1, shown_down)
            else:
                hidden = [tuple([card for at, card in enumerate(own) if at % price]) for own in laid]
                stakes = by_seat((hidden[0], hidden[1]), ()) if price > 1 else ()
                counts, seat = tuple(board.counts()), board.playing[winner]
                yield Reveal(n, board.round, cards, counts, 2 * paid, seat, out, False, wars, down, stakes)

    def _by_seat(self, pair: tuple[T, T], filler: T) -> tuple[T, ...]:
        """Place a value for each of the two seats still in, with `filler` for those that are out."""
        board = self._board
        if not board.out:
            return pair
        values = [filler] * len(board.seats)
        values[board.playing[0]], values[board.playing[1]] = pair
        return tuple(values)
