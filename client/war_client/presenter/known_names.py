"""What each player is called, as far as the server's messages have said."""

from collections.abc import Iterable

from war_protocol import club
from war_protocol import messages as m

MOST_KNOWN = 10_000


class KnownNames:
    """Players' names by their ids. No message announces a new name, so it is noticed wherever it first appears."""

    def __init__(self) -> None:
        self.by_id: dict[str, str] = {}

    def learn(self, event: object) -> dict[str, str]:
        """Note the names in a message. For each id whose name is news, return its old name, or "" if it had none."""
        news = {id: name for id, name in _names_in(event) if id and name and self.by_id.get(id) != name}
        old_names = {id: self.by_id.get(id, "") for id in news}
        if len(self.by_id) > MOST_KNOWN:
            self.by_id.clear()
        self.by_id.update(news)
        return old_names


def _names_in(event: object) -> Iterable[tuple[str, str]]:
    match event:
        case m.Table():
            return [(sitter.player, sitter.name) for sitter in event.seats]
        case club.You():
            return [(event.id, event.name)]
        case club.Here():
            return [(person.player, person.name) for person in event.people]
        case club.Standings():
            return [(row.id, row.name) for row in (*event.today, *event.ever, *event.near)]
        case club.Tournament():
            return [(entrant.id, entrant.name) for entrant in event.entrants]
    return []
