"""Standings and tournaments, as boards of figures and as sentences."""

from collections.abc import Iterable, Sequence

from war_client.presenter import sentences
from war_client.presenter.games import name_if_known
from war_client.presenter.view import Board
from war_protocol.club import Pairing, Standing, Standings, Tally, Tournament

_LAST_ROUNDS = ("the final", "the semi-finals", "the quarter-finals")
_TALLY = ("#", "Name", "Won", "Played", "Streak")


def _board(caption: str, headings: tuple[str, ...], rows: Iterable[Sequence[object]], you: str) -> Board:
    texts = tuple(tuple(map(str, row)) for row in rows)
    named = [index for index, heading in enumerate(headings) if heading in ("Name", "Rival")]
    yours = next((index for index, row in enumerate(texts) if you and you in [row[at] for at in named]), None)
    return Board(caption, headings, texts, yours)


# Standings


def standings_boards(standings: Standings, you: str = "") -> list[Board]:
    """Today's and all time's, if anyone is on them. A reader who is not among the best comes last, with no place."""
    own = [each for each in standings.near if each.name == you]

    def with_own(best: list[Standing]) -> list[Standing]:
        return best if any(each.name == you for each in best) else [*best, *own]

    today = [(each.name, each.today) for each in with_own(standings.today)]
    ever = [(each.name, each.ever) for each in with_own(standings.ever)]
    boards = [
        _board("Today", _TALLY, _ranked(today, len(standings.today)), you),
        _board("All time", _TALLY, _ranked(ever, len(standings.ever)), you),
    ]
    return [board for board in boards if board.rows]


def _ranked(tallies: list[tuple[str, Tally]], placed: int) -> list[Sequence[object]]:
    """Equals share a place."""
    scores = [(tally.won, tally.played) for _, tally in tallies]
    return [
        (scores.index(scores[index]) + 1 if index < placed else "", name, tally.won, tally.played, tally.streak)
        for index, (name, tally) in enumerate(tallies)
        if tally.played
    ]


# Tournaments


def tournament_title(tournament: Tournament) -> str:
    return f"{tournament.kind.capitalize()}: {name_if_known(tournament.rules)}"


def round_name(tournament: Tournament, round: int) -> str:
    left = tournament.rounds - round
    if tournament.kind == "knockout" and 0 <= left < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[left]
    return f"round {round} of {tournament.rounds}"


def this_round(tournament: Tournament) -> list[Pairing]:
    return [pairing for pairing in tournament.pairings if pairing.round == tournament.round and pairing.sides]


def unfinished(tournament: Tournament) -> list[Pairing]:
    return [pairing for pairing in this_round(tournament) if not pairing.decision]


def tournament_state(tournament: Tournament) -> str:
    """Where it has got to, in a sentence."""
    if tournament.stage == "none":
        return "There is no tournament."
    if tournament.stage == "signing_up":
        return f"The sign-up is open: {sentences.counted(len(tournament.entrants), 'player')} so far."
    if tournament.stage == "over":
        winners = [entrant.name for entrant in tournament.entrants if entrant.place == 1]
        if len(winners) == 1:
            return f"{winners[0]} wins the {tournament.kind}!"
        return f"The {tournament.kind} is over."
    name, left = round_name(tournament, tournament.round), len(unfinished(tournament))
    if tournament.seconds:
        return f"Next: {name}."
    return f"{name.capitalize()}: {'1 match' if left == 1 else f'{left} matches'} to finish."


def tournament_boards(tournament: Tournament, you: str = "") -> list[Board]:
    """Who has signed up; a league's table; a knockout's round, or its final places."""
    entrants = tournament.entrants
    if not entrants:
        return []
    if tournament.stage == "signing_up":
        return [_board("Signed up", ("#", "Name"), enumerate((each.name for each in entrants), 1), you)]
    if tournament.kind == "league":
        rows = [(each.place, each.name, each.points, each.won, f"{each.lead:+}") for each in entrants]
        return [_board("League table", ("#", "Name", "Points", "Won", "Lead"), rows, you)]
    if tournament.stage == "over":
        rows_over = [(each.place, each.name, each.won) for each in entrants]
        return [_board("Final places", ("#", "Name", "Won"), rows_over, you)]
    matches = [_match_row(tournament, pairing) for pairing in this_round(tournament)]
    return [_board(round_name(tournament, tournament.round).capitalize(), ("Name", "Result", "Rival"), matches, you)]


def _match_row(tournament: Tournament, pairing: Pairing) -> tuple[str, str, str]:
    """It reads as a sentence, with any winner first."""
    sides = sorted(pairing.sides, key=lambda side: side != pairing.winner)
    names = [tournament.entrants[side].name for side in sides]
    if len(names) == 1:
        return names[0], "has a bye", ""
    if not pairing.decision:
        return names[0], "plays", names[1]
    return names[0], "out, as is" if pairing.winner is None else "beat", names[1]
