"""A connection that is sent a great deal at once leaves the event loop to others, and loses none of it."""

import asyncio
from unittest.mock import Mock

import pytest

from war_client.session.connection import SLICE, _Link
from war_protocol import messages as m
from war_protocol.text import Address
from war_protocol.wire import encode

FLOOD = [m.Error("storage", str(number)) for number in range(SLICE // 4)]


@pytest.mark.parametrize("hangs_up", [False, True])
async def test_a_flood_is_taken_in_slices_and_in_order(hangs_up):
    heard = []
    link = _Link(Mock(receive=heard.append), Address("127.0.0.1"))
    link.start(Mock())
    link.data_received(b"".join(map(encode, FLOOD[:-1])))
    link.data_received(encode(FLOOD[-1]))
    assert 0 < len(heard) < len(FLOOD) / 2
    while link.backlog and not hangs_up:
        await asyncio.sleep(0)
    link.connection_lost(None)
    assert heard == FLOOD
