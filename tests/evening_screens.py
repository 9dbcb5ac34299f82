"""Reading a screen as a person would: what can be tapped, and what the main action is.

It goes by ids and kinds, never by words, so that it works in any language.
"""

import re
from pathlib import Path

from war_client import web
from war_client.presenter import intents
from war_client.presenter.screen_view import ScreenView
from war_client.presenter.view import MenuView, TableView


def _list_in_the_page(name):
    """Read a list of actions from the page's own code, so that the two cannot drift apart."""
    code = (Path(web.__file__).parent / "page" / "table.js").read_text(encoding="utf-8")
    return re.findall(r'"(\w+)"', re.search(rf"const {name} = \[(.*?)\]", code, re.DOTALL)[1])


GOLD = _list_in_the_page("GOLD")
GOLD_WITH_ENTER = _list_in_the_page("GOLD_WITH_ENTER")
IN_THE_BAR = _list_in_the_page("IN_THE_BAR")
ON_PILES = ("flip_first", "flip_second", "flip", "results")


def own_seat(view):
    """The reader's seat in the match on the screen, or None."""
    table = view.find(TableView) if view else None
    seats = table.felt.seats if table and table.felt else ()
    return next((index for index, seat in enumerate(seats) if seat.you or seat.flip == "flip_first"), None)


def taps_on_offer(view):
    """Everything that a finger could do on the top page, except typing."""
    page = view.top
    if isinstance(page, MenuView):
        picks = [intents.Pick(view.id, item.id) for item in page.items if not item.download]
        return [*picks, intents.Back(view.id)] if page.closable else picks
    if isinstance(page, TableView):
        options = range(len(page.choice.options)) if page.choice else ()
        actions = [intents.Do(view.id, action.id) for action in page.actions]
        return [*actions, *(intents.Choose(view.id, option) for option in options)]
    return []


def wants_typing(view):
    return isinstance(view.top, MenuView) and view.top.typed


def has_way_on(view):
    return bool(view and view.ready and (taps_on_offer(view) or wants_typing(view)))


def is_waiting_for_the_host(view):
    page = view.top
    return (
        isinstance(page, MenuView)
        and page.picture
        and [item.id for item in page.items] in (["back"], ["meanwhile", "back"])
    )


def is_a_replay(view):
    return isinstance(view.top, TableView) and any(action.id == "restart" for action in view.top.actions)


def is_gold(first_button):
    return first_button.id in GOLD or (first_button.id in GOLD_WITH_ENTER and "enter" in first_button.keys)


def main_action(view, random):
    """The tap that the screen invites: a menu's first item, the gold button, or one's own pile. None means waiting."""
    page = view.top
    if isinstance(page, MenuView):
        return next(iter(taps_on_offer(view)), None)
    if not isinstance(page, TableView):
        return None
    if page.choice:
        if page.choice.kind == "answer" and not page.choice.typed:
            return intents.Digit(view.id, random.randrange(10))
        return intents.Do(view.id, "flip")
    piles = [action.id for action in page.actions if action.id in ON_PILES and own_seat(view) is not None]
    buttons = [action for action in page.actions if action.main and action.id not in (*IN_THE_BAR, *piles)]
    if buttons and is_gold(buttons[0]):
        return intents.Do(view.id, buttons[0].id)
    return intents.Do(view.id, random.choice(piles)) if piles else None


def describe(view):
    """A screen in one line, for the account of a failure."""
    if view is None:
        return "(no live screen)"
    page = _describe_page(view.top) if view.top else "(blank)"
    return " / ".join(filter(None, [view.player and f"as {view.player.name}", view.notice, page]))


def _describe_page(page):
    if isinstance(page, MenuView):
        items = ", ".join(item.id if item.id.isalpha() else item.label for item in page.items)
        return f"{page.title} | {' '.join(page.text)} [{'typing' if page.typed else items}]"
    if isinstance(page, ScreenView):
        return f"{page.kind} {page.title} | {_describe_page(page.table) if page.table else ''}"
    if not isinstance(page, TableView):
        return repr(page)
    if page.felt:
        who = [f"{seat.name} {seat.status.kind if seat.status else ''}" for seat in page.felt.seats]
    elif page.results:
        who = [page.results.headline, *(f"{each.name} {each.rematch_text}" for each in page.results.placings)]
    else:
        who = [f"{chair.name} ({chair.state})" for chair in page.room.chairs if chair.taken] if page.room else []
    actions = ", ".join(action.id for action in page.actions if action.main)
    said = " ".join([page.alert, page.prompt.text, page.holdup, page.elsewhere, *page.facts]).strip()
    return f"{page.stage} {page.title} | {'; '.join(who)} | {said} [{actions}]"
