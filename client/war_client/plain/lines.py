"""Typed lines in, intents out. None means that a line names nothing."""

import re

from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import ActionId, MenuView, TableView
from war_protocol.text import fold


def menu_intent(view: int, menu: MenuView, line: str) -> Intent | None:
    if menu.typed:
        return intents.Submit(view, line)
    if fold(line) == "q":
        return intents.Back(view)
    if (numbers := _numbers(line)) is not None and len(numbers) < 2:
        number = numbers[0] if numbers else menu.cursor + 1
        if 1 <= number <= len(menu.items):
            return intents.Pick(view, menu.items[number - 1].id)
    named = [item for item in menu.items if line and fold(item.label).startswith(fold(line))]
    return intents.Pick(view, named[0].id) if len(named) == 1 else None


def table_intent(view: int, table: TableView, line: str) -> Intent | None:
    if table.choice and table.choice.kind == "answer" and not named_action(table, line):
        return intents.Submit(view, line)
    if table.choice and (numbers := _numbers(line)) is not None:
        return intents.Numbers(view, numbers)
    action = named_action(table, line or "enter")
    return intents.Do(view, action) if action else None


def named_action(table: TableView, line: str) -> ActionId | None:
    word = "q" if fold(line) in ("quit", "exit") else fold(line)
    for action in table.actions:
        if word in (*action.keys, action.label, action.label.split("-")[0]):
            return action.id
    return None


def _numbers(line: str) -> tuple[int, ...] | None:
    if not re.fullmatch(r"[0-9\s,;]*", line):
        return None
    return tuple(int(digits) for digits in re.findall("[0-9]{1,9}", line))
