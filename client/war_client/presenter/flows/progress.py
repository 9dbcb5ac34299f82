"""Opening any player's progress, for the host."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import fetch
from war_client.presenter.progress_page import ProgressPage, progress_view
from war_protocol.host_commands import ShowProgress
from war_protocol.progress import Progress


def show_progress(context: Context, name: str, in_match: bool = False) -> Flow[None]:
    """Show the host the progress of the player of that name. If the server cannot say, the reason is the notice."""
    if progress := (yield from fetch(context, ShowProgress(name), Progress)):
        yield ProgressPage(progress_view(progress, in_match))
