"""What the keys do in a menu."""

from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import MenuView
from war_client.terminal.page_kind import Hint
from war_words import tr, tr_as

DIGITS = tuple("0123456789")


def menu_hints(menu: MenuView) -> list[Hint]:
    hints = [Hint(tr_as("key", "Enter"), tr("OK"), "enter")]
    if not menu.typed:
        hints.append(Hint("↑↓", tr_as("what a key does", "move"), "down"))
    hints.append(Hint(tr_as("key", "Esc"), tr_as("what a key does", "back"), "escape"))
    return hints


def menu_intent(view: int, menu: MenuView, key: str, typed: str) -> Intent | None:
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
