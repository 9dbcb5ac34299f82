"""What becomes of the pot: who really takes it, in what order, and which card is taken prisoner."""

from collections.abc import Callable
from itertools import zip_longest

from war_game.cards import JACK, RANKS, Card, rank
from war_game.events import Ask, Note, Script
from war_game.war.board import Board, Piles, Pot
from war_game.war.judge import Strengths, strength, strengths
from war_game.war.rescue import rescue


def _gather(pot: Pot, first: int) -> list[Card]:
    """The pot's cards as one list, seat by seat round the table, starting with seat `first`."""
    return list(sum(pot[first:] + pot[:first], ()))


PICKUPS: dict[str, Callable[[Board, Pot, int], list[Card]]] = {
    "shuffled": lambda board, pot, winner: board.shuffle(sum(pot, ())),
    "winner-first": lambda board, pot, winner: _gather(pot, winner),
    "loser-first": lambda board, pot, winner: _gather(pot, winner + 1),
    "seat-order": lambda board, pot, winner: _gather(pot, 0),
    "best-first": lambda board, pot, winner: sorted(_gather(pot, winner), key=lambda c: -strength(board.rules, c)),
    "as-laid": lambda board, pot, winner: [card for layer in zip_longest(*pot) for card in layer if card],
}
PICKUPS["chosen"] = PICKUPS["shuffled"]  # the default move, until the winner says otherwise


def _losers(board: Board, winner: int) -> Strengths:
    """The strengths of the other seats in the war.

    They are in order round the table from the winner, so `min` and `max` break a tie for the nearest seat.
    """
    by_seat = strengths(board.rules, {seat: board.up[seat] for seat in board.fighters})
    return {seat: by_seat[seat] for seat in board.seats_from(winner)[1:] if seat in by_seat}


def underdog(board: Board, winner: int, down: tuple[int, ...]) -> int:
    """Return who takes the war: a loser that laid a jack for the deciding reveal, if there is one."""
    thieves = {
        seat: its_strength
        for seat, its_strength in _losers(board, winner).items()
        if down[seat] and JACK in map(rank, board.face_down[seat][-down[seat] :])
    }
    if not thieves:
        return winner
    thief = max(thieves, key=thieves.__getitem__)
    board.notes.append(Note("underdog", thief, winner))
    return thief


def console_loser(board: Board, winner: int, opening: list[Card]) -> None:
    """Give the loser of a war the opening cards that tied. This rule applies when seats play from a hand."""
    losers = _losers(board, winner)
    loser = min(losers, key=losers.__getitem__)
    tied, _ = board.verdicts.of(opening)
    share: Pot = [()] * len(board.seats)
    for seat in tied:
        share[seat] = board.pot[seat][:1]
        board.pot[seat] = board.pot[seat][1:]
    board.holdings[loser].won = PICKUPS[board.rules.pickup](board, share, loser)
    board.notes.append(Note("consolation", loser, count=len(tied)))


def take_pot(board: Board, winner: int) -> int:
    """Give the winner the pot, and return its size. Cards set aside go back to the winner, or into the pot."""
    if board.rules.prisoners:
        board.holdings[winner].take_back_aside()
        for seat, holding in enumerate(board.holdings):
            if holding.aside:
                board.pot[seat] += tuple(holding.aside)
                holding.aside = []
    won = PICKUPS[board.rules.pickup](board, board.pot, winner)
    board.holdings[winner].won = won
    if board.points:
        board.points[winner] += 1
    return len(won)


def split_pot(board: Board) -> None:
    """End a war that cannot be fought by giving each seat back the cards that it laid."""
    board.notes.append(Note("split"))
    for seat in board.playing:
        holding = board.holdings[seat]
        holding.take_back_aside()
        holding.won = list(board.pot[seat])
    board.unused += [card for seat in board.out for card in board.pot[seat]]
    board.at_war = False


def has_choice(board: Board, winner: int) -> bool:
    """Whether the winner of a round has anything to decide about the pot that it took."""
    return board.rules.prisoners or _can_order(board, winner)


def _can_order(board: Board, winner: int) -> bool:
    return board.rules.pickup == "chosen" and len(set(bytes(board.holdings[winner].won).translate(RANKS))) > 1


def pick_up(board: Board) -> None:
    """End the winner's choices: put the winnings away, and rescue any seat that has no cards."""
    board.chooser = None
    board.put_away()
    rescue(board)


def ask_winner(board: Board, winner: int, turned: list[list[Card]], stakes: Piles) -> Script:
    """Let the winner take a prisoner and order the pot. If it leaves meanwhile, it is no longer the chooser.

    `turned` has each reveal's face-up cards by seat, and `stakes` each seat's face-down cards.
    """
    holding = board.holdings[winner]
    if board.rules.prisoners:
        captives = [card for cards in turned for seat, card in enumerate(cards) if card and seat != winner]
        for seat, cards in enumerate(stakes):
            if seat != winner:
                captives += cards
        choices = yield {winner: Ask(board.n + 1, "capture", tuple(sorted(captives)))}
        card = choices[winner]
        if isinstance(card, int):
            holding.won.remove(card)
            holding.prisoners.append(card)
            board.notes.append(Note("captured", winner, card=card))
        if not _can_order(board, winner):
            pick_up(board)
        yield board.reveal()
    if board.chooser is not None:
        choices = yield {winner: Ask(board.n + 1, "pickup", tuple(sorted(holding.won)))}
        order = choices[winner]
        if isinstance(order, list):
            holding.won = order.copy()
        pick_up(board)
        yield board.reveal()
