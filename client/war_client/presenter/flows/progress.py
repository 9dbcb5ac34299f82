"""Opening a player's progress: any player's for the host, and their own for a player."""

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_orders import fetch
from war_client.presenter.menu import pick
from war_client.presenter.view import Item
from war_game.war import maths
from war_protocol.host_commands import ShowProgress
from war_protocol.progress import Progress
from war_words import tr


def show_progress(context: Context, name: str) -> Flow[None]:
    """Show the host the progress of the player of that name. If the server cannot say, the reason is the notice."""
    if progress := (yield from fetch(context, ShowProgress(name), Progress)):
        missed = [maths.written(*fact.key) for fact in progress.facts if fact.mastery != "known"]
        yield pick(progress.name, [Item("ok", tr("OK"))], tr("To practise:"), *missed)
