"""The end of a match told in sentences: who won, and why it ended."""

from collections.abc import Mapping, Sequence

from war_game.events import Move, Result, Reveal
from war_game.options import ROUND_LIMIT
from war_protocol.messages import LONGEST_MATCH
from war_words import Phrase, listed, ordinal, tr, trn

MOST_STARS = 5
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
    "round_limit": Phrase("That was the last round, and {names} tie for the most cards."),
    "most_won": Phrase("{names} tie for the most cards won."),
    "most_chips": Phrase("That was the last round, and {names} tie for the most chips."),
}
"""The sentence for a draw, for each ending that is decided by counting."""


def why_it_ended(
    result: Result, last_move: Move | None, last: Reveal | None, names: Sequence[str], you: int | None
) -> str:
    """Say what ended the match and what decided it, or "" if the general reason says it all.

    `last` is the match's last reveal, if its record could be replayed.
    """
    ended = _who_left(result, last_move, names, you)
    if result.reason == "no_cards" and last and last_move and last_move.n == last.n and last_move.seat is not None:
        ended = tr("{name} left, and nobody else had any cards.", name=names[last_move.seat])
    if result.points:
        if result.reason == "round_limit":
            ended = tr("That was the last round.")
        decided = _how_points_decided(result, names, last.out if last else ())
        return " ".join(filter(None, [ended or _general_reason(result), decided]))
    if result.winner is None and result.reason in _LEVEL:
        level = [name for name, place in zip(names, result.places, strict=True) if place == 1]
        return _LEVEL[result.reason](names=listed(level))
    return ended


def _general_reason(result: Result) -> str:
    return _REASONS[result.reason]() if result.reason in _REASONS else ""


def _how_points_decided(result: Result, names: Sequence[str], out: Sequence[int]) -> str:
    """Explain first place in a match for points. Someone who went out may have more of them than the winner."""
    first = [seat for seat, place in enumerate(result.places) if place == 1]
    if not first or (result.by_departure and result.winner is None):
        return ""
    top = result.points[first[0]]
    level_or_better = [seat for seat, points in enumerate(result.points) if points >= top]
    passed_over = [seat for seat in level_or_better if seat not in first]
    if passed_over and (result.reason != "round_limit" or any(seat in out for seat in passed_over)):
        return tr("Points count only for those who were still in at the end.")
    level = listed(names[seat] for seat in level_or_better)
    if passed_over:
        return tr("{names} are level on points, so their cards decide.", names=level)
    if result.winner is None:
        return tr("{names} are level on points.", names=level)
    return "" if result.by_departure or result.reason == "last_seat" else tr("Most points wins.")


def _who_left(result: Result, last_move: Move | None, names: Sequence[str], you: int | None) -> str:
    """Say whose resignation or forfeit ended the match, if one did."""
    was_abandoned = result.winner is None and len(names) > 1
    if not result.by_departure or was_abandoned or last_move is None or last_move.seat is None:
        return ""
    name = names[last_move.seat]
    if result.reason == "resigned":
        return tr("You resigned.") if last_move.seat == you else tr("{name} resigned.", name=name)
    return tr("You forfeited.") if last_move.seat == you else tr("{name} forfeited.", name=name)


def _house_won(result: Result) -> bool:
    left_a_table_of_one = result.by_departure and len(result.places) == 1
    return result.reason == "house" or left_a_table_of_one


def headline(result: Result, names: Sequence[str], you: int | None) -> str:
    """Say who won. `you` is the reader's seat, if they have one."""
    if result.winner is None:
        return tr("The house wins.") if _house_won(result) else tr("It is a draw.")
    return tr("You win!") if result.winner == you else tr("{name} wins!", name=names[result.winner])


def summary(result: Result, why: str = "") -> str:
    """Say how long the match was, and why it ended. `why` takes the place of the general reason, which names nobody."""
    rounds = trn("{count} round", "{count} rounds", result.rounds)
    wars = trn("{count} war", "{count} wars", result.wars)
    said = [tr("{rounds} and {wars}.", rounds=rounds, wars=wars)]
    if reason := why or _general_reason(result):
        said.append(reason)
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


def picture(result: Result, winners_animal: str) -> str:
    """The emoji that heads the results."""
    if result.winner is not None:
        return winners_animal or "🏆"
    return "🎩" if _house_won(result) else "🤝"


def stars(wins: int) -> str:
    """A star for each win at this table, or one star and the number if there are too many to count at a glance."""
    return "★" * wins if wins <= MOST_STARS else f"★{wins}"


def who_leads(wins: Mapping[str, int]) -> str:
    """Say who has won most at this table, given the wins by name. It is "" with no wins, or nobody to lead."""
    most = max(wins.values(), default=0)
    if not most or len(wins) < 2:
        return ""
    leaders = [name for name, count in wins.items() if count == most]
    if len(leaders) == 1:
        return trn("{name} leads with {count} win.", "{name} leads with {count} wins.", most, name=leaders[0])
    return trn(
        "{names} are level on {count} win each.", "{names} are level on {count} wins each.", most, names=listed(leaders)
    )
