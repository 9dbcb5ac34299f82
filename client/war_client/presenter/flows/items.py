"""Items that appear in more than one menu."""

from war_client.presenter.settings import Settings
from war_client.presenter.view import Item
from war_words import tr


def back_item() -> Item:
    return Item("back", tr("Back"), icon="↩️")


def alone_item() -> Item:
    return Item("alone", tr("Play alone"), tr("against the house's bots"), icon="🤖")


def replays_item() -> Item:
    return Item("replays", tr("Replays"), tr("watch your finished matches"), icon="📺")


def invite_item(settings: Settings) -> Item:
    return Item("invite", tr("Invite phones"), tr("with nothing to install"), settings.keys["invite"], icon="📱")


def ok_item() -> Item:
    return Item("ok", tr("OK"), icon="👍")
