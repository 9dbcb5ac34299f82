"""The part that makes a table fit for a whole room to see: nobody on it is shown as last, slow or wrong."""

from msgspec import structs

from war_client.presenter.results_view import Placing, ResultsView
from war_client.presenter.table.part import Part
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import FeltView, SeatView, Status, SumView, TableView
from war_words import tr_as


class Discretion(Part):
    """Goes first among a projector's parts, so that it has the last word on the view."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def add_to(self, view: TableView) -> TableView:
        felt = self._felt(view.felt) if view.felt else None
        results = self._results(view.results) if view.results else None
        return structs.replace(view, felt=felt, results=results, countdown="")

    def _felt(self, felt: FeltView) -> FeltView:
        """Leave out who has yet to move, and the points of all but the leaders."""
        seats = list(map(_unhurried, felt.seats))
        if self.scene.rules.for_points and self.scene.playback:
            points = self.scene.playback.now.points or [0] * len(seats)
            seats = [
                seat if 0 < own == max(points) else structs.replace(seat, score_text="")
                for seat, own in zip(seats, points, strict=True)
            ]
        felt = structs.replace(felt, seats=tuple(seats))
        return _without_marking(felt) if felt.has_sums else felt

    def _results(self, results: ResultsView) -> ResultsView:
        """Give a place and a figure only to those who came first. The others follow in the order of their seats."""
        assert self.scene.outcome
        places = self.scene.outcome.result.places
        first = [each for each in results.placings if places[each.seat] == 1]
        others = sorted((each for each in results.placings if each not in first), key=lambda each: each.seat)
        return structs.replace(
            results,
            placings=(*first, *map(_unplaced, others)),
            chart=None if self.scene.rules.is_maths else results.chart,
            spoken=results.spoken[:1],
        )


def _unhurried(seat: SeatView) -> SeatView:
    if seat.status and seat.status.kind in ("thinking", "ready"):
        return structs.replace(seat, status=Status("online", tr_as("seat", "online")))
    return seat


def _without_marking(felt: FeltView) -> FeltView:
    """Praise only the round's winner, with no reason given, so that a sum with no tick need not be a wrong one."""
    seats = tuple(
        structs.replace(seat, sum=SumView(seat.sum.fact, "", False)) if seat.sum and not seat.won else seat
        for seat in felt.seats
    )
    return structs.replace(felt, seats=seats, pot=structs.replace(felt.pot, why="") if felt.pot else None)


def _unplaced(placing: Placing) -> Placing:
    return structs.replace(placing, place="", count_text="", wins_text=placing.wins_text if placing.has_left else "")
