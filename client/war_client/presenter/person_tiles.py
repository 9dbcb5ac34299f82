"""Describes each person on the server as a tile of the host's dashboard."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count
from unicodedata import normalize

from war_client.presenter.dashboard_view import Filter, FilterButton, PersonTile
from war_protocol.club import Tournament
from war_protocol.host_commands import Person
from war_protocol.pictures import emoji_of
from war_protocol.progress import Day
from war_protocol.text import fold
from war_words import listed, tr, trn

ENOUGH_SUMS = 5
"""How many sums a player must have answered today before the host is told that they need help."""
LOW_ACCURACY = 0.6
"""A player needs help if a smaller share of today's sums than this was right."""


def needs_help(person: Person) -> bool:
    today = person.today
    return not person.bot and today.answered >= ENOUGH_SUMS and today.right < LOW_ACCURACY * today.answered


def accuracy(today: Day) -> str:
    """Today's sums in a few words, or nothing if there have been none."""
    if not today.answered:
        return ""
    percent = 100 * today.right // today.answered
    return tr("{percent}% ({right} of {answered})", percent=percent, right=today.right, answered=today.answered)


def is_onlooker(person: Person) -> bool:
    """Whether this is a guest with no seat. Most have no name, and the projector is one of them."""
    return person.guest and person.doing != "seated"


def is_at_a_table(person: Person) -> bool:
    """Whether this person has a seat that matters. One that is only kept for them between matches does not."""
    return person.doing == "seated" and (person.here or person.in_match)


def is_missing_from(tournament: Tournament, person: Person) -> bool:
    """Whether this is someone who is here, and who could be in the open sign-up but is not."""
    could_enter = person.here and not (person.bot or is_onlooker(person))
    return tournament.stage == "signing_up" and could_enter and not person.entered


def by_id(people: Sequence[Person]) -> dict[str, Person]:
    """Give each person the id of an item. A guest has no id of their own, so is known by their table and name."""
    namesakes: Counter[str] = Counter()
    found = {}
    for person in people:
        key = person.id or f"{person.table} {person.name}"
        namesakes[key] += 1
        found[f"person {namesakes[key]} {key}"] = person
    return found


class TileMaker:
    """Makes the tiles. It numbers the tables, since their ids mean nothing to a teacher, and each keeps its number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def tiles(self, people: Sequence[Person], tournament: Tournament) -> tuple[PersonTile, ...]:
        shown = by_id(sorted((each for each in people if not is_onlooker(each)), key=_class_first))
        seated = defaultdict(list)
        for person in shown.values():
            if is_at_a_table(person):
                seated[person.table].append(person)
        self._number_tables(list(seated))
        entrants = {entrant.id for entrant in tournament.entrants}
        has_class = any(person.listed for person in people)
        return tuple(
            PersonTile(
                id=id,
                name=person.name,
                animal=emoji_of(person.animal),
                presence=_presence(person, has_class),
                entry=_entry(person, tournament, person.id in entrants),
                table=self._number_of(person),
                place=self._place(person, seated.get(person.table, [])),
                sums=accuracy(person.today),
                warning=tr("Needs help") if needs_help(person) else "",
                filters=_filters(person, tournament),
            )
            for id, person in shown.items()
        )

    def _number_tables(self, tables: list[str]) -> None:
        kept = {table: self._numbers[table] for table in tables if table in self._numbers}
        taken = set(kept.values())
        free = (number for number in count(1) if number not in taken)
        self._numbers = {table: kept.get(table) or next(free) for table in tables}

    def _number_of(self, person: Person) -> int:
        """The number of the table that this person is at or is watching, or 0."""
        return self._numbers.get(person.table, 0) if person.here or is_at_a_table(person) else 0

    def _place(self, person: Person, at_the_table: list[Person]) -> str:
        if not (person.here or is_at_a_table(person)):
            return ""
        number = self._number_of(person)
        if person.doing == "watching":
            return tr("Watching table {number}", number=number) if number else tr("Watching")
        if person.doing != "seated":
            return tr("In the lobby")
        if others := [each.name for each in at_the_table if each is not person]:
            return tr("Table {number} with {names}", number=number, names=listed(others))
        if person.in_match:
            return tr("Table {number} with the house", number=number)
        return tr("Table {number}, alone", number=number)


def filter_buttons(tiles: Sequence[PersonTile], tournament: Tournament) -> tuple[FilterButton, ...]:
    counts = Counter(each for tile in tiles for each in tile.filters)
    buttons = [
        FilterButton("everyone", tr("Everyone: {count}", count=counts["everyone"])),
        FilterButton("here", tr("Here: {count}", count=counts["here"])),
        FilterButton("help", trn("Needs help: {count}", "Need help: {count}", counts["help"])),
    ]
    if tournament.stage == "signing_up":
        buttons.append(FilterButton("missing", tr("Not signed up: {count}", count=counts["missing"])))
    return tuple(buttons)


def _class_first(person: Person) -> tuple[bool, bool, str]:
    """Sort by name, with the class first, and those who have not been here today last. É sorts with E."""
    has_come = person.here or bool(person.today.played)
    return not person.listed, not (person.listed or has_come), normalize("NFD", fold(person.name))


def _presence(person: Person, has_class: bool) -> str:
    if person.doing == "banned":
        return tr("Banned")
    if person.guest:
        return tr("Guest, here") if person.here else tr("Guest, away")
    if person.bot:
        return tr("Bot, here") if person.here else tr("Bot, away")
    if has_class and not person.listed:
        return tr("Here, unlisted") if person.here else tr("Away, unlisted")
    return tr("Here") if person.here else tr("Away")


def _entry(person: Person, tournament: Tournament, was_entered: bool) -> str:
    if tournament.stage in ("none", "over") or person.doing == "banned":
        return ""
    if person.entered:
        return tr("Signed up")
    return tr("Out") if was_entered and tournament.stage == "playing" else tr("Not signed up")


def _filters(person: Person, tournament: Tournament) -> tuple[Filter, ...]:
    passes: dict[Filter, bool] = {
        "everyone": True,
        "here": person.here,
        "help": needs_help(person),
        "missing": is_missing_from(tournament, person),
    }
    return tuple(name for name, passed in passes.items() if passed)
