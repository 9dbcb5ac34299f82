"""Profiles and replays."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from war_client.session import files, replays
from war_client.session.profile_store import ProfileStore
from war_client.session.ticket import Ticket
from war_game.events import Move
from war_game.match import ENGINE
from war_protocol.fairness import Commit
from war_protocol.wire import pack
from war_shell import Failure

DATA = Path(__file__).parents[1] / "data"


def test_format_1_files_still_open(tmp_path):
    replay, history = replays.check(DATA / "replay-1.war")
    assert (replay.record.names, history[-1].round) == (["Bot", "Bot (2)"], 12)
    (tmp_path / "profiles" / "1").mkdir(parents=True)
    (tmp_path / "profiles" / "1" / "profile").write_bytes((DATA / "profile-1").read_bytes())
    [stored] = ProfileStore(tmp_path).candidates("", lambda held: True)
    assert (stored.profile.name, stored.profile.seats[0].ticket.commit.rules) == ("Ada", "classic")


def test_any_changed_byte_in_a_replay_is_noticed():
    data = (DATA / "replay-1.war").read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            with pytest.raises(Failure, match=r"damaged|newer"):
                files.parse(damaged, replays.Replay, "replay")


@pytest.mark.parametrize(
    "change",
    [
        {"seed": bytes(32)},
        {"names": ["Me", "You"]},
        {"rules": "peace"},
        {"moves": [Move(1, seat=0)]},
        {"engine": 0},
        {"rules": "chess"},
    ],
)
def test_a_forgery_with_a_good_checksum_is_noticed(tmp_path, change):
    replay, _ = replays.check(DATA / "replay-1.war")
    files.write(tmp_path / "forged", replace(replay, record=replace(replay.record, **change)))
    with pytest.raises(Failure, match="has been altered"):
        replays.check(tmp_path / "forged")


@pytest.mark.parametrize(
    "change",
    [
        {"engine": ENGINE + 1},
        {"rules": "chess"},
        {"rules": "classic from-the-future=yes"},
        {"rules": "classic face-down=99"},
    ],
)
def test_a_replay_from_a_newer_release_says_to_upgrade(tmp_path, change):
    replay, _ = replays.check(DATA / "replay-1.war")
    record = replace(replay.record, **change)
    files.write(tmp_path / "new", replace(replay, match=record.commit().id, record=record))
    with pytest.raises(Failure, match="new is from a newer release"):
        replays.check(tmp_path / "new")


def test_a_match_that_failed_when_played_does_not_verify_later(tmp_path):
    replay, _ = replays.check(DATA / "replay-1.war")
    files.write(tmp_path / "bad", replace(replay, problems=["Reveal 2 showed cards."]))
    with pytest.raises(Failure, match="Reveal 2 showed"):
        replays.check(tmp_path / "bad")


def add(store, name, server=None):
    stored = store.claim(None)
    stored.profile.name = name
    stored.save()
    if server:
        stored.hold(Ticket(server, name.encode(), name, commit=Commit("classic", [name], bytes(32), [], [])), False)
    return stored


def names(store, name, server="den"):
    return [stored.folder.name for stored in store.candidates(name, lambda held: held.ticket.server == server)]


def test_a_profile_is_preferred_for_its_name_and_seat_and_is_never_shared(tmp_path):
    store = ProfileStore(tmp_path)
    ada, seated_ada, ben = add(store, "Ada"), add(store, "Ada", "den"), add(store, "Ben")
    assert names(store, "Ada") == []
    ada.release(), seated_ada.release()
    assert (names(store, "ADA"), names(store, ""), names(store, "Ada", "attic"), names(store, "Cy")) == (
        ["2"],
        ["2"],
        ["1"],
        [],
    )
    ben.release()
    assert names(store, "") == ["2", "3"]  # only the player can tell


@pytest.mark.parametrize("content", [b"junk", pack(files.Envelope(2, b"", b""))])
def test_a_profile_that_cannot_be_read_is_reported_and_left_alone(tmp_path, content):
    store = ProfileStore(tmp_path)
    (stored := add(store, "Ada")).release()
    stored.file.write_bytes(content)
    assert (names(store, "Ada"), len(store.unreadable)) == ([], 1)
    assert add(store, "Ada").folder != stored.folder
    assert stored.file.read_bytes() == content
