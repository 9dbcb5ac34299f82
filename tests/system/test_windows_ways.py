"""What Windows does and other systems do not, staged so that it is tested everywhere."""

import asyncio
from ipaddress import ip_interface
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from processes import server_in_process
from war_client.session import files
from war_client.session.destination import Destination
from war_client.session.profiles import Profile
from war_client.web.gateway import Gateway
from war_protocol import messages as m
from war_protocol.text import Address
from war_protocol.wire import encode
from war_server.net import announce, connection
from war_shell import listening
from war_shell.event_loop import on_loop_error


@pytest.fixture
async def server(tmp_path):
    async with server_in_process(tmp_path) as server:
        yield server


async def welcomes(address):
    reader, writer = await asyncio.open_connection(*address)
    writer.write(encode(m.Hello(1, 1)))
    answer = await reader.readexactly(int.from_bytes(await reader.readexactly(4)))
    writer.close()
    return b"welcome" in answer


async def test_input_may_come_as_a_bytearray(server, monkeypatch):
    class Proactive(connection.Connection):
        def data_received(self, data):
            super().data_received(bytearray(data))

    monkeypatch.setattr(connection, "sys", SimpleNamespace(platform="win32"))
    async with await server.loop.create_server(lambda: Proactive(server.hub, {}), "127.0.0.1", 0) as door:
        assert await welcomes(door.sockets[0].getsockname())


async def lose_the_listener(acceptor):
    """Close it as asyncio does on Windows, and wait for the next. Return the address."""
    address, first = acceptor.listener.getsockname(), acceptor.server
    first.close()
    async with asyncio.timeout(30):
        while acceptor.server is first:
            await asyncio.sleep(0.01)
    return address


async def test_the_server_listens_again_if_asyncio_closes_its_socket(server):
    assert await welcomes(await lose_the_listener(server.acceptor))


async def test_the_gateway_listens_again_too(tmp_path):
    listener = listening.listen("127.0.0.1", 0)
    bound = Address(*listener.getsockname())
    gateway = Gateway(Destination(Address("127.0.0.1")), tmp_path, m.Join("", bytes(32)), bound, "")
    async with gateway.serving(listener), aiohttp.ClientSession() as browser:
        await lose_the_listener(gateway.acceptor)
        async with browser.get(f"http://{bound}/") as response:
            assert response.status == 200


async def test_a_reset_found_while_closing_is_no_error_of_ours():
    loop, errors = asyncio.get_running_loop(), []
    on_loop_error(loop, lambda context: errors.append(type(context["exception"])))

    class Transport:
        def _call_connection_lost(self, error):
            raise error

        def other(self, error):
            raise error

    loop.call_soon(Transport()._call_connection_lost, ConnectionResetError())
    loop.call_soon(Transport()._call_connection_lost, KeyError())
    loop.call_soon(Transport().other, BrokenPipeError())
    await asyncio.sleep(0)
    assert errors == [KeyError, BrokenPipeError]


@pytest.mark.parametrize(
    ("adapters", "shown"),
    [(["169.254.7.7", "192.168.1.20", "127.0.0.1"], ["192.168.1.20"]), (["169.254.7.7", "127.0.0.1"], ["169.254.7.7"])],
)
def test_unplugged_adapters_are_offered_only_if_there_is_nothing_else(monkeypatch, adapters, shown):
    monkeypatch.setattr(listening, "own_addresses", lambda version: map(ip_interface, adapters))
    assert announce.Announcer(Address("0.0.0.0"), "id").addresses == list(map(Address, shown))


def test_saving_outlasts_a_virus_scanner(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], Path.replace

    def scanned(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", scanned)
    files.write(tmp_path / "profile", Profile("Ada"))
    assert files.read(tmp_path / "profile", Profile).name == "Ada"
