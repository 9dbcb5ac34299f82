"""A short run of each fuzzer."""

import pytest

from fuzz import READERS, fuzz

RUNS = {
    "server": 300, "players": 30, "console": 60, "records": 250, "client": 40, "club": 4, "intents": 4,
    "replay": 400, "deal": 1500, "profile": 200, "strategy": 150,
    "sign_in": 10, "class_list": 40, "names": 100, "requests": 1, "language": 500, "addresses": 200, "browser": 15,
}  # fmt: skip


@pytest.mark.parametrize("reader", READERS)
def test_a_reader_survives_spoilt_input(reader):
    for seed in range(RUNS[reader]):
        fuzz(reader, seed)  # raises on anything but a clean refusal
