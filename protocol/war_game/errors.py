"""Errors caused by bad input, and not by a bug. Each carries a sentence that is fit to show."""

from collections.abc import Collection


class BadInput(ValueError):
    """Something typed, stored or sent makes no sense."""


class IllegalMove(BadInput):
    """A choice or a recorded move breaks the rules. Nothing was changed."""


def pick(what: str, typed: str, known: Collection[str]) -> str:
    """Return the name in `known` that was meant, whatever its case, spaces or separators."""
    name = "-".join(typed.casefold().replace("_", " ").split())
    if name in known:
        return name
    from difflib import get_close_matches

    near = get_close_matches(name[:40], known, n=1)
    advice = f"Did you mean '{near[0]}'?" if near else f"Choose from: {', '.join(known)}."
    raise BadInput(f"There is no {what} {typed.strip()[:40]!r}. {advice}")
