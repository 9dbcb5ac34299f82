"""What the players of a folder's replays are called now.

A record must keep the names of its deal, or it would not verify. But the host may since have replaced a rude one, so
the names to show are kept in a file beside the replays.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from war_client.session import files
from war_client.session.tracker import MatchTracker
from war_protocol.fairness import Record
from war_protocol.text import Text
from war_shell import Failure

FILE_NAME = "names"


class _Seat(Struct, array_like=True):
    player: Text
    """The player's id. A guest or a house bot has none."""
    name: Text


class ReplayNames(Struct):
    """The names for one folder's replays. They are lists of pairs, since a stored map is limited in size."""

    matches: list[tuple[str, list[_Seat]]] = []
    """The id of each match, and its seats."""
    replaced: list[tuple[Text, Text]] = []
    """Each old name and its new one. They serve the replays whose seats are not listed, such as those of 0.2.0."""

    @property
    def seats(self) -> list[_Seat]:
        return [seat for _, seats in self.matches for seat in seats]

    def of(self, match_id: str, record: Record) -> list[str]:
        """The names to show for a replay. They are the record's own, unless later ones are known."""
        seats = dict(self.matches).get(match_id, [])
        if len(seats) == len(record.names):
            return [seat.name for seat in seats]
        return [dict(self.replaced).get(name, name) for name in record.names]

    def replace(self, old: str, new: str) -> None:
        """Change a name wherever there is no player's id to go by."""
        latest = {first: new if last == old else last for first, last in self.replaced} | {old: new}
        latest.pop(new, None)
        self.replaced = list(latest.items())
        for seat in self.seats:
            if not seat.player and seat.name == old:
                seat.name = new


def read(folder: Path) -> ReplayNames:
    """Read a folder's names. If the file is missing or damaged, there are none."""
    try:
        return files.read(folder / FILE_NAME, ReplayNames)
    except Failure:
        return ReplayNames()


def add(folder: Path, match: MatchTracker) -> None:
    """Note who played a match whose replay has just been saved, and forget the replays that have been deleted."""
    still_here = {part for path in folder.glob("*.war") for part in path.stem.split("-")}
    stored = read(folder)
    stored.matches = [(id, seats) for id, seats in stored.matches if id[:8] in still_here and id != match.id]
    for old, new in zip(match.names, match.latest_names, strict=True):
        if old != new:
            stored.replace(old, new)
    stored.matches.append((match.id, list(map(_Seat, match.players, match.latest_names))))
    files.write(folder / FILE_NAME, stored)


def update(folder: Path, names: Mapping[str, str]) -> None:
    """Give these players, by their ids, their new names in all of a folder's replays.

    A failure to save is not reported, since the names are passed on again at the next connection.
    """
    stored = read(folder)
    renamed = [seat for seat in stored.seats if names.get(seat.player, seat.name) != seat.name]
    for seat in renamed:
        stored.replace(seat.name, names[seat.player])
        seat.name = names[seat.player]
    if renamed:
        with suppress(Failure):
            files.write(folder / FILE_NAME, stored)
