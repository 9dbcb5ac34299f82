"""Feed spoilt input to each of our readers. Anything but a clean refusal raises.

python tests/fuzz.py READER SECONDS [FIRST_SEED]
"""

import sys
import time
from random import Random

from fuzz_client import client, club, intents
from fuzz_files import deal, names, profile, replay, strategy
from fuzz_server import class_list, console, players, records, server, sign_in
from fuzz_tools import no_logged_bugs
from fuzz_web import addresses, browser, language, requests

READERS = {
    reader.__name__: reader
    for reader in (
        server, players, sign_in, console, class_list, records, client, club, intents,
        replay, names, deal, profile, strategy, requests, language, addresses, browser,
    )
}  # fmt: skip


def fuzz(reader, seed):
    with no_logged_bugs():
        READERS[reader](Random(seed))


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (2**29, 2**29))
    first = seed = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    end = time.monotonic() + float(sys.argv[2])
    try:
        while time.monotonic() < end:
            fuzz(sys.argv[1], seed)
            seed += 1
    finally:
        print(f"{sys.argv[1]}: seeds {first} up to {seed} passed")
