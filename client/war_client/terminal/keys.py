"""Keys in, intents out, and the bar that names them."""

from typing import NamedTuple

from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import ChoiceView, MenuView, View
from war_protocol.text import fold

DIGITS = tuple("0123456789")


class Hint(NamedTuple):
    name: str
    label: str
    key: str  # what a click on it presses


_CHOICE_HINTS = {
    "one": [Hint("←→", "mark", "right")],
    "order": [Hint("←→", "mark", "right"), Hint("Bksp", "undo", "backspace")],
    "amounts": [Hint("0-9 ↑↓", "amount", "up"), Hint("←→", "which", "right")],
    "answer": [Hint("Bksp", "erase", "backspace")],
}


def hints(view: View) -> list[Hint]:
    if view.menu:
        move = [] if view.menu.typed else [Hint("↑↓", "move", "down")]
        return [Hint("Enter", "OK", "enter"), *move, Hint("Esc", "back", "escape")]
    if not view.table:
        return [Hint("Ctrl-C", "quit", "c-c")]
    if view.table.celebration:
        return [Hint("Any key", "results", "escape")]
    found = [Hint(action.key_name, action.label, action.keys[0]) for action in view.table.actions if action.main]
    if view.table.choice:
        found[1:1] = _CHOICE_HINTS[view.table.choice.kind]
    return found


def intent_for(view: View, key: str, typed: str = "") -> Intent | None:
    """`typed` is the line so far, if a menu wants one."""
    if view.menu:
        return _in_menu(view.id, view.menu, key, typed)
    if not view.table:
        return None
    if view.table.celebration:
        return intents.Back(view.id)
    if view.table.choice and (intent := _in_choice(view.id, view.table.choice, key)):
        return intent
    return next((intents.Do(view.id, action.id) for action in view.table.actions if key.lower() in action.keys), None)


def _in_menu(view: int, menu: MenuView, key: str, typed: str) -> Intent | None:
    if key == "escape":
        return intents.Back(view)
    if menu.typed:
        return intents.Submit(view, typed) if key == "enter" else None
    if key in ("q", "Q"):
        return intents.Back(view)
    if menu.items and key in ("enter", " "):
        return intents.Pick(view, menu.items[menu.cursor].id)
    if key in ("up", "down", "tab"):
        return intents.Move(view, -1 if key == "up" else 1)
    if key in DIGITS[1 : len(menu.items) + 1]:
        return intents.Pick(view, menu.items[int(key) - 1].id)
    return next((intents.Pick(view, item.id) for item in menu.items if key.lower() in item.keys), None)


def _in_choice(view: int, choice: ChoiceView, key: str) -> Intent | None:
    if key == "backspace":
        return intents.Erase(view)
    if key.isdecimal():
        return intents.Digit(view, int(key))
    if choice.kind == "answer":
        return _in_answer(view, choice, key)
    if choice.kind == "amounts":
        if key in ("up", "down"):
            return intents.Adjust(view, 1 if key == "up" else -1)
        return intents.Move(view, 1) if key in ("left", "right") else None
    if key in ("left", "up", "right", "down"):
        return intents.Move(view, -1 if key in ("left", "up") else 1)
    return None


def _in_answer(view: int, choice: ChoiceView, key: str) -> Intent | None:
    if fold(key) == "/":
        return intents.Slash(view)
    if key in (".", ",", "-"):  # to drop it unseen would turn 0.5 into 5
        return intents.Submit(view, choice.typed + key)
    return intents.Do(view, "flip") if key == " " and not choice.typed else None
