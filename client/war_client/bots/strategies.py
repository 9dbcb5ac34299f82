"""Strategies as people name them: a built-in one, `file.py:Name`, or `file.py` if it holds just one."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from war_game.bots import STRATEGIES
from war_game.errors import BadInput, pick
from war_game.strategy import Strategy
from war_shell.folders import expanded

_FILE = re.compile(r"(.+\.py)\s*(?::+\s*(\w+))?", re.IGNORECASE)


class InFile(NamedTuple):
    """A strategy in a user's file. `name` is its class, or empty if the user did not say."""

    path: Path
    name: str = ""

    def choose(self, names: Sequence[str]) -> str:
        """Return which of the file's strategies is meant. Raises BadInput if that is not clear."""
        fitting = [name for name in names if not self.name or name.casefold() == self.name.casefold()]
        if self.name in names:
            return self.name
        if len(fitting) == 1:
            return fitting[0]
        raise BadInput(f"Name a strategy in {self.path.name} as {self.path.name}:NAME. It has: {', '.join(names)}.")


def split(specs: str) -> list[str]:
    """Split the value of `--strategy` at its commas."""
    return [spec.strip() for spec in specs.split(",") if spec.strip()] or ["default"]


def find(spec: str) -> type[Strategy] | InFile:
    """Return the built-in strategy or the file that `spec` names. The file is not run."""
    if found := _FILE.fullmatch(spec):
        path = expanded(Path(found[1])).resolve()
        if not path.is_file():
            raise BadInput(f"There is no Python file {path}.")
        return InFile(path, found[2] or "")
    try:
        return STRATEGIES[pick("strategy", spec, STRATEGIES)]
    except BadInput as error:
        raise BadInput(f"{error} For your own, write FILE.py:NAME.") from None
