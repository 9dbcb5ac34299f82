"""Runs a command in a real pseudo-terminal, and reads its screen as a person would."""

import os
import re
import select
import signal
import struct
import subprocess
import time

import pyte

from war_client.presenter.presses import HELD_KEY

KEYS = {"enter": "\r", "esc": "\x1b", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
PATIENCE = 30


def repeats(last, sent):
    """Whether what is sent, which is one key or a run of characters, begins with the key that was sent last."""
    return bool(last) and (sent == last or sent.startswith(last[-1]))


class Terminal:
    def __init__(self, command, size=(80, 24), env=None):
        import fcntl
        import termios

        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._text = ""
        self.last_key, self.pressed_at = None, 0
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes_before = self.modes()
        env = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "PROMPT_TOOLKIT_NO_CPR": "1"} | (env or {})
        self.process = subprocess.Popen(
            command, stdin=self.slave, stdout=self.slave, stderr=self.slave, env=env, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )  # fmt: skip

    def modes(self):
        import termios

        return termios.tcgetattr(self.master)

    def resize(self, width, height):
        import fcntl
        import termios

        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def read(self, timeout=0.02):
        """Take in what has been written, up to a pause, and return whether there was anything."""
        before, deadline = len(self.raw), time.monotonic() + timeout + 0.2
        while select.select([self.master], [], [], timeout)[0] and time.monotonic() < deadline:
            data = os.read(self.master, 65536)
            self.raw += data
            self.stream.feed(data)
            timeout = 0.003
        return len(self.raw) > before

    @property
    def text(self):
        """What is on the screen. It is read again only after a change, since a wait looks at it very often."""
        if self.screen.dirty:
            self.screen.dirty.clear()
            rows = (self.screen.buffer[y] for y in range(self.screen.lines))
            columns = range(self.screen.columns)
            self._text = "\n".join("".join(row[x].data for x in columns).rstrip() for row in rows)
        return self._text

    def press(self, *keys):
        """Press keys on purpose, so that none is taken for the second half of a double press."""
        for key in keys:
            if repeats(self.last_key, KEYS.get(key, key)):
                self.live()
            self.hit(key)
        return self

    def hit(self, key):
        """Press a key at once, however soon after the last."""
        self.last_key, self.pressed_at = KEYS.get(key, key), time.monotonic()
        os.write(self.master, self.last_key.encode())
        return self

    def live(self):
        """Wait until the last key would count as a new press."""
        while time.monotonic() < self.pressed_at + HELD_KEY + 0.2:
            self.read()
        return self

    def click(self, label):
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.text.split("\n")))) if label in line)
        x = line.index(label)
        return self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def expect(self, pattern, pressing=None, patience=PATIENCE):
        """Wait until the screen matches, drumming on a key if one is given, with a pause when that does nothing."""
        deadline = time.monotonic() + patience
        shown, changed_at = self.text, time.monotonic()
        while True:
            self.read()
            if found := re.search(pattern, self.text):
                self.read(0.04)  # the rest of that frame may still be on its way
                return re.search(pattern, self.text) or found
            assert time.monotonic() < deadline, f"never saw {pattern!r} on:\n{self.text}"
            if self.text != shown:
                shown, changed_at = self.text, time.monotonic()
            if pressing and time.monotonic() > changed_at + HELD_KEY:
                self.live()
                changed_at = time.monotonic()
            elif pressing:
                self.hit(pressing)

    def wait(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None:
            self.read()
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        self.read()
        return self.process.returncode

    def close(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGKILL)
        os.close(self.master)  # first, since on macOS a process cannot end while its terminal has unread output
        os.close(self.slave)
        self.process.wait()
