"""When a War match is over."""

from collections.abc import Container

from war_game.cards import RANKS
from war_game.rules import YES_NO, Rules
from war_game.war.board import Board


def end_round(board: Board) -> None:
    """Put out the seats with no cards, and end the match if the rules say so."""
    counts, last_round = board.counts(), board.round >= board.last_round
    if board.rules.wars_to_win and board.rules.wars_to_win in board.wars_won:
        _win_by_wars(board, board.wars_won.index(board.rules.wars_to_win))
        return
    if board.rules.winnings == "scored":
        if last_round or len(board.playing) == 1 or not all(counts[seat] for seat in board.playing):
            board.finish("most_won", {seat: len(board.holdings[seat].scored) for seat in board.playing})
        return
    for seat in board.playing.copy():
        if not counts[seat]:
            board.put_out(seat, "out")
    if len(board.playing) == 1:
        board.finish_level("last_seat", board.playing)
    elif last_round:
        board.finish("round_limit", {seat: counts[seat] for seat in board.playing})


def _win_by_wars(board: Board, winner: int) -> None:
    totals = board.totals()
    board.finish("wars_won", {seat: totals[seat] for seat in board.playing} | {winner: max(totals) + 1})


CYCLE_RULES: dict[str, Container[object]] = {
    "deck": ("standard", "skat", "thirty-six", "numbers"),
    "highest": range(4, 11),
    "jokers": range(4),
    "deal": ("even", "by-colour"),
    "face_down": (*range(6), "rank"),
    "fight": ("all", "tied"),
    "short": ("last-card", "lose", "restart", "reload", "draw"),
    "pickup": ("winner-first", "loser-first", "seat-order", "best-first", "as-laid"),
    "low_wins": YES_NO,
    "twos_war": YES_NO,
    "underdog": YES_NO,
    "lowest_beats_ace": YES_NO,
    "wars_to_win": range(10),
}
"""The options and values under which the ranks in the piles decide all that follows, until a restart shuffles
or a war that counts is won.

Under any other, the same piles may yet lead somewhere new, so only the round limit stops a match that goes on.
"""


def can_cycle(rules: Rules) -> bool:
    """Whether a position that comes round again proves the match endless."""
    return rules.pickup != "shuffled" and rules.keeps_to(CYCLE_RULES)


class CycleWatch:
    """Notices a position that comes round again, in constant memory, by Brent's method.

    It keeps one position, and replaces it at ever longer intervals until one interval spans the cycle.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.sizes: list[int] = []
        self.position: list[bytes] = []
        self.interval, self.replace_in_round = 1, 0

    def repeats(self, board: Board) -> bool:
        """Call it after each round in which `is_as_kept`, and after `replace_in_round`. Other rounds can be skipped."""
        sizes = [len(holding.pile) for holding in board.holdings]
        if sizes == self.sizes and self.is_as_kept(board):
            return True
        if board.round >= self.replace_in_round:
            self.sizes, self.position, self.interval = sizes, self._ranks(board), 2 * self.interval
            self.replace_in_round = board.round + self.interval
        return False

    def is_as_kept(self, board: Board) -> bool:
        return self._ranks(board) == self.position

    @staticmethod
    def _ranks(board: Board) -> list[bytes]:
        return [bytes(holding.pile).translate(RANKS) for holding in board.holdings]
