"""A real gateway and server that have run out of connections."""

import asyncio
import socket
from contextlib import ExitStack
from types import SimpleNamespace

from processes import PATIENCE, run, server_in_process
from virtual_gateway import ANY_GAME
from war_client.session.destination import Destination
from war_client.web import limit_reports, limits
from war_client.web.gateway import Gateway
from war_protocol.text import Address
from war_server import settings
from war_shell.listening import listen


def test_war_host_gets_into_a_full_server_or_else_names_the_cause(serve):
    server = serve("--max-connections", 0)
    with ExitStack() as stack:
        for _ in range(settings.HOST_CONNECTIONS):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        refused = run("war-host", "--data-dir", server.folder, "who")
    assert "no room for another connection" in refused.stderr
    assert "had no free connection" in run("war-host", "--data-dir", server.folder, "who").stdout


async def test_a_socket_over_the_limit_is_told_why_and_a_gateway_with_no_line_logs_it(
    phone, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", limits.SPARE_CONNECTIONS + 1)
    monkeypatch.setattr(limit_reports, "REPORT_EVERY", 0.01)
    async with server_in_process(tmp_path / "server") as server:
        destination = Destination(Address(*server.acceptor.listener.getsockname()))
        (await destination.reach(asyncio.Protocol())).tcp.close()
        listener = listen("127.0.0.1", 0)
        bound = Address(*listener.getsockname())
        web = SimpleNamespace(url=f"http://{bound}")
        async with Gateway(destination, tmp_path, ANY_GAME, bound, "").serving(listener):
            first = await phone(web)
            await first.until(lambda it: it.menu)
            farewell = await (await phone(web)).refused()
            assert "Too many connections" in farewell["refusal"]
            assert farewell["retry"]
            async with asyncio.timeout(PATIENCE):
                while "Browsers had too many connections" not in caplog.text:
                    await asyncio.sleep(0.01)
