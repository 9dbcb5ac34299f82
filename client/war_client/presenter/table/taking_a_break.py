"""The part for a break in a match, during which the clocks are stopped."""

from functools import partial

from war_client.presenter.table.gathering import has_company, who_takes_a_break
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.part import Offer, Part, plainly
from war_client.presenter.view import Wording
from war_protocol import messages as m
from war_words import tr, tr_as


class TakingABreak(Part):
    """Offers a player a break. During one, it leads every player to carry on, since no clock will move the match."""

    def __init__(self, feed: LiveFeed) -> None:
        self.feed = feed
        self.scene = feed.scene

    @property
    def _table(self) -> m.Table | None:
        """The table, while we have a seat in a match there that may have breaks."""
        scene = self.scene
        if not (scene.table and self.feed.match) or scene.you is None or scene.outcome or self.feed.is_cut_off:
            return None
        return None if scene.table.tournament else scene.table

    def prompt(self) -> Wording | None:
        table = self._table
        if not (table and table.paused):
            return None
        how = self.scene.settings.instruction(
            keys=tr("Press Enter to carry on."), touch=tr("Tap the gold button to carry on.")
        )
        return plainly(f"{who_takes_a_break(table)} {how}")

    def offers(self) -> list[Offer]:
        table = self._table
        match = self.feed.match
        if not (table and match):
            return []
        toggle = partial(self.feed.session.send, m.Clocks(paused=not table.paused))
        if table.paused and match.ask:  # Enter and the gold button answer the question
            return [Offer("clocks", tr_as("action", "carry on"), toggle)]
        if table.paused:
            return [Offer("carry_on", tr_as("action", "carry on"), toggle).leading()]
        if match.in_play and has_company(table):
            return [Offer("clocks", tr_as("action", "take a break"), toggle, main=False)]
        return []
