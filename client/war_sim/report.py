"""The simulator's results, for people and for scripts."""

from collections.abc import Iterator, Sequence
from typing import Any

from war_game.rules import Rules
from war_sim.tally import Tally, percent_with_interval

BARS = 12
BAR_WIDTH = 44
WHY_DRAWN = {
    "endless": "the same piles came round again, so the match could never end",
    "round_limit": "level at the round limit",
    "most_won": "level on cards won",
    "no_cards": "a tie, with no cards left to break it",
    "all_short": "nobody could pay for a war",
    "short_draw": "a war could not be paid for, which short=draw makes a draw",
    "most_chips": "level on chips",
    "house": "the house came out ahead or level",
}

CONTEST_GAME = "--variant original --rule deal=by-colour --rule face-down=0 --rule max-rounds=200"
"""The options for the game that is recommended for contests. `docs/ladder.md` says why."""


def as_json(tally: Tally, seats: int) -> dict[str, Any]:
    result: dict[str, Any] = {
        "games": tally.games,
        "wins": [tally.winners[seat] for seat in range(seats)],
        "draws": tally.winners[None],
        "rounds": tally.rounds(),
        "wars": {"mean": tally.sums["wars"] / tally.games},
    }
    if tally.draw_reasons:
        result["draw_reasons"] = dict(sorted(tally.draw_reasons.items()))
    if tally.sums["hands"]:
        result |= tally.edges()
    if tally.games == 1:
        result["piles"] = tally.piles or [[]] * seats
    return result


def wins(tally: Tally, seats: Sequence[str]) -> dict[str, int]:
    """The number of wins for each seat and of draws, by the label to show."""
    nobody = "No winner" if tally.sums["hands"] else "Draws"
    rows = {f"Seat {seat + 1} ({name})": tally.winners[seat] for seat, name in enumerate(seats)}
    return rows | {nobody: tally.winners[None]}


def idle_strategies(tally: Tally, seats: Sequence[str], rules: Rules) -> Iterator[str]:
    """Warn of each strategy that had no effect, since its share of the wins would be taken for its skill."""
    for name in dict.fromkeys(seats):
        its_seats = {seat for seat, each in enumerate(seats) if each == name}
        if name.casefold() == "default" or its_seats & tally.moved:
            continue
        if kinds := sorted({kind for seat, kind in tally.asked if seat in its_seats}):
            methods = ", ".join(kinds)
            yield f"{name} never made a move of its own, so it played as default does. It was asked for: {methods}."
        elif rules.has_choices:
            yield f"{name} was never asked anything in these matches, so its result is luck."
        else:
            yield (
                f"{name} was never asked anything, since {rules.title} has no choices, so its result is luck. "
                f"Try the variant original, prisoners or tactical. The game for contests is {CONTEST_GAME}."
            )


def averages(tally: Tally, seats: int) -> Iterator[str]:
    """Lines on the matches' lengths and wars, then the casino's edge or a single match's last piles."""
    figures = as_json(tally, seats)
    yield "Rounds: mean {mean:,.1f}, median {median:,g}, standard deviation {sd:,.1f}".format(**figures["rounds"])
    yield f"Wars:   mean {figures['wars']['mean']:,.1f}"
    if "house_edge" in figures:
        yield "House edge: {house_edge:.2f}% of the opening bets, {tie_bet_edge:.2f}% on the tie bet".format(**figures)
    elif "piles" in figures:
        for seat, pile in enumerate(figures["piles"], 1):
            yield f"Seat {seat} ends with: {' '.join(pile) or 'nothing'}"


def as_text(tally: Tally, seats: Sequence[str]) -> Iterator[str]:
    rows = wins(tally, seats)
    width = max(map(len, rows))
    for label, count in rows.items():
        percent, low, high = percent_with_interval(count, tally.games)
        yield f"{label:{width}}  {count:>9,}  {percent:5.1f}%  (95%: {low:.1f} to {high:.1f})"
    for reason, draws in sorted(tally.draw_reasons.items()):
        yield f"{'':{width}}  {draws:>9,}  {WHY_DRAWN.get(reason, reason)}"
    yield ""
    yield from averages(tally, len(seats))
    if len(tally.lengths) > 1:
        yield ""
        bars = histogram(tally)
        for label, games in bars.items():
            bar = "#" * round(BAR_WIDTH * games / max(bars.values()))
            yield f"{label:>13} rounds |{bar:{BAR_WIDTH}} {games / tally.games:6.1%}"


def histogram(tally: Tally) -> dict[str, int]:
    """How many matches had each range of lengths. The last range includes all the longer matches."""
    reach = tally.nth_length(tally.games * 99 // 100) + 1
    # Use the smallest round step (1, 2, 5, 10, 20...) at which the bars cover 99% of the matches.
    step = next(size * 10**power for power in range(6) for size in (1, 2, 5) if size * 10**power * BARS >= reach)
    bars = [0] * min(BARS, max(tally.lengths) // step + 1)
    for length, games in tally.lengths.items():
        bars[min(length // step, len(bars) - 1)] += games
    return {_bar_label(index, step): games for index, games in enumerate(bars)}


def _bar_label(index: int, step: int) -> str:
    shortest = index * step
    if index == BARS - 1:
        return f"{shortest}+"
    return f"{shortest}-{shortest + step - 1}" if step > 1 else str(shortest)
