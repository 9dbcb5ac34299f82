"""Running the tournament against the tables and the clock. `tournament.py` has its rules."""

from war_game.rules import Rules, make_rules, split_settings
from war_protocol.counting import how_it_counts
from war_protocol.errors import Refusal
from war_protocol.host_commands import OpenSignUp
from war_protocol.reasons import Reason
from war_server.club.commands import MatchDecided
from war_server.club.effects import CloseTable, ClubStep, Log, TellFoundTable, TellTable
from war_server.club.members import Member
from war_server.club.places import keep_places
from war_server.club.state import ClubState
from war_server.club.tournament import Pairing, Tournament
from war_server.settings import TOURNAMENT_GAME, TOURNAMENT_ROUND_LIMIT
from war_server.table.commands import CallTime, Forfeit, HoldForfeits, Summon
from war_server.table.setup import Setup


def check_is_meant(club: ClubState, tournament_id: str, round: int = 0) -> None:
    """Refuse a command that names another tournament or round, as one does that was asked for too long ago."""
    tournament = club.records.tournament
    if tournament_id and not (tournament and tournament.id == tournament_id):
        raise Refusal(Reason.another_tournament)
    if round and tournament and round != len(tournament.history):
        raise Refusal(Reason.another_round, round=round)


def _unfinished(club: ClubState) -> Tournament:
    tournament = club.records.tournament
    if not tournament or tournament.stage == "over":
        raise Refusal(Reason.no_tournament)
    return tournament


# What the host and the players ask


def open_sign_up(club: ClubState, command: OpenSignUp, step: ClubStep) -> Rules:
    """Open a sign-up, and return its game. Opening one again before it starts keeps everyone signed up."""
    old = club.records.tournament
    if old and old.stage == "playing":
        raise Refusal(Reason.tournament_under_way)
    rules = _tournament_rules(club, command.rules)
    entrants = old.entrants if old and old.stage == "signing_up" else []
    keep_places(club)
    id = club.random(4).hex()
    club.records.tournament = Tournament(command.kind, rules.text, command.rounds, entrants=entrants, id=id)
    step.emit(Log(f"The sign-up is open for a {command.kind} of {rules.title}"))
    return rules


def _tournament_rules(club: ClubState, typed: str) -> Rules:
    """Read the game that the host typed, and give it a round limit if it could run long."""
    variant, _, changes = typed.strip().replace(",", ", ").partition(" ")
    if "=" in variant:
        variant, changes = "", typed
    variant = variant.rstrip(",") or TOURNAMENT_GAME
    settings = split_settings(changes) if changes.strip() else []
    rules = make_rules(variant, settings)
    club.settings.check_allowed(rules)
    if rules.max_rounds or rules.winnings == "scored":
        return rules
    return make_rules(variant, [f"max-rounds={TOURNAMENT_ROUND_LIMIT}", *settings])


def enter(club: ClubState, member: Member, entering: bool) -> None:
    if not member.player:
        raise Refusal(Reason.guest_cannot_enter)
    if entering:
        _unfinished(club).enter(member.player)
    else:
        club.withdraw(member.player)


def start(club: ClubState, step: ClubStep) -> Tournament:
    tournament = _unfinished(club)
    tournament.start(club.random)
    step.emit(Log(f"The {tournament.kind} starts, with {len(tournament.entrants)} players"))
    return tournament


def finish_round(club: ClubState, step: ClubStep) -> None:
    """Call time on the matches under way, and forfeit whoever is not at theirs."""
    tournament = _unfinished(club)
    _move_on(club, tournament, step)
    _summon(club, tournament.open_pairings, step)
    if tournament.stage == "playing" and not tournament.open_pairings:  # too few are here for another round
        tournament.end(club.today())
        return
    begun = [pairing for pairing in tournament.open_pairings if club.timetable.is_open(pairing.table, step.now)]
    if not begun:
        raise Refusal(Reason.no_round_to_finish)
    for pairing in begun:
        pairing.hurried = True
        _check_attendance(club, tournament, pairing, step, grace=0)


def call_off(club: ClubState, step: ClubStep) -> None:
    """End the tournament with no winner, or take a finished one off the screens and keep its places."""
    tournament = club.records.tournament
    if not tournament:
        raise Refusal(Reason.no_tournament)
    keep_places(club)
    club.records.tournament = None
    _summon(club, [], step)
    for pairing in tournament.open_pairings:
        step.emit(CloseTable(pairing.table, Refusal(Reason.tournament_called_off)))


# Tables


def setup_of_pairing(club: ClubState, table_id: str, player_id: str, now: float) -> Setup | None:
    """How to set up this table, if it is a pairing's. Only its two players may sit there, and only once it is open."""
    tournament = club.records.tournament
    if not (tournament and (pairing := tournament.pairing_at(table_id))):
        return None
    if player_id not in pairing.sides or not club.timetable.is_open(table_id, now):
        raise Refusal(Reason.table_reserved)
    rules = tournament.rules_for(pairing)
    return Setup(table_id, rules, size=2, fixed=True, code="", quick=False, owner="127.0.0.1", tournament=True)


def note_result(club: ClubState, match: MatchDecided) -> None:
    """Put a match's result into the tournament, if it was a pairing's."""
    tournament = club.records.tournament
    if not (tournament and (pairing := tournament.pairing_at(match.setup.id))):
        return
    decided = match.decided
    players = decided.players
    result = decided.record.result
    assert result
    seats = {player: seat for seat, player in players.items()}
    winner = "" if result.winner is None else players[result.winner]
    was_played = "no_card" not in how_it_counts(decided.record)
    counts = [decided.counts[seats[player]] for player in pairing.sides] if was_played else []
    tournament.note_match(pairing, winner, counts, result.by_departure, club.random)


# Time


def keep_time(club: ClubState, step: ClubStep) -> None:
    """Forfeit those who have not come to their tables, and begin the next round when this one is over."""
    tournament = club.records.tournament
    assert tournament
    on_hold = tournament.is_on_hold(club.is_here)
    for pairing in tournament.open_pairings:
        if club.timetable.is_open(pairing.table, step.now):
            _hold_forfeits(club, pairing, on_hold and not pairing.hurried, step)
            _check_attendance(club, tournament, pairing, step, club.settings.tournament_grace)
    if tournament.kind == "league" and _is_counting_down(club, tournament, step.now):
        for player in tournament.pair_returners(_here(club, tournament), club.random):
            step.emit(Log(f"{club.records.name_of(player)} is back in time for round {len(tournament.history)}"))
    _move_on(club, tournament, step)
    _summon(club, tournament.open_pairings, step)


def _summon(club: ClubState, pairings: list[Pairing], step: ClubStep) -> None:
    """Tell each casual match which of its players have one of these pairings to go to, if that has changed."""
    players = frozenset(player for pairing in pairings for player in pairing.sides)
    for table_id, table in club.tables.items():
        play = None if table.setup.tournament else table.unfinished
        if play and play.summoned != play.seats_to_summon(players):
            step.emit(TellTable(table_id, Summon(players)))


def _here(club: ClubState, tournament: Tournament) -> set[str]:
    return set(filter(club.is_here, tournament.entrants))


def _is_counting_down(club: ClubState, tournament: Tournament, now: float) -> bool:
    """Whether this round has been paired, and none of its tables has opened yet."""
    matches = [pairing for pairing in tournament.history[-1] if pairing.decision != "bye"]
    return bool(matches) and not any(each.decision or club.timetable.is_open(each.table, now) for each in matches)


def _move_on(club: ClubState, tournament: Tournament, step: ClubStep) -> None:
    """Begin the next round that has a match in it, or end the tournament, if this round is over."""
    while not tournament.open_pairings and tournament.move_on(_here(club, tournament), club.today(), club.random):
        if tournament.stage == "over":
            step.emit(Log(f"The {tournament.kind} is over"))
        else:
            step.emit(Log(f"Round {len(tournament.history)} of the {tournament.kind} is paired"))


def _hold_forfeits(club: ClubState, pairing: Pairing, held: bool, step: ClubStep) -> None:
    """Stop a pairing's deadlines, or let them run. It asks the table each time, which may be newly dealt or woken."""
    if held:
        club.timetable.restart_grace(pairing.table, step.now)
    table = club.tables.get(pairing.table)
    if table and table.clock and table.clock.forfeits_held != held:
        step.emit(TellTable(pairing.table, HoldForfeits(held)))


def _check_attendance(club: ClubState, tournament: Tournament, pairing: Pairing, step: ClubStep, grace: float) -> None:
    """Forfeit a match that was never dealt, or that both players have left. Any other has its table's own clocks."""
    table = club.tables.get(pairing.table)
    seated = [seat.player for seat in table.roster.seats if seat.here and club.is_here(seat.player)] if table else []
    play = table.play if table else None
    if play and pairing.hurried and len(seated) == 1 and not (play.feed.shown or play.decided):
        grace = 0  # calling time before the first card would give the one who has come nothing
    elif play and (seated or play.decided):
        club.timetable.restart_grace(pairing.table, step.now)
        if pairing.hurried and not play.time_is_up:
            step.emit(TellTable(pairing.table, CallTime()))
        return
    staying = [player for player in pairing.sides if player not in tournament.withdrawn]
    if len(staying) < 2:
        _forfeit(club, tournament, pairing, staying, step)
    elif len(seated) < 2 and step.now >= club.timetable.grace_began(pairing.table) + grace:
        _forfeit(club, tournament, pairing, seated, step)


def _forfeit(club: ClubState, tournament: Tournament, pairing: Pairing, present: list[str], step: ClubStep) -> None:
    """Give the pairing to the one player who is `present`, or to nobody.

    If cards have been turned, the table decides its match so, and the result comes back as any other does.
    """
    try:
        table = club.tables.get(pairing.table) or club.stored_table(pairing.table)
    except Refusal:  # the store cannot say how the match stands, so it is asked again at the next tick
        return
    begun = table if table and table.play and table.play.feed.shown else None
    if begun and begun.life == "closed":  # its result follows the write that is under way
        return
    winner = present[0] if present else ""
    absent = [club.records.name_of(side) for side in pairing.sides if side not in present]
    if present:
        why = Refusal(Reason.one_forfeits, absent=absent[0], winner=club.records.name_of(winner))
    else:
        why = Refusal(Reason.both_forfeit, first=absent[0], second=absent[1])
    step.emit(Log(f"Table {pairing.table}: {str(why).removesuffix('.')}"))
    if begun:
        step.emit(TellFoundTable(begun, Forfeit(winner, why)))
    else:
        tournament.note_forfeit(pairing, winner)
        step.emit(CloseTable(pairing.table, why))
