"""The matches that can be watched in a contest's page, and the script that shows them.

The page is one file, so the matches are packed into it, and the cards are drawn by a copy of the phones' own modules.
"""

import gzip
import re
from base64 import b64encode
from itertools import combinations, islice
from pathlib import Path

from msgspec import Struct, json, msgpack

from war_client import web
from war_client.presenter import endings
from war_client.presenter.card_names import corner_letters
from war_game.cards import Card
from war_game.events import Move
from war_game.match import Match
from war_game.rules import Rules
from war_sim.contest.schedule import Recording
from war_sim.contest.scores import Results
from war_sim.steps import Decision, Step, choice_text, steps_of

MOST_WATCHED = 2016
"""The pairings of 64 entries. Each adds some kilobytes to the page, so a larger contest has only its leaders'."""
_PHONES_PAGE = Path(web.__file__).parent / "page"
_HERE = Path(__file__).parent
_DECISIONS = {
    "play": ("Chooses from its hand.", "Makes no choice, so it plays its oldest card."),
    "prisoner": ("Chooses to play a prisoner.", "Plays no prisoner."),
    "capture": ("Chooses its prisoner.", "Takes no prisoner."),
    "pickup": ("Picks the pot up in this order.", "Makes no choice, so the pot is shuffled."),
    "bet": ("Bets {choice}.", "Makes no choice, so it bets the least."),
    "war": ("Chooses {choice}.", "Makes no choice, so it goes to war."),
    "answer": ("Answers {choice}.", "Gives no answer."),
}
"""For each kind of question, the sentences for an answer and for the default move."""


class SeatShown(Struct):
    """A seat at one step. `watch.js` declares this and the next two again, as its types."""

    count: int
    laid: list[Card]  # NO_CARD is a card that is face down
    offered: list[Card]
    chosen: int  # which of those was chosen, or -1
    decision: str
    error: str


class StepShown(Struct):
    round: int
    seats: list[SeatShown]
    winner: int | None
    at_war: bool
    story: str


class MatchShown(Struct):
    names: tuple[str, str]
    numbers: bool  # whether the cards are of the numbers deck
    unit: str  # what the counts are of
    winner: int | None
    ending: str
    steps: list[StepShown]


def choose_matches(results: Results) -> dict[frozenset[str], Recording]:
    """Pick a match for each pairing, from the leaders' down. If it can be, it is one that the better of the two won."""
    chosen = {}
    for one, other in islice(combinations(results.scores, 2), MOST_WATCHED):
        better, worse = (one.entry, other.entry) if one.against[other.entry] >= 50 else (other.entry, one.entry)
        chosen[frozenset([better, worse])] = (
            results.recordings.get((better, worse)) or results.recordings[worse, better]
        )
    return chosen


def packed(recording: Recording, rules: Rules) -> str:
    """A match as `watch.js` reads it: JSON, zipped, in base 64."""
    match = Match(rules, 2, recording.key)
    dealt = Step(match.opening(), {}, "The match begins.", [[], []])
    moves = msgpack.decode(recording.moves, type=list[Move])
    steps = [dealt, *steps_of(match, moves, recording.failures, recording.names)]
    result = match.game.result
    assert result
    why = endings.why_it_ended(result, None, steps[-1].reveal, recording.names, None)
    ending = f"{endings.headline(result, recording.names, None)} {endings.summary(result, why)}"
    unit = "chips" if rules.game == "casino" else "cards"
    shown = MatchShown(
        recording.names, rules.has_numbers, unit, result.winner, ending, [_shown(step, rules) for step in steps]
    )
    return b64encode(gzip.compress(json.encode(shown), 6, mtime=0)).decode()


def _shown(step: Step, rules: Rules) -> StepShown:
    reveal = step.reveal
    seats = [_seat(reveal.counts[seat], laid, step.decisions.get(seat), rules) for seat, laid in enumerate(step.laid)]
    return StepShown(reveal.round, seats, reveal.winner, reveal.at_war, step.story)


def _seat(count: int, laid: list[Card], decision: Decision | None, rules: Rules) -> SeatShown:
    if decision is None:
        return SeatShown(count, laid, [], -1, "", "")
    ask, choice, error = decision
    answered, by_default = _DECISIONS[ask.kind]
    words = by_default if choice is None else answered.format(choice=choice_text(decision, rules))
    offered = choice if ask.kind == "pickup" and isinstance(choice, list) else list(ask.cards)
    if ask.kind in ("play", "prisoner", "capture") and isinstance(choice, int):
        chosen = ask.cards.index(choice)
    else:
        chosen = 0 if ask.kind == "play" else -1
    return SeatShown(count, laid, offered, chosen, words, error)


def markup() -> str:
    """The dialog in which a match is shown, and the letters that `cards.js` looks up."""
    letters = zip(("jack", "queen", "king", "ace"), corner_letters().values(), strict=True)
    words = "".join(f'<p id="{id}">{letter}</p>' for id, letter in letters)
    return f'<dialog id="watching" aria-label="A match"></dialog><template id="words">{words}</template>'


def script() -> str:
    return _with_imports_inside(_HERE / "watch.js")


def _with_imports_inside(module: Path) -> str:
    """A module's source, with each file that it imports written into it as a data: URL."""

    def as_url(path: re.Match[str]) -> str:
        source = _with_imports_inside(module.parent / path[1])
        return f'from "data:text/javascript;base64,{b64encode(source.encode()).decode()}"'

    return re.sub(r'from "(\.[^"]+)"', as_url, module.read_text("utf-8"))


def style() -> str:
    return "".join(file.read_text("utf-8") for file in (_PHONES_PAGE / "art.css", _HERE / "watch.css"))
