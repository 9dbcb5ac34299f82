"""Finished matches, kept as files that can be watched and checked offline."""

import time
from pathlib import Path

from msgspec import Struct

from war_client.session import files
from war_client.session.tracker import MatchTracker
from war_game.errors import BadInput
from war_game.events import Reveal, SeatIndex
from war_game.match import ENGINE
from war_game.rules import parse_rules
from war_protocol.fairness import Record
from war_protocol.text import Text
from war_protocol.verify import Evidence, verify
from war_shell import Failure


class Replay(Struct):
    match: Text
    you: SeatIndex | None
    record: Record
    problems: list[Text]
    """How the record differed from what this client saw, which the record alone cannot show."""


def keep(folder: Path, match: MatchTracker) -> Path:
    assert match.record
    # Nothing that a peer wrote goes into the file's name.
    path = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{match.record.commit().id[:8]}.war"
    files.write(path, Replay(match.id, match.you, match.record, [problem[:500] for problem in match.problems[:20]]))
    return path


def check(path: Path) -> tuple[Replay, list[Reveal]]:
    """Read a replay and play it through. Raises Failure unless all of it holds."""
    replay = files.read(path, Replay)
    if needs := _newer_needs(replay):
        raise Failure(f"{path} is from a newer release: it needs {needs}. Upgrade War to open it.")
    history, problems = verify(replay.record, Evidence(replay.match))
    if replay.problems:
        raise Failure(f"{path} failed verification when it was played. {' '.join(replay.problems)}")
    if problems or (replay.you or 0) >= len(replay.record.names):
        raise Failure(f"{path} has been altered. {' '.join(problems)}")
    return replay, history


def _newer_needs(replay: Replay) -> str | None:
    """What it would take to play this replay, if this release lacks it."""
    record = replay.record
    if record.engine > ENGINE:
        return f"engine version {record.engine}"
    try:
        parse_rules(record.rules)
    except BadInput:
        if record.commit().id == replay.match:  # the id covers the rules, so they were not changed afterwards
            return f"the rules {record.rules!r}"
    return None
