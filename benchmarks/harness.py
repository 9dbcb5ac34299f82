"""What `others` and `web` share."""

import resource
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from war_game.events import Reveal
from war_protocol import messages as m
from war_protocol.fairness import Commit, hashed
from war_protocol.wire import MAX_REPLY, Reader, encode

STRIDE = 500


@contextmanager
def workshop():
    """Yield a way to start processes, and a folder. All of them go with the block."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def spawn(*command, **options):
            options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True} | options
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), **options))
            stack.callback(process.kill)
            return process

        yield spawn, Path(folder)


def rss_mib(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def cpu_seconds(pid):
    return sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


def long_record(player, before_flipping=lambda: None):
    """Play the longest match against the house on this socket, and return the `resume` that asks for its record."""
    reader, value = Reader(m.TO_CLIENT, MAX_REPLY), bytes(32)
    rules = "classic face-down=0 pickup=seat-order max-rounds=100000"
    join = m.Join("Ada", hashed(value), rules, 2, house=["smart"])
    player.sendall(encode(m.Hello(1, 1)) + encode(join))
    while True:
        for message in map(reader.decode, reader.frames(player.recv(2**20))):
            match message:
                case m.Seated(token):
                    pass
                case Commit():
                    player.sendall(encode(m.Open(value)))
                case m.Snapshot(match):
                    before_flipping()
                    player.sendall(encode(m.Flip(STRIDE)))
                case Reveal(n) if n % STRIDE == 0:
                    before_flipping()
                    player.sendall(encode(m.Flip(n + STRIDE)))
                case m.Ping():
                    player.sendall(encode(m.Pong()))
                case m.End(record) if record.result.rounds >= m.LONGEST_MATCH:
                    return m.Resume(token, match)
                case m.End():
                    player.sendall(encode(m.Ready(hashed(value))))
