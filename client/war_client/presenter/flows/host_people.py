"""The host's list of players, and what the host can do to each of them."""

from collections.abc import Sequence

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, fetch, list_people
from war_client.presenter.flows.host_requests import answer_request, request_item, stop_item
from war_client.presenter.menu import ask, pick
from war_client.presenter.view import Item
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol.pictures import emoji_of
from war_protocol.text import fold
from war_words import Phrase, Plural, isolated, listed, tr, trn

PAGE = 40
"""The most names that one menu lists."""
MOST_WITHOUT_SEARCH = 8
"""A list with more names than this offers a search."""
MOST_NAMED = 6
"""The most names in a sentence about a crowd."""
_DOING_LABELS = {
    "seated": Phrase("at a table"),
    "watching": Phrase("watching"),
    "lobby": Phrase("in the lobby"),
    "banned": Phrase("banned"),
    "absent": Phrase("not here"),
}
_DOING_SENTENCES = {
    "seated": Phrase("At a table."),
    "watching": Phrase("Watching."),
    "lobby": Phrase("In the lobby."),
    "banned": Phrase("Banned."),
    "absent": Phrase("Not here."),
}


def manage_people(context: Context, own_name: str) -> Flow[None]:
    """Show the list of players, below any requests to be let in, until the host goes back.

    The list does not update by itself, so that no name moves just as the host picks it.
    """
    while everyone := (yield from list_people(context)):
        people = in_order(everyone.people)
        if everyone.locked:
            lock = Item("unlock", tr("Unlock the server"), tr("nobody new can play now"))
        else:
            lock = Item("lock", tr("Lock the server"), tr("so that nobody new can play"))
        refresh = Item("refresh", tr("Refresh the list"))
        reset = Item("reset", tr("Start afresh"), tr("erase every record"))
        requests = {request_item(request).id: request for request in everyone.requests}
        stops = {stop_item(stop).id: stop for stop in everyone.stops}
        extras = [*map(request_item, everyone.requests), *map(stop_item, everyone.stops), refresh, lock, reset]
        picked = yield from _choose_person(tr("Players"), _headcount(people), people, extras)
        if picked is None:
            return
        if isinstance(picked, h.Person):
            yield from _manage_person(context, picked, people, own_name)
        elif picked in requests:
            yield from answer_request(context, requests[picked])
        elif picked in stops:
            yield from carry_out(context, h.Unblock(stops[picked].address))
        elif picked == lock.id:
            yield from carry_out(context, h.Lock(not everyone.locked))
        elif picked == reset.id:
            cost = tr(
                "Every record is erased, and any tournament is called off. Bans, the lock and the class list stay."
            )
            yield from carry_out_if_sure(context, h.Reset(), tr("Start afresh?"), tr("Yes: Start afresh"), cost)


def in_order(people: Sequence[h.Person]) -> list[h.Person]:
    """Sort people for the list: those who are here come first, and the absent last."""
    group = {"banned": 1, "absent": 2}
    return sorted(people, key=lambda each: (not each.here, group.get(_doing(each), 0), fold(each.name)))


def with_animal(name: str, animal: str) -> str:
    """A name as an item's label. The animal comes last, since plain mode picks an item by how its label begins."""
    return f"{name} {emoji_of(animal)}".rstrip()


def sentence_naming(names: Sequence[str], all_of_them: Phrase, some_of_them: Plural) -> str:
    """Write a sentence that has all the `names`, or for a crowd the first few and a `count` of the rest."""
    unnamed = len(names) - MOST_NAMED
    if unnamed <= 1:  # one more name takes no more room than "1 more"
        return all_of_them(names=listed(names))
    return some_of_them(unnamed, names=", ".join(isolated(name) for name in names[:MOST_NAMED]))


def _headcount(people: list[h.Person]) -> str:
    here = sum(1 for person in people if person.here)
    banned = sum(1 for person in people if person.doing == "banned")
    absent = len(people) - here - banned
    return tr("{here} here, {absent} not here, {banned} banned.", here=here, absent=absent, banned=banned)


def _doing(person: h.Person) -> str:
    """What the list says that someone is doing. Whoever is away is not here, even if a seat is kept for them."""
    return person.doing if person.here or person.doing == "banned" else "absent"


def _labels(person: h.Person) -> str:
    """The short facts that follow a name in the list."""
    labels = [_DOING_LABELS[_doing(person)]()]
    if person.guest:
        labels.append(tr("a guest"))
    return ", ".join(labels)


def _description(person: h.Person) -> str:
    """The text at the top of one person's menu."""
    facts = [_DOING_SENTENCES[_doing(person)]()]
    if person.doing == "seated" and not person.here:
        facts.append(tr("A seat is kept for them."))
    if person.listed:
        facts.append(tr("On the class list."))
    if person.guest:
        facts.append(tr("A guest."))
    if person.reported:
        facts.append(tr("In a browser, whose address is reported as {address}.", address=person.address))
    elif person.address:
        facts.append(tr("Connected from {address}.", address=person.address))
    return " ".join(facts)


def _choose_person(
    title: str, text: str, people: list[h.Person], extras: Sequence[Item]
) -> Flow[h.Person | str | None]:
    """Offer people a page at a time, with a search. Return a person, the id of one of the `extras`, or None."""
    sought = ""
    first = 0
    while True:
        found = [person for person in people if fold(sought) in fold(person.name)]
        page = {f"person {index}": person for index, person in enumerate(found[first : first + PAGE], first)}
        items = [Item(id, with_animal(person.name, person.animal), _labels(person)) for id, person in page.items()]
        if (left := len(found) - first - PAGE) > 0:
            items.append(Item("more", tr("More names"), trn("{count} more", "{count} more", left)))
        if sought:
            matches = trn(
                "{count} with {text} in their name.", "{count} with {text} in their name.", len(found), text=sought
            )
            picked: str | None = yield pick(title, [*items, Item("find", tr("Find another"))], matches)
        else:
            find = [Item("find", tr("Find a name"))] if len(people) > MOST_WITHOUT_SEARCH else []
            picked = yield pick(title, [*find, *extras, *items], text)
        if picked in page:
            return page[picked]
        if picked == "find":
            sought = (yield ask(tr("Find a name"), tr("Type any part of it."))) or ""
            first = 0
        elif picked == "more":
            first += PAGE
        elif picked is None and (sought or first):  # back to the top of the whole list
            sought = ""
            first = 0
        else:
            return picked


def _person_items(person: h.Person, is_host: bool) -> list[Item]:
    """List what the host can do to this person.

    Hosts cannot shut themselves out. A guest has no record to merge or erase, and has a name only while seated.
    """
    rename = Item("rename", tr("Rename"))
    remove = Item("remove", tr("Remove"), tr("until they join again"))
    ban = Item("ban", tr("Ban"), tr("remove them, and keep them out"))
    give = Item("give", tr("Let in on another device"), tr("the next to ask for the name"))
    merge = Item("merge", tr("Merge with another record"), tr("if they have played under two names"))
    forget = Item("forget", tr("Forget"), tr("erase the name and its record"))
    if is_host:
        return [rename]
    if person.guest:
        return [rename, remove, ban] if person.doing == "seated" else [remove]
    if person.doing == "banned":
        return [Item("unban", tr("Unban")), rename, forget]
    if person.doing == "absent":
        return [rename, ban, give, merge, forget]
    return [rename, remove, ban, give, merge, forget]


def _manage_person(context: Context, person: h.Person, people: list[h.Person], own_name: str) -> Flow[None]:
    name = person.name
    # Guests of one name are told apart by their table, or "-" for none. A player's name is enough, wherever they go.
    table = (person.table or "-") if person.guest else ""
    is_host = name == own_name and not person.guest
    match (yield pick(name, _person_items(person, is_host), _description(person))):
        case "remove":
            yield from carry_out(context, h.Remove(name, table))
        case "ban":
            yield from carry_out(context, h.Ban(name))
        case "unban":
            yield from carry_out(context, h.Unban(name))
        case "rename":
            if new := (yield ask(tr("Rename {name}", name=name), tr("What shall they be called?"))):
                yield from carry_out(context, h.Rename(name, new, table))
        case "give":
            yield from carry_out(context, h.Give(name))
        case "merge":
            others = [each for each in people if not each.guest and each.name not in (name, own_name)]
            yield from _merge_records(context, name, others)
        case "forget":
            question = tr("Forget {name}?", name=name)
            yes = tr("Yes: Forget {name}", name=name)
            yield from carry_out_if_sure(context, h.Forget(name), question, yes, tr("Their record is erased for good."))


def _merge_records(context: Context, name: str, others: list[h.Person]) -> Flow[None]:
    """Add the record of one of the `others` to this player's, once the host has been shown both."""
    title = tr("Who else is {name}?", name=name)
    picked = yield from _choose_person(title, tr("Pick the other name that they have played under."), others, [])
    if not isinstance(picked, h.Person):
        return
    other = picked.name
    report = yield from fetch(context, h.ShowStandings(), h.Report)
    if report is None:
        return
    question = tr("Make {other} into {name}?", other=other, name=name)
    yes = tr("Yes: Make {other} into {name}", other=other, name=name)
    cost = tr("The records of {name} and {other} become one, and the name {other} is gone.", name=name, other=other)
    records = [_matches_played(each, report.standings) for each in (name, other)]
    yield from carry_out_if_sure(context, h.Give(name, other), question, yes, " ".join(filter(None, [*records, cost])))


def _matches_played(name: str, standings: club.Standings) -> str:
    """A sentence on the size of a player's record. It is empty if the standings are too short to say."""
    played = {row.name: row.ever.played for row in standings.ever}
    if name not in played and len(played) < standings.total:
        return ""
    return trn("{name} has played {count} match.", "{name} has played {count} matches.", played.get(name, 0), name=name)
