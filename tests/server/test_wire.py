"""The wire is what its page says, and stays as it is."""

import ast
import re
from pathlib import Path
from typing import get_args

import msgpack
import pytest

from conversation import converse
from war_client.presenter import endings, sentences
from war_protocol import messages as m
from war_protocol import reasons
from war_protocol.wire import MAX_REPLY, Reader

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "protocol.md").read_text("utf-8")


@pytest.mark.parametrize(("tag", "kind"), (m.TO_SERVER | m.TO_CLIENT).items())
def test_every_message_is_on_the_page_with_every_field(tag, kind):
    row = re.search(rf"^\| `{tag}` \| (server|client|either) \|.*", PAGE, re.MULTILINE)
    where = PAGE if tag == "reveal" else row[0]
    assert [field for field in kind.__struct_fields__ if not re.search(rf"`{field}\??`", where)] == []


def test_every_error_code_note_reason_and_phrase_is_on_the_page():
    codes = [code for literal in get_args(reasons.Code) for code in get_args(literal)]
    assert len(codes) > 20
    names = [*codes, *sentences._NOTES.keys() - {"stands"}, *endings._REASONS, *m.PHRASES]
    assert [name for name in names if f"`{name}`" not in PAGE] == []


def covers(now, then):
    """Fields may have been added since."""
    if isinstance(then, dict):
        return all(key in now and covers(now[key], value) for key, value in then.items())
    return len(now) == len(then) and all(map(covers, now, then)) if isinstance(then, list) else now == then


@pytest.mark.parametrize("variant", ["quick", "prisoners", "casino"])
def test_recorded_version_1_conversations(variant):
    recorded = (ROOT / "tests" / "data" / f"wire-1-{variant}.txt").read_text("utf-8").splitlines()
    for line, (who, way, body) in zip(recorded, converse(variant), strict=True):
        then = ast.literal_eval(line[4:])
        assert line[:3] == f"{who} {way}"
        now = msgpack.unpackb(body)
        if then["type"] == "welcome":
            del now["variants"][len(then["variants"]) :]
        assert covers(now, then), line
        assert Reader(m.TO_SERVER if way == ">" else m.TO_CLIENT, MAX_REPLY).decode(msgpack.packb(then))
