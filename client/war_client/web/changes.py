"""What differs between two views, so that a page is sent only that. `page/changes.js` applies it.

A change has one of these forms in JSON:

    3, "a", null             the new value
    [value]                  the new value, if it is an object or an array
    {"name": change, ...}    the same object or array, with these fields or items changed
    [dropped, added]         the same array, less so many items at its start, and with these at its end
"""

from collections.abc import Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from msgspec.structs import astuple

_PLAIN = {str, int, float, bool, type(None)}


def change(old: Any, new: Any) -> object:
    """Describe how to get from one value of a view to another, which differs from it."""
    kind = type(new)
    if kind in _PLAIN:
        return new
    if kind is not type(old) or kind is list or kind is dict:
        return [new]
    names: Sequence[object]
    if kind is not tuple:
        names, old, new = kind.__struct_encode_fields__, astuple(old), astuple(new)
    elif not (old and new) or type(new[0]) in _PLAIN:
        return [new]
    elif new[0] in old and (moved := _moved_up(old, new)):
        return moved
    elif len(old) != len(new):
        return [new]
    else:
        names = range(len(new))
    changes = {}
    for index in compress(count(), map(ne, old, new)):  # the places at which they differ
        value = new[index]
        changes[names[index]] = value if type(value) in _PLAIN else change(old[index], value)
    return changes


def _moved_up(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[object] | None:
    """The change to an array that has only lost items at its start and gained some at its end, as a story does."""
    dropped = old.index(new[0])
    kept = len(old) - dropped
    return [dropped, new[kept:]] if old[dropped:] == new[:kept] else None
