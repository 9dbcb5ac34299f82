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
    path: Path
    name: str = ""

    def choose(self, names: Sequence[str]) -> str:
        """Which of the file's strategies is meant."""
        fitting = [name for name in names if not self.name or name.casefold() == self.name.casefold()]
        if self.name in names:
            return self.name
        if len(fitting) == 1:
            return fitting[0]
        raise BadInput(f"Name a strategy in {self.path.name} as {self.path.name}:NAME. It has: {', '.join(names)}.")


def split(specs: str) -> list[str]:
    return [spec.strip() for spec in specs.split(",") if spec.strip()] or ["default"]


def find(spec: str) -> type[Strategy] | InFile:
    if found := _FILE.fullmatch(spec):
        path = expanded(Path(found[1])).resolve()
        if not path.is_file():
            raise BadInput(f"There is no Python file {path}.")
        return InFile(path, found[2] or "")
    try:
        return STRATEGIES[pick("strategy", spec, STRATEGIES)]
    except BadInput as error:
        raise BadInput(f"{error} For your own, write FILE.py:NAME.") from None
