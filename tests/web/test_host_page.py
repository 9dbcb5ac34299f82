"""The host's page, and everyone whom it must not let in."""

import io
import re
import sys
from pathlib import Path

import aiohttp
import openpyxl
import pytest
from msgspec import structs

from looks import faults
from processes import run
from war_client.session.host_line import HostLine
from war_client.session.web_address import find_web_address
from war_protocol import host_commands as h

NAMED = "For the host alone, open this file in a browser:"


def key_in(file):
    return re.search(r'name="key" value="(.+)"', Path(file).read_text("utf-8"))[1]


async def test_a_teacher_runs_a_knockout_and_downloads_it_while_a_pupil_is_kept_out(web, tab, spawn):
    gateway = web()
    address, file = gateway.printed("From a terminal: war-client"), Path(gateway.printed(NAMED))
    teacher = await tab(file.as_uri())
    await teacher.tap("text=Open a sign-up"), await teacher.tap('[data-item="knockout"]')
    await teacher.tap("text=Family game")
    spawn("war-bot", address, "--tournament", "--count", 3)
    await teacher.see("text=with these 3")
    assert await faults(teacher) == []

    pupil = await tab(teacher.page.url)  # as read from the projector
    await pupil.see("text=This page is for the host")
    assert await pupil.page.locator("[data-item]").count() == 0

    await teacher.page.reload()
    await teacher.tap("text=Start the knockout"), await teacher.see("text=wins the knockout")
    async with teacher.page.expect_download() as begun:
        await teacher.tap("text=Export the results")
    download = await begun.value
    book = openpyxl.load_workbook(io.BytesIO(Path(await download.path()).read_bytes()))
    assert download.suggested_filename == "war-results.xlsx"
    assert [cell.value for cell in book["Tournaments"]["E"]] == ["Place", 1, 2, 3]
    assert (await pupil.page.context.request.get(download.url)).status == 403

    seen = teacher.page.url + download.url + await teacher.page.content() + gateway.log
    assert key_in(file) not in seen and (gateway.folder / "server/host.secret").read_text("utf-8").strip() not in seen
    elsewhere = await teacher.page.context.cookies([gateway.url, f"{gateway.url}/host", f"{gateway.url}/host/x"])
    assert key_in(file) not in [cookie["value"] for cookie in elsewhere]


LAPTOP = {"viewport": {"width": 1366, "height": 768}, "has_touch": False, "is_mobile": False}
PLACES = """tiles => Object.fromEntries(tiles.map(tile => {
    return [tile.querySelector("b").textContent, [tile.offsetLeft, tile.offsetTop]];
}))"""
SCROLLING = """() => [...document.querySelectorAll(".dashboard, .dash-box, .dash-people")]
    .filter(box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map(box => box.className)"""


async def test_thirty_fit_and_keep_still_and_the_keyboard_reaches_them(web, tab):
    gateway = web()
    line = HostLine(gateway.folder / "server")
    for number in range(30):
        await line.send(h.Add(f"Pupil {number:02}"))
    teacher = await tab(Path(gateway.printed(NAMED)).as_uri(), **LAPTOP)
    page = teacher.page
    await teacher.see(".person")
    before = await page.locator(".person").evaluate_all(PLACES)
    assert len(before) == 30
    assert await page.evaluate(SCROLLING) == []

    await line.send(h.Add("Ada"))
    await line.send(h.Forget("Pupil 00"))
    await teacher.see(".person:has-text('Ada')")
    await teacher.see(".gap")
    after = await page.locator(".person").evaluate_all(PLACES)
    assert [name for name in before if after.get(name) != before[name]] == ["Pupil 00"]
    await page.click('[data-item="class"]')
    await teacher.see("#title")
    await teacher.press("Escape")
    await teacher.see(".person:first-child:has-text('Ada')")

    await page.locator(".person:has-text('Pupil 12')").dblclick()
    await teacher.see("#title:text-is('Pupil 12')")
    await teacher.live()
    await page.locator('[data-item="ban"]').dblclick()
    await teacher.see('[data-item="yes"]')
    await teacher.press("Escape")
    await teacher.see(".person:focus:has-text('Pupil 12'):has-text('Away')")

    await page.keyboard.type("/l 2")
    assert await page.locator(".person").count() == 10
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        await page.keyboard.press(key)
    await teacher.see("#title:text-is('Pupil 21')")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")
    await teacher.type("Zed")
    await teacher.see(".person:focus:has-text('Zed')")

    await page.set_viewport_size({"width": 320, "height": 568})
    assert await page.locator(".dashboard").evaluate("all => all.scrollWidth - all.clientWidth") == 0


async def test_only_this_runs_key_from_our_own_page_opens_the_socket(web):
    gateway = web()
    file = Path(gateway.printed(NAMED))
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0
    old = key_in(file)
    gateway.kill(), gateway.start()
    key = key_in(file)
    async with aiohttp.ClientSession(gateway.url, cookie_jar=aiohttp.DummyCookieJar()) as http:

        async def post(key, **options):
            async with http.post("/host", data={"key": key}, allow_redirects=False, **options) as response:
                return response.status, response.headers.get("Location")

        async def first_word(key, origin=gateway.url):
            headers = {"Origin": origin, "Cookie": f"war-host={key}"}
            async with http.ws_connect(f"{path}/socket", headers=headers) as socket:
                return list(await socket.receive_json())

        status, path = await post(key)
        assert (status, await first_word(key)) == (303, ["view"])
        for wrong in ("", old, "é"):
            assert (await post(wrong), await first_word(wrong)) == ((403, None), ["refusal"])
        assert await post(key, headers={"Host": "war.example.com"}) == (403, None)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await first_word(key, origin="http://127.0.0.1")
        async with http.get("/host") as response:
            assert (response.status, "is for the host" in await response.text()) == (403, True)


async def test_a_link_opens_the_page_once_and_holds_no_key(web, tab):
    gateway = web()
    file = gateway.printed(NAMED)
    address = find_web_address(gateway.folder)
    link = address.new_host_link()
    assert key_in(file) not in link
    assert sys.platform == "win32" or (gateway.folder / "web-address.json").stat().st_mode & 0o077 == 0
    await (await tab(link)).see(".dashboard")

    forged = structs.replace(address, host_key="another key").new_host_link()
    async with aiohttp.ClientSession() as http:
        for refused in (link, link + "-", forged, f"{gateway.url}/host?pass=é"):
            async with http.get(refused, allow_redirects=False) as response:
                assert response.status == 403
    await (await tab(address.new_host_link())).see(".dashboard")


async def test_a_separate_server_has_a_page_only_where_its_folder_can_be_read(serve, web, tab, tmp_path):
    server = serve()
    local = ["--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "web"]
    refused = run("war-web", server.address, *local, "--server-data-dir", tmp_path)
    assert (refused.returncode, "No server has run from" in refused.stderr) == (1, True)
    without = web(server.address)
    assert not (without.folder / "host.html").exists()
    without.kill()
    teacher = await tab(Path(web(server.address, "--server-data-dir", server.folder).printed(NAMED)).as_uri())
    await teacher.tap('[data-item="lock"]')
    await teacher.see('[data-item="unlock"][aria-checked="true"]')
    assert "Locked" in server.log


FETCH = """
import sys, urllib.error, urllib.request
url, posted = sys.argv[1], sys.argv[2].encode() or None
try:
    print(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, posted).status)
except urllib.error.HTTPError as error:
    print(error.code)
"""


def test_even_the_key_or_a_link_is_refused_from_another_computer(lan, web):
    gateway = web(prefix=lan.on(1), host="10.77.0.1")
    by_key = [f"{gateway.url}/host", f"key={key_in(gateway.printed(NAMED))}"]
    by_link = [find_web_address(gateway.folder).new_host_link(), ""]
    for way in (by_key, by_link):
        assert run(*lan.on(2), sys.executable, "-c", FETCH, *way).stdout == "403\n"
        assert run(*lan.on(1), sys.executable, "-c", FETCH, *way).stdout == "200\n"


async def test_enter_opens_the_only_name_that_is_found(web, tab, spawn):
    gateway = web()
    address = gateway.printed("From a terminal: war-client")
    teacher = await tab(Path(gateway.printed(NAMED)).as_uri())
    spawn("war-bot", address, "--tournament", "--name", "Zed")
    await teacher.see(".person")
    await teacher.page.fill("input.dash-find", "ze")
    await teacher.page.keyboard.press("Enter")
    await teacher.see('[data-item="ban"]')
