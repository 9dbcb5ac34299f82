"""All that differs from one front end to another, as plain data."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec import Struct, field

from war_client.presenter.view import Action, ActionId
from war_words import Phrase

SPEEDS = {"slow": 1.6, "steady": 0.8, "fast": 0.3, "turbo": 0.06}
"""Seconds that a reveal stays on show in auto-play."""
KEYS: Mapping[ActionId, tuple[str, ...]] = {
    "flip": (" ", "enter"),
    "flip_first": ("z", "left"),
    "flip_second": ("m", "right"),
    "share": ("2",),
    "invite": ("i",),
    "tournament": ("e",),
    "not_now": ("l",),
    "join_others": ("j",),
    "own_table": ("o",),
    "carry_on": ("enter", "t"),
    "results": (" ", "enter"),
    "auto": ("a", "p"),
    "faster": ("+", "="),
    "slower": ("-", "_"),
    "ready": ("enter", " "),
    "rematch": ("enter", "r"),
    "change_game": ("g",),
    "start": ("w",),
    "take_seat": ("enter", "n"),
    "clocks": ("t",),
    "finish": ("f",),
    "skip_to_end": ("enter", "k"),
    "add_bot": ("b",),
    "remove_bot": ("x",),
    "step": (" ", "enter", "right"),
    "step_back": ("left", "backspace", "b"),
    "next_war": ("w", "n"),
    "restart": ("r",),
    "progress": ("y",),
    "chat": ("c",),
    "help": ("?", "h"),
    "menu": ("tab",),
    "leave": ("q", "escape"),
}
ICONS: Mapping[ActionId, str] = {
    "flip": "👆",
    "flip_first": "👈",
    "flip_second": "👉",
    "share": "👥",
    "invite": "📱",
    "tournament": "🏆",
    "not_now": "✋",
    "join_others": "👫",
    "own_table": "➕",
    "carry_on": "▶️",
    "results": "🏁",
    "auto": "⏩",
    "faster": "🏎️",
    "slower": "🐌",
    "ready": "▶️",
    "rematch": "🔁",
    "change_game": "🎲",
    "start": "⏭️",
    "take_seat": "🪑",
    "clocks": "☕",
    "finish": "🏁",
    "skip_to_end": "⏭️",
    "add_bot": "🤖",
    "remove_bot": "🚫",
    "step": "➡️",
    "step_back": "⬅️",
    "next_war": "⚔️",
    "restart": "⏮️",
    "progress": "📈",
    "chat": "💬",
    "help": "❓",
    "menu": "📋",
    "leave": "🚪",
}
"""The usual emoji on each action's button. None is a player's animal, since those stand for people."""
OWN_MENU_KEY = "@"
"""Opens the player's own menu from any page. It is no letter, since every page has its own uses for those."""
KEY_NAMES = {
    " ": Phrase("Space"),
    "enter": Phrase("Enter"),
    "tab": Phrase("Tab"),
    "escape": Phrase("Escape"),
    "backspace": Phrase("Backspace"),
    "left": Phrase("Left"),
    "right": Phrase("Right"),
}
"""What to call the keys that are not a letter or a sign."""


class Pace(Struct, frozen=True):
    """How a front end times and animates a match."""

    acts_out_wars: bool = True
    by_hand: float = 0.5
    """Seconds that a reveal stays up if the next has come without a key being pressed."""
    lingers_on_last_cards: bool = True
    """Whether the last cards stay up for a while before the results, and the next sum waits to be asked for."""
    replays_start_playing: bool = True
    celebration: float = 2.5
    """Seconds for which a win is celebrated."""
    pause_to_pass: float = 1
    """Seconds that must lie between the two presses that pass on a sum, so that even slow drumming does not pass."""
    results_stay: float = 4
    """Seconds for which a key that flips cannot put the results away."""
    counts_down: bool = True
    """Whether a menu's text may change each second."""


UNANIMATED = Pace(
    acts_out_wars=False,
    by_hand=0,
    lingers_on_last_cards=False,
    replays_start_playing=False,
    celebration=0,
    pause_to_pass=0,
    counts_down=False,
)


class Settings(Struct, frozen=True):
    """What the presenter needs to know about the front end that it serves."""

    pace: Pace = Pace()
    scripted: bool = False
    """A script is typing. It is asked nothing that it could not foresee, and plays at one table, fast."""
    keys: Mapping[ActionId, tuple[str, ...]] = field(default_factory=lambda: KEYS)
    controls: Literal["keys", "lines", "touch", "none"] = "keys"
    """How the person acts: by pressing keys, by typing lines, by tapping, or not at all, as at a projector."""
    story_length: int = 12
    bell: bool = True
    own_keys: tuple[str, ...] = ()
    """Keys that the front end answers by itself during a match, worded for the help to list."""
    lists_keys: bool = True
    """Whether the help, the list of actions and a spoken question say what to press."""
    can_quit: bool = True
    """Whether there is a program to close, and to start again later."""
    checked_by_host: bool = False
    """Whether the host's computer checks the server's key and each match, because the person's device cannot."""
    saves_every_round: bool = True
    """Whether the ticket is saved as the match goes on. How far we saw matters if the server crashes with us, but a
    room of phones would save hundreds of tickets a second."""
    longest_line: int | None = None
    """The most characters that a menu's field takes, if it has a limit."""
    host_files: str = ""
    """On the host's page: the path under which the browser fetches the host's files. A terminal saves them itself."""
    languages: Mapping[str, str] = {}
    """The languages for menus to offer, by code. A browser's page has a list of its own."""

    def instruction(self, keys: str, touch: str, lines: str = "") -> str:
        """Pick the sentence that suits the controls. Someone who types lines gets `keys`, unless `lines` is given."""
        return {"keys": keys, "lines": lines or keys, "touch": touch, "none": ""}[self.controls]

    def action(self, id: ActionId, label: str, main: bool = True, without: Collection[str] = ()) -> Action:
        """Make an action with this front end's keys for it, less any in `without`. With none, the menu still has it."""
        keys = tuple(key for key in self.keys[id] if key not in without) if without else self.keys[id]
        first = keys[0] if keys else ""
        key_name = KEY_NAMES[first]() if first in KEY_NAMES else first.upper()
        return Action(id, label, keys, key_name, main, ICONS[id])


TOUCH = Settings(
    longest_line=200,  # `LONGEST_LINE` in the page's menu.js
    controls="touch",
    lists_keys=False,
    can_quit=False,
    saves_every_round=False,
    checked_by_host=True,
)
PROJECTOR = Settings(controls="none", bell=False, checked_by_host=True)
