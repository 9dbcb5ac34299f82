"""The emoji beside a table's prompt, which tell someone who cannot read why they have nothing to press."""

from war_client.presenter.faces import NO_ANIMAL, animal_of
from war_client.presenter.table.gathering import can_be_dealt_in, lacks_only_players
from war_client.presenter.table.scene import Scene
from war_client.presenter.view import FeltView, TableView
from war_protocol.messages import Table

WAITING = "⏳"
WATCHING = "👀"
FREE_SEAT = "🪑"


def prompt_picture(scene: Scene, view: TableView) -> str:
    """An hourglass and whom or what the reader waits for, or eyes if they only watch. Often there is neither."""
    table = scene.table
    if table is None or scene.is_public or view.awaits_you or not view.prompt.text:
        return ""
    if table.you is None:
        return f"{WAITING}{FREE_SEAT}" if table.in_line else WATCHING
    if view.felt and any(seat.you and seat.out for seat in view.felt.seats):
        return WATCHING
    awaited = _yet_to_move(view.felt) if view.felt else _yet_to_agree(table)
    return f"{WAITING}{''.join(awaited)}" if awaited else ""


def _yet_to_move(felt: FeltView) -> list[str]:
    others = [seat for seat in felt.seats if not (seat.you or seat.out)]
    return [seat.animal or NO_ANIMAL for seat in others if seat.status and seat.status.kind in ("thinking", "away")]


def _yet_to_agree(table: Table) -> list[str]:
    if table.phase != "waiting":
        return []
    if lacks_only_players(table):
        return [FREE_SEAT]
    others = [sitter for index, sitter in enumerate(table.seats) if index != table.you]
    return [animal_of(sitter) or NO_ANIMAL for sitter in others if not can_be_dealt_in(sitter)]
