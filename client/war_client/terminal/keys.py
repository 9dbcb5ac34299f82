"""What the keys mean just now, which is up to the page on top."""

from war_client.presenter.intents import Intent, Me
from war_client.presenter.settings import OWN_MENU_KEY
from war_client.presenter.view import View
from war_client.terminal.page_kind import Hint
from war_client.terminal.pages import KINDS
from war_words import tr_as


def hints(view: View) -> list[Hint]:
    """List the keys to name at the bottom of the screen."""
    if page := view.top:
        return KINDS[type(page)].hints(page)
    return [Hint(tr_as("key", "Ctrl-C"), tr_as("what a key does", "quit"), "c-c")]


def intent_for(view: View, key: str, typed: str = "") -> Intent | None:
    """Say what a key asks for, if anything. `typed` is the line so far, if the page takes one."""
    if key == OWN_MENU_KEY and view.player and not takes_text(view):
        return Me(view.id)
    page = view.top
    return KINDS[type(page)].intent_for(view.id, page, key, typed) if page else None


def takes_text(view: View) -> bool:
    page = view.top
    return page is not None and KINDS[type(page)].takes_text(page)


def scrolls(view: View) -> bool:
    page = view.top
    return page is not None and KINDS[type(page)].scrolls
