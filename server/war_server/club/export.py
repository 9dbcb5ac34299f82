"""The results that a host takes away: a CSV file with a row for each player, or the makings of a workbook."""

from heapq import nsmallest

from msgspec import msgpack

from war_protocol.club import Entrant
from war_protocol.host_commands import Sheet, SheetPart
from war_protocol.results import COLUMNS, PlayerResults, Row, share
from war_protocol.text import fold
from war_server.club import history
from war_server.club.players import Player
from war_server.club.ranking import rank
from war_server.club.records import Records
from war_shell.spreadsheet import as_text, csv_bytes

MOST_FACTS = 5
PLAYERS_IN_A_PART = 10
"""Few enough that handing over their whole histories keeps no match waiting."""


def export(records: Records, today: str) -> Sheet:
    """Make the CSV file, with its rows in order of name."""
    entrants = _entrants(records)
    players = sorted(_players(records), key=lambda player: fold(player.name))
    rows = [_for_csv(_row(player, entrants.get(player.id), today)) for player in players]
    return Sheet(csv_bytes([COLUMNS, *rows], quote_text=True), len(rows))


def export_part(records: Records, today: str, after: str) -> SheetPart:
    """Hand over the next few players. They go in order of id, so that a change of name meanwhile skips nobody."""
    entrants = _entrants(records)
    left = [player for player in _players(records) if player.id > after]
    players = nsmallest(PLAYERS_IN_A_PART, left, key=lambda player: player.id)
    results = [
        PlayerResults(_row(each, entrants.get(each.id), today), history.progress(each, records.history_of(each)))
        for each in players
    ]
    return SheetPart(msgpack.encode(results), len(players), players[-1].id if len(left) > len(players) else "")


def _players(records: Records) -> list[Player]:
    return [each for each in records.players.values() if not each.is_only_a_name]


def _entrants(records: Records) -> dict[str, Entrant]:
    tournament = records.tournament
    return rank(tournament) if tournament and tournament.stage != "signing_up" else {}


def _row(player: Player, entrant: Entrant | None, today: str) -> Row:
    ever, that_day, sums = player.ever.tally, player.score_on(today), player.ever.sums
    return [
        player.name,
        *(ever.played, ever.won, ever.streak, ever.best, that_day.tally.played, that_day.tally.won),
        *((entrant.place or None, entrant.points) if entrant else (None, None)),
        *(sums.answered, sums.right),
        *(share(each.right, each.answered) for each in (sums, that_day.sums)),
        " | ".join(fact for fact, _ in sums.missed[:MOST_FACTS]),
        *("yes" if flag else "no" for flag in (player.bot, player.banned)),
    ]


def _for_csv(row: Row) -> Row:
    """Protect the name, and write shares as whole percentages, which have no decimal mark to be misread abroad."""
    name, *rest = row
    return [as_text(str(name)), *(f"{cell:.0%}" if isinstance(cell, float) else cell for cell in rest)]
