"""Carries out every request for someone at this computer: their profile, replays, child server and network."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from copy import copy
from functools import partial
from pathlib import Path

from war_client.presenter import requests as r
from war_client.runner import replay_files
from war_client.runner.connected import ConnectedSessions
from war_client.runner.runner import Runner, Services
from war_client.runner.saver import Saver
from war_client.session import replay_names, replays
from war_client.session.destination import Destination
from war_client.session.discovery import Discovery
from war_client.session.hosting import Child, child_server
from war_client.session.profile_store import ProfileStore, StoredProfile
from war_host.files import read_list
from war_protocol.text import Address
from war_shell import Failure, languages
from war_words import switch_to

AFTER_SAVES = (r.ListTickets, r.ListSeats, r.ListReplays, r.FindProfiles, r.SaveName, r.GetSecret)
"""The requests that use files which a save may be writing, and so must wait for it."""
ServeBrowsers = Callable[[Destination, Path], AbstractAsyncContextManager[int]]
"""Runs a gateway to a server, with its data in a folder, and yields the port that browsers should use."""


class LocalServices(Services):
    """The services of a presenter that runs in a terminal."""

    stored: StoredProfile  # once claimed
    child: Child  # while it runs
    destination: Destination  # once connected

    def __init__(self, store: ProfileStore, serve_browsers: ServeBrowsers) -> None:
        self.serve_browsers = serve_browsers
        self.store = store
        self.saver = Saver()
        self.sessions = ConnectedSessions()
        self.found: list[StoredProfile] = []
        self.discovery: Discovery | None = None
        self.own_address: Address | None = None  # of the child, while it runs
        self.guest_at = ""  # the address last connected to, or empty if that was our own server
        # Closing one of these unlocks the profile, stops our server, or stops discovery.
        self.claim, self.hosting, self.search = (AsyncExitStack() for _ in range(3))

    def save(self, request: r.SaveTicket | r.SaveReplay) -> Future[object]:
        if isinstance(request, r.SaveReplay):
            return self.saver.start(partial(replays.keep, self.stored.replays, request.match))
        ticket = copy(request.ticket)  # the session goes on changing its own
        hosted = not (request.solo or self.guest_at)
        hold = partial(self.stored.hold, ticket, request.solo, hosted, self.guest_at)
        return self.saver.start(hold, about=ticket.token)

    async def carry_out(self, request: r.Request, runner: Runner) -> object:
        if isinstance(request, AFTER_SAVES):
            await self.saver.idle()
        match request:
            case r.Connect():
                self.guest_at = "" if request.address == self.own_address else str(request.address)
                self.destination = Destination(request.address)
                return self.sessions.open(self.destination, runner)
            case r.ConnectCompanion():
                return await self.sessions.open_companion(runner)
            case r.Disconnect():
                await self.sessions.close()
            case r.GetSecret():
                return self.stored.secret()
            case r.PinServer():
                return self.store.pin(request.contact, request.replace)
            case r.ListTickets():
                return [held.ticket for held in self.stored.profile.seats]
            case r.ListSeats():
                return self.stored.profile.seats
            case r.RenameInReplays():
                self.saver.start(partial(replay_names.update, self.stored.replays, request.names))
            case r.ListReplays():
                return replay_files.list_replays(self.stored.replays, request)
            case r.ReadReplay():
                return await replay_files.read_replay(request.path, self.store.replay_files)
            case r.FindProfiles():
                await self.claim.aclose()
                self.found = self.store.candidates(request.name, request.wants)
                return r.FoundProfiles([stored.profile for stored in self.found], self.store.unreadable)
            case r.ClaimProfile():
                self.stored = self.store.claim(None if request.index is None else self.found[request.index])
                self.claim.callback(self.stored.release)
                return self.stored.profile.name
            case r.SaveName():
                self.stored.profile.name = request.name
                if request.afresh:
                    self.stored.profile.secret = b""
                self.stored.save()
            case r.ChangeLanguage():
                switch_to(await asyncio.to_thread(languages.load, request.code))
                self.store.remember_language(request.code)
            case r.StartServer():
                self.child = await self._start_server(request)
                self.own_address = self.child.address
                self.child.on_move = lambda lan: runner.hear(r.OwnServerMoved(lan))
                return r.OwnServer(self.child.address, self.child.lan, self.child.fingerprint, self.child.warning)
            case r.OpenToBrowsers():
                return await self.hosting.enter_async_context(self.serve_browsers(self.destination, self.stored.folder))
            case r.StopServer():
                self.own_address = None
                await self.hosting.aclose()
            case r.Order():
                return await self.child.line.ask(request.command)
            case r.ReadList():
                return await asyncio.to_thread(read_list, request.path)
            case r.StartDiscovery():
                self._start_discovery(runner)
            case r.StopDiscovery():
                await self.search.aclose()
            case _:
                raise TypeError(f"Nothing carries out {request}.")
        return None

    async def close(self) -> None:
        self.claim.push_async_callback(self.saver.idle)  # the profile stays locked until its last save is made
        await self.sessions.close()
        for going_on in (self.search, self.hosting, self.claim):
            await going_on.aclose()

    async def _start_server(self, request: r.StartServer) -> Child:
        async def start(folder: str, *options: str) -> Child:
            return await self.hosting.enter_async_context(child_server(self.stored.folder / folder, options))

        if request.solo:
            return await start("solo", "--host", "127.0.0.1", "--port", "0", "--turn-time", "0")
        options = [f"--name={request.name}", f"--turn-time={request.turn_time}"]
        options += [f"--variant-off={name}" for name in request.variants_off]
        if request.free_chat:
            options.append("--free-chat")
        try:
            return await start("hosted", *options)
        except Failure:  # most likely the usual port is taken
            return await start("hosted", *options, "--port", "0")

    def _start_discovery(self, runner: Runner) -> None:
        def report() -> None:
            servers = [r.NearbyServer(name, at, service) for service, (name, at) in discovery.servers.items()]
            runner.hear(r.Nearby(servers, discovery.searching))

        discovery: Discovery = self.discovery or Discovery(report)  # it remembers what it found the last time
        self.discovery = discovery
        task = asyncio.create_task(discovery.run())
        self.search.push_async_callback(asyncio.wait, [task])
        self.search.callback(task.cancel)
