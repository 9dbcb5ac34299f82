"""The end of a match told in sentences: who won, and why it ended."""

from collections.abc import Sequence

from war_game.events import Move, Result, Reveal
from war_game.options import ROUND_LIMIT
from war_protocol.messages import LONGEST_MATCH
from war_words import Phrase, listed, ordinal, tr, trn

_REASONS = {
    "last_seat": Phrase("Nobody else has any cards."),
    "round_limit": Phrase("That was the last round, so most cards wins."),
    "wars_won": Phrase("Winning enough wars won the match."),
    "most_won": Phrase("Most cards won decides it."),
    "most_chips": Phrase("That was the last round, so most chips wins."),
    "no_cards": Phrase("The cards ran out in a tie."),
    "all_short": Phrase("Nobody could pay for the war."),
    "short_draw": Phrase("A war could not be paid for."),
    "endless": Phrase("The same piles came round again, so the match could never end."),
    "resigned": Phrase("The last rival resigned."),
    "forfeited": Phrase("The last rival forfeited."),
}
"""The sentence for each way in which a match can end."""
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


def headline(result: Result, names: Sequence[str], you: int | None) -> str:
    """Say who won. `you` is the reader's seat, if they have one."""
    if result.winner is None:
        left_a_table_of_one = result.by_departure and len(names) == 1
        return tr("The house wins.") if result.reason == "house" or left_a_table_of_one else tr("It is a draw.")
    return tr("You win!") if result.winner == you else tr("{name} wins!", name=names[result.winner])


def summary(result: Result, why: str = "") -> str:
    """Say how long the match was, and why it ended. `why` takes the place of the general reason, which names nobody."""
    rounds = trn("{count} round", "{count} rounds", result.rounds)
    wars = trn("{count} war", "{count} wars", result.wars)
    said = [tr("{rounds} and {wars}.", rounds=rounds, wars=wars)]
    if why:
        said.append(why)
    elif result.reason in _REASONS:
        said.append(_REASONS[result.reason]())
    if result.rounds == ROUND_LIMIT:
        said.append(trn("No match runs past {count} round.", "No match runs past {count} rounds.", ROUND_LIMIT))
    elif result.rounds >= LONGEST_MATCH and result.reason in ("round_limit", "most_chips", "house"):
        said.append(tr("The match reached the round limit."))
    return " ".join(said)


def place(result: Result, seat: int) -> str:
    """A seat's place, as in "2nd"."""
    number = result.places[seat]
    if result.reason == "house":  # the house came first, and has no seat
        number += 1
    return ordinal(number)


def biggest_war(history: Sequence[Reveal], names: Sequence[str]) -> str:
    """Say who won the war with the largest pot. It is empty if no war was won."""
    wars = [reveal for reveal in history if reveal.wars and reveal.winner is not None]
    if not wars:
        return ""
    war = max(wars, key=lambda reveal: reveal.pot)
    return trn(
        "Biggest war: {name} took {count} card in round {round}.",
        "Biggest war: {name} took {count} cards in round {round}.",
        war.pot,
        name=names[war.winner or 0],
        round=war.round,
    )
