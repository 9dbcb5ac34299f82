"""Bad luck and odd machines get one sentence: no traceback, and nothing left on the screen."""

import io
import os
import socket
import sys
from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from tqdm import tqdm

from processes import run
from war_game.errors import BadInput
from war_sim import workers


def test_a_failed_batch_leaves_the_rest_for_the_pool_to_cancel():
    # Its own thread raises InvalidStateError if it finds a cancelled future when the workers are ended.
    futures = [Future() for _ in range(3)]
    futures[0].set_exception(BadInput("There is no Python file."))
    pool = SimpleNamespace(submit=lambda _, index: futures[index])
    with pytest.raises(BadInput):
        list(workers.play_batches(pool, range(3)))
    assert [future.cancelled() for future in futures] == [False] * 3


def test_a_progress_bar_that_a_warning_drew_is_wiped(monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    with workers.progress_bar(10):
        tqdm.write("A warning.", screen)
    line = ""
    for overwrite in screen.getvalue().partition("A warning.\n")[2].split("\r"):
        line = overwrite + line[len(overwrite) :]
    assert ("0/10" in screen.getvalue(), line.strip()) == (True, "")
