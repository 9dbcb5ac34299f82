"""Reads a pasted list of names: what each child will be called, or what the host must be asked first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from war_game.errors import BadInput
from war_host.name_table import Child, Layout, NameTable
from war_protocol.host_commands import MAX_PUPILS, Person
from war_protocol.names import clean_name, free_name, looks
from war_protocol.text import MAX_NAME, fold
from war_words import isolated, tr, trn

MOST_CHARACTERS = 100_000
MOST_LINES = 5000
_EXAMPLES = 3


class Entry(NamedTuple):
    """A name for the list. `number` is the child's position in the text, by which the host can correct it."""

    number: int
    name: str
    source: str
    """The name as the text has it."""
    known: Person | None

    @property
    def is_refused(self) -> bool:
        return self.known is not None and (self.known.bot or self.known.doing == "banned")

    @property
    def note(self) -> str:
        """What adding this name will do."""
        if not self.known:
            return tr("new")
        if self.is_refused:
            return tr("a bot, so not added") if self.known.bot else tr("banned, so not added")
        return tr("already on the list") if self.known.listed else tr("known here, and keeps their record")


class Way(NamedTuple):
    """One way to read the columns, and the first few names that it gives."""

    layout: Layout
    label: str
    example: str


class Doubt(NamedTuple):
    """A name that cannot go on the list as it is. `suggestion` is one that can."""

    number: int
    text: str
    suggestion: str
    is_repeat: bool


@dataclass
class Reading:
    """How a text was read. It is ready to add once it neither `needs_layout` nor has `doubts`."""

    ways: list[Way]
    left_out: list[str]
    needs_layout: bool = False
    entries: list[Entry] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def to_add(self) -> list[str]:
        return [each.name for each in self.entries if not (each.is_refused or (each.known and each.known.listed))]


def read_names(
    text: str, people: Sequence[Person] = (), layout: Layout = (), corrections: Mapping[int, str] | None = None
) -> Reading:
    """Read a list of names, given the people whom the server knows. Raises BadInput if it has none, or too many.

    `layout` and `corrections` are the host's answers so far. A correction to "" leaves that child out.
    """
    if len(text) > MOST_CHARACTERS or len(text.splitlines()) > MOST_LINES:
        raise _too_long()
    table = NameTable(text)
    layouts, is_sure = table.layouts()
    reading = Reading([_way(table, each) for each in layouts], table.left_out, not (layout or is_sure))
    children = table.children(layout or layouts[0])
    if not children:
        raise BadInput(tr("No name was found in that."))
    if reading.needs_layout:
        return reading
    if len(children) > MAX_PUPILS:
        raise _too_many(len(children))
    known = _Index(person for person in people if person.id)
    _name_children(reading, [_with_capitals(child) for child in children], known, corrections or {})
    if (size := sum(person.listed for person in people) + len(reading.to_add)) > MAX_PUPILS:
        raise _too_many(size)
    return reading


def _too_long() -> BadInput:
    return BadInput(
        tr(
            "That is too long. A list may have {characters} characters, on {lines} lines. Copy only the names.",
            characters=MOST_CHARACTERS,
            lines=MOST_LINES,
        )
    )


def _too_many(size: int) -> BadInput:
    return BadInput(
        trn(
            "That would make {count} name, and the class list holds {most}.",
            "That would make {count} names, and the class list holds {most}.",
            size,
            most=MAX_PUPILS,
        )
    )


class _Index:
    """People, found by any name that looks like theirs."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self._by_look: dict[tuple[str, str], Person] = {}
        for person in people:
            self.add(person)

    def add(self, person: Person) -> None:
        self._by_look.update(dict.fromkeys(looks(person.name), person))

    def get(self, name: str) -> Person | None:
        return next((self._by_look[look] for look in sorted(looks(name), reverse=True) if look in self._by_look), None)


def _way(table: NameTable, layout: Layout) -> Way:
    if "first" in layout and "last" in layout:
        is_first_first = layout.index("first") < layout.index("last")
        label = tr("First name, then surname") if is_first_first else tr("Surname, then first name")
    elif layout.count("whole") > 1:
        label = tr("Each is a different child")
    else:
        label = tr("Only column {number}", number=len(layout))
    return Way(layout, label, ", ".join(isolated(child.name) for child in table.children(layout)[:_EXAMPLES]))


def _name_children(reading: Reading, children: list[Child], known: _Index, corrections: Mapping[int, str]) -> None:
    """Give each child an entry, or else a doubt."""
    names = [corrections.get(number, name) for number, name in enumerate(_short_names(children, known))]
    wanted = _Index(Person(name, "absent") for name in names)
    taken = _Index()
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    for number, (child, name) in enumerate(zip(children, names, strict=True)):
        if not name:
            continue
        if len(name) > MAX_NAME:
            text = tr(
                "Line {line}: {name} is longer than {most} letters.", line=child.line, name=name[:80], most=MAX_NAME
            )
            suggestion = clean_name(f"{name.split()[0]} {name.split()[-1][0]}")
        elif taken.get(name):
            text = tr("Line {line}: {name} is there twice.", line=child.line, name=name)
            suggestion = free_name(name, wanted.get, numbers[fold(name)])
        else:
            taken.add(Person(name, "absent"))
            person = known.get(name)
            source = f"{child.name} {child.surname}".strip()
            reading.entries.append(Entry(number, person.name if person else name, source, person))
            continue
        reading.doubts.append(Doubt(number, text, suggestion, is_repeat=len(name) <= MAX_NAME))


def _short_names(children: Sequence[Child], known: _Index) -> list[str]:
    """Call each child by their first name, and as much of their surname as tells them from their namesakes.

    A child who is already known by more of their name, such as "Sam B", stays so.
    """
    different = {child._replace(line=0) for child in children}
    beginnings = Counter(fold(form) for child in different for form in _forms(child))
    names = []
    for child in children:
        forms = _forms(child)
        own = [form for form in forms if beginnings[fold(form)] == 1] or forms[-1:]
        names.append(next((form for form in reversed(own) if known.get(form)), own[0]))
    return names


def _forms(child: Child) -> list[str]:
    """A child's first name, and then that with more and more of their surname."""
    surname = child.surname[:MAX_NAME]
    ends = [end for end in range(1, len(surname) + 1) if surname[end - 1].isalnum() or end == len(surname)]
    return [child.name, *(f"{child.name} {surname[:end]}" for end in ends)]


def _with_capitals(child: Child) -> Child:
    return Child(child.line, _capitalised(child.name), _capitalised(child.surname))


def _capitalised(name: str) -> str:
    """Mend a name that is all in small letters, and words that are all in capitals. "McKay" and "TJ" stay."""
    words = [word.title() if name.islower() or _is_shouted(word) else word for word in name.split()]
    return " ".join(words).replace("i\N{COMBINING DOT ABOVE}", "i")


def _is_shouted(word: str) -> bool:
    are_initials = len(word) <= 2 and (word.endswith("J") or not set(word) & set("AEIOUY"))
    return word.isupper() and not are_initials
