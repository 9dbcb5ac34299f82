"""The part that leads from the results of a maths match to the player's own progress."""

from war_client.presenter.table.part import Offer, Part
from war_client.presenter.table.scene import Scene
from war_client.session.session import Session
from war_words import tr_as


class OwnProgress(Part):
    """Offers it to a player who has the screen to themselves. Where two share it, "my" would mean only the first."""

    def __init__(self, scene: Scene, session: Session) -> None:
        self.scene = scene
        self.session = session

    def offers(self) -> list[Offer]:
        scene = self.scene
        has_done_sums = scene.results_up and scene.rules.is_maths and len(scene.own_seats) == 1
        if not (has_done_sums and self.session.club.has_progress) or scene.settings.scripted:
            return []
        if self.session.consents:  # the next match could begin unseen, beneath the page
            return []
        return [scene.dialog_offer("progress", tr_as("action", "my progress"))]
