"""Carrying out the requests for replays."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from war_client.presenter import requests as r
from war_client.session import files, replays
from war_shell import Failure


def list_replays(folder: Path, request: r.ListReplays) -> r.SavedReplays:
    paths = replays.latest_first(folder)[request.skip :]
    return r.SavedReplays(str(folder), list(map(_glance_at, paths[: request.most])), len(paths) > request.most)


def _glance_at(path: Path) -> r.SavedReplay:
    try:
        replay = files.read(path, replays.Replay)
    except Failure:
        return r.SavedReplay(str(path), path.stem[:10])
    return r.SavedReplay(str(path), path.stem[:10], replay.record, replay.you)


async def read_replay(path: str, own_copies: Callable[[], list[Path]] = list) -> r.CheckedReplay:
    """A long one is checked in slices, with the event loop running between them."""
    slices = replays.checking(Path(path))
    try:
        while True:
            next(slices)
            await asyncio.sleep(0)
    except StopIteration as checked:
        replay, history = checked.value
    return r.CheckedReplay(replay.record, replay.you, history, replays.conflicts(replay, own_copies())[:1])
