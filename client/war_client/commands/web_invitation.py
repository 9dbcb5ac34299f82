"""What `war-web` prints for people to join by: a QR code and the addresses."""

import sys

from colorama import just_fix_windows_console

from war_client.qr import qr_rows
from war_client.session.host_line import HostLine
from war_client.session.hosting import Child
from war_client.web.gateway import Gateway
from war_shell.interfaces import next_change


async def keep_inviting(gateway: Gateway, hosted: Child | None, line: HostLine | None) -> None:
    """Print the QR code and the addresses to join at, and again whenever this computer's address changes."""
    just_fix_windows_console()  # or its classic console prints the codes for the colours
    dark_on_light, plain = ("\x1b[30;107m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
    urls = gateway.urls()
    while True:
        lines = ["", *(f"{dark_on_light}{row}{plain}" for row in qr_rows(urls[0])), ""]
        lines.append(f"Point a camera at the code, or open {' or '.join(urls)}")
        lines.append(f"For a television: {urls[0]}screen")
        if hosted:
            lines.append(f"From a terminal: war-client {' or '.join(hosted.lan) or hosted.address}")
            lines.append(f"Fingerprint: {hosted.fingerprint}")
        if line:
            lines.append(f"For the host alone, open this file in a browser: {line.page_file}")
        lines.append("Keep this window open while people play. Ctrl-C stops War.")
        print("\n".join(lines), flush=True)
        urls = await next_change(gateway.urls, urls)
