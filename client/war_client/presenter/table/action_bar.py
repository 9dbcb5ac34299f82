"""A table's offers as the person sees them: in what order, with which keys, and which of them are kept in sight."""

from msgspec import structs

from war_client.presenter.settings import KEY_NAMES
from war_client.presenter.table.choices import ChoiceForm
from war_client.presenter.table.part import Offer
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import Action, ActionId

MOST_MAIN = 4
"""How many actions are kept in sight, besides the menu and leaving. An open question takes the room of two,
and adds help."""
ACTION_ORDER: tuple[ActionId, ...] = (
    "carry_on", "flip_first", "flip_second", "skip_to_end", "not_now",
    "rematch", "ready", "take_seat", "results", "step", "flip",
    "start", "tournament", "join_others", "own_table", "auto", "faster", "slower", "next_war", "step_back", "restart",
    "clocks", "finish", "change_game", "progress", "add_bot", "remove_bot", "chat", "invite", "share",
    "help", "menu", "leave",
)  # fmt: skip
"""The order in which actions are listed, whichever parts offer them."""


class ActionBar:
    """Turns offers into the view's actions. Those are the same for most of a match, so it keeps the last ones."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._actions: tuple[Action, ...] = ()
        self._looks: object = None

    def actions(self, offers: list[Offer], form: ChoiceForm | None) -> tuple[Action, ...]:
        keys_are_steady = not (form or self.scene.results_up)  # those two withhold keys for a while
        looks = keys_are_steady and [(each.id, each.label, each.main, each.leads, each.icon) for each in offers]
        if not looks or looks != self._looks:
            self._actions = self._arrange(offers, form)
        self._looks = looks
        return self._actions

    def _arrange(self, offers: list[Offer], form: ChoiceForm | None) -> tuple[Action, ...]:
        offers = sorted(offers, key=lambda offer: (not offer.leads, ACTION_ORDER.index(offer.id)))
        room = MOST_MAIN - 2 if form else MOST_MAIN
        in_sight = ["menu", "leave", *[offer.id for offer in offers if offer.main][:room]]
        if form:
            in_sight.append("help")
        actions = []
        for offer in offers:
            withheld = self._keys_withheld(offer, form)
            if offers[0].leads:
                withheld += ("enter",)
            action = self.scene.settings.action(offer.id, offer.label, offer.id in in_sight, withheld)
            actions.append(structs.replace(action, icon=offer.icon) if offer.icon else action)
        if offers[0].leads and not self.scene.results_are_fresh:
            actions[0] = structs.replace(actions[0], keys=("enter", *actions[0].keys), key_name=KEY_NAMES["enter"]())
        return tuple(actions)

    def _keys_withheld(self, offer: Offer, form: ChoiceForm | None) -> tuple[str, ...]:
        """The usual keys that must not trigger an offer now, because they may be pressed for another reason."""
        scene = self.scene
        if form:
            return tuple(filter(form.withholds, scene.settings.keys[offer.id]))
        may_be_flipping = scene.results_are_fresh or scene.settings.scripted or not scene.results_up
        return scene.settings.keys["flip"] if offer.id == "rematch" and may_be_flipping else ()
