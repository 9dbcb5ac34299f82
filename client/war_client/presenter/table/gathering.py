"""Who is at a live table: the waiting room, and the news of people coming and going."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from war_client.presenter import sentences
from war_client.presenter.games import game_name
from war_client.presenter.view import Chair, WaitingRoomView
from war_game.rules import VARIANTS, parse_rules
from war_protocol.messages import Sitter, Table

_NEWS = {
    "away": "{name} has lost the connection. The seat is held for {grace:.0f} seconds.",
    "stand_in": "A stand-in is playing for {name}.",
    "here": "{name} is back.",
    "gone": "{name} has left.",
}


def has_company(table: Table) -> bool:
    """Whether there is more than one person or program here, besides the house's bots."""
    return len([sitter for sitter in table.seats if sitter.state not in ("house", "gone")]) > 1


def has_free_seat(table: Table) -> bool:
    return len(table.seats) < table.size


def others(table: Table, sitters: Sequence[Sitter]) -> list[str]:
    """The names of these, without our own."""
    own = None if table.you is None else table.seats[table.you]
    return [sitter.name for sitter in sitters if sitter is not own]


def awaited(table: Table) -> str:
    """Whom the next deal waits for."""
    if unready := [seat.name for seat in table.seats if not seat.ready]:
        return sentences.listed(unready)
    return sentences.counted((table.size if table.fixed else 2) - len(table.seats), "more player")


def renamed(old: Table, new: Table) -> dict[str, str]:
    """New names by old. A seat changes hands in one step only between matches, and for someone who was in line."""
    if len(old.seats) != len(new.seats) or old.phase != new.phase or (old.next and new.phase != "playing"):
        return {}
    before, after = [sitter.name for sitter in old.seats], [sitter.name for sitter in new.seats]
    return {was: now for was, now in zip(before, after, strict=True) if was not in after and now not in before}


def news(old: Table, new: Table) -> Iterator[str]:
    changed = renamed(old, new)
    for name in changed.values():
        yours = new.you is not None and new.seats[new.you].name == name
        yield f"{'You are' if yours else 'A player is'} now called {name}."  # the old name may be a rude one
    old = structs.replace(old, seats=[structs.replace(s, name=changed.get(s.name, s.name)) for s in old.seats])
    yield from _comings_and_goings(old, new)
    yield from (f"{name} is waiting for a seat." for name in new.next if name not in old.next)
    if new.rules != old.rules:
        yield f"The next game is {game_name(parse_rules(new.rules))}."
    if new.phase == "playing":
        yield from _agreements(old, new)


def _agreements(old: Table, new: Table) -> Iterator[str]:
    if new.paused != old.paused:
        yield f"{new.paused} has stopped the clocks." if new.paused else "The clocks are running again."
    would_finish = {sitter.name for sitter in old.seats if sitter.finish}
    for sitter in new.seats:
        if sitter.finish and sitter.name not in would_finish:
            yield f"{sitter.name} would like to finish early."
        elif sitter.name in would_finish and not sitter.finish:
            yield f"{sitter.name} would rather play on."


def _comings_and_goings(old: Table, new: Table) -> Iterator[str]:
    before = {sitter.name: sitter.state for sitter in old.seats}
    for sitter in new.seats:
        was = before.pop(sitter.name, None)
        stand_in_ends = was == "stand_in" and new.phase == "waiting"
        if was is None:
            yield f"{sitter.name} sits down."
        elif sitter.state != was and sitter.state == "away" and not sitter.grace:
            yield f"{sitter.name} is away."
        elif sitter.state != was and sitter.state in _NEWS and not stand_in_ends:
            yield _NEWS[sitter.state].format(name=sitter.name, grace=sitter.grace)
    for name, was in before.items():
        if new.phase == "dealing" and was != "gone":
            yield f"The match starts without {name}."
        elif was != "gone":
            yield _NEWS["gone"].format(name=name)


def room_view(table: Table, invitation: Sequence[str]) -> WaitingRoomView:
    if table.code and has_free_seat(table):
        invitation = [*invitation, f"This table's code is {table.code}"]
    chairs = [Chair("free seat", taken=False)] * table.size
    for index, sitter in enumerate(table.seats[: table.size]):
        state = "away" if sitter.state == "away" else "ready" if sitter.ready else "not yet"
        chairs[index] = Chair(sitter.name, True, f"you, {state}" if index == table.you else state)
    return WaitingRoomView(VARIANTS[parse_rules(table.rules).variant].meaning, tuple(invitation), tuple(chairs))


def room_spoken(table: Table, invitation: Sequence[str]) -> str:
    seated = sentences.listed([sitter.name for sitter in table.seats])
    lines = [f"A table for {game_name(parse_rules(table.rules))}, with {seated}."]
    if table.code and has_free_seat(table):
        lines.append(f"Its code is {table.code}.")
    return " ".join([*lines, *invitation])
