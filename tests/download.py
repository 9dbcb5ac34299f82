"""The download, unpacked as a host would. The usual run leaves it out: name this file after `packaging/build`."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from aiohttp import ClientSession

from phones import Phone, Web
from processes import PATIENCE, results, run, wait_for
from war_client.session.web_address import find_web_address
from war_client.web.assets import FOLDER
from war_shell.folders import usual_folder

STRATEGY = """
import csv, decimal, fractions, heapq, lzma, sqlite3, statistics, tomllib, unittest.mock, xml.dom.minidom
from war_game import Strategy

class Highest(Strategy):
    def play_card(self, view, ask):
        return max(ask.hand, key=view.strength)
"""


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    (archive,) = (Path(__file__).parent.parent / "dist").glob("War-*")
    assert archive.stat().st_size < 40_000_000
    folder = tmp_path_factory.mktemp("download") / "My games (für alle)"
    shutil.unpack_archive(archive, folder)
    return folder / "War"


@pytest.fixture
def war(unpacked, tmp_path, monkeypatch):
    """The program, on a computer where no Python can be found. Only the tools that make a namespace are left."""
    tools = tmp_path / "tools"
    tools.mkdir()
    if ip := shutil.which("ip"):
        (tools / "ip").symlink_to(ip)
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("BROWSER", f'"{Path(sys.executable).as_posix()}" -c pass %s')
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(STRATEGY)
    return unpacked / ("War.exe" if sys.platform == "win32" else "War")


async def test_a_phone_plays_a_strategy_file_and_the_host_exports_the_result(war, spawn, tmp_path):
    game = ["--variant", "original", "--rule", "max-rounds=3", "--players", 2]
    gateway = Web(spawn, tmp_path / "web", game, program=[war])
    ada = await (await Phone(gateway).open()).join("Ada")
    address = gateway.printed("From a terminal: war-client")
    bot = spawn(war, "bot", address, *game, "--strategy", "mine.py", "--json")
    while not ada.table["results"]:
        seen = ada.view
        if ada.seats and ada.table["awaits_you"]:
            await ada.send("do", action="flip")
        await ada.until(lambda it, seen=seen: it.view is not seen)
    await ada.close()
    assert [match["verified"] for match in results(bot)] == [True]

    exported = run(war, "host", "--data-dir", gateway.folder, "export", "class.xlsx")
    assert exported.returncode == 0, exported.stderr
    assert "Ada" in [cell.value for row in openpyxl.load_workbook("class.xlsx")["Players"] for cell in row]
    async with ClientSession(gateway.url) as http:
        for file in FOLDER.glob("*.*s"):
            assert await (await http.get(f"/{file.name}")).read() == file.read_bytes()
        assert 'lang="de"' in await (await http.get("/", headers={"Accept-Language": "de"})).text()
    assert gateway.log == ""


def test_a_double_click_hosts_from_the_usual_folder_and_a_second_opens_the_page_again(lan, war, spawn, monkeypatch):
    opened, browser = Path("opened").absolute(), Path("browser").absolute()
    browser.write_text(f'#!/bin/sh\necho "$1 $LD_LIBRARY_PATH" >> {opened}\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    first = spawn(*lan.on(1), war)
    wait_for(opened.exists)
    assert find_web_address(usual_folder() / "web").bound.port == 7728

    second = run(*lan.on(1), war)
    assert (second.returncode, second.stderr) == (0, "")
    wait_for(lambda: opened.read_text().count("http://127.0.0.1:7728/host?pass=") == 2)
    assert "_internal" not in opened.read_text()

    nearby = spawn(*lan.on(2), war, "client", "--plain", stdin=subprocess.PIPE)
    print("Ben", file=nearby.stdin, flush=True)
    assert any("10.77.0.1" in line for line in nearby.stdout)  # found with no address
    first.terminate()
    assert "http://10.77.0.1:7728/" in first.communicate(timeout=PATIENCE)[0]
    assert first.returncode == 0


def test_the_terminal_game_plays_to_the_end_in_another_language(war):
    played = run(war, "Client", "--solo", "--variant", "bettelmann", "--language", "de", input="a\n")
    assert (played.returncode, played.stderr) == (0, "")
    assert "Karten" in played.stdout


def test_the_simulator_gives_what_the_installed_one_gives(war):
    options = [
        "--variant",
        "original",
        "--games",
        600,
        "--seed",
        1,
        "--jobs",
        2,
        "--strategy",
        "mine.py,random",
        "--json",
    ]
    installed = Path(sys.executable).with_name("war-sim")
    ours, theirs = (json.loads(run(*program, *options).stdout) for program in ([war, "sim"], [installed]))
    assert ours["games"] == 600
    assert ours["wins"] == theirs["wins"]


def test_a_strategy_gets_no_other_packages(war, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    Path("mine.py").write_text("import openpyxl")
    refused = run(war, "sim", "--strategy", "mine.py")
    assert refused.returncode == 2
    assert "The download has no packages but Python's standard library" in refused.stderr


def test_a_mistyped_command_is_named_and_the_licences_are_there(war):
    refused = run(war, "serve")
    assert refused.returncode == 2
    assert "Did you mean 'server'?" in refused.stderr
    assert "--free-chat" in run(war, "server", "--help").stdout
    owners = {
        licence.parent.name.rpartition("-")[0] or licence.parent.name for licence in war.parent.glob("Licences/*/*")
    }
    assert owners >= {"Python", "war-lan", "aiohttp", "cryptography", "zeroconf"}
