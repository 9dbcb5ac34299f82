"""The gateway's real handling of browsers, joined to a World. Only the sockets, the saver's thread and time are fake.

    gateway = VirtualGateway(world, tmp_path)
    ada = gateway.open("any cookie", "10.0.0.2")
    ada.until(lambda: ada.menu).type("Ada")

Nothing happens between calls of `world.run`. A bug in any browser's presenter is raised from there. Outside pytest, or
between many worlds, call `virtual_loop.close_all()` to free those that are done with.
"""

import asyncio
import errno
import logging
import random
from concurrent.futures import Executor, Future
from contextlib import nullcontext
from unittest.mock import patch

from msgspec import json

from phones import view_after
from virtual_link import WireDestination
from virtual_loop import VirtualLoop
from war_client.presenter import intents
from war_client.presenter.view import MenuView, TableView, View
from war_client.runner.saver import Saver
from war_client.session import files
from war_client.web import visitor
from war_client.web.browsers import BrowserStore
from war_client.web.services import Shared
from war_client.web.tab import Tab
from war_client.web.visitors import Visitors
from war_protocol.messages import Join
from war_shell import languages
from war_words import speaking

PING_EVERY, RETRY_AFTER = 1.5, 0.5  # as the page does, near enough
SAVE_TIME = 0.002
ANY_GAME = Join("", bytes(32))


class VirtualGateway:
    """`war-web`, with its data in `folder`. It starts at once. `game` is the table that the first player opens."""

    def __init__(self, world, folder, game=ANY_GAME, server_key=bytes(32), address="127.0.0.1"):
        self.world = world
        self.folder = folder
        self.game = game
        self.server_key = server_key
        self.disk_is_broken = False
        self.address = address  # as the server sees it
        self.limits_met = []
        self.process = None  # while it runs
        random.seed(world.random.random())  # a session waits a random time before it reconnects
        self.start()

    def open(self, cookie, address="10.0.0.2", afresh=True, table_code="", language=None):
        """Open a tab. It is live at once, but its first screen needs the world to run."""
        return VirtualTab(self, cookie, address, afresh, table_code, language)

    def start(self):
        assert not self.process
        self.process = Process(self)

    def crash(self):
        """As `kill -9`: saves that were waiting are lost. Open tabs keep trying to come back."""
        if process := self.process:
            self.process = None
            process.kill()

    def stop(self):
        """As Ctrl-C."""
        process = self.process
        self.process = None
        with process.loop.running():
            closing = process.loop.create_task(process.visitors.close())
        assert self.world.run(5, closing.done)
        closing.result()

    def restart(self):
        self.crash()
        self.start()

    def break_disk(self, broken=True):
        self.disk_is_broken = broken

    @property
    def visitors(self):
        return list(self.process.visitors.running.values())


class Process:
    """One run of the gateway."""

    def __init__(self, gateway):
        world = gateway.world
        self.gateway = gateway
        self.loop = VirtualLoop(world)
        self.is_killed = False
        self.server = WireDestination(self.loop, gateway.server_key, gateway.address)
        store = BrowserStore(gateway.folder / "browsers", world.random.randbytes)
        shared = Shared(self.server, store, Saver(Disk(self)), world.random.randbytes, lambda: world.now)
        with self.loop.running():
            self.visitors = Visitors(shared, gateway.game, lambda code: f"http://gateway/?table={code}")

    def kill(self):
        """Cut it off from the server and the disk. Its tasks are then ended, so that none is left to the collector."""
        self.is_killed = True
        self.server.cut_off()
        with self.loop.running():
            self.loop.create_task(self.visitors.close())


class Disk(Executor):
    """Stands in for the saver's thread. Files are real, but are not synced."""

    def __init__(self, process):
        self.process = process

    def submit(self, job):
        future = Future()
        self.process.loop.call_later(SAVE_TIME, self._do, job, future)
        return future

    def _do(self, job, future):
        if not future.set_running_or_notify_cancel():
            return
        try:
            with patch.object(files, "write_whole", self._write):
                result = None if self.process.is_killed else job()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(result)

    def _write(self, path, content):
        if self.process.gateway.disk_is_broken:
            raise OSError(errno.ENOSPC, "No space left on device")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


class VirtualTab:
    """A page, which does what link.js does: it pings, comes back when it is cut off, and drops taps meanwhile."""

    def __init__(self, gateway, cookie, address, afresh, table_code, language=None):
        self.language = language  # may be changed before a reload. With none, it is the one being spoken
        self.gateway = gateway
        self.world = gateway.world
        self.cookie = cookie
        self.address = address  # may be changed, for the next time that it connects
        self.afresh = afresh
        self.table_code = table_code
        self.refusal = ""  # the gateway's reason for cutting it off, until the next view
        self.stop_notices = []  # what it was told each time that the gateway said it had stopped
        self.on_view = lambda view: None  # sees every view that arrives
        self.is_awake = self.is_open = True
        self._view = View(0, "", (), False)
        self._as_json = None  # the view as a page would have pieced it together
        self._tab = self._process = None
        self._has_view = False  # on the present connection
        self._gave_up = False
        self._connect()
        self.world.later(PING_EVERY, self._beat)

    # What its owner does. None of these lets time pass.

    @property
    def view(self):
        """The latest view that arrived. It stays on the screen while the page is not live."""
        return self._view

    @property
    def is_live(self):
        return bool(self.is_awake and self._has_view and self._is_connected)

    def send(self, intent):
        if self.is_live:
            self._say(json.encode(intent).decode())

    def sleep(self):
        """Lock the screen. The gateway is not told, and only finds the page silent."""
        self.is_awake = False

    def wake(self):
        self.is_awake = True
        self.reload()

    def reload(self):
        self._hang_up()
        self._gave_up = False
        self._connect()

    def close(self):
        self.is_open = False
        self._hang_up()

    # Conveniences for tests, as `Person` has. Those that act give the server a moment to answer.

    @property
    def menu(self):
        return self.view.find(MenuView)

    @property
    def table(self):
        return self.view.find(TableView)

    @property
    def actions(self):
        return [action.id for action in self.table.actions] if self.table else []

    @property
    def item_ids(self):
        return [item.id for item in self.menu.items] if self.menu else []

    def until(self, condition, seconds=60):
        assert self.world.run(seconds, lambda: self.is_live and condition()), (self.refusal, self.view)
        return self

    def act(self, kind, *fields):
        self.world.run(1)  # a tap is ignored if it comes too soon after the screen has changed
        self.send(kind(self.view.id, *fields))
        self.world.run(0.05)
        return self

    def do(self, action):
        return self.until(lambda: action in self.actions).act(intents.Do, action)

    def pick(self, item_id):
        return self.until(lambda: item_id in self.item_ids).act(intents.Pick, item_id)

    def type(self, text):
        return self.until(lambda: self.view.ready).act(intents.Submit, text)

    # The link

    @property
    def _is_connected(self):
        return bool(self._tab and self._tab.is_open and self._process is self.gateway.process)

    def _say(self, text):
        with self._process.loop.running(), self._speaking():
            self._tab.receive(text)

    def _speaking(self):
        """As the gateway does round each request."""
        return speaking(languages.load(self.language)) if self.language else nullcontext()

    def _beat(self):
        if not self.is_open:
            return
        self.world.later(PING_EVERY, self._beat)
        if self.is_awake and self._is_connected:
            self._say("ping")
        self._connect()

    def _connect(self):
        process = self.gateway.process
        if self._is_connected or self._gave_up or not (process and self.is_open and self.is_awake):
            return
        self._process = process
        self._has_view = False
        with process.loop.running(), self._speaking():
            self._tab = Tab(self.address, lambda limit, address: self.gateway.limits_met.append(limit))
            self._add_tab(process.visitors)
            process.loop.create_task(self._listen(self._tab, process))

    def _add_tab(self, visitors):
        visitors.add_player_tab(self._tab, self.cookie, self.afresh, self.table_code)

    def _hang_up(self):
        if self._tab:
            with self._process.loop.running():
                self._tab.close()

    async def _listen(self, tab, process):
        while update := await tab.next_update():
            if self.is_awake and tab is self._tab and not process.is_killed:
                try:
                    self._hear(update)
                except Exception as error:
                    process.loop.errors.append(error)
        self.world.later(RETRY_AFTER, self._connect)

    def _hear(self, update):
        if update.stopped:
            self.stop_notices.append(update.stopped)
        if update.refusal:
            self.refusal = update.refusal
            self._gave_up = not update.retry
        if update.view or update.change:
            self._view = self._tab._sent
            self._as_json = view_after(self._as_json, json.decode(json.encode(update)))
            assert self._as_json == json.decode(json.encode(self._view)), "the changes do not add up to the view"
            self._has_view = True
            self.afresh = False
            self.refusal = ""
            self.on_view(self._view)


class RaiseBugs(logging.Handler):
    """A visitor logs a bug in its presenter and carries on. On a virtual loop, this makes that fail the test."""

    def emit(self, record):
        loop = asyncio._get_running_loop()
        if record.exc_info and isinstance(loop, VirtualLoop):
            loop.errors.append(record.exc_info[1])


visitor.log.addHandler(RaiseBugs())
