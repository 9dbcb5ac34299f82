"""The real `war-web`, and stand-ins for pages that speak to it as the page does."""

import asyncio
import json
import secrets
from contextlib import suppress

import aiohttp

PATIENCE = 30


def view_after(view, update):
    return changed(view, update["change"]) if "change" in update else update.get("view", view)


def changed(old, change):
    """As the page's changes.js does it."""
    if isinstance(change, list):
        return change[0] if len(change) == 1 else old[change[0] :] + change[1]
    if not isinstance(change, dict):
        return change
    new = old.copy()
    for name, each in change.items():
        key = int(name) if isinstance(old, list) else name
        new[key] = changed(old[key], each)
    return new


class Web:
    def __init__(self, spawn, folder, options=(), prefix=(), host="127.0.0.1", program=("war-web",)):
        """With no `host` it listens everywhere, which is only for a `prefix` that enters a network namespace."""
        assert host or prefix
        self.spawn, self.folder, self.log_file = spawn, folder, folder.with_suffix(".log")
        self.command = [*prefix, *program, *(["--host", host] if host else []), "--data-dir", folder, *options]
        self.port = 0
        self.start()

    def start(self):
        with self.log_file.open("a") as log:
            self.process = self.spawn(*self.command, "--port", self.port, stderr=log)
        first = self.process.stdout.readline()
        assert first.startswith("Listening on "), self.log
        self.address = first.split()[-1]
        self.port, self.url = int(self.address.rpartition(":")[2]), f"http://{self.address}"

    def printed(self, start):
        """The rest of the next line that starts so."""
        return next(line for line in self.process.stdout if line.startswith(start)).removeprefix(start).strip()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text("utf-8")


class Phone:
    """One tab. Another with the same `cookie` is the same browser."""

    def __init__(self, web, cookie=None, address="127.0.0.1", path="/socket"):
        self.web, self.cookie, self.address, self.path = web, cookie or secrets.token_urlsafe(), address, path
        self.view, self.updates, self.awake = None, [], True
        self.bytes_received = 0
        self.changed = asyncio.Event()

    async def open(self):
        self.http = aiohttp.ClientSession(connector=aiohttp.TCPConnector(local_addr=(self.address, 0)))
        headers = {"Origin": self.web.url, "Cookie": f"war={self.cookie}"}
        self.socket = await self.http.ws_connect(self.web.url + self.path, headers=headers)
        self.tasks = [asyncio.create_task(job()) for job in (self._read, self._ping)]
        return self

    async def close(self):
        for task in self.tasks:
            task.cancel()
        await self.http.close()

    async def _read(self):
        async for message in self.socket:
            self.updates.append(update := json.loads(message.data))
            self.bytes_received += len(message.data.encode())
            self.view = view_after(self.view, update)
            self.changed.set()
        self.changed.set()

    async def _ping(self):
        with suppress(ConnectionError):
            while self.awake:
                await self.socket.send_str("ping")
                await asyncio.sleep(2)

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (self.view and condition(self)):
                    self.changed.clear()
                    await self.changed.wait()
        except TimeoutError:
            raise AssertionError(f"waited in vain, with {self.view}") from None
        return self

    async def refused(self):
        """The last word, once the socket has closed."""
        await asyncio.wait_for(self.tasks[0], PATIENCE)
        return self.updates[-1] if self.updates else {}

    async def send(self, type, view=None, **fields):
        await self.socket.send_json({"type": type, "view": self.view["id"] if view is None else view, **fields})

    async def do(self, action):
        await self.until(lambda _: action in self.actions)
        await self.send("do", action=action)

    async def pick(self, label):
        await self.until(lambda _: any(item["label"].startswith(label) for item in self.items))
        await self.send("pick", item=next(item["id"] for item in self.items if item["label"].startswith(label)))

    async def join(self, name):
        await self.until(lambda _: self.menu)
        await self.send("submit", text=name)
        return await self.until(lambda _: self.table.get("room"))

    def page(self, type):
        return next((page for page in self.view["pages"] if page["type"] == type), {})

    @property
    def menu(self):
        return self.page("menu") or self.page("games")

    @property
    def table(self):
        """The player's own, or the one that a projector is watching."""
        return self.page("table") or self.page("screen").get("table") or {}

    @property
    def items(self):
        return self.menu.get("items", [])

    @property
    def actions(self):
        return [action["id"] for action in self.table.get("actions", ())]

    @property
    def seats(self):
        return self.table["felt"]["seats"] if self.table.get("felt") else []

    def status(self, seat):
        return self.seats[seat]["status"]["kind"] if self.seats else None
