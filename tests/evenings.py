"""Seeded evenings of people, phones and faults, against the real server, gateway and presenters on a virtual clock.

python tests/evenings.py COUNT [FIRST_SEED]      a failure prints its seed, and the last steps and screens
"""

import sys
import traceback
from collections import Counter

from evening import Evening


def run(seed):
    """Play one evening, and return its counts. An error gets notes that say how it came about."""
    try:
        return Evening(seed).play()
    except Exception as error:
        error.add_note(f"Repeat it with: python tests/evenings.py 1 {seed}")
        raise


def main(count, first_seed=0):
    total = Counter()
    failed = []
    for seed in range(first_seed, first_seed + count):
        try:
            total += run(seed)
        except Exception as error:
            failed.append(seed)
            print(f"===== Seed {seed}")
            traceback.print_exception(error, limit=-6, file=sys.stdout)
        if (seed + 1) % 10 == 0:
            print(f"Done as far as seed {seed}, with {len(failed)} failed", flush=True)
    print(f"{count - len(failed)} of {count} evenings passed, with {dict(total.most_common())}")
    if failed:
        sys.exit(f"These seeds failed: {failed}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
