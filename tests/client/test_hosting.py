"""A client and the server that it starts."""

import asyncio

import pytest

from war_client.session.hosting import child_server
from war_protocol import messages as m
from war_protocol.host_commands import Remove, Who
from war_protocol.wire import encode
from war_shell import Failure

LOCAL = ["--host", "127.0.0.1", "--port", "0"]


async def test_a_player_is_listed_and_removed_whatever_the_name(tmp_path):
    async with child_server(tmp_path / "hosted", LOCAL) as child:
        reader, writer = await asyncio.open_connection(*child.address)
        writer.write(encode(m.Hello(1, 1)) + encode(m.Join("Others join: 山", bytes(32))))
        await reader.readuntil(b"seats")
        [player] = (await child.line.ask(Who())).people
        assert (player.name, player.address, child.lan) == ("Others join: 山", "127.0.0.1", [])
        done = await child.line.ask(Remove(player.name, player.table))
        assert done.message == "Removed Others join: 山."
        assert (await child.line.ask(Who())).people == []
        assert "Nobody here" in (await child.line.ask(Remove(player.name))).message
        writer.close()
    assert child.process.returncode == 0


async def test_a_server_that_cannot_start_says_why(tmp_path):
    async with child_server(tmp_path / "first", LOCAL) as first:
        with pytest.raises(Failure, match=r"did not start\. Cannot listen on port \d+ of 127.0.0.1: it is in use"):
            async with child_server(tmp_path / "second", [*LOCAL, "--port", str(first.address.port)]):
                pass
