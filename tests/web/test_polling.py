"""Where a WebSocket will not open, the page works over plain requests, with the same guards and limits."""

import asyncio
import secrets
from pathlib import Path

import aiohttp
import pytest

from school_proxy import SchoolProxy
from war_client.web import limits


@pytest.mark.parametrize("hangs", [True, False])
async def test_a_match_is_played_through_a_proxy_and_a_restart(web, tab, spawn, hangs):
    game = ["--variant", "classic", "--rule", "max-rounds=4", "--players", 2]
    gateway = web(*game)
    async with SchoolProxy(gateway.port, hangs) as proxy:
        ada = await (await tab(proxy.url)).join("Ada")
        screen = await tab(f"{proxy.url}/screen")
        spawn("war-bot", gateway.printed("From a terminal: war-client"), *game)
        await ada.flip_until('[data-action="rematch"]')
        await screen.see("text=Ada")
        gateway.kill()
        await ada.see('body[data-live="no"]')
        await asyncio.to_thread(gateway.start)
        await ada.see('body[data-live="yes"]')
        assert proxy.upgrades >= 3
    assert "Traceback" not in gateway.log


async def test_the_host_can_paste_a_long_list_without_a_websocket(web, tab):
    gateway = web()
    teacher = await tab("about:blank")
    await teacher.page.route_web_socket("**/socket?*", lambda socket: None)
    await teacher.page.goto(Path(gateway.printed("For the host alone, open this file in a browser:")).as_uri())
    await teacher.tap('[data-item="class"]')
    await teacher.tap("text=Add names")
    await teacher.page.fill("textarea", f"Name\tNotes\nAda\t{'x' * 2 * limits.FRAME_SIZE}\nBen")
    await teacher.tap("form button")
    await teacher.see("text=Add these 2")
    assert gateway.log == ""


class PolledPhone:
    """Makes the requests that polling.js makes."""

    def __init__(self, gateway, address="127.0.0.1", cookie=None):
        self.url, self.had = gateway.url, 0
        self.headers = {"Origin": gateway.url, "Cookie": f"war={cookie or secrets.token_urlsafe()}"}
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(address, 0)))

    async def post(self, path, body=None, **headers):
        async with self.http.post(self.url + path, data=body, headers=self.headers | headers) as response:
            await response.read()
            return response

    async def open(self, path="/socket"):
        response = await self.post(path)
        self.headers["War-Tab"], self.had = response.headers.get("War-Tab", ""), 1
        return await response.json()

    async def next(self, query=""):
        response = await self.post(f"/polled/next?had={self.had}{query}")
        self.had += 1
        return await response.json()

    async def last_word(self):
        while (update := await self.next()).keys() <= {"view", "change"}:
            pass
        return update


@pytest.fixture
async def polled(idle_gateway):
    phones = []

    def make(**options):
        phones.append(PolledPhone(idle_gateway, **options))
        return phones[-1]

    yield make
    for phone in phones:
        await phone.post("/polled/close")
        await phone.http.close()
    assert idle_gateway.log == ""


async def test_other_sites_and_strangers_are_kept_out(polled):
    ada = polled()
    assert "view" in await ada.open()
    for path in ("/socket", "/screen/socket", "/polled/send", "/polled/next", "/polled/close"):
        assert (await ada.post(path, Origin="http://evil.example")).status == 403
        assert (await ada.post(path, Origin="http://evil.example", Host="evil.example")).status == 403
    assert (await ada.post("/polled/send", "ping", **{"War-Tab": "guess"})).status == 410
    assert "for the host" in (await polled().open("/host/guess/socket"))["refusal"]
    assert (await ada.post("/polled/send", "ping")).status == 204


@pytest.mark.usefixtures("many_loopbacks")
async def test_an_overheard_id_is_useless_at_another_address(polled):
    ada, eve = polled(), polled(address="127.0.0.2")
    await ada.open()
    eve.headers = ada.headers
    assert (await eve.post("/polled/close")).status == 410


@pytest.mark.parametrize(
    ("message", "times", "reason"), [("{", 1, "no sense"), ("x" * 2000, 1, "too long"), ("ping", 2000, "too fast")]
)
async def test_the_limits_on_messages_are_the_sockets(polled, message, times, reason):
    pest = polled()
    await pest.open()
    last_word = asyncio.create_task(pest.last_word())
    for _ in range(times):
        if not last_word.done():
            await pest.post("/polled/send", message)
    assert reason in (await last_word)["refusal"]


async def test_a_huge_message_is_not_read_and_a_fifth_tab_closes_the_first(polled):
    cookie = secrets.token_urlsafe()
    tabs = [polled(cookie=cookie) for _ in range(limits.TABS + 1)]
    for each in tabs:
        await each.open()
    assert "other tabs" in (await tabs[0].last_word())["refusal"]
    assert (await tabs[1].post("/polled/send", "x" * 2 * limits.FRAME_SIZE)).status == 413
    assert await tabs[1].last_word() == {"retry": True}


async def test_a_lost_update_ends_the_tab_so_that_the_page_starts_afresh(polled):
    ada = polled()
    await ada.open()
    await ada.post("/polled/send", "ping")
    await ada.next()
    ada.had -= 1
    assert await ada.next() == {"retry": True}


async def test_a_refusal_comes_in_the_pages_language(polled):
    ada = polled()
    await ada.open("/socket?language=de")
    await ada.post("/polled/send?language=de", "x" * 2000)
    assert "zu lang" in (await ada.last_word())["refusal"]
