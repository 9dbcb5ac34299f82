"""The screen for each stage of a lesson. The more players there are, the less is said of each."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from war_client.presenter.boards import (
    is_waiting_for_absentees,
    on_hold,
    place_of,
    unfinished,
    waiting_for_absentees,
    why_nobody_is_first,
)
from war_client.presenter.leaders import FEWEST_LEFT_OUT, PODIUM, leading_entrants, leading_players
from war_client.presenter.screen.matches import (
    MATCHES,
    Match,
    bracket,
    each_player,
    knockout_round_name,
    label,
    match_of,
    pairings_of,
)
from war_client.presenter.screen.slides import ROWS, by_name, listing, name_order, numbered, split, with_animal
from war_client.presenter.screen_view import Column, Invitation, PlayerLine, PodiumStep, ScreenView, Slide
from war_game.names import game_name, name_if_known, named_after, rules_if_known
from war_game.rules import as_served
from war_protocol.club import (
    MIN_ENTRANTS,
    POINTS_FOR_A_DRAW,
    POINTS_FOR_A_WIN,
    Entrant,
    Here,
    Standing,
    Standings,
    Tournament,
)
from war_words import listed, tr, tr_as, trn

MOST_IN_A_BRACKET = 4 * MATCHES
"""The most pairings to draw as a bracket. More would take too many slides to search for a name."""
MOST_WITH_RIVALS = 2 * ROWS
"""The most players for whom a league's matches are shown beside its leaders."""
ROWS_UNDER_THE_PODIUM = 9
MOST_ON_A_STEP = 2


def screen_of(tournament: Tournament, standings: Standings, link: str, here: Here | None = None) -> ScreenView:
    """Make the screen for the tournament's stage. With none, it invites, and shows who is here and today's leaders."""
    address = _as_typed(link)
    if tournament.stage == "none":
        return _invitation(standings, here or Here(), address)
    if tournament.stage == "signing_up":
        return _sign_up(tournament, address, standings.shut)
    if tournament.stage == "over":
        return _podium(tournament)
    return _knockout(tournament) if tournament.kind == "knockout" else _league(tournament, address, standings.shut)


def match_screen(tournament: Tournament, link: str) -> ScreenView:
    """Make the screen on which a round's only match is watched."""
    return ScreenView("match", round_title(tournament), invitation=Invitation("", _as_typed(link)))


def _as_typed(link: str) -> str:
    """Shorten a link to what a person has to type, which leaves room to write it larger."""
    return link.removeprefix("http://").removesuffix("/")


def only_match(tournament: Tournament) -> str:
    """The table to watch, if this round has just one match and it is under way."""
    matches = [pairing for pairing in pairings_of(tournament, tournament.round) if len(pairing.sides) == 2]
    return matches[0].table if len(matches) == 1 else ""


def round_title(tournament: Tournament) -> str:
    if tournament.kind == "league":
        return tr("League round {round} of {rounds}", round=tournament.round, rounds=tournament.rounds)
    return knockout_round_name(tournament.round, len(pairings_of(tournament, tournament.round)))


def _game(tournament: Tournament) -> str:
    """Name the game, and give its limit on rounds apart from the name, since most tournaments add one."""
    rules = rules_if_known(tournament.rules)
    if not rules:
        return name_if_known(tournament.rules)
    rules = as_served(rules)
    name = game_name(replace(rules, max_rounds=named_after(rules).rules.max_rounds))
    if not rules.max_rounds:
        return name
    return trn("{game}. Up to {count} turn a match", "{game}. Up to {count} turns a match", rules.max_rounds, game=name)


def _about(tournament: Tournament) -> str:
    """The line under the title, which names the game unless the tournament is held up."""
    if tournament.on_hold:
        return on_hold()
    if tournament.stage == "playing" and is_waiting_for_absentees(tournament):
        return waiting_for_absentees()
    game = _game(tournament)
    return tr("League · {game}", game=game) if tournament.kind == "league" else tr("Knockout · {game}", game=game)


def _invitation(standings: Standings, here: Here, address: str) -> ScreenView:
    columns = tuple(column for column in (_people_here(here), _todays_leaders(standings)) if column.lines)
    slides = (Slide(columns),) if columns else ()
    if standings.shut:
        call = tr("The door is shut to newcomers. Our own players sign in here.")
    else:
        call = tr("Point your camera at the code to play.")
    return ScreenView(
        "invitation", tr_as("the name of the game", "War"), invitation=Invitation(call, address), slides=slides
    )


def _people_here(here: Here) -> Column:
    """List as many of those who are here as fit in a column. Its caption counts them all."""
    lines = tuple(PlayerLine(with_animal(each.name, each.animal)) for each in here.people[:ROWS])
    return Column(trn("{count} person is here", "{count} people are here", here.total), lines=lines)


def _todays_leaders(standings: Standings) -> Column:
    lines = tuple(
        PlayerLine(with_animal(each.name, each.animal), figures=(str(each.today.played), str(each.today.won)))
        for each in todays_best(standings)
    )
    return Column(tr("Today's best"), (tr("Played"), tr("Won")), lines)


def todays_best(standings: Standings) -> list[Standing]:
    return leading_players(standings.today, lambda each: each.today)


def _sign_up(tournament: Tournament, address: str, shut: bool) -> ScreenView:
    entrants = tournament.entrants
    lines = [_with_presence(PlayerLine(label(each)), each) for each in entrants]
    slides = numbered(listing(lines, 3))
    if len(entrants) < MIN_ENTRANTS:
        footnote = trn("It takes {count} player to start.", "It takes {count} players to start.", MIN_ENTRANTS)
    elif len(slides) > 1:
        footnote = tr("Just in: {name}", name=entrants[-1].name)
    else:
        footnote = tr("The host starts it when everyone is in.")
    title = tr("Join the knockout") if tournament.kind == "knockout" else tr("Join the league")
    if shut:
        invitation = Invitation(tr("The door is shut to newcomers. Our own players sign up here."), address)
    else:
        invitation = Invitation(tr("Point your camera at the code, and sign up."), address)
    count = str(len(entrants))
    return ScreenView("sign_up", title, _game(tournament), count, tr("signed up"), footnote, invitation, slides=slides)


def _progress(tournament: Tournament) -> tuple[str, str]:
    """Return the large number that shows how the round is going, and its label."""
    if tournament.seconds:
        return str(tournament.seconds), trn("second to start", "seconds to start", tournament.seconds)
    left = len(unfinished(tournament))
    if not left:
        return "", ""
    return str(left), trn("match to finish", "matches to finish", left)


def _knockout(tournament: Tournament) -> ScreenView:
    pairings = pairings_of(tournament, tournament.round)
    if len(pairings) <= MOST_IN_A_BRACKET:
        slides = bracket(tournament)
    else:
        slides = listing(list(each_player(tournament).values()), 3)
    still_in = sum(1 for entrant in tournament.entrants if not entrant.out)
    footnote = trn(
        "{count} of {total} still in.", "{count} of {total} still in.", still_in, total=len(tournament.entrants)
    )
    if any(pairing.draws and not pairing.decision for pairing in pairings):
        footnote += " " + tr("A drawn match is played again.")
    heading = round_title(tournament), _about(tournament), *_progress(tournament)
    return ScreenView("knockout", *heading, footnote, slides=numbered(slides))


def _league(tournament: Tournament, address: str, shut: bool) -> ScreenView:
    few = len(tournament.entrants) <= MOST_WITH_RIVALS
    slides = _leaders_and_matches(tournament) if few else _leaders_and_everyone(tournament)
    call = tr("The door is shut. Our own players sign in at:") if shut else tr("Late? You can still join:")
    late = Invitation(call, address) if tournament.round < tournament.rounds else None
    heading = round_title(tournament), _about(tournament), *_progress(tournament)
    return ScreenView("league", *heading, "" if late else _tie_break(tournament), late, slides=numbered(slides))


def _tie_break(tournament: Tournament) -> str:
    """Explain how a league is ranked."""
    points = trn(
        "A win is {count} point and a draw is {draw}.",
        "A win is {count} points and a draw is {draw}.",
        POINTS_FOR_A_WIN,
        draw=POINTS_FOR_A_DRAW,
    )
    rules = rules_if_known(tournament.rules)
    if rules and rules.for_points:
        ties = tr("Ties go by the lead in points scored in matches.")
    elif rules and rules.game == "casino":
        ties = tr("Ties go by the lead in chips.")
    else:
        ties = tr("Ties go by the lead in cards.")
    return f"{points} {ties}"


def _lead(entrant: Entrant) -> str:
    return f"{entrant.lead:+}" if entrant.lead else "0"


def _standing(entrant: Entrant, *figures: str) -> PlayerLine:
    return PlayerLine(label(entrant), place_of(entrant), figures=(*figures, str(entrant.points)))


def _with_presence(line: PlayerLine, entrant: Entrant) -> PlayerLine:
    if entrant.out:
        return structs.replace(line, note=tr_as("has left the tournament", "left"), mark="lost")
    return line if entrant.here else structs.replace(line, note=tr("away"), mark="away")


def _leaders(tournament: Tournament, minor: bool = False) -> list[Column]:
    """The top of a league's table, or no column while nobody leads."""
    leaders = leading_entrants(tournament)
    if minor:
        column = Column(tr("Leaders"), (tr("Points"),), tuple(map(_standing, leaders)), minor=True)
    else:
        lines = tuple(_with_presence(_standing(each, str(each.won), _lead(each)), each) for each in leaders)
        column = Column(tr("Leaders"), (tr("Won"), tr("Lead"), tr("Points")), lines)
    return [column] if leaders else []


def _leaders_and_matches(tournament: Tournament) -> list[Slide]:
    """Put the leaders beside this round's matches.

    The matches go by name, since a league pairs its players from the top of the table down.
    """
    pairings = pairings_of(tournament, tournament.round)
    leaders = _leaders(tournament, minor=len(pairings) > MATCHES)
    matches = [_by_first_name(match_of(tournament, each)) for each in pairings]
    matches.sort(key=lambda match: name_order(match[0]))
    parts = [Column(tr("This round"), matches=part) for part in split(matches, MATCHES)]
    return [Slide((*leaders, *parts))] if leaders or parts else []


def _by_first_name(match: Match) -> Match:
    one, other = match
    return (other, one) if other.name and name_order(other) < name_order(one) else match


def _leaders_and_everyone(tournament: Tournament) -> list[Slide]:
    """Put the leaders on every slide, with some of the players beside them, by name and with no places."""
    playing = each_player(tournament)
    lines = [
        playing.get(index) or _with_presence(PlayerLine(label(entrant)), entrant)
        for index, entrant in enumerate(tournament.entrants)
    ]
    leaders = _leaders(tournament, minor=True)
    return [Slide((*leaders, *slide.columns)) for slide in listing(by_name(lines), 2)]


def _podium(tournament: Tournament) -> ScreenView:
    """Show the first three places, and everyone else by name alone.

    There are no steps if nobody came first, or if more did than a step holds.
    """
    entrants = tournament.entrants
    league = tournament.kind == "league"
    winners = tournament.winners
    placed = [each for each in leading_entrants(tournament) or winners if winners and each.place <= PODIUM]
    holders = [[each for each in placed if each.place == place] for place in range(1, PODIUM + 1)]
    steps: list[PodiumStep] = []
    if len(winners) <= MOST_ON_A_STEP:
        steps = [_step(each, league) for each in holders if 0 < len(each) <= MOST_ON_A_STEP]
    on_steps = [step.place for step in steps]
    lines = [PlayerLine(label(each), str(each.place)) for each in placed if each.place not in on_steps]
    others = [PlayerLine(label(each)) for each in entrants if each not in placed]
    if len(others) >= FEWEST_LEFT_OUT:
        lines += by_name(others)
    slides = listing(lines, 4, ROWS_UNDER_THE_PODIUM if steps else ROWS, caption=tr("Well played!"))
    if not winners:
        footnote = why_nobody_is_first()
    elif league:
        footnote = _tie_break(tournament)
    else:
        footnote = trn("{count} took part.", "{count} took part.", len(entrants))
    return ScreenView(
        "podium",
        _podium_title(winners),
        _about(tournament),
        footnote=footnote,
        podium=tuple(steps),
        slides=numbered(slides),
    )


def _podium_title(winners: Sequence[Entrant]) -> str:
    if not winners:
        return tr("No champion this time")
    if len(winners) == 1:
        return tr("{name} wins!", name=winners[0].name)
    if len(winners) <= MOST_ON_A_STEP:
        return tr("{names} share first place!", names=listed(each.name for each in winners))
    return trn("{count} player shares first place!", "{count} players share first place!", len(winners))


def _step(holders: Sequence[Entrant], league: bool) -> PodiumStep:
    first = holders[0]
    detail = trn("{count} point, lead {lead}", "{count} points, lead {lead}", first.points, lead=_lead(first))
    return PodiumStep(first.place, tuple(map(label, holders)), detail if league else "")
