"""The simulator's results, for people and for scripts."""

from collections.abc import Iterator
from typing import Any

from war_game.cards import card_text
from war_sim.contest import EntryScore
from war_sim.tally import Tally, percent_with_interval

BARS, BAR_WIDTH = 12, 44
WHY_DRAWN = {
    "endless": "the same piles came round again, so the match could never end",
    "round_limit": "level on cards at the round limit",
    "most_won": "level on cards won",
    "no_cards": "a tie, with no cards left to break it",
    "all_short": "nobody could pay for a war",
    "short_draw": "a war could not be paid for, which short=draw makes a draw",
    "most_chips": "level on chips",
    "house": "the house came out ahead or level",
}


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
        result["piles"] = [list(map(card_text, pile)) for pile in tally.piles] or [[]] * seats
    return result


def as_text(tally: Tally, seats: tuple[str, ...]) -> Iterator[str]:
    figures = as_json(tally, len(seats))
    nobody = "No winner" if "house_edge" in figures else "Draws"
    rows = {f"Seat {seat + 1} ({name})": tally.winners[seat] for seat, name in enumerate(seats)}
    rows[nobody] = figures["draws"]
    width = max(map(len, rows))
    for label, wins in rows.items():
        percent, low, high = percent_with_interval(wins, tally.games)
        yield f"{label:{width}}  {wins:>9,}  {percent:5.1f}%  (95%: {low:.1f} to {high:.1f})"
    for reason, draws in figures.get("draw_reasons", {}).items():
        yield f"{'':{width}}  {draws:>9,}  {WHY_DRAWN.get(reason, reason)}"
    yield ""
    yield "Rounds: mean {mean:,.1f}, median {median:,g}, standard deviation {sd:,.1f}".format(**figures["rounds"])
    yield f"Wars:   mean {figures['wars']['mean']:,.1f}"
    if "house_edge" in figures:
        yield "House edge: {house_edge:.2f}% of the opening bets, {tie_bet_edge:.2f}% on the tie bet".format(**figures)
    elif "piles" in figures:
        yield from (f"Seat {seat} ends with: {' '.join(p) or 'nothing'}" for seat, p in enumerate(figures["piles"], 1))
    if len(tally.lengths) > 1:
        yield ""
        yield from _histogram(tally)


def _histogram(tally: Tally) -> Iterator[str]:
    """The last bar takes the long tail."""
    reach = tally.nth_length(tally.games * 99 // 100) + 1
    step = next(size * 10**power for power in range(6) for size in (1, 2, 5) if size * 10**power * BARS >= reach)
    bars = [0] * min(BARS, max(tally.lengths) // step + 1)
    for length, games in tally.lengths.items():
        bars[min(length // step, len(bars) - 1)] += games
    for index, games in enumerate(bars):
        label = _bar_label(index, step)
        yield f"{label:>13} rounds |{'#' * round(BAR_WIDTH * games / max(bars)):{BAR_WIDTH}} {games / tally.games:6.1%}"


def _bar_label(index: int, step: int) -> str:
    shortest = index * step
    if index == BARS - 1:
        return f"{shortest}+"
    return f"{shortest}-{shortest + step - 1}" if step > 1 else str(shortest)


def ranking(standings: list[EntryScore]) -> Iterator[str]:
    width = max(len(standing.entry) for standing in standings)
    yield f"    {'Entry':{width}}   Score  95% interval      Won    Drawn     Lost"
    for each in standings:
        place = 1 + len([other for other in standings if other.score[0] > each.score[0]])
        score = "{:5.1f}%  {:4.1f} to {:4.1f}".format(*each.score)
        yield f"{place:2}. {each.entry:{width}}  {score} {each.wins:8,} {each.draws:8,} {each.losses:8,}"
