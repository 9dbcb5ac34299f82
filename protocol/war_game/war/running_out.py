"""Running out of cards mid-war: one function for each value of the `short` option.

Each is called when a war is declared and some seats cannot pay for it. It may put seats out, end the match, or call
the war off. Whoever is still short afterwards lays what it has.
"""

from collections.abc import Callable

from war_game.events import Note
from war_game.war.board import Board
from war_game.war.pot import split_pot


def last_card(board: Board, short: list[int]) -> None:
    """Let short seats fight with what they have. If none of the tied seats has a card, those with no cards are out.

    Where there are rescues, they are out only of the rest of the round.
    """
    tied, _ = board.verdict()
    if len(tied) == 1 or any(map(board.to_lay, tied)):
        board.notes += [Note("short", seat, count=board.to_lay(seat)) for seat in short]
        return
    board.notes.append(Note("unbreakable"))
    empty = [seat for seat in board.playing if not board.to_lay(seat)]
    if board.rules.rescue:
        if empty == board.playing:
            split_pot(board)
        else:
            board.narrow_war([seat for seat in board.playing if seat not in empty])
    elif empty == board.playing:
        board.finish_level("no_cards", tied)
    else:
        for seat in empty:
            board.knock_out(seat, "out")
        board.widen_war()


def lose(board: Board, short: list[int]) -> None:
    """Put the short seats out. If every fighter is short, one that has more cards than the rest stays in."""
    if short == board.fighters:
        most = max(map(board.to_lay, short))
        richest = [seat for seat in short if board.to_lay(seat) == most]
        if len(richest) == 1:
            short.remove(richest[0])
        elif any(map(board.to_lay, board.sitting_out)):
            board.widen_war()
        else:
            board.finish_level("all_short", richest)
            return
    for seat in short:
        board.knock_out(seat, "cannot_pay")


def restart(board: Board, short: list[int]) -> None:
    """Call the war off, gather all the cards, and deal again."""
    board.notes.append(Note("restart", short[0]))
    cards = [card for seat in board.seats for card in (*board.pot[seat], *board.holdings[seat].give_up())]
    for seat, pile in zip(board.playing, board.deal(cards), strict=True):
        board.holdings[seat].pile += pile
    board.pot = [()] * len(board.seats)
    board.at_war = False


def reload(board: Board, short: list[int]) -> None:
    """Have the fighter with most cards give the short seats what they lack. If it cannot, play `last_card`."""
    price = board.price
    giver = max(board.fighters, key=board.to_lay)
    lacking = {seat: price - board.to_lay(seat) for seat in short}
    if board.to_lay(giver) - sum(lacking.values()) < price:
        last_card(board, short)
        return
    for seat, count in lacking.items():
        board.hand_over(giver, seat, count)
        board.notes.append(Note("reload", seat, giver, count))


def draw(board: Board, short: list[int]) -> None:
    """End the match as a draw between the seats still in."""
    board.notes += [Note("short_draw", seat) for seat in short]
    board.finish_level("short_draw", board.playing)


SHORT_RULES: dict[str, Callable[[Board, list[int]], None]] = {
    "last-card": last_card,
    "lose": lose,
    "restart": restart,
    "reload": reload,
    "draw": draw,
}
