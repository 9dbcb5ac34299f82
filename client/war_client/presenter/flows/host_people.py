"""The host's list of everyone, and what may be done about each."""

from collections.abc import Sequence

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, who
from war_client.presenter.menu import ask, pick
from war_client.presenter.view import Item
from war_protocol import host_commands as h
from war_protocol.text import fold

PAGE, FEW = 40, 8
"""The most names in one list, and the most for which it offers no search."""
DOING = {
    "seated": "at a table",
    "watching": "watching",
    "lobby": "in the lobby",
    "banned": "banned",
    "absent": "not here",
}


def manage_people(context: Context, own_name: str) -> Flow[None]:
    """The list is as it was when it opened, so that no name moves under the host's finger."""
    while everyone := (yield from who(context)):
        people = each_once(everyone.people)
        door = Item("lock", "Lock the server", "so that nobody new can play")
        if everyone.locked:
            door = Item("unlock", "Unlock the server", "nobody new can play now")
        extras = [Item("refresh", "Refresh the list"), door, Item("reset", "Start afresh", "erase every record")]
        picked = yield from _choose("Players", _headcount(people), people, extras)
        if picked is None:
            return
        if isinstance(picked, h.Person):
            yield from _deal_with(context, picked, people, own_name)
        elif picked == door.id:
            yield from carry_out(context, h.Lock(not everyone.locked))
        elif picked == "reset":
            consequence = "Every player's record is erased, and any tournament is called off. Bans and the lock stay."
            yield from carry_out_if_sure(context, h.Reset(), "Start afresh", consequence)


def each_once(people: Sequence[h.Person]) -> list[h.Person]:
    """A player may be in two places. Those who are here come first, then the banned, then the absent."""
    distinct: dict[object, h.Person] = {}
    for index, person in enumerate(people):
        distinct.setdefault(index if person.guest else person.name, person)
    later = {"banned": 1, "absent": 2}
    return sorted(distinct.values(), key=lambda person: (later.get(person.doing, 0), fold(person.name)))


def _headcount(people: list[h.Person]) -> str:
    here, banned = sum(1 for each in people if each.address), sum(1 for each in people if each.doing == "banned")
    return f"{here} here, {len(people) - here - banned} not here, {banned} banned."


def _item(id: str, person: h.Person) -> Item:
    facts = [DOING[person.doing]]
    if person.doing == "seated" and not person.address:
        facts.append("away")
    if person.guest:
        facts.append("a guest")
    return Item(id, person.name, ", ".join(facts))


def _choose(title: str, text: str, people: list[h.Person], extras: Sequence[Item] = ()) -> Flow[h.Person | str | None]:
    """Return a person, the id of an extra, or None."""
    sought, first = "", 0
    while True:
        found = [person for person in people if fold(sought) in fold(person.name)]
        items = [_item(f"person {at}", person) for at, person in enumerate(found)][first : first + PAGE]
        if (left := len(found) - first - PAGE) > 0:
            items.append(Item("more", "More names", f"{left} more"))
        if sought:
            picked = yield pick(
                title, [*items, Item("find", "Find another")], f"{len(found)} with {sought} in their name."
            )
        else:
            find = [Item("find", "Find a name")] if len(people) > FEW else []
            picked = yield pick(title, [*find, *extras, *items], text)
        if picked == "find":
            sought, first = (yield ask("Find a name", "Type any part of it.")) or "", 0
        elif picked == "more":
            first += PAGE
        elif picked is None and (sought or first):
            sought, first = "", 0
        elif picked and picked.startswith("person "):
            return found[int(picked.removeprefix("person "))]
        else:
            return str(picked) if picked else None


def _options(person: h.Person, is_host: bool) -> list[Item]:
    """The host is not offered a way to shut themselves out. A guest has no record, and a name only while seated."""
    remove = Item("remove", "Remove", "until they join again")
    ban, rename = Item("ban", "Ban", "remove them, and keep them out"), Item("rename", "Rename")
    give = Item("give", "Hand the name to another device", "with its record")
    forget = Item("forget", "Forget", "erase the name and its record")
    if is_host:
        return [rename]
    if person.guest:
        return [rename, remove, ban] if person.doing == "seated" else [remove]
    if person.doing == "banned":
        return [Item("unban", "Unban"), rename, forget]
    if person.doing == "absent":
        return [rename, ban, give, forget]
    return [rename, remove, ban, give, forget]


def _deal_with(context: Context, person: h.Person, people: list[h.Person], own_name: str) -> Flow[None]:
    name = person.name
    table = (person.table or "-") if person.guest else ""  # a player may have moved on, and is known by name anyway
    about = f"{_item('', person).detail.capitalize()}{f', from {person.address}' if person.address else ''}."
    picked = yield pick(name, _options(person, name == own_name and not person.guest), about)
    if picked == "remove":
        yield from carry_out(context, h.Remove(name, table))
    elif picked == "ban":
        yield from carry_out(context, h.Ban(name))
    elif picked == "unban":
        yield from carry_out(context, h.Unban(name))
    elif picked == "rename" and (new := (yield ask(f"Rename {name}", "What shall they be called?"))):
        yield from carry_out(context, h.Rename(name, new, table))
    elif picked == "give":
        others = [each for each in people if each.address and not each.guest and each.name not in (name, own_name)]
        yield from _give(context, name, others)
    elif picked == "forget":
        yield from carry_out_if_sure(context, h.Forget(name), f"Forget {name}", "Their record is erased for good.")


def _give(context: Context, name: str, others: list[h.Person]) -> Flow[None]:
    text = "If they have joined under another name, pick that."
    picked = yield from _choose(
        f"Which device is {name}'s?", text, others, [Item("next", "The next to ask for the name")]
    )
    if isinstance(picked, h.Person):
        deed, consequence = f"Make {picked.name} into {name}", f"The name {picked.name} will be gone."
        yield from carry_out_if_sure(context, h.Give(name, picked.name), deed, consequence)
    elif picked:
        yield from carry_out(context, h.Give(name))
