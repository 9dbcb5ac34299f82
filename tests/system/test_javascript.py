"""The protocol page's worked example, which shares no code with the server."""

import asyncio
import shutil
from pathlib import Path

import pytest

from processes import Proxy, results

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"


@pytest.mark.skipif(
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
