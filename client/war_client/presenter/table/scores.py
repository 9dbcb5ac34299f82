"""The part that adds each player's record on this server to a match's results, and says if the match does not count."""

from msgspec import structs

from war_client.presenter import club_words
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table.outcome import Outcome
from war_client.presenter.table.part import Part
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import TableView
from war_client.session.membership import Membership
from war_client.session.session import Event
from war_protocol import club
from war_protocol import messages as m
from war_protocol.counting import Counted, how_it_counts
from war_words import listed, tr

SCORES_WITHIN = 1.0
"""Seconds to wait for new standings after a match. If none come, the match did not change them."""


class Scores(Part):
    def __init__(self, scene: Scene, membership: Membership) -> None:
        self.scene = scene
        self.membership = membership
        self._player_ids: dict[int, str] = {}  # by seat id, kept after the table has closed
        self._due: float | None = None  # set while the standings may lack the match that just ended
        self._spoken_for: Outcome | None = None
        self._counted: list[Counted] = []  # by seat, for the latest match that has ended

    def hear(self, event: Event | ToCompanion) -> None:
        match event:
            case m.Table():
                in_match = {id: player for id, player in self._player_ids.items() if id in self.scene.seat_ids}
                self._player_ids = in_match | {sitter.id: sitter.player for sitter in event.seats}
            case m.End():
                self._counted = how_it_counts(event.record) if event.record.result else []
                if self.membership.name:
                    self._due = self.scene.clock.now + SCORES_WITHIN
                    self.membership.follow()  # which has the server send the standings at once
            case club.Standings():
                self._due = None

    def wake_at(self) -> float | None:
        return self._due

    def settle(self) -> None:
        """Read the scores out when they arrive, which is too late for them to be read with the results."""
        scene = self.scene
        if self._due and self._due <= scene.clock.now:
            self._due = None
        if not scene.results_up or self._due or self._spoken_for is scene.outcome or scene.settings.scripted:
            return
        self._spoken_for = scene.outcome
        scores = [(name, self._score_of(seat)) for seat, name in enumerate(scene.names)]
        if lines := [tr("{name}: {record}", name=name, record=score) for name, score in scores if score]:
            scene.story.say("", " ".join(lines))

    def _score_of(self, seat: int) -> str:
        player_id = self._player_ids.get(self.scene.seat_ids[seat])
        if self._due or not player_id:
            return ""
        return next((club_words.score_line(row) for row in self.membership.standings.near if row.id == player_id), "")

    def add_to(self, view: TableView) -> TableView:
        if not view.results:
            return view
        placings = tuple(structs.replace(each, score_text=self._score_of(each.seat)) for each in view.results.placings)
        results = structs.replace(view.results, placings=placings)
        if why := self._why_it_does_not_count():
            results = structs.replace(results, facts=(why, *results.facts), spoken=(*results.spoken, why))
        return structs.replace(view, results=results)

    def _why_it_does_not_count(self) -> str:
        left_out = [seat for seat, each in enumerate(self._counted) if each not in ("won", "not_won")]
        if not left_out:
            return ""
        if set(self._counted) == {"no_card"}:
            return tr("No card was turned, so this match does not count as played or won.")
        if set(self._counted) == {"called_away"}:
            return tr("The tournament called a player away, so this match does not count.")
        names = [name for seat, name in enumerate(self.scene.names) if seat in left_out]
        return tr("This match does not count for {names}.", names=listed(names))
