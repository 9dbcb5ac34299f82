"""The protocol page's worked example, which shares no code with the server."""

import asyncio
import shutil
import subprocess
from pathlib import Path

import pytest

from processes import PATIENCE, Proxy, results, wait_for

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (EXAMPLES / "node_modules").exists()),
    reason="needs Node.js, and `npm install` in docs/examples",
)


@pytest.mark.parametrize("variant", ["original", "prisoners", "tactical", "casino"])
async def test_it_chooses_resumes_and_finishes_a_match_against_war_bot(serve, spawn, variant):
    server = serve()

    def cut_at_the_first_question(data, upstream):
        return data[:5] if b"choose" in data and len(proxy.links) == 1 else data

    async with Proxy(server, cut_at_the_first_question) as proxy:
        python = spawn("war-bot", server.address, "--variant", variant, "--table", "den", "--json")
        [line] = await asyncio.to_thread(results, spawn("node", EXAMPLES / "bot.mjs", proxy.address, variant, "den"))
    [other] = results(python)
    assert (line["match"], line["winner"], line["verified"], other["verified"]) == (
        other["match"],
        other["winner"],
        True,
        True,
    )
    assert (line["reconnects"], line["choices"] > 0) == (1, True)


async def test_it_says_nothing_to_another_key(serve, spawn, tmp_path):
    server, heard = serve(), []
    async with Proxy(server, lambda data, upstream: heard.append(data) or data) as proxy:
        bot = spawn("node", EXAMPLES / "bot.mjs", proxy.address, stderr=subprocess.PIPE)
        await asyncio.to_thread(wait_for, lambda: b"seats" in b"".join(heard))
        proxy.context = Proxy(server, None, key_folder=tmp_path).context
        proxy.cut()
        heard.clear()
        assert await asyncio.to_thread(bot.wait, PATIENCE) == 1
    assert ("key has changed" in bot.stderr.read(), heard) == (True, [])
