"""What differs between two views, so that a page is sent only that. `page/changes.js` applies it.

A change has one of these forms in JSON:

    3, "a", null             the new value
    [value]                  the new value, if it is an object or an array
    {"name": change, ...}    the same object or array, with these fields or items changed
    [dropped, added]         the same array, less so many items at its start, and with these at its end
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple


def change(old: Any, new: Any) -> object:
    """Describe how to get from one value of a view to another, which differs from it."""
    kind = type(new)
    if kind is tuple:
        return _change_of_items(old, new) if type(old) is tuple and old and new else [new]
    if not isinstance(new, Struct | list | dict):
        return new
    if kind is not type(old) or not isinstance(new, Struct):
        return [new]
    fields = zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True)
    return {name: change(before, after) for name, before, after in fields if before != after}


def _change_of_items(old: tuple[Any, ...], new: tuple[Any, ...]) -> object:
    """A story moves up as lines are added, and most other lists keep their length."""
    if new[0] in old:
        dropped = old.index(new[0])
        kept = len(old) - dropped
        if old[dropped:] == new[:kept]:
            return [dropped, new[kept:]]
    if len(old) != len(new):
        return [new]
    return {
        index: change(before, after)
        for index, (before, after) in enumerate(zip(old, new, strict=True))
        if before != after
    }
