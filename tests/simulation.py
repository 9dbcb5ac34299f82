"""A seeded storm of faults against the real server and client state, in every variant and in tournaments.

python tests/simulation.py FAULTS [FIRST_SEED]      a failure prints the seed that repeats it
"""

import logging
import sys
from collections import Counter

from storm import Storm
from tournament_storm import TournamentStorm

FAULTS_PER_SEED = 250


class Bugs(logging.Handler):
    """The hub survives a bug at a table, and logs it. Here it fails the run."""

    def emit(self, record):
        if record.exc_info:
            raise record.exc_info[1]
        assert "damaged" not in record.getMessage()


def is_a_tournament(seed):
    return seed % 7 == 6


def storm(seed, faults=FAULTS_PER_SEED):
    log, bugs = logging.getLogger("war"), Bugs()
    log.addHandler(bugs)
    log.propagate = False
    try:
        return (TournamentStorm if is_a_tournament(seed) else Storm)(seed).blow(faults)
    except Exception as error:
        error.add_note(f"Repeat it with: python tests/simulation.py {faults} {seed}")
        raise
    finally:
        log.removeHandler(bugs)
        log.propagate = True


if __name__ == "__main__":
    wanted, seed = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    total, matches = Counter(), 0
    while total.total() < wanted:
        counts, finished = storm(seed)
        total, matches, seed = total + counts, matches + finished, seed + 1
    print(f"{total.total():,} faults and {matches:,} matches, up to seed {seed - 1}: {dict(total)}")
