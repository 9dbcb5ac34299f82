"""A shortcut through rounds in which one of two cards simply wins. Most rounds are, so here the time goes.

It knows no rule: it looks each pair up in the judge's verdicts, and leaves all else to `battle.py`. A test holds the
two to the same reveals.
"""

from war_game.cards import NO_CARD
from war_game.events import Reveal
from war_game.rules import Rules
from war_game.war.board import Board


def applies(rules: Rules) -> bool:
    """Whether a won pair is just shuffled under the winner's pile."""
    return rules.winnings == "under" and rules.pickup == "shuffled" and not rules.has_choices


def uneventful_rounds(board: Board, upto: int, reveals: list[Reveal] | None) -> None:
    """Play as far as reveal `upto`, adding to `reveals` if given. Stop before a war, a last card or the last round."""
    if board.at_war or len(board.playing) != 2 or any(board.pot):
        return
    seats = one, two = board.playing
    piles = first, second = board.holdings[one].pile, board.holdings[two].pile
    duels, swaps, out = board.verdicts.duels, board.shuffle.swaps, tuple(board.out)
    n, lag = board.n, board.n - board.round
    upto = min(upto, lag + board.rules.last_round - 1)
    held, both = len(first), len(first) + len(second)
    while n < upto and 1 < held < both - 1 and (lead := duels[first[0]][second[0]]) is not None:
        cards = a, b = first.popleft(), second.popleft()
        piles[lead].extend((b, a) if next(swaps) else cards)
        held += -1 if lead else 1
        n += 1
        if reveals is not None:
            reveals.append(reveal := Reveal(n, n - lag, cards, (held, both - held), 2, seats[lead], out))
            if out:
                reveal.cards = [cards[seat == two] if seat in seats else NO_CARD for seat in board.seats]
                reveal.counts = board.counts()
    board.n, board.round = n, n - lag
