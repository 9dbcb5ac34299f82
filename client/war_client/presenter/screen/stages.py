"""The screen for each stage of a lesson. The more players there are, the less is said of each."""

from collections.abc import Sequence
from textwrap import shorten

from msgspec import structs

from war_client.presenter.boards import unfinished
from war_client.presenter.games import game_name
from war_client.presenter.screen.matches import (
    MATCHES,
    bracket,
    each_player,
    knockout_round_name,
    match_of,
    pairings_of,
)
from war_client.presenter.screen.pages import ROWS, listing, numbered, split
from war_client.presenter.screen_view import Column, Invitation, PlayerLine, PodiumStep, ScreenView, Slide
from war_client.presenter.sentences import counted, unit
from war_client.session.newer_rules import are_known
from war_game.rules import parse_rules
from war_protocol.club import MIN_ENTRANTS, Entrant, Standings, Tournament

CALL = "Point your camera at the code to play."
MOST_IN_A_BRACKET = 4 * MATCHES
"""Pairings. With more, it would be too many pages to search for a name."""
MOST_WITH_RIVALS = 2 * ROWS
"""Players in a league."""
LEADERS = 10
ROWS_UNDER_THE_PODIUM = 9
MOST_ON_A_STEP = 2


def screen_of(tournament: Tournament, standings: Standings, link: str) -> ScreenView:
    address = _as_typed(link)
    if tournament.stage == "none":
        return _invitation(standings, address)
    if tournament.stage == "signing_up":
        return _sign_up(tournament, address)
    if tournament.stage == "over":
        return _podium(tournament)
    return _knockout(tournament) if tournament.kind == "knockout" else _league(tournament, address)


def match_screen(tournament: Tournament, link: str) -> ScreenView:
    """Make the screen on which a round's only match is watched."""
    return ScreenView("match", round_title(tournament), invitation=Invitation(CALL, _as_typed(link)))


def _as_typed(link: str) -> str:
    """Shorten a link to what a person has to type, which leaves room to write it larger."""
    return link.removeprefix("http://").removesuffix("/")


def only_match(tournament: Tournament) -> str:
    """The table to watch, if this round has just one match and it is under way."""
    matches = [pairing for pairing in pairings_of(tournament, tournament.round) if len(pairing.sides) == 2]
    return matches[0].table if len(matches) == 1 else ""


def round_title(tournament: Tournament) -> str:
    if tournament.kind == "league":
        return f"Round {tournament.round} of {tournament.rounds}"
    return knockout_round_name(tournament.round, len(pairings_of(tournament, tournament.round)))


def _game(tournament: Tournament) -> str:
    """Most have the round limit that a tournament adds, which is no part of the game's name."""
    if not are_known(tournament.rules):
        return shorten(tournament.rules, 60, placeholder="...")
    rules = parse_rules(tournament.rules)
    name = " ".join(word for word in game_name(rules).split() if not word.startswith("max-rounds="))
    limit = f", up to {counted(rules.max_rounds, 'round')} a match" if rules.max_rounds else ""
    return f"{name[:1].upper()}{name[1:]}{limit}"


def _about(tournament: Tournament) -> str:
    return f"{tournament.kind.capitalize()} · {_game(tournament)}"


def _invitation(standings: Standings, address: str) -> ScreenView:
    lines = [PlayerLine(each.name, figures=(str(each.today.played), str(each.today.won))) for each in standings.today]
    pages = listing(lines[:LEADERS], 1, caption="Today", headings=("Played", "Won"))
    return ScreenView("invitation", "War", invitation=Invitation(CALL, address), pages=tuple(pages))


def _sign_up(tournament: Tournament, address: str) -> ScreenView:
    entrants = tournament.entrants
    lines = [_with_presence(PlayerLine(each.name), each) for each in entrants]
    pages = numbered(listing(lines, 3))
    if len(entrants) < MIN_ENTRANTS:
        footnote = f"It takes {MIN_ENTRANTS} players to start."
    elif len(pages) > 1:
        footnote = f"Just in: {entrants[-1].name}"
    else:
        footnote = "The host starts it when everyone is in."
    title = "Join the knockout" if tournament.kind == "knockout" else "Join the league"
    invitation = Invitation("Point your camera at the code, and sign up.", address)
    count = str(len(entrants))
    return ScreenView("sign_up", title, _game(tournament), count, "signed up", footnote, invitation, pages=pages)


def _progress(tournament: Tournament) -> tuple[str, str]:
    """The figure, and its label."""
    if tournament.seconds:
        return str(tournament.seconds), "second to start" if tournament.seconds == 1 else "seconds to start"
    left = len(unfinished(tournament))
    if not left:
        return "", ""
    return str(left), "match to finish" if left == 1 else "matches to finish"


def _knockout(tournament: Tournament) -> ScreenView:
    pairings = pairings_of(tournament, tournament.round)
    if len(pairings) <= MOST_IN_A_BRACKET:
        pages = bracket(tournament)
    else:
        pages = listing(list(each_player(tournament).values()), 3)
    still_in = sum(1 for entrant in tournament.entrants if not entrant.out)
    footnote = f"{still_in} of {len(tournament.entrants)} still in."
    if any(pairing.draws and not pairing.decision for pairing in pairings):
        footnote += " A drawn match is played again."
    heading = round_title(tournament), _about(tournament), *_progress(tournament)
    return ScreenView("knockout", *heading, footnote, pages=numbered(pages))


def _league(tournament: Tournament, address: str) -> ScreenView:
    few = len(tournament.entrants) <= MOST_WITH_RIVALS
    pages = _table_and_matches(tournament) if few else _leaders_and_everyone(tournament)
    is_open = tournament.round < tournament.rounds and not tournament.locked
    late = Invitation("Late? You can still join:", address) if is_open else None
    heading = round_title(tournament), _about(tournament), *_progress(tournament)
    return ScreenView("league", *heading, "" if late else _tie_break(tournament), late, pages=numbered(pages))


def _tie_break(tournament: Tournament) -> str:
    what = unit(parse_rules(tournament.rules)) if are_known(tournament.rules) else "card"
    return f"A win is 2 points and a draw is 1. Ties go by the lead in {what}s."


def _lead(entrant: Entrant) -> str:
    return f"{entrant.lead:+}" if entrant.lead else "0"


def _standing(entrant: Entrant, *figures: str) -> PlayerLine:
    return PlayerLine(entrant.name, str(entrant.place), figures=(*figures, str(entrant.points)))


def _with_presence(line: PlayerLine, entrant: Entrant) -> PlayerLine:
    if entrant.out:
        return structs.replace(line, note="left", mark="lost")
    return line if entrant.here else structs.replace(line, note="away", mark="away")


def _table_and_matches(tournament: Tournament) -> list[Slide]:
    """The table stays, while the matches take turns beside it."""
    entrants = tournament.entrants
    if len(entrants) <= ROWS:
        lines = [_with_presence(_standing(each, str(each.won), _lead(each)), each) for each in entrants]
        table: Sequence[Column] = [Column("Table", ("Won", "Lead", "Points"), tuple(lines))]
    else:
        lines = [_with_presence(_standing(each), each) for each in entrants]
        table = listing(lines, 2, caption="Table", headings=("Points",))[0].columns
    matches = [match_of(tournament, pairing) for pairing in pairings_of(tournament, tournament.round)]
    pages = [Slide((*table, Column("This round", matches=part))) for part in split(matches, MATCHES)]
    return pages or [Slide(tuple(table))]


def _leaders_and_everyone(tournament: Tournament) -> list[Slide]:
    playing, lines = each_player(tournament), []
    for index, entrant in enumerate(tournament.entrants):
        line = _with_presence(_standing(entrant), entrant)
        lines.append(
            structs.replace(playing[index], place=line.place, figures=line.figures) if index in playing else line
        )
    leaders = Column("Leaders", ("Points",), tuple(map(_standing, tournament.entrants[:ROWS])), minor=True)
    return [Slide((leaders, *page.columns)) for page in listing(lines, 2, headings=("Points",))]


def _podium(tournament: Tournament) -> ScreenView:
    """Those who went out of a knockout together share a place: even the first, if nobody won the last round."""
    entrants, league = tournament.entrants, tournament.kind == "league"
    holders = {place: [each for each in entrants if each.place == place] for place in (1, 2, 3)}
    steps: list[PodiumStep] = []
    if len(holders[1]) == 1:
        title = f"{holders[1][0].name} wins!"
        steps = [_step(each, league) for each in holders.values() if 0 < len(each) <= MOST_ON_A_STEP]
    else:
        title = "No champion this time"
    rest = [each for each in entrants if each.place not in [step.place for step in steps]]
    lines = [_standing(each) if league else PlayerLine(each.name, str(each.place)) for each in rest]
    pages = listing(lines, 4, ROWS_UNDER_THE_PODIUM if steps else ROWS, headings=("Points",) if league else ())
    if not steps:
        footnote = "The last players were not there to finish it."
    else:
        footnote = _tie_break(tournament) if league else f"{len(entrants)} took part."
    return ScreenView(
        "podium", title, _about(tournament), footnote=footnote, podium=tuple(steps), pages=numbered(pages)
    )


def _step(holders: Sequence[Entrant], league: bool) -> PodiumStep:
    first = holders[0]
    detail = f"{counted(first.points, 'point')}, lead {_lead(first)}" if league else ""
    return PodiumStep(first.place, tuple(each.name for each in holders), detail)
