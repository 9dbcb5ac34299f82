"""Telling a replay from a forgery that holds together, and has the same match id."""

import json
from functools import partial
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from in_process import call
from person import Person
from virtual_pipe import piped
from war_client.presenter import requests as r
from war_client.presenter.flows.replays import watch_replay
from war_client.session import files, replays
from war_game.bots import Haphazard
from war_game.events import Move
from war_protocol.fairness import Record
from war_protocol.wire import pack, unpack
from war_shell import Failure
from world import Robot, World, bot_join

RELEASED = Path(__file__).parents[1] / "data" / "replay-1.war"
CODE = "01A8-C0F9-4C67-3009"
REPLAY, HISTORY = replays.check(RELEASED)


def winner_resigned(record):
    match, moves = record.deal(), [Move(1, seat=record.result.winner)]
    list(match.replay(moves))
    return replace(record, moves=moves, result=match.game.result)


@pytest.fixture
def forged(tmp_path):
    files.write(tmp_path / "forged.war", replace(REPLAY, record=winner_resigned(REPLAY.record)))
    return tmp_path / "forged.war"


@pytest.fixture
def own_copy(tmp_path):
    files.write(path := tmp_path / "data" / "profiles" / "2" / "replays" / "renamed.war", REPLAY)
    return path


def test_the_code_of_a_released_replay_never_changes_even_with_new_fields():
    fields = to_builtins(REPLAY.record, builtin_types=[bytes])
    fields["venue"] = fields["result"]["prize"] = "new"
    assert REPLAY.record.code == unpack(pack(fields), Record).code == CODE


def test_the_code_is_as_the_protocol_defines_it():
    record = winner_resigned(REPLAY.record)
    record.moves.append(Move(2, [None, [9, 8]]))
    loser, end = record.moves[0].seat, record.result
    result = [end.winner, end.places, "resigned", end.rounds, end.wars, end.counts]
    whole = [1, REPLAY.match, 2, [[1, loser, "resigned"], [2, [None, [9, 8]]]], result]
    assert record.code.replace("-", "") == sha256(json.dumps(whole).replace(" ", "").encode()).hexdigest()[:16].upper()


def test_every_player_has_the_same_code():
    world = World()
    robots = [Robot(world, bot_join("original max-rounds=9", 3), Haphazard) for _ in range(3)]
    assert world.run(60, lambda: all(robot.matches for robot in robots))
    assert len({robot.matches[0].record.code for robot in robots}) == 1


def test_a_seat_cannot_be_passed_off_as_a_restart(tmp_path):
    three = Record(1, "quick", ["Ada", "Ben", "Cy"], bytes(32), [bytes(32)] * 3, [])
    two = replace(three, names=["Ada", "Ben"], restarts=["Cy"])
    assert (two.commit().id, two.code == three.code) == (three.commit().id, False)
    with pytest.raises(ValueError, match="differ in number"):
        two.deal()


def test_verify_shows_the_code_and_fails_if_our_own_copy_differs(forged, own_copy, tmp_path):
    verdict, code = call("war-client", "--verify", forged).stdout.splitlines()  # an account that was not there
    assert verdict.startswith(f"Match {REPLAY.match} is verified: ")
    assert (code.startswith("Record code: "), CODE in code) == (True, False)
    done = call("war-client", "--verify", forged, "--data-dir", tmp_path / "data")
    assert (done.returncode, done.stdout, f"{CODE}. See {own_copy}" in done.stderr) == (1, "", True)
    done = call("war-client", "--verify", RELEASED, "--data-dir", tmp_path / "data")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, f"Record code: {CODE}")


def test_the_viewer_says_so_too(forged, own_copy, tmp_path):
    assert "NOT verified" in piped("--replay", forged, "--data-dir", tmp_path / "data", input="a").stdout


def test_a_damaged_own_copy_accuses_nobody_and_hides_no_other(forged, own_copy):
    cut, altered = own_copy.with_name("cut.war"), own_copy.with_name("altered.war")
    cut.write_bytes(own_copy.read_bytes()[:-1])
    files.write(altered, replace(REPLAY, record=replace(REPLAY.record, moves=[Move(1, seat=0)])))
    copies = [cut, altered, own_copy.parent, own_copy]
    assert (replays.conflicts(REPLAY, copies), len(replays.conflicts(replays.check(forged)[0], copies))) == ([], 1)


def test_a_rivals_copy_does_not_clear_a_match_that_failed_for_us(own_copy):
    files.write(own_copy, replace(REPLAY, problems=["The record says that we resigned, and we did not."]))
    assert "we did not" in replays.conflicts(REPLAY, [own_copy])[0]
    with pytest.raises(Failure):
        replays.check(own_copy)


def test_the_code_is_shown_as_a_replay_starts_and_with_its_results():
    answers = {r.ReadReplay: r.CheckedReplay(REPLAY.record, REPLAY.you, HISTORY)}
    ada = Person(World(), flow=partial(watch_replay, path="any"), answers=answers)
    assert f"Record code: {CODE}." in ada.story
    results = ada.play_to_the_results().table.results
    assert results.code == results.spoken[-1] == f"Record code: {CODE}"
