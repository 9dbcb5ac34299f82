"""A host in `war-client` opens the game to browsers with one key."""

import sys
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from processes import run

PHONE = """
import asyncio, sys, types
sys.path.insert(0, sys.argv[1])
from phones import Phone

async def main():
    phone = await Phone(types.SimpleNamespace(url=sys.argv[2]), address="10.77.0.2").open()
    await phone.join("Ben")
    await phone.do("flip")
    await phone.refused()
    await phone.close()

asyncio.run(main())
"""


def scan(terminal):
    """What a camera reads from the screen, which must be dark on light."""
    screen = terminal.screen
    image = Image.new("RGB", (screen.columns, 2 * screen.lines))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = ((0, 0, 0) if name == "default" else tuple(bytes.fromhex(name)) for name in (cell.fg, cell.bg))
            if cell.reverse:
                ink, paper = paper, ink
            image.putpixel((x, 2 * y), ink if cell.data in "▀█" else paper)
            image.putpixel((x, 2 * y + 1), ink if cell.data in "▄█" else paper)
    image = image.resize((8 * image.width, 8 * image.height), Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


def ports(lan):
    lines = run(*lan.on(1), "ss", "-ltnH").stdout.splitlines()
    return {int(line.split()[3].rpartition(":")[2]) for line in lines}


@pytest.fixture
def host(lan, client):
    def start(*options, **terminal):
        ada = client("--name", "Ada", *options, prefix=lan.on(1), **terminal)
        ada.expect("Host a game")
        ada.click("Host a game").expect("Which game")
        ada.press("enter").expect("Press I to invite phones and tablets")
        return ada

    return start


def test_a_phone_scans_the_smallest_window_and_plays_the_host(lan, host, spawn, tmp_path):
    ada = host("--data-dir", tmp_path / "ada", size=(60, 18))
    assert ports(lan) == {7727}
    ada.press("i").expect("Here: Ada")
    assert (scan(ada), "http://10.77.0.1:7728" in ada.text) == (["http://10.77.0.1:7728"], True)
    phone = spawn(*lan.on(2), sys.executable, "-c", PHONE, Path(__file__).parents[1], *scan(ada))
    ada.expect("Here: Ada and Ben")
    ada.press("enter").expect("Press Enter to deal")
    ada.press("enter").expect("Press Space to flip")
    ada.press(" ").expect("(Ada|Ben) (takes|wins)|Press Space to fight the war")
    ada.press("\t").expect("Invite phones +I")
    ada.press("\x03").expect("Still here: Ben")
    assert (ada.click("Stop hosting").wait(), phone.wait()) == (0, 0)
    assert len(list((tmp_path / "ada").glob("**/browsers/*/browser"))) == 1


def test_a_guest_in_a_terminal_is_told_that_the_host_has_stopped(lan, host, client):
    ada = host()
    ben = client("10.77.0.1", "--name", "Ben", prefix=lan.on(2))
    ben.expect("Ada is waiting to play")
    ada.press("\x03").expect("Still here: Ben")
    assert ada.click("Stop hosting").wait() == 0
    ben.expect("The host has stopped War")


def test_it_opens_from_the_lobby_follows_the_address_and_ends_with_the_hosting(lan, host):
    ada = host()
    ada.press("q").expect("Lobby")
    ada.press("I").expect("point a camera")
    lan.move(1, 111)
    ada.expect("http://10.77.0.111:7728")
    assert scan(ada) == ["http://10.77.0.111:7728"]
    ada.press("esc").expect("Press I to invite phones to http://10.77.0.111:7728")
    ada.click("Invite phones").expect("point a camera")
    assert ports(lan) == {7727, 7728}
    ada.press("enter").expect("Lobby")
    ada.press("q").expect("Host a game")
    ada.click("Host a game").expect("Which game")
    ada.press("enter").expect("Press I to invite phones and tablets")
    assert ports(lan) == {7727}


def test_a_taken_port_gives_way_to_a_free_one_and_ascii_shows_only_the_address(lan, host, spawn):
    squat = "import socket, signal; held = socket.create_server(('', 7728)); print(flush=True); signal.pause()"
    spawn(*lan.on(1), sys.executable, "-c", squat).stdout.readline()
    ada = host("--ascii", size=(60, 18))
    port = int(ada.press("i").expect(r"http://10.77.0.1:(\d+)")[1])
    assert ports(lan) - {7727, 7728} == {port}
    assert (ada.raw.isascii(), "camera" in ada.text) == (True, False)


def test_a_complaint_goes_to_the_log_and_not_over_the_screen(host, tmp_path):
    ada = host("--data-dir", tmp_path / "ada")
    profile = tmp_path / "ada" / "profiles" / "1"
    (profile / "browsers" / "old").mkdir(parents=True)
    (profile / "browsers" / "old" / "browser").write_bytes(b"damaged")
    ada.press("i").expect("point a camera")
    assert ada.press("\x03").wait() == 0
    assert ("afresh" in (profile / "browsers.log").read_text("utf-8"), b"afresh" in ada.raw) == (True, False)


def test_a_failure_to_open_is_explained_and_can_be_tried_again(lan, host, tmp_path):
    ada = host("--data-dir", tmp_path / "ada")
    obstacle = tmp_path / "ada" / "profiles" / "1" / "browsers.log"
    obstacle.mkdir()
    ada.press("i").expect("(?s)Phones cannot join.*Cannot write to")
    assert ports(lan) == {7727}
    obstacle.rmdir()
    ada.press("enter", "i").expect("http://10.77.0.1:7728")


def test_plain_mode_says_the_address(lan, client):
    ada = client("--name", "Ada", "--plain", prefix=lan.on(1), size=(200, 60))
    ada.expect("Host a game")
    ada.press("host", "enter").expect("Which game")
    ada.press("enter").expect("Type I to invite phones")
    ada.press("i", "enter").expect("Open this in a browser:\nhttp://10.77.0.1:7728\n")


def test_the_client_starts_without_the_web_libraries():
    code = "import sys, war_client.commands.client, war_client.terminal.app; print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", code).stdout.split())
    assert loaded & {"prompt_toolkit", "aiohttp", "segno"} == {"prompt_toolkit"}
