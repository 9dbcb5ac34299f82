"""Finding strategies by name or in users' files, and saying where one went wrong."""

import re
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from war_game.bots import STRATEGIES
from war_game.errors import BadInput, IllegalMove, pick
from war_game.strategy import Strategy
from war_shell.folders import expanded

_FILE = re.compile(r"(.+\.py)\s*(?::+\s*(\w+))?", re.IGNORECASE)


def split(specs: str) -> list[str]:
    return [spec.strip() for spec in specs.split(",") if spec.strip()] or ["default"]


def file_of(spec: str) -> Path | None:
    found = _FILE.fullmatch(spec)
    return expanded(Path(found[1])).resolve() if found else None


@cache
def load(spec: str) -> type[Strategy]:
    """A built-in name, `file.py:Name`, or `file.py` if it holds just one strategy."""
    found, path = _FILE.fullmatch(spec), file_of(spec)
    if not found or not path:
        try:
            return STRATEGIES[pick("strategy", spec, STRATEGIES)]
        except BadInput as error:
            raise BadInput(f"{error} For your own, write FILE.py:NAME.") from None
    classes = strategies_in(path)
    names = [name for name in classes if not found[2] or name.casefold() == found[2].casefold()]
    if found[2] in classes or len(names) == 1:
        return classes[found[2] if found[2] in classes else names[0]]
    raise BadInput(f"Name a strategy in {path.name} as {found[1]}:NAME. It has: {', '.join(classes)}.")


@cache
def strategies_in(path: Path) -> dict[str, type[Strategy]]:
    """Run a file, as Python would run a script beside its neighbours, and return the strategies that it defines."""
    module_name = f"war_strategy_{abs(hash(path))}"
    spec = spec_from_file_location(module_name, path, loader=SourceFileLoader(module_name, str(path)))  # .PY too
    if not (spec and spec.loader and path.is_file()):
        raise BadInput(f"There is no Python file {path}.")
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise BadInput(explain(error, str(path))) from None
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Strategy) and value.__module__ == spec.name
    }
    if not classes:
        raise BadInput(f"{path} defines no subclass of war_game.Strategy.")
    for name in (name for kind in classes.values() for name in vars(kind) if not name.startswith("_")):
        meant = name.replace("_", "").lower()
        if name != meant and meant in vars(Strategy) and not any(meant in vars(kind) for kind in classes.values()):
            raise BadInput(f"{path} has a method {name}, which would never be called. Did you mean {meant}?")
    return classes


def explain(error: BaseException, file: str, line: int | None = None) -> str:
    """One line, naming the deepest place in `file` that the error passed through."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    line = lines[-1] if lines else getattr(error, "lineno", line)
    what = str(error) if isinstance(error, IllegalMove) else f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    return f"{file}, line {line}: {what}" if line else f"{file}: {what}"


class Faults(dict[str, str]):
    """A `Report` that keeps the first fault at each place, and tells `warn` of it."""

    def __init__(self, warn: Callable[[str], object] = lambda fault: None) -> None:
        self.warn = warn

    def __call__(self, error: BaseException, method: Callable[..., object]) -> None:
        code = getattr(method, "__code__", None)
        fault = explain(error, code.co_filename, code.co_firstlineno) if code else explain(error, "a strategy")
        self.add(f"{fault.rstrip('.')}. The default move is made instead.")

    def add(self, fault: str) -> None:
        place = fault.partition(": ")[0]
        if place not in self:
            self[place] = fault
            self.warn(fault)
