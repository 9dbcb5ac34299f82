"""The other people who are here on the server: where they are, and the sentences that say so."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from war_client.session.membership import Membership
from war_protocol.club import Neighbour
from war_words import Plural, listed, trn

MOST_NAMED = 4
"""The largest group whose people are named. A larger one is only counted."""

_NAMED = {
    "waiting": Plural("{names} is waiting to play.", "{names} are waiting to play."),
    "another_table": Plural("{names} is at another table.", "{names} are at another table."),
    "private": Plural("{names} is at a private table.", "{names} are at a private table."),
    "playing": Plural("{names} is playing.", "{names} are playing."),
    "watching": Plural("{names} is watching.", "{names} are watching."),
    "lobby": Plural("{names} is in the lobby.", "{names} are in the lobby."),
}


class Group(NamedTuple):
    """The people who sit at one public table."""

    table: str
    names: list[str]
    is_playing: bool


def neighbours(membership: Membership, without: Collection[str] = ()) -> list[Neighbour]:
    """Everyone who is here, apart from ourselves and the people with these names."""
    return [person for person in membership.here.people if person.name not in (membership.name, *without)]


def groups(people: Sequence[Neighbour]) -> list[Group]:
    """Sort the people who sit at public tables by their table."""
    by_table: dict[str, list[Neighbour]] = {}
    for person in people:
        if person.table and person.doing in ("waiting", "playing"):
            by_table.setdefault(person.table, []).append(person)
    return [
        Group(table, [person.name for person in seated], any(person.doing == "playing" for person in seated))
        for table, seated in by_table.items()
    ]


def describe(people: Sequence[Neighbour], from_a_table: bool = False) -> str:
    """Say who these people are and what they are doing, with a sentence for each thing that is being done."""
    sentences = []
    for doing, sentence in _NAMED.items():
        names = [person.name for person in people if _doing(person, from_a_table) == doing]
        if len(names) > MOST_NAMED:
            sentences.append(_counted(doing, len(names)))
        elif names:
            sentences.append(sentence(len(names), names=listed(names)))
    return " ".join(sentences)


def _doing(person: Neighbour, from_a_table: bool) -> str:
    """The key of the sentence about this person. At a table, "waiting" would be taken to mean waiting for a seat."""
    if person.doing != "waiting":
        return person.doing
    if not person.table:
        return "private"
    return "another_table" if from_a_table else "waiting"


def _counted(doing: str, count: int) -> str:
    match doing:
        case "waiting":
            return trn("{count} person is waiting to play.", "{count} people are waiting to play.", count)
        case "another_table":
            return trn("{count} person is at another table.", "{count} people are at other tables.", count)
        case "private":
            return trn("{count} person is at a private table.", "{count} people are at private tables.", count)
        case "playing":
            return trn("{count} person is playing.", "{count} people are playing.", count)
        case "watching":
            return trn("{count} person is watching.", "{count} people are watching.", count)
    return trn("{count} person is in the lobby.", "{count} people are in the lobby.", count)
