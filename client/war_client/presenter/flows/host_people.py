"""The host's list of players, and what the host can do to each of them."""

from collections.abc import Sequence

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import carry_out, carry_out_if_sure, fetch, list_people
from war_client.presenter.flows.host_requests import answer_request, request_item, stop_item
from war_client.presenter.flows.items import back_item
from war_client.presenter.flows.progress import show_progress
from war_client.presenter.menu import Menu, ask, pick
from war_client.presenter.person_tiles import accuracy, is_onlooker, needs_help
from war_client.presenter.roll_call import RollCall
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


def manage_people(context: Context, roll_call: RollCall, own_name: str) -> Flow[None]:
    """Show the list of players, below any requests to be let in, until the host goes back.

    What it says of each person is live. Its names do not change by themselves, so none moves just as it is picked.
    """
    while everyone := (yield from list_people(context)):
        roll_call.take(everyone)
        people = in_order(everyone.people)
        if everyone.locked:
            lock = Item("unlock", tr("Unlock the server"), tr("new names must ask you now"))
        else:
            lock = Item("lock", tr("Lock the server"), tr("so that new names must ask you"))
        refresh = Item("refresh", tr("Refresh the list"))
        requests = {request_item(request).id: request for request in everyone.requests}
        stops = {stop_item(stop).id: stop for stop in everyone.stops}
        extras = [*map(request_item, everyone.requests), *map(stop_item, everyone.stops), refresh, lock, reset_item()]
        picked = yield from _choose_person(context, tr("Players"), _headcount(people), people, extras)
        if picked is None:
            return
        if isinstance(picked, h.Person):
            yield from manage_person(context, picked, roll_call, own_name)
        elif picked in requests:
            yield from answer_request(context, requests[picked])
        elif picked in stops:
            yield from carry_out(context, h.Unblock(stops[picked].address))
        elif picked == lock.id:
            yield from carry_out(context, h.Lock(not everyone.locked))
        elif picked == reset_item().id:
            yield from reset(context, everyone)


def manage_onlookers(context: Context, roll_call: RollCall) -> Flow[None]:
    """List the guests who have no seat, and so no tile on the dashboard."""
    onlookers = list(filter(is_onlooker, roll_call.everyone.people))
    text = tr("Guests who have no seat are listed here. An open projector is one of them.")
    picked = yield from _choose_person(context, tr("Onlookers"), text, onlookers, [back_item()])
    if isinstance(picked, h.Person):
        yield from manage_person(context, picked, roll_call, own_name="")


def who_may_play(everyone: h.People) -> tuple[str, str]:
    """A sentence on the lock, and one on whether only the class may play."""
    lock = tr("Locked: new names must ask you.") if everyone.locked else tr("The server is not locked.")
    if everyone.list_closed:
        return lock, tr("Only the class may play.")
    return lock, tr("Earlier players may play too.") if everyone.locked else tr("Others may play too.")


def reset_item() -> Item:
    return Item("reset", tr("Start afresh"), tr("erase every record"))


def reset(context: Context, everyone: h.People) -> Flow[None]:
    """Erase every record, once the host has been told whose they are, and whom the lock would then keep out."""
    players = [person for person in in_order(everyone.people) if not person.guest]
    text = []
    if players:
        some_of_them = Plural(
            "The records and progress of {names} and {count} more are erased for good.",
            "The records and progress of {names} and {count} more are erased for good.",
        )
        all_of_them = Phrase("The records and progress of {names} are erased for good.")
        text.append(sentence_naming([person.name for person in players], all_of_them, some_of_them))
    text.append(
        tr("Past tournaments are erased, and any that is on is called off. Bans, the lock and the class list stay.")
    )
    if everyone.locked and (absent := [each.name for each in players if each.doing == "absent" and not each.listed]):
        some_of_them = Plural(
            "The lock will then keep out {names} and {count} more.",
            "The lock will then keep out {names} and {count} more.",
        )
        text.append(sentence_naming(absent, Phrase("The lock will then keep out {names}."), some_of_them))
    yield from carry_out_if_sure(context, h.Reset(), tr("Start afresh?"), tr("Yes: Start afresh"), *text)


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
    if person.today.answered:
        labels.append(accuracy(person.today))
    if needs_help(person):
        labels.append(tr("needs help"))
    return ", ".join(labels)


def _description(person: h.Person) -> str:
    """The text at the top of one person's menu."""
    facts = [_DOING_SENTENCES[_doing(person)]()]
    if person.doing == "seated" and not person.here:
        facts.append(tr("A seat is kept for them."))
    if person.today.answered:
        facts.append(tr("Sums right today: {accuracy}.", accuracy=accuracy(person.today)))
    if person.listed:
        facts.append(tr("On the class list."))
    if person.guest:
        facts.append(tr("A guest."))
    if person.reported:
        facts.append(tr("In a browser, whose address is reported as {address}.", address=person.address))
    elif person.address:
        facts.append(tr("Connected from {address}.", address=person.address))
    return " ".join(facts)


def _people_menu(
    context: Context, title: str, text: str, before: Sequence[Item], people: dict[str, h.Person], after: Sequence[Item]
) -> Menu:
    """Make a menu of people, between other items, whose details follow the roll call.

    In plain mode they do not, since the whole menu would be read out again after every sum.
    """
    roll_call = context.roll_call if context.settings.controls != "lines" else None

    def items() -> list[Item]:
        latest = {each.id: each for each in roll_call.everyone.people if each.id} if roll_call else {}
        lines = [
            Item(id, with_animal(person.name, person.animal), _labels(latest.get(person.id, person)))
            for id, person in people.items()
        ]
        return [*before, *lines, *after]

    return Menu(title, lambda: [text], items)


def _choose_person(
    context: Context, title: str, text: str, people: list[h.Person], extras: Sequence[Item]
) -> Flow[h.Person | str | None]:
    """Offer people a page at a time, with a search. Return a person, the id of one of the `extras`, or None."""
    sought = ""
    first = 0
    while True:
        found = [person for person in people if fold(sought) in fold(person.name)]
        page = {f"person {index}": person for index, person in enumerate(found[first : first + PAGE], first)}
        more = []
        if (left := len(found) - first - PAGE) > 0:
            more.append(Item("more", tr("More names"), trn("{count} more", "{count} more", left)))
        if sought:
            matches = trn(
                "{count} with {text} in their name.", "{count} with {text} in their name.", len(found), text=sought
            )
            menu = _people_menu(context, title, matches, [], page, [*more, Item("find", tr("Find another"))])
        else:
            find = [Item("find", tr("Find a name"))] if len(people) > MOST_WITHOUT_SEARCH else []
            menu = _people_menu(context, title, text, [*find, *extras], page, more)
        picked: str | None = yield menu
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
    progress = Item("progress", tr("Progress"), tr("their facts, and their days"))
    pictures = Item("pictures", tr("Give new pictures"))
    rename = Item("rename", tr("Rename"))
    remove = Item("remove", tr("Remove"), tr("until they join again"))
    ban = Item("ban", tr("Ban"), tr("remove them, and keep them out"))
    give = Item("give", tr("Let in on another device"), tr("the next to ask for the name"))
    merge = Item("merge", tr("Merge with another record"), tr("if they have played under two names"))
    forget = Item("forget", tr("Forget"), tr("erase the name and its record"))
    if is_host:
        return [progress, rename]
    if person.guest:
        return [rename, remove, ban] if person.doing == "seated" else [remove]
    if person.doing == "banned":
        return [Item("unban", tr("Unban")), progress, rename, forget]
    if person.doing == "absent":
        return [progress, rename, pictures, give, merge, ban, forget]
    return [progress, rename, pictures, give, merge, remove, ban, forget]


def manage_person(context: Context, person: h.Person, roll_call: RollCall, own_name: str) -> Flow[None]:
    """Offer what can be done about one person, and do it."""
    name = person.name
    # Guests of one name are told apart by their table, or "-" for none. A player's name is enough, wherever they go.
    table = (person.table or "-") if person.guest else ""
    is_host = name == own_name and not person.guest
    match (yield pick(name, _person_items(person, is_host), _description(person))):
        case "progress":
            yield from show_progress(context, name, person.in_match)
        case "remove":
            question = tr("Remove {name}?", name=name)
            yes = tr("Yes: Remove {name}", name=name)
            cost = tr("{name} is sent off the server, and can join again.", name=name)
            yield from carry_out_if_sure(context, h.Remove(name, table), question, yes, cost, *_also_lost(person))
        case "ban":
            question = tr("Ban {name}?", name=name)
            yes = tr("Yes: Ban {name}", name=name)
            cost = tr("{name} is sent off the server, and kept out until you unban them.", name=name)
            yield from carry_out_if_sure(context, h.Ban(name), question, yes, cost, *_also_lost(person))
        case "unban":
            yield from carry_out(context, h.Unban(name))
        case "rename":
            if new := (yield ask(tr("Rename {name}", name=name), tr("What shall they be called?"))):
                yield from carry_out(context, h.Rename(name, new, table))
        case "pictures":
            yield from give_new_pictures(context, name)
        case "give":
            yield from carry_out(context, h.Give(name))
        case "merge":
            people = in_order(roll_call.everyone.people)
            others = [each for each in people if not each.guest and each.name not in (name, own_name)]
            yield from _merge_records(context, name, others)
        case "forget":
            question = tr("Forget {name}?", name=name)
            yes = tr("Yes: Forget {name}", name=name)
            cost = tr("The record and progress of {name} are erased for good.", name=name)
            yield from carry_out_if_sure(context, h.Forget(name), question, yes, cost, *_also_lost(person))


def _also_lost(person: h.Person) -> list[str]:
    """What else someone loses by being sent off the server."""
    lost = []
    if person.in_match:
        lost.append(tr("They forfeit the match that they are playing."))
    if person.entered:
        lost.append(tr("They leave the tournament."))
    return lost


def give_new_pictures(context: Context, name: str) -> Flow[None]:
    """Change a player's secret pictures, if the host is sure. The notice then names the new ones."""
    question = tr("New pictures for {name}?", name=name)
    cost = tr("The old ones will stop working.")
    yield from carry_out_if_sure(context, h.NewPictures(name), question, tr("Yes: Give new pictures"), cost)


def _merge_records(context: Context, name: str, others: list[h.Person]) -> Flow[None]:
    """Add the record of one of the `others` to this player's, once the host has been shown both."""
    title = tr("Who else is {name}?", name=name)
    picked = yield from _choose_person(
        context, title, tr("Pick the other name that they have played under."), others, []
    )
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
