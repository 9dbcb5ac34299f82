"""The rescue: between rounds, a seat with no cards is given some, so that nobody is ever out."""

from msgspec import structs

from war_game.events import Note, Reveal
from war_game.war.board import Board


def rescue(board: Board) -> None:
    """Have the seat with most cards give some to each seat that has none. Call it once the winnings are put away."""
    if not board.rules.rescue or board.result:
        return
    empty = board.empty_seats()
    if empty == board.playing:  # whoever had all the cards has left
        board.finish_level("no_cards", empty)
        return
    for seat in empty:
        giver = max(board.playing, key=board.to_lay)
        count = min(board.rules.rescue, board.to_lay(giver) // 2)
        count -= count % board.rules.cards_up
        if count:
            board.hand_over(giver, seat, count)
            board.notes.append(Note("rescue", seat, giver, count))
        else:
            board.put_out(seat, "out")
    if len(board.playing) == 1:
        board.finish_level("last_seat", board.playing)


def rescues(reveal: Reveal) -> list[tuple[int, int, int]]:
    """The giver, the taker and the number of cards of each rescue that a reveal reports, in the order they happened."""
    return [(note.other or 0, note.seat or 0, note.count) for note in reveal.notes if note.kind == "rescue"]


def before_rescues(reveal: Reveal) -> Reveal:
    """A reveal as it would have been just before its rescues: without their notes, and with the empty piles."""
    if not reveal.notes:
        return reveal
    counts = list(reveal.counts)
    for giver, taker, count in rescues(reveal):
        counts[giver] += count
        counts[taker] -= count
    return structs.replace(reveal, counts=counts, notes=[note for note in reveal.notes if note.kind != "rescue"])
