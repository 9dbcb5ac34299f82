"""The spreadsheet that a host takes away: a row for each player."""

from war_protocol.club import Entrant
from war_protocol.host_commands import Sheet
from war_protocol.text import fold
from war_server.club.players import Player
from war_server.club.ranking import rank
from war_server.club.records import Records
from war_server.club.sums import Sums
from war_shell.spreadsheet import as_text, csv_bytes

MOST_FACTS = 5
COLUMNS = [
    "name", "played", "won", "streak", "best_streak", "played_today", "won_today",
    "tournament_place", "tournament_points",
    "sums_answered", "sums_right", "accuracy", "accuracy_today", "most_missed", "bot", "banned",
]  # fmt: skip


def export(records: Records, today: str) -> Sheet:
    """Make the CSV file, with its rows in order of name."""
    tournament = records.tournament
    entrants = rank(tournament) if tournament and tournament.stage != "signing_up" else {}
    players = [each for each in records.players.values() if not each.is_only_a_name]
    players.sort(key=lambda player: fold(player.name))
    rows = [_row(player, entrants.get(player.id), today) for player in players]
    return Sheet(csv_bytes([COLUMNS, *rows]), len(rows))


def _row(player: Player, entrant: Entrant | None, today: str) -> list[object]:
    ever, that_day, sums = player.ever.tally, player.score_on(today), player.ever.sums
    return [
        as_text(player.name),
        *(ever.played, ever.won, ever.streak, ever.best, that_day.tally.played, that_day.tally.won),
        *((entrant.place or "", entrant.points) if entrant else ("", "")),
        *(sums.answered, sums.right, _accuracy(sums), _accuracy(that_day.sums)),
        " | ".join(fact for fact, _ in sums.missed[:MOST_FACTS]),
        *("yes" if flag else "no" for flag in (player.bot, player.banned)),
    ]


def _accuracy(sums: Sums) -> str:
    """The share of sums that were right, as a whole percentage. That has no decimal mark to be misread abroad."""
    return f"{sums.right / sums.answered:.0%}" if sums.answered else ""
