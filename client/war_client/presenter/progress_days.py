"""A player's results as a board. Older days are put together by week and by month, so that it fits one printed page."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from war_client.presenter.view import Board
from war_protocol.progress import Day, Progress
from war_words import Phrase, tr, tr_as

MOST_PERIODS = 35
"""Up to this many days have a row each. The three numbers below never give more rows than this."""
WEEKS_BY_DAY = 2
MONTHS_BY_WEEK = 2
MONTHS_BY_MONTH = 12

_MONTHS = (
    Phrase("Jan"), Phrase("Feb"), Phrase("Mar"), Phrase("Apr"), Phrase("May"), Phrase("Jun"),
    Phrase("Jul"), Phrase("Aug"), Phrase("Sep"), Phrase("Oct"), Phrase("Nov"), Phrase("Dec"),
)  # fmt: skip


def total(progress: Progress) -> Day:
    """All of a player's results, added up."""
    return sum(progress.days, progress.earlier)


def days_board(progress: Progress) -> Board:
    """Make the board. It has columns for sums only if the player has answered some."""
    rows = [*_periods(progress).items(), (tr_as("results", "Total"), total(progress))]
    headings = [tr_as("results", "When"), tr_as("matches", "Played"), tr_as("matches", "Won")]
    if total(progress).answered:
        headings += [tr_as("results", "Sums"), tr_as("sums", "Right"), tr_as("share of sums that were right", "Score")]
    cells = tuple((label, *_figures(day))[: len(headings)] for label, day in rows)
    return Board(tr("Day by day"), tuple(headings), ("", *headings[1:]), cells)


def _figures(day: Day) -> list[str]:
    share = tr("{number}%", number=100 * day.right // day.answered) if day.answered else ""
    return [*map(str, (day.played, day.won, day.answered, day.right)), share]


def _periods(progress: Progress) -> dict[str, Day]:
    """The results under the name of each day, week or month, with the latest first."""
    dated: dict[date, Day] = {}
    for day in progress.days:
        with suppress(ValueError):  # a server may send anything, and such a day is still in the total
            dated[date.fromisoformat(day.date)] = day
    periods: dict[str, Day] = {}
    for when, label in _labels(sorted(dated, reverse=True)).items():
        periods[label] = periods.get(label, Day()) + dated[when]
    if progress.earlier.played or progress.earlier.answered:
        periods[_earlier()] = periods.get(_earlier(), Day()) + progress.earlier
    return periods


def _labels(latest_first: Sequence[date]) -> dict[date, str]:
    """Name the row that each date belongs in. Only weeks and months in which the player played are counted."""
    weeks = list(dict.fromkeys(map(_monday, latest_first)))
    months = list(dict.fromkeys(map(_first_of_month, latest_first)))
    labels = {}
    for when in latest_first:
        if len(latest_first) <= MOST_PERIODS or _monday(when) in weeks[:WEEKS_BY_DAY]:
            labels[when] = _written(when)
        elif _first_of_month(when) in months[:MONTHS_BY_WEEK]:
            oldest_by_week = months[:MONTHS_BY_WEEK][-1]  # any days of its week before that are in their month's row
            labels[when] = tr("Week of {date}", date=_written(max(_monday(when), oldest_by_week)))
        elif _first_of_month(when) in months[: MONTHS_BY_WEEK + MONTHS_BY_MONTH]:
            labels[when] = tr("{month} {year}", month=_MONTHS[when.month - 1](), year=str(when.year))
        else:
            labels[when] = _earlier()
    return labels


def _monday(when: date) -> date:
    return when - timedelta(days=when.weekday())


def _first_of_month(when: date) -> date:
    return when.replace(day=1)


def _written(when: date) -> str:
    return tr("{day} {month} {year}", day=when.day, month=_MONTHS[when.month - 1](), year=str(when.year))


def _earlier() -> str:
    return tr_as("results", "Earlier")
