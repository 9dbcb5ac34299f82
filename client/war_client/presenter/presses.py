"""Decides whether a press counts when it comes hard on the heels of another.

The second half of a double tap was aimed at whatever the first half saw, and so is a key that is hit twice or held.
A front end marks such a press as `again`. It may do more of what the last press did, such as typing another digit,
but it never does anything new. A press in another place or on another key always counts, however soon it comes.
In a browser, all of the seat that takes taps for a pile is one place, since a drumming finger wanders.
"""

from enum import Enum, auto

from war_client.presenter import intents
from war_client.presenter.intents import Intent

DOUBLE_PRESS = 0.5
"""Seconds within which a second press belongs to the first. The page has the same number in presses.js."""
HELD_KEY = 0.6
"""The same for a terminal, which is not told that a key is held. Most keyboards begin to repeat within this time."""
BURST = 0.005
"""Seconds within which keys are taken to have come together, as they do from a script or a paste."""


class Repeat(Enum):
    """What pressing a control again at once is taken to mean."""

    NEVER = auto()
    """It is a slip. Most buttons are pressed once."""
    MORE = auto()
    """It is meant, if the last press did the same sort of thing. Digits and steppers are like this."""
    DRUMMING = auto()
    """As `MORE`, and someone who is already drumming need not stop before it counts. A pile is like this."""


def usual_repeat(intent: Intent) -> Repeat:
    """Intents that only edit an answer or move a cursor can be repeated, on any page."""
    edits = intents.Move | intents.Mark | intents.Choose | intents.Adjust | intents.Digit | intents.Sign | intents.Erase
    return Repeat.MORE if isinstance(intent, edits) else Repeat.NEVER


class Presses:
    """Remembers the last press that counted, to judge the next one by."""

    def __init__(self) -> None:
        self._last: object = None

    def counts(self, intent: Intent, repeat: Repeat, view_age: float) -> bool:
        """Note a press, and return whether to act on it. `view_age` is the seconds for which its view has been up."""
        sort = intent.view, repeat, intent.action if isinstance(intent, intents.Do) else None
        is_more = repeat is not Repeat.NEVER and sort == self._last
        is_drumming = repeat is Repeat.DRUMMING and view_age > DOUBLE_PRESS
        if intent.again and not (is_more or is_drumming):
            return False
        self._last = sort
        return True


class Rhythm:
    """Works out `again` for a terminal, from the times at which keys and clicks arrive."""

    def __init__(self) -> None:
        self._key: object = None
        self._at = 0.0
        self._again = False

    def is_again(self, key: object, now: float) -> bool:
        """Note a key, or the place of a click. A key that came together with the last is judged as that was."""
        gap = now - self._at
        self._again = key == self._key and gap < HELD_KEY and (gap > BURST or self._again)
        self._key = key
        self._at = now
        return self._again
