"""Carrying out the requests for replays."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path

from war_client.presenter import requests as r
from war_client.session import files, replay_names, replays
from war_shell import Failure


def list_replays(folder: Path, request: r.ListReplays) -> r.SavedReplays:
    paths = replays.latest_first(folder)[request.skip :]
    names = replay_names.read(folder)
    summaries = [_summary_of(path, names) for path in paths[: request.most]]
    return r.SavedReplays(str(folder), summaries, len(paths) > request.most)


def _summary_of(path: Path, names: replay_names.ReplayNames) -> r.SavedReplay:
    """Describe a replay for a list, without verifying it. One that cannot be read has only its date."""
    try:
        replay = files.read(path, replays.Replay)
    except Failure:
        return r.SavedReplay(str(path), _when_saved(path))
    return r.SavedReplay(str(path), _when_saved(path), replay.record, replay.you, names.of(replay.match, replay.record))


def _when_saved(path: Path) -> str:
    """The date and the time of day, as a replay's name has them. A file that was renamed is listed by its name."""
    found = re.match(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d", path.stem)
    return f"{found[1]} {found[2]}:{found[3]}" if found else path.stem[:16]


async def read_replay(path: str, own_copies: Callable[[], list[Path]] = list) -> r.CheckedReplay:
    """Read and verify a replay. That is done on a thread, since the longest stored replays take seconds."""
    return await asyncio.to_thread(_read_replay, Path(path), own_copies)


def _read_replay(path: Path, own_copies: Callable[[], list[Path]]) -> r.CheckedReplay:
    replay, history = replays.check(path)
    names = replay_names.read(path.parent).of(replay.match, replay.record)
    return r.CheckedReplay(replay.record, replay.you, history, replays.conflicts(replay, own_copies())[:1], names)
