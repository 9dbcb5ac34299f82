"""How a person gets to be themselves, knowing only their own name and secret pictures."""

from evening_screens import wants_typing
from war_client.presenter import intents
from war_client.presenter.progress_view import ProgressView
from war_client.presenter.view import FacesView, MenuView, PicturesView

WAIT = object()
"""In place of a tap: there is nothing to do but wait for the host."""


def sign_in_step(person, view):
    """Return the person's next tap towards being themselves, or None if this screen has nothing to do with that."""
    page = view.top
    ids = [item.id for item in page.items] if isinstance(page, MenuView) else []
    if isinstance(page, PicturesView):
        return _give_pictures(person, view, ids)
    if ids == ["back"] and page.picture and not isinstance(page, ProgressView):
        return WAIT
    if view.player is None:
        return _say_who(person, view, ids)
    if not view.player.name.startswith(person.name):  # a numbered name will do
        way_on = next((id for id in ("switch", "someone_else") if id in ids), None)
        return intents.Pick(view.id, way_on) if way_on else intents.Me(view.id)
    if "someone_else" in ids and "pictures" in ids:  # the player's own menu
        is_offer = ids[page.cursor] == "pictures"
        return intents.Pick(view.id, "pictures") if is_offer else intents.Back(view.id)
    if isinstance(page, FacesView) and not person.evening.is_stormy:  # no second player is beside them
        return intents.Back(view.id)
    if view.player.offer and person.evening.is_stormy and not ids:
        return intents.Me(view.id)
    return None


def _say_who(person, view, ids):
    page = view.top
    if wants_typing(view):
        return intents.Submit(view.id, page.default if page.default.startswith(person.name) else person.name)
    if ids == ["yes", "no"] and person.name not in page.items[0].label:  # a borrowed terminal offers its owner's name
        return intents.Pick(view.id, "no")
    if isinstance(page, FacesView):
        own = next((item.id for item in page.items if item.label == person.name), None)
        return intents.Pick(view.id, own or ids[-1])
    return None


def _give_pictures(person, view, ids):
    """Tap one's own pictures. If they have just been refused, give up, and ask the host if that is offered."""
    page = view.top
    is_signing_in = "forgot" in ids
    if is_signing_in and page.title != person.name:
        return intents.Back(view.id)
    if view.notice and page.taps == 0:
        return intents.Pick(view.id, "forgot") if is_signing_in else intents.Back(view.id)
    return intents.Pick(view.id, str(person.pictures[page.taps]))
