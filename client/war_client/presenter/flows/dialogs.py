"""The small conversations over a table: help, adding a bot, chatting and leaving."""

from war_client.presenter.context import Flow, Quitting
from war_client.presenter.menu import ask, pick
from war_client.presenter.rules_summary import explain
from war_client.presenter.table.base import ShownTable
from war_client.presenter.table.live import LiveTable
from war_client.presenter.view import Item
from war_protocol import messages as m
from war_protocol.text import MAX_CHAT

HOUSE_BOTS = [
    Item("smart", "Smart Bot", "makes good choices"),
    Item("default", "Plain Bot", "always makes the default move"),
    Item("random", "Wild Bot", "does anything"),
]


def show_help(table: ShownTable, *more: str) -> Flow[None]:
    keys = ", ".join([*(f"{action.key_name} {action.label}" for action in table.actions()), *table.settings.own_keys])
    title = f"The rules here: {table.rules.variant}"
    yield pick(title, [Item("back", "Back to the table")], *explain(table.rules), *more, f"Keys: {keys}.")


def add_bot(table: LiveTable) -> Flow[None]:
    if strategy := (yield pick("Which bot?", HOUSE_BOTS)):
        table.session.send(m.Invite(strategy))


def chat(table: LiveTable) -> Flow[None]:
    session, items = table.session, []
    if session.table and session.table.you is not None:
        if session.welcome and session.welcome.free_chat:
            items.append(Item("type", "Type something"))
        items += [Item(phrase, phrase) for phrase in m.PHRASES]
    text = yield pick("Chat", [*items, Item("mute", "Show chat again" if table.muted else "Mute chat")])
    if text == "mute":
        table.muted = not table.muted
        return
    if text == "type":
        text = yield ask("Chat", "What will you say?")
    if text:
        session.send(m.Say(text[:MAX_CHAT]))


def confirm_leaving(solo: bool) -> Flow[bool]:
    """Return whether to leave the table. Raises Quitting to close the program and keep the seat."""
    later = "the match waits for you" if solo else "start it again to get your seat back"
    items = [Item("stay", "Keep playing"), Item("later", "Quit for now", later), Item("resign", "Resign and leave")]
    picked: str | None = yield pick("Leave this match?", items)
    if picked == "later":
        raise Quitting
    return picked == "resign"
