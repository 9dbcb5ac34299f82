"""The matches that are packed into a contest's page, read back without a browser."""

import gzip
from base64 import b64decode

from msgspec import json, msgpack

from war_game.match import Match
from war_game.rules import parse_rules
from war_sim.contest.schedule import Recording
from war_sim.contest.watching import MatchShown, packed


def test_the_face_down_cards_of_a_war_are_shown_at_the_seat_that_laid_them():
    rules = parse_rules("classic max-rounds=60")
    recording = Recording(b"key", ("Ada", "Ben"), msgpack.encode([]), failures=[])
    shown = json.decode(gzip.decompress(b64decode(packed(recording, rules))), type=MatchShown)
    reveals = Match(rules, 2, recording.key).run()
    wars = [(reveal, step) for reveal, step in zip(reveals, shown.steps[1:], strict=True) if any(reveal.stakes)]
    assert wars
    for reveal, step in wars:
        for stakes, seat in zip(reveal.stakes, step.seats, strict=True):
            assert set(stakes) <= set(seat.laid)
