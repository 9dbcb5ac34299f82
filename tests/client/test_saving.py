"""Power cuts, slow disks and wrong clocks."""

import asyncio
import os
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from person import Person, against_the_house
from war_client.presenter import requests as r
from war_client.presenter.flows.replays import REPLAYS_PER_PAGE, choose_replay
from war_client.runner.local import LocalServices
from war_client.runner.runner import Runner
from war_client.session import files, replays
from war_client.session.profile_store import ProfileStore
from war_client.session.profiles import Profile
from war_client.session.ticket import Ticket
from war_protocol.fairness import Commit
from war_shell import disk
from world import World

RELEASED = Path(__file__).parents[1] / "data" / "replay-1.war"
TICKET = Ticket("den", b"token", commit=Commit("classic", ["Ada"], bytes(32), [], []))


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_a_file_is_synced_whole_before_its_rename_and_its_folder_after(tmp_path, monkeypatch, system):
    files.write(path := tmp_path / "profile", Profile("Ada"))
    draft, synced = path.with_suffix(".tmp"), []

    def sync(descriptor, command=None):
        what = files.read(draft, Profile).name if draft.exists() else os.fstat(descriptor).st_ino
        synced.append((what, command))

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform=system))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=sync, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", sync)
    files.write(path, Profile("Ben"))
    expected = ["Ben"] if sys.platform == "win32" else ["Ben", tmp_path.stat().st_ino]
    assert synced == [(what, "full" if system == "darwin" else None) for what in expected]


@pytest.fixture
async def services(tmp_path):
    services = LocalServices(ProfileStore(tmp_path), serve_browsers=None)
    await services.carry_out(r.ClaimProfile(None), None)
    yield services
    await services.close()


def runner_for(services, answers):
    """A runner whose presenter passes on the requests that it hears."""
    presenter = SimpleNamespace(wake_at=None, hear=lambda request, now: [request])
    presenter.answer = lambda request, reply, now: answers.put_nowait(reply) or []
    return Runner(presenter, services)


async def test_play_goes_on_while_the_disk_is_stuck_and_saves_do_not_pile_up(services, monkeypatch):
    unstuck, synced, runner = threading.Event(), [], runner_for(services, None)
    monkeypatch.setattr(disk, "_sync", lambda descriptor: synced.append(unstuck.wait(30)))
    monkeypatch.setattr(disk, "_sync_folder", lambda folder: None)
    for seen in range(100):
        runner.hear(r.SaveTicket(replace(TICKET, seen=seen), False))
    assert synced == []
    unstuck.set()
    await services.close()
    assert (len(synced) <= 2, files.read(services.stored.file, Profile).seats[0].ticket.seen) == (True, 99)


async def test_an_urgent_save_is_on_the_disk_when_the_session_goes_on(services):
    runner_for(services, None).hear(r.SaveTicket(TICKET, False, urgent=True))
    assert files.read(services.stored.file, Profile).seats[0].ticket == TICKET


async def test_a_save_that_fails_in_the_background_is_reported(services):
    services.stored.file.with_suffix(".tmp").mkdir()
    runner_for(services, answers := asyncio.Queue()).hear(r.SaveTicket(TICKET, False))
    assert "Cannot save" in str(await asyncio.wait_for(answers.get(), 30))


def test_of_a_whole_match_only_the_save_before_open_is_urgent():
    saves = against_the_house(World(), "quick").play_to_the_results().asked(r.SaveTicket)
    on_sitting_down, before_open, *later = saves
    assert before_open.urgent
    assert not any(save.urgent for save in [on_sitting_down, *later])


def test_no_date_drops_a_ticket(services, monkeypatch):
    for year in (1, 90, 0, 57):
        monkeypatch.setattr(time, "time", lambda year=year: year * 365 * 86_400)
        services.stored.hold(replace(TICKET, token=bytes([year])), False)
    assert [held.ticket.token[0] for held in files.read(services.stored.file, Profile).seats] == [57, 0, 90, 1]


async def test_no_date_hides_or_overwrites_a_replay(services, monkeypatch):
    folder, (replay, _) = services.stored.replays, replays.check(RELEASED)
    nobody = {"players": [], "names": [], "latest_names": []}
    match = SimpleNamespace(id=replay.match, you=0, record=replay.record, problems=[], **nobody)
    files.write(old := folder / "2099-01-01-000000-12345678.war", replay)  # as the first release named them
    kept = [old]
    for date in ["2040-01-01-000000", *["1970-01-01-000000"] * 10]:
        monkeypatch.setattr(time, "strftime", lambda _, date=date: date)
        kept.insert(0, replays.keep(folder, match))
    pages = [await services.carry_out(r.ListReplays(6, skip), None) for skip in (0, 6)]
    assert [Path(saved.path) for page in pages for saved in page.latest_first] == kept
    assert [page.has_older for page in pages] == [True, False]


def test_older_replays_are_a_page_away():
    answers = {r.ListReplays: r.SavedReplays("here", [r.SavedReplay("a", "2027-01-01")], has_older=True)}
    ada = Person(World(), flow=choose_replay, answers=answers).pick("Older", "Older")
    assert [request.skip for request in ada.asked(r.ListReplays)] == [0, REPLAYS_PER_PAGE, 2 * REPLAYS_PER_PAGE]
