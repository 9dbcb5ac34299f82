"""Running a user's file, and finding the strategies in it. Only a strategy's own process does this."""

import sys
from difflib import get_close_matches
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from war_client.bots.faults import explain
from war_game.errors import BadInput
from war_game.strategy import Strategy

MODULE = "war_strategy"
_IMPORT = "from war_game import Strategy"
METHODS = [name for name in vars(Strategy) if not name.startswith("_") and name != "random"]


def strategies_in(path: Path) -> dict[str, type[Strategy]]:
    """Run a user's file, and return its strategy classes by name.

    It can import the files beside it. They are searched last, so that a classmate's `random.py` hides nothing.
    """
    loader = SourceFileLoader(MODULE, str(path))  # the default would refuse a name that ends in .PY
    spec = spec_from_file_location(MODULE, path, loader=loader)
    assert spec and spec.loader
    module = sys.modules[MODULE] = module_from_spec(spec)
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise BadInput(why_it_fails(error, path)) from None
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Strategy) and value.__module__ == MODULE
    }
    if not classes:
        raise BadInput(no_strategy(path))
    for name in (name for kind in classes.values() for name in vars(kind) if not name.startswith("_")):
        meant = next(
            (each for each in METHODS if _without_case_or_underscores(each) == _without_case_or_underscores(name)), name
        )
        if name != meant and not any(meant in vars(kind) for kind in classes.values()):
            raise BadInput(f"{path} has a method {name}, which would never be called. Did you mean {meant}?")
    return classes


def _without_case_or_underscores(name: str) -> str:
    return name.replace("_", "").lower()


def no_strategy(path: Path) -> str:
    return f"{path} defines no subclass of war_game.Strategy. Write {_IMPORT}, and then: class Bot(Strategy):"


def why_it_fails(error: BaseException, path: Path) -> str:
    """Explain why a file could not be run, with the cure if it is a common mistake."""
    if isinstance(error, SyntaxError | ValueError) and any(sign in str(error) for sign in ("null bytes", "utf-8")):
        return f"{path} is not UTF-8 text. Save it as UTF-8."
    cause = explain(error, str(path)).rstrip(".")
    if isinstance(error, ModuleNotFoundError):
        if getattr(sys, "frozen", False):
            return f"{cause}. Put that file beside it. The download has no packages but Python's standard library."
        return f"{cause}. Put that file beside it, or install that package."
    if isinstance(error, NameError) and error.name == "Strategy":
        return f"{cause}. Begin the file with: {_IMPORT}"
    if isinstance(error, EOFError):
        return f"{cause}. A strategy cannot ask for input."
    return f"{cause}."


def near_misses(strategy: type[Strategy]) -> list[str]:
    """Hints for a strategy that never moves: its methods whose names are nearly those of ones that it lacks."""
    lacking = [name for name in METHODS if getattr(strategy, name) is getattr(Strategy, name)]
    strange = [name for name in vars(strategy) if name not in METHODS and not name.startswith("_")]
    return [f"Should {name} be {meant}?" for name in strange for meant in get_close_matches(name, lacking, n=1)]
