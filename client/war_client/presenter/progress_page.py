"""The page of one player's progress. The player and the host read the same words, so a printed one can go home."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from war_client.presenter import intents, sums
from war_client.presenter.page import Page
from war_client.presenter.progress_days import days_board, total
from war_client.presenter.progress_view import Cell, FactGrid, ProgressView, Symbol
from war_client.presenter.requests import ToCompanion
from war_client.presenter.view import Item, Wording
from war_client.session.session import Event, Session
from war_game.war import maths
from war_protocol import club
from war_protocol.pictures import emoji_of
from war_protocol.progress import AskProgress, Fact, Mastery, Operation, Progress
from war_words import Phrase, tr, tr_as, trn

MOST_TO_PRACTISE = 12
SMALLEST_GRID = 5

_CAPTIONS: dict[Operation, Phrase] = {
    "sum": Phrase("Adding"),
    "difference": Phrase("Taking away"),
    "product": Phrase("Multiplying"),
    "fraction": Phrase("Fractions"),
}
_KEY: dict[Cell, tuple[str, Phrase]] = {
    "known": ("✓", Phrase("Known")),
    "shaky": ("~", Phrase("Shaky: nearly there")),
    "missed": ("?", Phrase("Missed last time")),
    "new": ("·", Phrase("Not met yet")),
}
_SPOKEN: dict[Mastery, Phrase] = {
    "missed": Phrase("Missed last time: {facts}."),
    "shaky": Phrase("Shaky: {facts}."),
    "known": Phrase("Known: {facts}."),
}


class ProgressPage(Page):
    """Shows a player's progress until the reader goes back."""

    def __init__(self, view: ProgressView) -> None:
        self._view = view

    def view(self) -> ProgressView:
        return self._view

    def act(self, intent: intents.Intent) -> None:
        if isinstance(intent, intents.Back | intents.Pick):
            self.finish()


class OwnProgressPage(ProgressPage):
    """Asks for the signed-in player's progress, and shows it when it comes. The reader can go back meanwhile.

    Nothing but this page holds the answer, so none of it is left for the next player at the device.
    """

    def __init__(self, session: Session, in_match: bool = False) -> None:
        super().__init__(_with_only(tr("My progress"), [tr("One moment...")]))
        self._session = session
        self._in_match = in_match
        session.send(AskProgress())

    def hear(self, event: Event | ToCompanion) -> None:
        if isinstance(event, Progress):
            self._view = progress_view(event, self._in_match)
        elif isinstance(event, club.You):  # we are signed in again after a drop, which may have lost the question
            self._session.send(AskProgress())


def progress_view(progress: Progress, in_match: bool = False) -> ProgressView:
    """Put a player's progress into words, grids and rows."""
    title = tr("Progress: {name}", name=progress.name)
    note = [tr("The match in play is not counted here until it ends.")] if in_match else []
    view = _with_only(title, [*_summary(progress), *note], emoji_of(progress.animal))
    if not (total(progress).played or progress.facts):
        return view
    by_operation = {each: [fact for fact in progress.facts if fact.operation == each] for each in _CAPTIONS}
    grids = tuple(_grid(operation, facts) for operation, facts in by_operation.items() if facts)
    unsure = _most_in_need_first(progress.facts)
    return structs.replace(
        view,
        practise_heading=_practise_heading(unsure) if unsure else None,
        to_practise=tuple(sums.fact_of(*fact.key) for fact in unsure[:MOST_TO_PRACTISE]),
        key=tuple(Symbol(cell, sign, meaning()) for cell, (sign, meaning) in _KEY.items()) if grids else (),
        grids=grids,
        days=days_board(progress),
        print_label=tr_as("on paper", "Print"),
    )


def _with_only(title: str, text: Sequence[str], picture: str = "") -> ProgressView:
    """A view that has some sentences, and no grids or days."""
    back = Item("back", tr("Back"))
    return ProgressView(title, tuple(text), (back,), cursor=0, typed=False, default="", picture=picture)


def _summary(progress: Progress) -> list[str]:
    """Say what has been achieved. What has gone wrong appears only as something to practise."""
    ever = total(progress)
    if not (ever.played or progress.facts):
        return [tr("Nothing here yet. Finish a maths game, and its facts will be here.")]
    sentences = [trn("{count} match played.", "{count} matches played.", ever.played)]
    if ever.right:
        sentences.append(trn("{count} sum right.", "{count} sums right.", ever.right))
    if known := sum(fact.mastery == "known" for fact in progress.facts):
        sentences.append(trn("{count} fact known.", "{count} facts known.", known))
    if not progress.facts:
        sentences.append(tr("Finish a maths game, and its facts will be here."))
    elif known == len(progress.facts):
        sentences.append(tr("Well done!"))
    return [" ".join(sentences)]


def _most_in_need_first(facts: Sequence[Fact]) -> list[Fact]:
    """The facts that are not known: the missed and then the shaky, each by how often they have gone wrong."""
    unsure = [fact for fact in facts if fact.mastery != "known"]
    return sorted(unsure, key=lambda fact: (fact.mastery != "missed", -fact.missed))


def _practise_heading(unsure: Sequence[Fact]) -> Wording:
    spoken = _aloud(unsure[:MOST_TO_PRACTISE])
    if len(unsure) > MOST_TO_PRACTISE:
        return Wording(tr("To practise first:"), tr("To practise first: {facts}.", facts=spoken))
    return Wording(tr("To practise:"), tr("To practise: {facts}.", facts=spoken))


def _aloud(facts: Sequence[Fact]) -> str:
    return ", ".join(sums.fact_of(*fact.key, spoken=True) for fact in facts)


def _grid(operation: Operation, facts: Sequence[Fact]) -> FactGrid:
    """Make a grid that goes as far as the highest number that the player has met."""
    met = {(fact.smaller, fact.larger): fact.mastery for fact in facts}
    numbers = range(1, max(SMALLEST_GRID, *(fact.larger for fact in facts)) + 1)
    rows = tuple(tuple(_cell(operation, met, first, second) for second in numbers) for first in numbers)
    by_mastery = {mastery: [fact for fact in facts if fact.mastery == mastery] for mastery in _SPOKEN}
    known = len(by_mastery["known"])
    tally = trn("{known} known, of {count} fact met", "{known} known, of {count} facts met", len(facts), known=known)
    spoken = tuple(_SPOKEN[mastery](facts=_aloud(some)) for mastery, some in by_mastery.items() if some)
    return FactGrid(_CAPTIONS[operation](), maths.SIGNS[operation].strip(), rows, tally, spoken)


def _cell(operation: Operation, met: Mapping[tuple[int, int], Mastery], first: int, second: int) -> Cell:
    """How one sum stands. 3 + 7 and 7 + 3 are one fact, which is in the grid twice."""
    if (operation == "difference" and first < second) or (operation == "fraction" and first > second):
        return "none"
    return met.get((min(first, second), max(first, second))) or "new"
