"""Opening a link in this computer's browser."""

import os
import subprocess
import sys


def open_in_browser(url: str) -> None:
    """Ask the usual browser to open a link. Another process does it, so that the browser cannot take our terminal."""
    subprocess.Popen(
        [sys.executable, "-P", "-m", "webbrowser", "-t", url],
        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        env=os.environ | {"TERM": ""}, start_new_session=True,
    )  # fmt: skip
