"""When a War match is over."""

from collections.abc import Container
from functools import lru_cache

from war_game.cards import RANKS
from war_game.descriptions import YES_NO
from war_game.rules import Rules
from war_game.war.board import Board


def end_round(board: Board) -> None:
    """Put out the seats that have no cards and no rescue to come, and end the match if the rules say so."""
    rules = board.rules
    is_last_round = board.round >= board.last_round
    if rules.wars_to_win and rules.wars_to_win in board.wars_won:
        _win_by_wars(board, board.wars_won.index(rules.wars_to_win))
        return
    if rules.winnings == "scored":
        if is_last_round or len(board.playing) == 1 or board.empty_seats():
            board.finish("most_won", {seat: len(board.holdings[seat].scored) for seat in board.playing})
        return
    if not rules.rescue:
        for seat in board.empty_seats():
            board.put_out(seat, "out")
    if len(board.playing) == 1:
        board.finish_level("last_seat", board.playing)
    elif is_last_round:
        board.finish("round_limit", {seat: board.holdings[seat].count() for seat in board.playing})


def _win_by_wars(board: Board, winner: int) -> None:
    """End the match with `winner` first, however few cards it has. The other seats are placed by their cards."""
    totals = board.totals()
    scores = {seat: totals[seat] for seat in board.playing}
    scores[winner] = max(totals) + 1
    board.finish("wars_won", scores)


CYCLE_RULES: dict[str, Container[object]] = {
    "deck": ("standard", "skat", "thirty-six", "numbers"),
    "highest": range(4, 13),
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


@lru_cache(maxsize=64)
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
        """Drop the saved position, because something has happened that the piles do not show."""
        self.sizes: list[int] = []
        self.position: list[bytes] = []
        self.interval = 1
        self.replace_in_round = 0

    def rounds_until_due(self, board: Board) -> int:
        """How many rounds may be played before `repeats` must be called to save a new position."""
        return max(1, self.replace_in_round - board.round)

    def repeats(self, board: Board) -> bool:
        """Return whether the board is back at the saved position, and save a new position when one is due.

        Call it after a round. A round may be skipped if no new position is due and `is_at_saved_position` is false.
        """
        sizes = [len(holding.pile) for holding in board.holdings]
        if sizes == self.sizes and self.is_at_saved_position(board):
            return True
        if board.round >= self.replace_in_round:
            self.sizes = sizes
            self.position = self._ranks(board)
            self.interval *= 2
            self.replace_in_round = board.round + self.interval
        return False

    def is_at_saved_position(self, board: Board) -> bool:
        return self._ranks(board) == self.position

    @staticmethod
    def _ranks(board: Board) -> list[bytes]:
        return [bytes(holding.pile).translate(RANKS) for holding in board.holdings]
