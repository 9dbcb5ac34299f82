"""What the fuzzers share: ways to spoil real input, and what must hold of whatever comes out."""

import logging
from contextlib import contextmanager
from copy import deepcopy
from functools import cache

import msgpack
from msgspec import json

from conversation import converse
from war_client.presenter.dashboard_view import DashboardView
from war_client.presenter.paste_page import PasteView
from war_client.presenter.screen_view import ScreenView
from war_client.terminal import screen

ODD = [
    None, True, 0, 1, 2, 3, 4, 7, 62, -1, 2**31, 2**64 - 1, 1.5, float("nan"), "", "casino", "classic hand=3", "play",
    "\x1b[2J", "山" * 99, b"", bytes(32), [], [0], [[]], [None] * 3, [9] * 70, {}, {"kind": "out"},
]  # fmt: skip
ODD_TEXT = [
    "", " ", "=", " = ", "@", "|", ",", "'", '"', "-", "0", "1", "10", "-1", "9" * 5000, "\0", "\t", "\n", "\r",
    "\x1b[2J", "\u202e", "\u200b", "\u0301", "\ufeff", "\ufffd", "\N{SUPERSCRIPT TWO}", "\N{ARABIC-INDIC DIGIT THREE}",
    "ß", "山" * 99, "\N{PLAYING CARD ACE OF SPADES}", "%s", "{0}",
]  # fmt: skip
SIBLINGS = [
    ["none", "signing_up", "playing", "over", "open", "closed", "waiting", "out"],
    ["knockout", "league"],
    ["played", "forfeit", "bye", "lot"],
]
"""Words that one field may hold, so that a message can be well formed and still make no sense."""


def mutate_value(value, random):
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if random.random() < 0.15:
            del value[key]
        else:
            value[key] = mutate_value(value[key], random)
        return value
    alike = [each for each in ODD if type(each) is type(value)]
    alike = next((words for words in SIBLINGS if value in words), alike)
    return deepcopy(random.choice(alike if alike and random.random() < 0.5 else ODD))


def mutate_bytes(data, random):
    at = random.randrange(len(data) + 1)
    return data[:at] + random.randbytes(random.randrange(4)) + data[at + random.randrange(4) :]


def mutate(body, random):
    if random.random() < 0.85:
        return msgpack.packb(mutate_value(msgpack.unpackb(body), random))
    return mutate_bytes(body, random)


def mutate_text(text, random):
    for _ in range(random.choice([0, 1, 1, 3])):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(ODD_TEXT) + text[at + random.choice([0, 0, 1, 5]) :]
    return text


def framed(body):
    return len(body).to_bytes(4) + body


@cache
def recorded(variant):
    return converse(variant)


def mutated_frames(way, random):
    lines = recorded(random.choice(["quick", "original", "prisoners", "tactical", "casino"]))
    bodies = [(who, body) for who, direction, body in lines if direction == way]
    for who, body in bodies:
        while random.random() < 2 / len(bodies):
            extra = mutate(random.choice([body, body, random.choice(bodies)[1]]), random)
            yield who, len(extra + bytes(random.random() < 0.02)).to_bytes(4) + extra
        if random.random() < 0.99:
            yield who, framed(body)


def printable(text):
    assert "\x1b" not in text


def draw(view):
    """As a page gets it, and as the smallest terminal shows it."""
    if view.find(PasteView):  # only a browser has one, and its box holds the host's text as it was pasted
        return
    assert b"\\u001b" not in json.encode(view)
    if not (view.find(ScreenView) or view.find(DashboardView)):
        printable("".join(map("".join, screen.draw(view, 60, 18).text)))


@contextmanager
def no_logged_bugs():
    """The hub survives a bug, and logs it."""
    log, handler, bugs = logging.getLogger("war"), logging.Handler(), []
    handler.emit = lambda record: record.exc_info and bugs.append(record.exc_info[1])
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
    if bugs:
        raise bugs[0]
