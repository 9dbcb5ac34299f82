"""Other sites, other files and floods are refused, and nobody else notices."""

import asyncio
import http.client
import socket
import ssl
from contextlib import ExitStack
from types import SimpleNamespace

import aiohttp
import pytest

from in_process import call
from war_client.session.destination import Destination
from war_client.web import limits
from war_client.web.connection_limit import ConnectionLimit
from war_client.web.gateway import Gateway
from war_client.web.visitor import Visitor
from war_protocol.messages import Join
from war_protocol.text import Address, parse_address
from war_server.net.certificate import open_certificate


def get(web, path, **headers):
    connection = http.client.HTTPConnection(web.address, timeout=30)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def test_only_the_pages_own_files_are_served_under_a_strict_policy(idle_gateway):
    page = get(idle_gateway, "/")
    policy = page.headers["Content-Security-Policy"]
    assert (page.status, "default-src 'none'" in policy, "unsafe" in policy) == (200, True, False)
    assert "HttpOnly" in page.headers["Set-Cookie"]
    assert get(idle_gateway, "/", **{"If-None-Match": page.headers["ETag"]}).status == 304
    for path in (
        "/../gateway.py",
        "/..%2fgateway.py",
        "/%2e%2e/limits.py",
        "//etc/passwd",
        "/page/",
        "/gateway.py",
    ):
        assert get(idle_gateway, path).status == 404
    hosts = {"localhost:1": 200, "mums-laptop.local": 200, "[::1]:7728": 200, "evil.example": 403, "a b": 403}
    hosts |= {"war.local.evil.example": 403, "127.0.0.1.evil.example": 403}
    assert {host: get(idle_gateway, "/", Host=host).status for host in hosts} == hosts


@pytest.mark.parametrize("path", ["/socket", "/screen/socket"])
async def test_another_sites_page_cannot_open_the_socket(idle_gateway, path):
    rebound = {"Origin": "http://evil.example", "Host": "evil.example"}
    async with aiohttp.ClientSession() as client:
        for headers in (
            {},
            {"Origin": "null"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "http://127.0.0.1"},
            rebound,
        ):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.ws_connect(idle_gateway.url + path, headers=headers)


async def test_nonsense_floods_and_too_many_tabs_are_refused_with_a_reason(web, phone):
    gateway = web()
    ada = await (await phone(gateway)).join("Ada")
    nonsense = ("{", '{"type": "do", "view": 1, "action": "x"}', '{"x":' + "[" * 1010)
    for text, reason in (dict.fromkeys(nonsense, "no sense") | {"ping": "too fast", "x" * 2000: "too long"}).items():
        pest = await phone(gateway)
        for _ in range(100 if text == "ping" else 1):
            await pest.socket.send_str(text)
        assert reason in (await pest.refused())["refusal"]
    pest = await phone(gateway)
    await pest.socket.send_bytes(b"ping")
    assert "no sense" in (await pest.refused())["refusal"]
    pest = await phone(gateway)
    await pest.socket.send_str("x" * 2 * limits.FRAME_SIZE)
    await pest.refused()
    assert pest.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    tabs = [await phone(gateway, pest.cookie) for _ in range(limits.TABS + 1)]
    assert "other tabs" in (await tabs[0].refused())["refusal"]
    await ada.do("help"), await ada.until(lambda it: it.menu)
    assert "Traceback" not in gateway.log


async def test_a_players_page_is_obeyed_and_a_projectors_is_not(serve, phone, tmp_path, monkeypatch):
    obeyed = []
    monkeypatch.setattr(Visitor, "act", lambda visitor, intent: obeyed.append(intent.text))
    destination, listener = Destination(parse_address(serve().address)), socket.create_server(("127.0.0.1", 0))
    (await destination.reach(asyncio.Protocol())).tcp.abort()
    gateway = Gateway(destination, tmp_path, Join("", bytes(32)), Address(*listener.getsockname()), "")
    async with gateway.serving(listener):
        for path in ("/screen/socket", "/socket"):
            page = await phone(SimpleNamespace(url=f"http://{gateway.bound}"), path=path)
            await page.send("submit", 0, text=path), await page.send("nonsense", 0)
            assert "no sense" in (await page.refused())["refusal"]
    assert obeyed == ["/socket"]


@pytest.mark.parametrize("header", ["Content-Encoding: gzip\r\nContent-Length: 5", "Transfer-Encoding: chunked"])
def test_a_body_that_cannot_be_decoded_is_refused_and_leaves_nothing_in_the_log(idle_gateway, header):
    with socket.create_connection(("127.0.0.1", idle_gateway.port), 30) as pest:
        pest.sendall(f"POST /host HTTP/1.1\r\nHost: {idle_gateway.address}\r\n{header}\r\n\r\nkey\r\n".encode())
        assert pest.recv(12).endswith((b"400", b"403"))
    assert (get(idle_gateway, "/").status, idle_gateway.log) == (200, "")


def test_bad_requests_are_answered_and_leave_nothing_in_the_log(idle_gateway):
    upgrade = (
        f"Origin: {idle_gateway.url}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    )
    upgrade += f"Sec-WebSocket-Key: {'A' * 22}==\r\n"
    for path, headers, status in (
        ("/", "no colon\r\n", b"400"),
        ("/" + "x" * 9000, "", b"400"),
        ("/", 'Cookie: a,b=1; war="\\015\xff"\r\n', b"200"),
        ("/socket", f"{upgrade}Cookie: war=\xff\r\nSec-WebSocket-Protocol: rude\r\n", b"101"),
    ):
        with socket.create_connection(("127.0.0.1", idle_gateway.port), 30) as pest:
            pest.sendall(f"GET {path} HTTP/1.1\r\nHost: {idle_gateway.address}\r\n{headers}\r\n".encode("latin-1"))
            assert pest.recv(12).endswith(status)
    assert (get(idle_gateway, "/").status, idle_gateway.log) == (200, "")


async def test_connections_are_counted_and_timed_from_the_accept(monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 2)
    monkeypatch.setattr(limits, "REQUEST_TIME", 0.5)
    limit = ConnectionLimit(asyncio.Protocol, lambda limit, address: None)
    async with await asyncio.get_running_loop().create_server(limit, "127.0.0.1", 0) as server:
        with ExitStack() as stack:
            address = server.sockets[0].getsockname()
            idle = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(3)]
            answers = [await asyncio.to_thread(each.recv, 12) for each in idle]
    assert answers == [b"", b"", b"HTTP/1.1 503"]


def test_https_with_the_hosts_own_certificate(web, tmp_path):
    open_certificate(tmp_path)
    gateway = web("--cert", tmp_path / "key.pem", "--key", tmp_path / "key.pem")
    connection = http.client.HTTPSConnection(gateway.address, timeout=30, context=ssl._create_unverified_context())
    connection.request("GET", "/")
    assert "Secure" in connection.getresponse().headers["Set-Cookie"]
    assert gateway.printed("For a television:").startswith("https://")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--cert", "a.pem"], 2, "go together"),
        (["--cert", "a.pem", "--key", "a.pem"], 1, "Cannot use a.pem"),
        (["--variant", "peas"], 2, "'peace'"),
        (["127.0.0.1:1"], 1, "Is war-server running"),
    ],
)
def test_wrong_calls(options, status, cause):
    done = call("war-web", "--host", "127.0.0.1", "--port", 0, *options)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines()), cause in done.stderr) == (status, "", 1, True)


async def test_a_ping_frame_is_answered_and_counted(idle_gateway):
    """Firefox sends one when its network changes."""
    async with aiohttp.ClientSession() as client:
        page = await client.ws_connect(
            f"{idle_gateway.url}/socket", headers={"Origin": idle_gateway.url}, autoping=False
        )
        await page.ping(b"there?")
        while (message := await page.receive()).type is aiohttp.WSMsgType.TEXT:
            assert "refusal" not in message.json()
        assert (message.type, message.data) == (aiohttp.WSMsgType.PONG, b"there?")
        for _ in range(100):
            await page.pong()
        assert "too fast" in [message.json() async for message in page][-1]["refusal"]


@pytest.mark.parametrize(
    "foreign",
    ['state={"a": 1, "b": "c d"}', "a,b=1", "path=/x", "$x=1", 'open="quote', "no-value", "é=ü", "big=" + "x" * 12_000],
    ids=lambda foreign: ascii(foreign[:12]),
)
async def test_another_applications_cookie_does_not_lose_the_player(idle_gateway, foreign):
    """A browser sends a computer's cookies to all its ports."""
    ours = "a" * 43
    headers = {"Cookie": f'{foreign}; war={ours}; last="z"'}
    async with aiohttp.ClientSession() as http, http.get(idle_gateway.url, headers=headers) as response:
        assert response.status == 200
        assert response.cookies["war"].value == ours
