"""The server, bots and the gateway on the kind of event loop that Windows has."""

import asyncio
import gc
import ssl
import sys

import aiohttp
import pytest

from proactor import ProactorLoop
from processes import PATIENCE, server_in_process
from war_client.commands import bot
from war_client.session.destination import Destination
from war_client.web.gateway import Gateway
from war_protocol import messages as m
from war_protocol.text import Address
from war_shell.event_loop import on_loop_error
from war_shell.listening import listen

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="every other test runs on the real loop here")


@pytest.fixture
def on_proactor(monkeypatch):
    """Run a coroutine, and return the messages of the errors that reached the loop."""
    monkeypatch.setattr(asyncio, "ProactorEventLoop", ProactorLoop, raising=False)  # aiofastnet looks for this class

    def run(main):
        errors = []
        with asyncio.Runner(loop_factory=ProactorLoop) as runner:
            on_loop_error(runner.get_loop(), lambda context: errors.append(context["message"]))
            runner.run(asyncio.wait_for(main, PATIENCE))
            gc.collect()  # a task's uncollected error is reported only when the task is freed
        return errors

    return run


async def play_a_match(server):
    address = Address(*server.acceptor.listener.getsockname())
    args = bot.parser().parse_args([str(address), "--count", "2", "--variant", "quick", "--json"])
    await bot.BotGroup(args).play()


async def reset_while_accepted(acceptor):
    """Have one caller's connection fail as it is accepted, and wait until the port is served again."""
    first = acceptor.server
    asyncio.get_running_loop().proactor.next_accept_fails = True
    _, writer = await asyncio.open_connection(*acceptor.listener.getsockname())
    writer.close()
    while acceptor.server is first:
        await asyncio.sleep(0.01)


@pytest.mark.parametrize("openssl_built_in", [False, True])
def test_a_match_is_played_over_tls_with_no_errors(on_proactor, tmp_path, monkeypatch, capsys, openssl_built_in):
    monkeypatch.setattr(ssl.SSLContext, "_aiofastnet_force_fallback_ssl", openssl_built_in, raising=False)

    async def main():
        async with server_in_process(tmp_path) as server:
            await play_a_match(server)

    assert on_proactor(main()) == []
    assert capsys.readouterr().out.count('"winner"') == 2


def test_a_reset_connection_does_not_close_the_server(on_proactor, tmp_path, capsys):
    async def main():
        async with server_in_process(tmp_path) as server:
            await reset_while_accepted(server.acceptor)
            await play_a_match(server)

    assert on_proactor(main()) == []
    assert capsys.readouterr().out.count('"winner"') == 2


def test_a_reset_connection_does_not_close_the_gateway(on_proactor, tmp_path):
    async def main():
        listener = listen("127.0.0.1", 0)
        bound = Address(*listener.getsockname())
        gateway = Gateway(Destination(Address("127.0.0.1")), tmp_path, m.Join("", bytes(32)), bound, "")
        async with gateway.serving(listener), aiohttp.ClientSession() as browser:
            await reset_while_accepted(gateway.acceptor)
            async with browser.get(f"http://{bound}/") as response:
                assert response.status == 200

    assert on_proactor(main()) == []
