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
    """The seats of each replay in one folder, by the id of its match."""

    matches: dict[str, list[_Seat]] = {}
    replaced: dict[Text, Text] = {}
    """The new name for each old one. It serves the replays whose seats are not listed, such as those of 0.2.0."""

    def of(self, match_id: str, record: Record) -> list[str]:
        """The names to show for a replay. They are the record's own, unless later ones are known."""
        seats = self.matches.get(match_id, [])
        if len(seats) == len(record.names):
            return [seat.name for seat in seats]
        return [self.replaced.get(name, name) for name in record.names]

    def replace(self, old: str, new: str) -> None:
        """Change a name wherever there is no player's id to go by."""
        self.replaced = {first: new if last == old else last for first, last in self.replaced.items()} | {old: new}
        self.replaced.pop(new, None)
        for seats in self.matches.values():
            for seat in seats:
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
    stored.matches = {id: seats for id, seats in stored.matches.items() if id[:8] in still_here}
    for old, new in zip(match.names, match.latest_names, strict=True):
        if old != new:
            stored.replace(old, new)
    stored.matches[match.id] = list(map(_Seat, match.players, match.latest_names))
    files.write(folder / FILE_NAME, stored)


def update(folder: Path, names: Mapping[str, str]) -> None:
    """Give these players, by their ids, their new names in all of a folder's replays.

    A failure to save is not reported, since the names are passed on again at the next connection.
    """
    stored = read(folder)
    renamed = [
        seat for seats in stored.matches.values() for seat in seats if names.get(seat.player, seat.name) != seat.name
    ]
    for seat in renamed:
        stored.replace(seat.name, names[seat.player])
        seat.name = names[seat.player]
    if renamed:
        with suppress(Failure):
            files.write(folder / FILE_NAME, stored)
