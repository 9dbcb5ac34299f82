"""Fuzzers for what the gateway reads: HTTP requests, language tags, and the files in its data folder."""

import asyncio
import re
import shutil
import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

import virtual_loop
from fuzz_client import any_intent, likely_intent
from fuzz_files import DATA, damaged
from fuzz_tools import draw, mutate_bytes, mutate_text, mutate_value, printable
from processes import server_in_process
from virtual_gateway import ANY_GAME, VirtualGateway
from war_client.presenter.view import View
from war_client.session.destination import Destination
from war_client.session.host_line import HostLine
from war_client.session.host_pass import new_pass
from war_client.session.web_address import WebAddress, find_web_address
from war_client.web.browser_languages import accepted
from war_client.web.browsers import browser_id
from war_client.web.gateway import Gateway
from war_protocol.text import Address
from war_shell import Failure, host_access, languages
from war_shell.event_loop import run_loop
from war_shell.listening import listen
from world import World

LANGUAGE_TAGS = ["de-CH,de;q=0.9,en;q=0.5", "fr_FR.UTF-8@euro", "*;q=nan, es;q=1e999", "en;q=0,../de", "ES"]
ESCAPES = ["%", "%00", "%ff", "%0d%0a", "%ed%a0%80", "%2f", "&", "?", "#", ";", "\udcff", "[", "//"]


def language(random):
    """From a browser, the system or the command line."""
    text = mutate_text(random.choice(LANGUAGE_TAGS), random)
    assert languages.first_known([*accepted(text), text]) in languages.names()


def spoilt_json(value, random):
    if random.random() < 0.3:
        return mutate_bytes(json.encode(value), random)
    return json.encode(mutate_value(json.decode(json.encode(value)), random))


def addresses(random):
    """The files in which a gateway and a server say where they listen."""
    web = WebAddress(random.choice(["http", "https"]), Address("127.0.0.1", 7728), "war.local", "key")
    server = host_access.Whereabouts("127.0.0.1:7727", "3F2A-91C4-07BE-55D0-A1C3")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "web-address.json").write_bytes(spoilt_json(web, random))
        (folder / host_access.ADDRESS_FILE).write_bytes(spoilt_json(server, random))
        (folder / host_access.SECRET_FILE).write_text("s" * 64)
        if found := find_web_address(folder):
            printable(" ".join([*found.urls(), found.new_host_link()]))
        with suppress(Failure):
            assert host_access.read(folder)[0].invitation().startswith("war-client ")


def browser(random):
    """What is stored for a browser is damaged, and its page comes back."""
    cookie, file = random.choice([("Ada", "shared"), ("Cy", "line"), ("Di", "private")])
    db = sqlite3.connect(":memory:")
    db.executescript((DATA / "store-4-evening.sql").read_text("utf-8"))
    with TemporaryDirectory() as name:
        (folder := Path(name, "browsers", browser_id(cookie))).mkdir(parents=True)
        shutil.copyfile(DATA / "browser-key-1", folder.parent / "key")
        (folder / "browser").write_bytes(damaged((DATA / f"browser-1-{file}").read_bytes(), random))
        gateway = VirtualGateway(World(db=db), Path(name), server_key=sha256(b"key").digest())
        tab = gateway.open(cookie, afresh=random.random() < 0.3)
        for _ in range(4):
            gateway.world.run(1)
            draw(tab.view)
            tab.send(likely_intent(tab.view, random))
        virtual_loop.close_all()


def requests(random):
    """A real gateway is sent the requests of a page that has no WebSocket, and the link with the host's pass."""
    with TemporaryDirectory() as folder:
        run_loop(_serve_and_ask(Path(folder), random))


async def _serve_and_ask(folder, random):
    async with server_in_process(folder / "server") as server:
        destination = Destination(Address(*server.acceptor.listener.getsockname()))
        (await destination.reach(asyncio.Protocol())).tcp.close()
        listener = listen("127.0.0.1", 0)
        bound = Address(*listener.getsockname())
        gateway = Gateway(destination, folder, ANY_GAME, bound, "", HostLine(folder / "server"))
        async with gateway.serving(listener):
            for _ in range(20):
                page = CarelessPage(bound, random)
                await page.poll()
                await page.follow_the_hosts_link(new_pass(gateway.host_page.key))
        gateway.shared.saver._thread.shutdown()  # or a long run would keep a thread for each gateway


class CarelessPage:
    """Writes requests by hand, since a client library would refuse to send most of them."""

    def __init__(self, address, random):
        self.address, self.random = address, random
        self.headers = {
            "Host": str(address),
            "Origin": f"http://{address}",
            "Cookie": f"war={random.randbytes(22).hex()[:43]}; war-language=fr",
            "Accept-Language": random.choice(LANGUAGE_TAGS),
            "Content-Encoding": "identity",
            "Connection": "close",
        }

    def spoilt(self, text):
        at = self.random.randrange(len(text) + 1)
        escaped = text[:at] + self.random.choice(ESCAPES) + text[at:]
        return self.random.choice([escaped, mutate_text(text, self.random)])

    async def ask(self, method, path, body=b"", spoil=True):
        """Return the head of the answer, which must not be that of a crash."""
        headers = dict(self.headers)
        if spoil and self.random.random() < 0.3:
            name = self.random.choice(sorted(headers.keys() - {"Connection"}))
            headers[name] = self.random.choice([self.spoilt(headers[name]), "gzip"])
        lines = [f"{method} {path} HTTP/1.1", f"Content-Length: {len(body)}", *map(": ".join, headers.items())]
        reader, writer = await asyncio.open_connection(*self.address)
        writer.write("\r\n".join([*lines, "", ""]).encode(errors="surrogateescape") + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
        writer.close()
        assert int(head.split()[1]) < 500, lines
        return head

    async def poll(self):
        path = self.random.choice(["/socket", "/screen/socket", "/host/any/socket"])
        head = await self.ask("POST", self.spoilt(f"{path}?afresh&language=de&table=den"))
        self.headers["War-Tab"] = "".join(re.findall(r"War-Tab: (\S+)", head))
        for had in range(1, 4):
            await self.ask(
                "POST", "/polled/send", spoilt_json(any_intent(View(0, "", (), True), self.random), self.random)
            )
            await self.ask("POST", "/polled/send", b"ping", spoil=False)  # so that there is a next update
            await self.ask("POST", self.random.choice([str, self.spoilt])(f"/polled/next?had={had}"))
        await self.ask("POST", self.spoilt("/polled/close"))

    async def follow_the_hosts_link(self, host_pass):
        if (other := self.spoilt(host_pass)).strip("&#\r\n\t ") != host_pass:
            assert "war-host=" not in await self.ask("GET", f"/host?pass={other}")
        answers = [await self.ask("GET", f"/host?pass={host_pass}") for _ in range(2)]
        assert sum("war-host=" in answer for answer in answers) <= 1
