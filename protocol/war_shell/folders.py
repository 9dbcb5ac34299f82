"""Finds the folders where files are kept, and says what to do if the account has no home folder."""

from pathlib import Path

from platformdirs import user_data_path

from war_game.errors import BadInput
from war_shell import Failure
from war_words import tr


def expanded(path: Path) -> Path:
    """Expand a leading ~ in a path, which not every shell does."""
    try:
        return path.expanduser()
    except RuntimeError:
        raise BadInput(tr("There is no home folder for {user}. Give the whole path.", user=path.parts[0])) from None


def usual_folder() -> Path:
    """Return War's data folder on this account. It may raise Failure, so call it only if there is no --data-dir."""
    try:
        return user_data_path("war", False).expanduser()
    except RuntimeError:
        raise Failure("This account has no home folder. Say where to keep War's files with --data-dir.") from None
