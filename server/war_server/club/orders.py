"""What each of the host's commands does."""

from msgspec import structs

from war_protocol import host_commands as h
from war_protocol.errors import Refusal
from war_protocol.limits import Limit
from war_protocol.names import clean_name
from war_protocol.outcomes import Outcome
from war_protocol.reasons import Reason
from war_server.club import admission, class_list, clearing, editing, giving, history, places, roll_call, rounds
from war_server.club.effects import ClubStep, Log, TellTable
from war_server.club.players import Player, Score
from war_server.club.roll_call import Place
from war_server.club.state import ClubState
from war_server.table import commands as table_commands
from war_server.table.effects import HangUp


def carry_out(club: ClubState, command: h.Command, step: ClubStep) -> h.Answer | None:
    """Return the answer, or None for a command that only asks for a report."""
    match command:
        case h.Who():
            return roll_call.everyone(club, step.now)
        case h.Remove():
            return _remove(club, command, step)
        case h.Rename():
            return _rename(club, command, step)
        case h.Ban():
            return _ban(club, command.name, step)
        case h.Unban():
            return _unban(club, _player_called(club, command.name), step)
        case h.Give():
            return _give(club, command, step)
        case h.Deny():
            return _logged(giving.deny(club, command.name, command.request, step), step)
        case h.Unblock():
            if not club.guesses.lift(command.address):
                raise Refusal(Reason.nobody_stopped)
            return _logged(h.Done.of(Outcome.unblocked), step)
        case h.Add():
            return class_list.add(club, command.name, step)
        case h.Unlist():
            return class_list.unlist(club, _player_called(club, command.name), step)
        case h.CloseList():
            return _logged(class_list.close(club, command.closed, step), step)
        case h.NewPictures():
            return class_list.new_pictures(club, _player_called(club, command.name), step)
        case h.ShowClass():
            return class_list.show(club)
        case h.Forget():
            return _forget(club, _player_called(club, command.name), step)
        case h.Reset():
            return _reset(club, step)
        case h.ShowAbandoned():
            return clearing.show(club)
        case h.Clear():
            return _logged(clearing.clear(club, command.whose, step), step)
        case h.NoteLimit() if command.limit in Limit.__members__:
            club.limits.note(Limit[command.limit], command.address, step.now, command.times)
            return h.Done.of(Outcome.limit_noted)
        case h.Lock():
            club.records.door = structs.replace(club.records.door, locked=command.locked)
            return _logged(h.Done.of(Outcome.now_locked if command.locked else Outcome.now_unlocked), step)
        case h.OpenSignUp():
            rules = rounds.open_sign_up(club, command, step)
            outcome = Outcome.league_open if command.kind == "league" else Outcome.knockout_open
            return h.Done.of(outcome, game=rules.title)
        case h.Start():
            rounds.check_is_meant(club, command.tournament)
            started = rounds.start(club, step)
            outcome = Outcome.league_starts if started.kind == "league" else Outcome.knockout_starts
            return h.Done.of(outcome, players=len(started.entrants), count=started.rounds)
        case h.FinishRound():
            rounds.check_is_meant(club, command.tournament, command.round)
            rounds.finish_round(club, step)
            return h.Done.of(Outcome.round_ending)
        case h.CallOff():
            rounds.check_is_meant(club, command.tournament)
            was_over = club.records.tournament and club.records.tournament.stage == "over"
            rounds.call_off(club, step)
            return _logged(h.Done.of(Outcome.tournament_put_away if was_over else Outcome.tournament_off), step)
        case h.ShowProgress():
            player = _player_called(club, command.name)
            return history.progress(player, club.records.history_of(player))
        case h.ShowStandings() | h.ShowPast() | h.Export() | h.ExportPart():
            return None
    raise Refusal(Reason.unknown_type)


def _player_called(club: ClubState, name: str) -> Player:
    if player := club.register.called(name):
        return player
    raise Refusal(Reason.no_such_player, name=name)


def _logged(done: h.Done, step: ClubStep) -> h.Done:
    step.emit(Log(done.message))
    return done


# Keeping order


def _remove(club: ClubState, command: h.Remove, step: ClubStep) -> h.Answer:
    found = roll_call.meant_by(club, command.name, command.table)
    if roll_call.are_several_people(found):
        return h.Unclear([place.person for place in found])
    if found:
        _put_out(club, found, found[0].player, Refusal(Reason.removed), step)
        return h.Done.of(Outcome.person_removed, name=found[0].person.name)
    player = club.register.called(command.name)
    if player and club.is_in_tournament(player.id):
        club.withdraw(player.id)
        return _logged(h.Done.of(Outcome.entrant_removed, name=player.name), step)
    if command.table:
        raise Refusal(Reason.nobody_at_that_table, name=command.name, table=command.table)
    raise Refusal(Reason.nobody_here, name=command.name)


def _put_out(club: ClubState, found: list[Place], player_id: str, why: Refusal, step: ClubStep) -> None:
    """Put out the guests among those `found`, and that player from everywhere, the tournament included."""
    guests = [place for place in found if not place.player]
    own = [place for place in roll_call.places(club) if player_id and place.player == player_id]
    for place in [*guests, *own]:
        if place.seat:
            step.emit(TellTable(place.person.table, table_commands.Remove(place.seat, why)))
        elif place.connection is not None:
            step.emit(Log(f"The host removed {place.person.name}"))
            step.emit(HangUp(place.connection, why))
    for member in club.members.of(player_id):  # one may be in a seat that it took as someone else
        step.emit(HangUp(member.connection, why))
    club.withdraw(player_id)


def _ban(club: ClubState, typed: str, step: ClubStep) -> h.Done:
    """Ban a player. A guest has only a name, so for a guest a player of that name is made, and banned."""
    found = [] if club.register.called(typed) else roll_call.meant_by(club, typed)
    name = found[0].person.name if len(found) == 1 else clean_name(typed)
    if not name:
        raise Refusal(Reason.ban_whom)
    known, present = club.register.called(name), roll_call.meant_by(club, name)
    player = club.register.put(structs.replace(known or admission.add_player(club, name, claimed=False), banned=True))
    _put_out(club, present, player.id, Refusal(Reason.banned), step)
    if not known and not present:
        return _logged(h.Done.of(Outcome.only_name_banned, name=name), step)
    step.emit(Log(f"Banned {player.name}."))
    outcome = Outcome.person_banned if club.records.door.locked else Outcome.person_banned_while_unlocked
    return h.Done.of(outcome, name=player.name)


def _unban(club: ClubState, player: Player, step: ClubStep) -> h.Done:
    if not player.banned:
        raise Refusal(Reason.is_not_banned, name=player.name)
    if player.is_only_a_name:
        club.register.drop(player)
    else:
        club.register.put(structs.replace(player, banned=False))
    return _logged(h.Done.of(Outcome.unbanned, name=player.name), step)


# Names and records


def _rename(club: ClubState, command: h.Rename, step: ClubStep) -> h.Answer:
    found = roll_call.meant_by(club, command.name, command.table)
    if roll_call.are_several_people(found):
        return h.Unclear([place.person for place in found])
    player = club.records.players.get(found[0].player) if found else _player_called(club, command.name)
    if not (new := clean_name(command.new)):
        raise Refusal(Reason.blank_name)
    if (owner := club.register.called(new)) and owner is not player:
        raise Refusal(Reason.new_name_banned if owner.banned else Reason.new_name_taken, name=owner.name)
    if player:
        editing.rename(club, player, new, step, by_host=True)
        return h.Done.of(Outcome.renamed, old=player.name, new=new)
    for guest in found:
        if guest.seat:
            step.emit(TellTable(guest.person.table, table_commands.RenameSeat(guest.seat, new)))
        elif guest.connection is not None:
            step.emit(TellTable(guest.person.table, table_commands.RenameWatcher(guest.connection, new)))
    return h.Done.of(Outcome.renamed, old=found[0].person.name, new=new)


def _give(club: ClubState, command: h.Give, step: ClubStep) -> h.Done:
    if not command.to:
        return _logged(giving.give(club, command.name, command.request, step), step)
    player = _player_called(club, command.name)
    if player.banned:
        raise Refusal(Reason.is_banned, name=player.name)
    return giving.merge(club, player, _player_called(club, command.to), step)


def _forget(club: ClubState, player: Player, step: ClubStep) -> h.Done:
    _put_out(club, [], player.id, Refusal(Reason.removed), step)
    club.register.drop(player)
    return h.Done.of(Outcome.forgotten, name=player.name)


def _reset(club: ClubState, step: ClubStep) -> h.Done:
    """Erase every player. Those who are banned, listed or connected stay, with nothing on their record."""
    if club.records.tournament:
        rounds.call_off(club, step)
    places.erase_all(club)
    for player in list(club.records.players.values()):
        if player.banned or player.listed or club.is_connected(player.id):
            club.register.put(structs.replace(player, ever=Score(), on_that_day=Score(), day=""))
            club.register.put_history(player, None)
        else:
            club.register.drop(player)
    if club.records.door.locked:
        return _logged(h.Done.of(Outcome.all_reset_while_locked), step)
    return _logged(h.Done.of(Outcome.all_reset_but_class if club.register.class_size else Outcome.all_reset), step)
