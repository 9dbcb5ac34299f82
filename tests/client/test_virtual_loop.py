"""A virtual gateway that is left running must not disturb whatever runs after it."""

import subprocess
import sys
from pathlib import Path

LEFT_RUNNING = """
import gc, pathlib, sys
from virtual_gateway import VirtualGateway
from world import World

VirtualGateway(World(), pathlib.Path(sys.argv[1])).open("cookie").type("Ada")
gc.collect()
"""


def test_a_gateway_that_is_left_running_is_silent_when_collected_and_at_exit(tmp_path):
    command = [sys.executable, "-c", LEFT_RUNNING, str(tmp_path)]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    assert done.returncode == 0
