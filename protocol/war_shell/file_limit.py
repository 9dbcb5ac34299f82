"""How many files, and so connections, a process may have open."""

import sys
from contextlib import suppress


def raise_file_limit(wanted: int) -> int:
    """Ask the system for this many open files, and return how many of them it allows."""
    if sys.platform != "win32":
        import resource

        soft, hard = (wanted if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE))
        for attempt in (min(wanted, hard), min(wanted, hard, 10_240)):  # macOS may refuse more than 10,240
            with suppress(ValueError, OSError):
                if attempt > soft:
                    resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
                return attempt
        wanted = min(wanted, soft)
    return wanted
