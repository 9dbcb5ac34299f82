"""The bots of one `war-bot` command, on a real server."""

import subprocess

from in_process import call
from processes import PATIENCE, run, wait_for


def test_a_bot_says_on_standard_error_that_it_waits_and_who_came(serve, spawn):
    server = serve()
    first = spawn("war-bot", server.address, "--name", "Early", stderr=subprocess.PIPE)
    assert "Early is waiting for a rival" in first.stderr.readline()
    second = run("war-bot", server.address, "--name", "Late")
    assert "Late sat down with Early" in second.stderr
    assert len(second.stdout.splitlines()) == 1


def test_removing_one_bot_leaves_the_others_in_the_tournament(serve, spawn, tmp_path):
    server = serve()

    def host(*words):
        return call("war-host", "--data-dir", tmp_path / "server", *words).stdout

    host("tournament", "knockout")
    bots = spawn("war-bot", server.address, "--count", 5, "--tournament")
    wait_for(lambda: host("standings").count("Bot ") >= 5)
    host("remove", "Bot 2")
    host("start")
    out, _ = bots.communicate(timeout=PATIENCE)
    assert bots.returncode == 0
    placed = [line.partition(":")[0] for line in out.splitlines() if line.endswith("in the tournament.")]
    assert sorted(placed) == ["Bot 1", "Bot 3", "Bot 4", "Bot 5"]
