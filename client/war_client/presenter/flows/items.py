"""Lines that are in more than one menu."""

from war_client.presenter.settings import Settings
from war_client.presenter.view import Item

ALONE = Item("alone", "Play alone", "against the house's bots")
REPLAYS = Item("replays", "Replays", "watch your finished matches")
BACK = Item("back", "Back")


def invite_item(settings: Settings) -> Item:
    return Item("invite", "Invite phones", "with nothing to install", settings.keys["invite"])
