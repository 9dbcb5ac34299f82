"""Who is at a live table: the waiting room, and the news of people coming and going."""

from collections.abc import Iterator, Sequence

from war_client.presenter.faces import animal_of
from war_client.presenter.games import about
from war_client.presenter.view import Chair, WaitingRoomView
from war_game.names import game_name
from war_game.rules import parse_rules
from war_protocol.messages import Sitter, Table
from war_protocol.pictures import ANIMALS
from war_words import listed, tr, tr_as, trn


def has_company(table: Table) -> bool:
    """Whether there is more than one person or program here, besides the house's bots."""
    return len([sitter for sitter in table.seats if sitter.state not in ("house", "gone")]) > 1


def companions(table: Table) -> list[str]:
    """The names of the other people and programs who have a seat here, and are not away."""
    return others(table, [sitter for sitter in table.seats if sitter.state == "here"])


def seat_is_coming(table: Table) -> bool:
    """Whether our place in line will get us a seat when the match is over, and someone is here to finish that match."""
    staying = len(companions(table))
    return staying > 0 and table.in_line <= table.size - staying


def lacks_only_players(table: Table) -> bool:
    """Whether the deal waits for a free seat to be filled, and not for anyone who is here to agree."""
    unready = [sitter for sitter in table.seats if sitter.state == "here" and not sitter.ready]
    present = [sitter for sitter in table.seats if sitter.state in ("here", "house")]
    return len(present) < (table.size if table.fixed else 2) and not others(table, unready)


def has_free_seat(table: Table) -> bool:
    return len(table.seats) < table.size


def plays_on_another_device(table: Table, player: str) -> bool:
    """Whether we only watch a match in which our own player has a seat."""
    has_a_seat = any(seat.player == player and seat.state == "here" for seat in table.seats)
    return bool(player) and has_a_seat and table.you is None and table.phase != "waiting"


def others(table: Table, sitters: Sequence[Sitter]) -> list[str]:
    """The names of these sitters, without our own."""
    own = None if table.you is None else table.seats[table.you]
    return [sitter.name for sitter in sitters if sitter is not own]


def can_be_dealt_in(sitter: Sitter) -> bool:
    """Whether a sitter has agreed to play and is not away. Someone who is away is not dealt in at a casual table."""
    return sitter.ready and sitter.state != "away"


def waiting_for(table: Table) -> str:
    """Say whom the next deal waits for."""
    if unready := [seat.name for seat in table.seats if not can_be_dealt_in(seat)]:
        return tr("Waiting for {names}.", names=listed(unready))
    missing = (table.size if table.fixed else 2) - len(table.seats)
    return trn("Waiting for {count} more player.", "Waiting for {count} more players.", missing)


def news(old: Table, new: Table) -> Iterator[str]:
    """Say what has changed between two descriptions of a table."""
    if new.table != old.table:
        if names := companions(new):
            yield tr("You are now at a table with {names}.", names=listed(names))
        return
    before = {sitter.id: sitter for sitter in old.seats}
    if old.you is not None and new.you is not None:  # we may have sat down again after a drop, which is no news
        own = before.pop(old.seats[old.you].id)
        before[new.seats[new.you].id] = own
    elif old.you is not None and old.seats[old.you].state == "away":
        del before[old.seats[old.you].id]
        yield tr("Your seat went to someone who was waiting.")
    for index, sitter in enumerate(new.seats):
        was = before.pop(sitter.id, None)
        if was is None:
            yield tr("{name} sits down.", name=sitter.name)
        else:
            yield from _seat_news(was, sitter, index == new.you, new.phase)
            if new.phase == "waiting" and sitter.host and not was.host and has_company(new):
                yield _new_dealer(sitter, index == new.you)
            if new.phase == "playing":
                yield from _finishing_news(was, sitter, any(each.declined for each in new.seats))
    for sitter in before.values():
        if sitter.state != "gone" and new.phase == "dealing":
            yield tr("The match starts without {name}.", name=sitter.name)
        elif sitter.state != "gone":
            yield tr("{name} has left.", name=sitter.name)
    yield from (tr("{name} is waiting for a seat.", name=name) for name in new.next if name not in old.next)
    if new.rules != old.rules:
        yield _new_game(new)
        if _is_ready(old) and not _is_ready(new):
            yield tr("The game has changed, so you are asked again.")
    if new.phase == "playing" and new.paused != old.paused:
        yield who_takes_a_break(new) or tr("The break is over.")


def _new_game(table: Table) -> str:
    """Name the next game, and whoever chose it if that was someone else."""
    game = game_name(parse_rules(table.rules))
    if names := others(table, [sitter for sitter in table.seats if sitter.id == table.changed_by]):
        return tr("{name} changed the next game to {game}.", name=names[0], game=game)
    return tr("The next game is {game}.", game=game)


def who_takes_a_break(table: Table) -> str:
    """Say who has stopped the clocks, or return "" if they are running."""
    if not table.paused:
        return ""
    if table.you is not None and table.seats[table.you].name == table.paused:
        return tr("You are taking a break.")
    return tr("{name} is taking a break.", name=table.paused)


def _is_ready(table: Table) -> bool:
    return table.you is not None and table.seats[table.you].ready


def _seat_news(was: Sitter, now: Sitter, is_yours: bool, phase: str) -> Iterator[str]:
    name = now.name
    if name != was.name:
        yield tr("You are now called {name}.", name=name) if is_yours else _new_name(now)
    if now.state != was.state:
        stand_in_ends = was.state == "stand_in" and phase == "waiting"
        # A phone that is reopened takes its seat back from the stand-in just before it says that it is awake.
        is_waking = was.state == "stand_in" and now.state == "away" and phase == "playing"
        if is_waking:
            return
        if now.state == "away" and not now.grace:
            yield tr("{name} is away.", name=name)
        elif not stand_in_ends:
            yield from _new_state(now)


def _new_dealer(sitter: Sitter, is_you: bool) -> str:
    return tr("You are now the dealer.") if is_you else tr("{name} is now the dealer.", name=sitter.name)


def _finishing_news(was: Sitter, now: Sitter, is_declined: bool) -> Iterator[str]:
    """An offer that `is_declined` loses all its votes, though nobody has taken one back."""
    took_it_back = was.finish and not now.finish and not is_declined
    if now.finish and not was.finish:
        yield tr("{name} would like to finish early.", name=now.name)
    elif took_it_back or (now.declined and not was.declined):
        yield tr("{name} would rather play on.", name=now.name)


def _new_name(sitter: Sitter) -> str:
    """Say who has a new name by their animal. The old name is left out, since it may be a rude one."""
    if animal := ANIMALS.get(sitter.animal):
        return tr(
            "{picture} ({animal}) is now called {name}.", name=sitter.name, picture=animal.emoji, animal=animal.word()
        )
    return tr("A player is now called {name}.", name=sitter.name)


def _new_state(sitter: Sitter) -> Iterator[str]:
    match sitter.state:
        case "away":
            yield (
                tr("{name} has lost the connection.", name=sitter.name)
                + " "
                + trn(
                    "The seat is held for {count} second.", "The seat is held for {count} seconds.", round(sitter.grace)
                )
            )
        case "stand_in":
            yield tr("A stand-in is playing for {name}.", name=sitter.name)
        case "here":
            yield tr("{name} is back.", name=sitter.name)
        case "gone":
            yield tr("{name} has left.", name=sitter.name)


def room_view(table: Table, invitation: Sequence[str]) -> WaitingRoomView:
    if table.code and has_free_seat(table):
        invitation = [*invitation, tr("This table's code is {code}", code=table.code)]
    chairs = [Chair(tr("free seat"), taken=False)] * table.size
    for index, sitter in enumerate(table.seats[: table.size]):
        state = _readiness(sitter, index == table.you)
        chairs[index] = Chair(sitter.name, True, state, animal_of(sitter), _readiness_picture(sitter))
    return WaitingRoomView(about(parse_rules(table.rules)), tuple(invitation), tuple(chairs), table.code)


def _readiness(sitter: Sitter, is_you: bool) -> str:
    if sitter.state == "away":
        return tr("you, away") if is_you else tr_as("seat", "away")
    if sitter.ready:
        return tr("you, ready") if is_you else tr_as("seat", "ready")
    return tr("you, not ready") if is_you else tr_as("seat", "not ready")


def _readiness_picture(sitter: Sitter) -> str:
    if sitter.state == "away":
        return "💤"
    return "✅" if sitter.ready else "⏳"


def room_spoken(table: Table, invitation: Sequence[str]) -> str:
    """Describe the waiting room to someone who cannot see it."""
    seated = listed(sitter.name for sitter in table.seats)
    lines = [tr("A table for {game}, with {names}.", game=game_name(parse_rules(table.rules)), names=seated)]
    if table.code and has_free_seat(table):
        lines.append(tr("Its code is {code}.", code=table.code))
    return " ".join([*lines, *invitation])
