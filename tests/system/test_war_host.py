"""The console's words from `war-host` and from `war-web`, with the real commands."""

import json
import os
import signal
import sys

import psutil
import pytest

from in_process import call
from phones import Web
from processes import Server, run, wait_for
from war_shell import Failure
from war_shell.host_access import ADDRESS_FILE, SECRET_FILE, Whereabouts, offer

LOCKED = "Locked: only those who have been here before can play.\n"


def war_host(*words, by=call, **options):
    done = by("war-host", *words, **options)
    return done.returncode, done.stdout, done.stderr


def test_words_are_carried_out_once_and_a_refusal_is_a_failure(serve, tmp_path):
    folder = ["--data-dir", serve().folder]
    assert war_host(*folder, "lock", by=run) == (0, LOCKED, "")
    assert war_host(*folder, "start") == (1, "", "war-host: There is no tournament now.\n")
    assert war_host(*folder, "dance") == (2, "", "war-host: 'dance' is not a whole command. See --help.\n")
    assert war_host(*folder, "export", "my class.csv", by=run, cwd=tmp_path) == (0, "Exported 0 players.\n", "")
    assert (tmp_path / "my class.csv").read_text("utf-8-sig").startswith('"name","played",')
    assert "tournament knockout" in war_host("help")[1]


def test_without_words_it_prints_what_the_servers_own_console_would(serve, tmp_path):
    script = "who\nban 李\nwho\nreset\ntournament league 3 products\nstandings\nstart\ncancel\nexport a.csv\n"
    script += "import names.txt\ncards a.html = http://war.local/\nexport a.xlsx\n"
    (tmp_path / "names.txt").write_text("Ada\nZoë\n", "utf-8")
    local = ["--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "other", "--exit-with-stdin"]
    own = run("war-server", *local, input=script, cwd=tmp_path).stdout
    status, printed, _ = war_host("--data-dir", serve().folder, by=run, input=script, cwd=tmp_path)
    assert (status, printed) == (0, own[own.index("Type 'who'") :])
    assert "Banned: 李" in printed
    assert "Wrote 2 cards." in printed
    assert printed.endswith("Exported 2 players.\n\n")


@pytest.mark.skipif(sys.platform == "darwin", reason="War's usual folder is elsewhere")
def test_it_finds_whichever_usual_folder_is_in_use_and_will_not_guess_between_two(spawn, tmp_path):
    assert "No server answers for" in war_host("who")[2]
    (usual := tmp_path / "share" / "war").mkdir(parents=True)
    server = Server(spawn, usual / "server", [])
    assert war_host("lock")[:2] == (0, LOCKED)
    Web(spawn, usual / "web")
    assert "Choose one with --data-dir" in war_host("who")[2]
    assert war_host("--data-dir", usual / "web", "who")[1] == "Nobody is seated.\n"
    server.kill()
    assert war_host("who")[1] == "Nobody is seated.\n"


def test_the_secret_goes_to_no_server_with_another_key(serve):
    """This one would obey, if it were told."""
    address = (folder := serve().folder) / ADDRESS_FILE
    true = address.read_text()
    address.write_text(json.dumps(json.loads(true) | {"fingerprint": "another"}))
    assert war_host("--data-dir", folder, "lock")[0] == 1
    address.write_text(true)
    assert war_host("--data-dir", folder, "who")[1] == "Nobody is seated.\n"


def test_a_wrong_or_unreadable_secret_gets_one_sentence(serve):
    secret = (folder := serve().folder) / SECRET_FILE
    secret.write_text("0" * 64)
    assert war_host("--data-dir", folder, "who") == (1, "", "war-host: That is not the host's secret.\n")
    secret.unlink(), secret.mkdir()
    status, _, complaint = war_host("--data-dir", folder, "who")
    assert (status, complaint.count("\n"), "Cannot read" in complaint) == (1, 1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals of this kind")
def test_war_web_is_a_console_through_a_kill_of_its_server_and_outlives_its_input(tmp_path):
    from terminal import Terminal

    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$@" > {opened}\n')
    browser.chmod(0o700)
    command = ["war-web", "--host", "127.0.0.1", "--port", "0", "--data-dir", str(tmp_path / "web")]
    terminal = Terminal(command, (200, 60), {"BROWSER": str(browser)})
    try:
        terminal.expect("Type 'who'")
        terminal.press("lock\r").expect("Locked")
        os.kill(psutil.Process(terminal.process.pid).children()[0].pid, signal.SIGKILL)
        terminal.expect("locked against newcomers", pressing="who\r")
        terminal.press("page\r").expect("If no browser comes up")
        assert "/host?pass=" in wait_for(lambda: opened.exists() and opened.read_text())
        terminal.press("\x04")
        assert war_host("--data-dir", tmp_path / "web", "unlock")[:2] == (0, "Unlocked.\n")
        assert terminal.press("\x03").wait() == 0
    finally:
        terminal.close()
    assert not (tmp_path / "web/host.html").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
def test_it_ends_cleanly_with_no_standard_input_at_all(serve):
    folder = serve().folder
    for words in ("", "who"):
        done = run("sh", "-c", f'exec war-host --data-dir "$0" {words} <&-', folder)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("secret", ["", "password"])
def test_a_secret_that_could_be_guessed_is_refused(tmp_path, secret):
    (tmp_path / SECRET_FILE).write_text(secret)
    with pytest.raises(Failure, match="too short to be a secret"):
        offer(tmp_path, Whereabouts("127.0.0.1:7727", ""))
