"""A progress bar, and warnings that do not spoil it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def warn(message: str) -> None:
    """Print a warning on standard error, above the progress bar if there is one."""
    from tqdm import tqdm

    tqdm.write(f"war-sim: {message}", sys.stderr)


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """Show a progress bar if there is a terminal. Yields a function to call with how many more are done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm  # slow to import

    with tqdm(total=total, unit=f" {unit}", leave=False, delay=0.3) as bar:
        try:
            yield bar.update
        finally:
            bar.clear()  # a warning draws the bar even within its delay, and closing would then leave it there
