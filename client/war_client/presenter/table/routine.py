"""Telling the steps that only move a match along from those that may change what can be done at the table.

Most of a match is flips and plain reveals. The presenter does not settle after one of those, so the page keeps its
offers. A test shows that every view is the same as if it did settle, and that no wake comes later.
"""

from war_client.presenter.intents import Do
from war_client.presenter.table.scene import Scene
from war_game.events import Reveal


def is_plain(step: object) -> bool:
    """Whether an event or an intent is a flip, or a reveal in which no rule did anything worth a note."""
    if isinstance(step, Reveal):
        return not step.notes
    return isinstance(step, Do) and step.action == "flip"


def is_at_rest(scene: Scene) -> bool:
    """Whether one player is turning their cards by hand, and the screen has nothing more to show until they do."""
    if scene.playback is None or scene.playback.has_more_to_show or scene.outcome or scene.you is None:
        return False
    return not (scene.auto or scene.is_shared or scene.rules.has_choices)
