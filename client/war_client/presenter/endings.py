"""Why a match ended, told with the names of those whom it concerns."""

from collections.abc import Sequence

from war_game.events import Move, Result
from war_words import Phrase, listed, tr

_LEVEL = {
    "round_limit": Phrase("That was the last round, and {names} have equal most cards."),
    "most_won": Phrase("{names} have won equal most cards."),
    "most_chips": Phrase("That was the last round, and {names} have equal most chips."),
}
"""The sentence for a draw, for each ending that is decided by counting."""


def why_it_ended(result: Result, last_move: Move | None, names: Sequence[str], you: int | None) -> str:
    """Say who is level in a draw, or whose leaving ended the match. It is "" for an ending that needs no names."""
    if result.winner is None and result.reason in _LEVEL:
        level = [name for name, place in zip(names, result.places, strict=True) if place == 1]
        return _LEVEL[result.reason](names=listed(level))
    was_abandoned = result.winner is None and len(names) > 1
    if not result.by_departure or was_abandoned or last_move is None or last_move.seat is None:
        return ""
    name = names[last_move.seat]
    if result.reason == "resigned":
        return tr("You resigned.") if last_move.seat == you else tr("{name} resigned.", name=name)
    return tr("You forfeited.") if last_move.seat == you else tr("{name} forfeited.", name=name)
