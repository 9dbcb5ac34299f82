"""Describes standings and tournaments, as boards of figures and as sentences."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from war_client.presenter.leaders import Ranked, leading_entrants, leading_players
from war_client.presenter.view import Board
from war_game.names import name_if_known
from war_protocol.club import Entrant, Pairing, Standing, Standings, Tally, Tournament
from war_words import Phrase, Plural, listed, tr, tr_as, trn


class _Heading(NamedTuple):
    """The top of a board's column. A column of figures also has a name by which they are read aloud."""

    title: Phrase
    figure_name: Phrase | None = None


_PLACE = _Heading(Phrase("#"), Phrase("number"))
_NAME = _Heading(Phrase("Name"))
_RESULT = _Heading(Phrase("Result"))
_RIVAL = _Heading(Phrase("Rival"))
_WON = _Heading(Phrase("Won"), Phrase("won"))
_PLAYED = _Heading(Phrase("Played"), Phrase("played"))
_STREAK = _Heading(Phrase("Streak"), Phrase("streak"))
_POINTS = _Heading(Phrase("Points"), Phrase("points"))
_LEAD = _Heading(Phrase("Lead"), Phrase("lead"))


class _Row(NamedTuple):
    cells: Sequence[object]
    players: Sequence[Standing | Entrant]
    """Those whom the row is about."""


def _has_reader(players: Iterable[Standing | Entrant], player_id: str) -> bool:
    """Whether the reader is among these players. A guest has no id, and so matches nobody."""
    return bool(player_id) and any(player.id == player_id for player in players)


def _with_reader(leaders: list[Ranked], everyone: list[Ranked], player_id: str) -> list[Ranked]:
    """The leaders, and then the reader if they are further down."""
    return [each for each in everyone if each in leaders or _has_reader([each], player_id)]


def _board(caption: str, headings: Sequence[_Heading], rows: Sequence[_Row], player_id: str) -> Board:
    return Board(
        caption,
        headings=tuple(heading.title() for heading in headings),
        figure_names=tuple(heading.figure_name() if heading.figure_name else "" for heading in headings),
        rows=tuple(tuple(map(str, row.cells)) for row in rows),
        yours=next((index for index, row in enumerate(rows) if _has_reader(row.players, player_id)), None),
    )


# Standings


def standings_boards(standings: Standings, player_id: str = "", leaders_only: bool = False) -> list[Board]:
    """Make the boards for today and for all time, leaving out any that is empty. The reader's row is always there."""

    def board(caption: str, best: list[Standing], tally_of: Callable[[Standing], Tally]) -> Board:
        """A reader who is not among the best is added at the end, with no place."""
        if leaders_only:
            best = _with_reader(leading_players(best, tally_of), best, player_id)
        own = (
            [] if _has_reader(best, player_id) else [each for each in standings.near if _has_reader([each], player_id)]
        )
        rows = [
            _Row((each.place or "", each.name, tally.won, tally.played, tally.streak), [each])
            for each in (*best, *own)
            if (tally := tally_of(each)).played
        ]
        return _board(caption, (_PLACE, _NAME, _WON, _PLAYED, _STREAK), rows, player_id)

    today = board(tr("Today"), standings.today, lambda each: each.today)
    ever = board(tr("All time"), standings.ever, lambda each: each.ever)
    return [each for each in (today, ever) if each.rows]


# Tournaments


class _RoundWords(NamedTuple):
    """What is said about a round. A knockout's last three have names, and the others have numbers."""

    caption: Phrase
    is_next: Phrase
    is_under_way: Plural


_LAST_ROUNDS = {  # by the number of rounds that follow
    0: _RoundWords(
        Phrase("The final"),
        Phrase("Next: the final."),
        Plural("The final: {count} match to finish.", "The final: {count} matches to finish."),
    ),
    1: _RoundWords(
        Phrase("The semi-finals"),
        Phrase("Next: the semi-finals."),
        Plural("The semi-finals: {count} match to finish.", "The semi-finals: {count} matches to finish."),
    ),
    2: _RoundWords(
        Phrase("The quarter-finals"),
        Phrase("Next: the quarter-finals."),
        Plural("The quarter-finals: {count} match to finish.", "The quarter-finals: {count} matches to finish."),
    ),
}
_KNOCKOUT_ROUND = _RoundWords(
    Phrase("Knockout round {round} of {rounds}"),
    Phrase("Next: knockout round {round} of {rounds}."),
    Plural(
        "Knockout round {round} of {rounds}: {count} match to finish.",
        "Knockout round {round} of {rounds}: {count} matches to finish.",
    ),
)
_LEAGUE_ROUND = _RoundWords(
    Phrase("League round {round} of {rounds}"),
    Phrase("Next: league round {round} of {rounds}."),
    Plural(
        "League round {round} of {rounds}: {count} match to finish.",
        "League round {round} of {rounds}: {count} matches to finish.",
    ),
)


def _round_words(tournament: Tournament) -> _RoundWords:
    if tournament.kind == "league":
        return _LEAGUE_ROUND
    return _LAST_ROUNDS.get(tournament.rounds - tournament.round, _KNOCKOUT_ROUND)


def tournament_title(tournament: Tournament) -> str:
    game = name_if_known(tournament.rules)
    return tr("League: {game}", game=game) if tournament.kind == "league" else tr("Knockout: {game}", game=game)


def this_round(tournament: Tournament) -> list[Pairing]:
    """List the current round's pairings that have anyone in them."""
    return [pairing for pairing in tournament.pairings if pairing.round == tournament.round and pairing.sides]


def unfinished(tournament: Tournament) -> list[Pairing]:
    return [pairing for pairing in this_round(tournament) if not pairing.decision]


def tournament_state(tournament: Tournament) -> str:
    """Say how far the tournament has got, and whether it is on hold."""
    if tournament.stage == "none":
        return tr("There is no tournament.")
    if tournament.stage == "signing_up":
        return trn(
            "The sign-up is open: {count} player so far.",
            "The sign-up is open: {count} players so far.",
            len(tournament.entrants),
        )
    if tournament.stage == "over":
        return _outcome(tournament)
    if is_waiting_for_absentees(tournament):
        return waiting_for_absentees()
    words = _round_words(tournament)
    if tournament.seconds:
        state = words.is_next(round=tournament.round, rounds=tournament.rounds)
    else:
        state = words.is_under_way(len(unfinished(tournament)), round=tournament.round, rounds=tournament.rounds)
    return f"{state} {on_hold()}" if tournament.on_hold else state


def on_hold() -> str:
    return tr("Most of the players are away, so nobody forfeits for now.")


def is_waiting_for_absentees(tournament: Tournament) -> bool:
    """Whether a league's round is over, and those who are here have nobody new to play."""
    return tournament.kind == "league" and tournament.round < tournament.rounds and not unfinished(tournament)


def waiting_for_absentees() -> str:
    return tr("Waiting for the next league round. If players stay away, the host can finish the league.")


def why_nobody_is_first() -> str:
    return tr("To come first, a player must finish on top and have won a match.")


def place_of(entrant: Entrant) -> str:
    """An entrant's place as a figure, or a dash if they have none yet."""
    return str(entrant.place or "-")


def _outcome(tournament: Tournament) -> str:
    names = [entrant.name for entrant in tournament.winners]
    if not names:
        return tr("No champion this time.")
    if len(names) > 1:
        return tr("{names} share first place!", names=listed(names))
    if tournament.kind == "league":
        return tr("{name} wins the league!", name=names[0])
    return tr("{name} wins the knockout!", name=names[0])


def tournament_boards(tournament: Tournament, player_id: str = "", leaders_only: bool = False) -> list[Board]:
    """Make the board that suits the stage: who has signed up, a league's table, or a knockout's round or places.

    With `leaders_only`, a board of places has nobody else but the reader.
    """
    entrants = tournament.entrants
    if not entrants:
        return []
    if tournament.stage == "signing_up":
        rows = [_Row((number, each.name), [each]) for number, each in enumerate(entrants, 1)]
        return [_board(tr("Signed up"), (_PLACE, _NAME), rows, player_id)]
    has_places = tournament.kind == "league" or tournament.stage == "over"
    if leaders_only and has_places:
        entrants = _with_reader(leading_entrants(tournament), entrants, player_id)
        if not entrants:
            return []
    if tournament.kind == "league":
        rows = [_Row((place_of(each), each.name, each.points, each.won, f"{each.lead:+}"), [each]) for each in entrants]
        return [_board(tr("League table"), (_PLACE, _NAME, _POINTS, _WON, _LEAD), rows, player_id)]
    if tournament.stage == "over":
        rows = [_Row((each.place, each.name, each.won), [each]) for each in entrants]
        return [_board(tr("Final places"), (_PLACE, _NAME, _WON), rows, player_id)]
    rows = [_match_row(tournament, pairing) for pairing in this_round(tournament)]
    caption = _round_words(tournament).caption(round=tournament.round, rounds=tournament.rounds)
    return [_board(caption, (_NAME, _RESULT, _RIVAL), rows, player_id)]


def _match_row(tournament: Tournament, pairing: Pairing) -> _Row:
    """Make a pairing's row, with its winner first if it has one."""
    sides = sorted(pairing.sides, key=lambda side: side != pairing.winner)
    players = [tournament.entrants[side] for side in sides]
    if len(players) == 1:
        return _Row((players[0].name, tr_as("in the column after a name", "has a bye"), ""), players)
    if not pairing.decision:
        result = tr_as("in the column between two names", "plays")
    elif pairing.winner is None:
        result = tr_as("in the column between two names", "out, as is")
    else:
        result = tr_as("in the column between two names", "beat")
    return _Row((players[0].name, result, players[1].name), players)
