"""What the keys do at a table."""

from war_client.presenter import intents
from war_client.presenter.intents import Intent
from war_client.presenter.view import ChoiceView, TableView
from war_client.terminal.page_kind import Hint
from war_words import tr, tr_as


def table_hints(table: TableView) -> list[Hint]:
    if table.celebration:
        return [Hint(tr("Any key"), tr_as("what a key does", "results"), "escape")]
    hints = [
        Hint(action.key_name, action.label, action.keys[0]) for action in table.actions if action.main and action.keys
    ]
    if table.choice:
        return [*hints[:1], *_choice_hints(table.choice), *hints[1:]]
    return hints


def _choice_hints(choice: ChoiceView) -> list[Hint]:
    mark = Hint("←→", tr_as("what a key does", "mark"), "right")
    backspace = tr_as("key", "Bksp")
    match choice.kind:
        case "order" if choice.can_undo:
            return [mark, Hint(backspace, tr_as("what a key does", "undo"), "backspace")]
        case "one" | "order":
            return [mark]
        case "amounts":
            amount = Hint("0-9 ↑↓", tr_as("what a key changes", "amount"), "up")
            return [amount, Hint("←→", tr_as("what a key changes", "which"), "right")]
        case "answer":
            return [Hint(backspace, tr_as("what a key does", "erase"), "backspace")]


def table_intent(view: int, table: TableView, key: str, _typed: str) -> Intent | None:
    if table.celebration or key == "escape":
        return intents.Back(view)
    if table.choice and (intent := _in_choice(view, table.choice, key)):
        return intent
    if action := next((action for action in table.actions if key.lower() in action.keys), None):
        return intents.Do(view, action.id)
    return intents.Sign(view, key) if table.choice and len(key) == 1 and key != " " else None


def _in_choice(view: int, choice: ChoiceView, key: str) -> Intent | None:
    if key == "backspace":
        return intents.Erase(view)
    if key.isdecimal():
        return intents.Digit(view, int(key))
    if choice.kind == "answer":
        return intents.Do(view, "flip") if key == " " and not choice.typed else None
    if choice.kind == "amounts":
        if key in ("up", "down"):
            return intents.Adjust(view, 1 if key == "up" else -1)
        return intents.Move(view, 1) if key in ("left", "right") else None
    if key in ("left", "up", "right", "down"):
        return intents.Move(view, -1 if key in ("left", "up") else 1)
    return None
