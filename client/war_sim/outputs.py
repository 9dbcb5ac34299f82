"""The files that `--csv` and `--html` write."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from war_game.errors import BadInput
from war_shell import Failure
from war_shell.folders import expanded


class Outputs(NamedTuple):
    """The open files for `--csv` and `--html`. Each is None if it was not asked for."""

    csv: BinaryIO | None
    html: BinaryIO | None


@contextmanager
def opened(csv: Path | None, html: Path | None) -> Iterator[Outputs]:
    """Open the output files, so that a bad path is found before the work. Old files are replaced only on success."""
    if csv and html and expanded(csv).resolve() == expanded(html).resolve():
        raise BadInput("--csv and --html need a file each.")
    with ExitStack() as stack:
        csv_file = stack.enter_context(_replacing(expanded(csv))) if csv else None
        html_file = stack.enter_context(_replacing(expanded(html))) if html else None
        yield Outputs(csv_file, html_file)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a draft file that replaces `path` if all goes well. A device, such as /dev/stdout, is written directly."""
    if path.is_dir() or path.suffix.lower() == ".py":
        raise BadInput(f"{path} is {'a folder' if path.is_dir() else 'a Python file'}. Name a file for the results.")
    is_a_device = path.exists() and not path.is_file()
    draft = path if is_a_device else path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        with draft.open("wb") as file:
            yield file
    except BaseException as error:
        if not is_a_device and draft.exists():
            draft.unlink()
        if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
            raise Failure(f"Cannot write {path}: {error.strerror}.") from None
        raise
    try:
        if not is_a_device:
            draft.replace(path.resolve())
    except OSError as error:
        raise Failure(f"Cannot replace {path}: {error.strerror}. Is it open? The results are in {draft}.") from None
