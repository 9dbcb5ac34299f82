"""All that a front end draws. A view is frozen, encodes as JSON as it is, and does not grow with the match."""

from typing import Literal, TypeVar

from msgspec import Struct

from war_game.cards import NO_CARD, Card

ActionId = Literal[
    "flip", "results", "auto", "faster", "slower", "ready", "rematch", "add_bot", "remove_bot",
    "change_game", "start", "take_seat", "clocks", "finish", "skip_to_end",
    "step", "step_back", "next_war", "restart", "chat", "help", "menu", "leave",
    "flip_first", "flip_second", "share", "invite", "tournament", "carry_on",
]  # fmt: skip
Stage = Literal["waiting", "playing", "results"]


class Wording(Struct, frozen=True):
    text: str
    spoken: str
    """The same for someone who cannot see the table."""


class StoryLine(Wording, frozen=True):
    number: int
    """Counts up from 1 for as long as the presenter lives."""


class Action(Struct, frozen=True):
    id: ActionId
    label: str
    keys: tuple[str, ...]
    key_name: str
    main: bool = True
    """Whether it is one of the few to keep in sight. The `menu` action lists them all."""


class Item(Struct, frozen=True):
    id: str
    label: str
    detail: str = ""
    keys: tuple[str, ...] = ()
    """They pick it wherever it is in the list."""
    download: str = ""
    """For a browser: picking it fetches this path of the gateway's, and sends no intent."""


class Board(Struct, frozen=True):
    """Figures in columns, such as standings."""

    caption: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    yours: int | None = None
    """The reader's own row."""

    def in_sight(self, room: int, first: int = 0) -> list[int]:
        """Which rows to show, if there is room for only so many. The reader's own is always one."""
        shown = list(range(len(self.rows)))[first : first + room]
        if shown and self.yours is not None and self.yours not in shown:
            shown[0 if self.yours < first else -1] = self.yours
        return shown

    def holds_figures(self, column: int) -> bool:
        return not any(row[column].strip("+-0123456789,%") for row in self.rows)


class QrCode(Struct, frozen=True):
    """A front end that cannot draw the code leaves out its caption too."""

    link: str
    caption: str


class PageView(Struct, frozen=True, tag=lambda name: name.removesuffix("View").lower()):
    """What one kind of page shows. Each kind has a subclass, and in JSON a `MenuView` has the `type` "menu"."""


AnyPageView = TypeVar("AnyPageView", bound=PageView)


class MenuView(PageView, frozen=True):
    """A list to pick from or, with `typed`, a line to type."""

    title: str
    text: tuple[str, ...]
    items: tuple[Item, ...]
    cursor: int
    typed: bool
    default: str
    closable: bool = True
    """Whether `Back` leads anywhere."""
    qr_code: QrCode | None = None
    boards: tuple[Board, ...] = ()


class Option(Struct, frozen=True):
    label: str
    card: Card = NO_CARD


class ChoiceView(Struct, frozen=True):
    """The question itself is the table's prompt."""

    kind: Literal["one", "order", "amounts", "answer"]
    options: tuple[Option, ...]
    cursor: int
    warning: str = ""
    """What the marked option would risk, or what is amiss with an answer."""
    question: str = ""
    """For an answer, whose options are its two cards: what is to be worked out, like `3 + 4 =`."""
    typed: str = ""
    fraction: bool = False
    """Whether the keypad needs a slash."""


class Status(Struct, frozen=True):
    kind: Literal["online", "ready", "thinking", "bot", "out", "away", "stand_in", "left", "sitting_out"]
    text: str


class Gain(Struct, frozen=True):
    text: str
    loss: bool = False


class SumView(Struct, frozen=True):
    fact: str
    remark: str
    """On the answer that the seat gave."""
    right: bool


class SeatView(Struct, frozen=True):
    name: str
    you: bool
    status: Status | None
    out: bool
    count: int
    count_text: str
    score_text: str
    thickness: float
    """Of the pile or the stack of chips, from 0 to 1."""
    laid: tuple[Card, ...]
    """This round's cards, oldest first. NO_CARD lies face down."""
    won: bool
    gain: Gain | None
    prisoners: tuple[Card, ...]
    staked: int
    """Top cards that prisoners have replaced this round. They lie face down, at stake."""
    staked_text: str
    flip: ActionId | None = None
    """Where two share a screen, the action that flips this pile."""
    sum: SumView | None = None


class PotView(Struct, frozen=True):
    kind: Literal["held", "war", "stakes", "taken"]
    text: str
    count: int
    why: str = ""
    """The rule that has overruled the cards, if one has."""


class HouseView(Struct, frozen=True):
    """The casino's dealer."""

    name: str
    card: Card
    banner: str


class FeltView(Struct, frozen=True):
    seats: tuple[SeatView, ...]
    pot: PotView | None
    house: HouseView | None
    beat: int | None
    """While a war is acted out: 0 to 4 are the chant, and at 5 the last cards have turned."""
    rules: tuple[str, ...]
    """What sets this game apart, the most telling first."""
    round: int = 0
    """When this changes, the cards laid are new ones, even if they look the same."""
    cards_up: int = 1
    """How many of a seat's last cards count together."""


class Chair(Struct, frozen=True):
    name: str
    taken: bool
    state: str = ""


class WaitingRoomView(Struct, frozen=True):
    about: str
    invitation: tuple[str, ...]
    chairs: tuple[Chair, ...]


class Placing(Struct, frozen=True):
    seat: int
    place: str
    name: str
    count_text: str
    wins_text: str
    rematch_text: str
    score_text: str = ""
    """Their record on this server."""


class Chart(Struct, frozen=True):
    samples: tuple[tuple[int, ...], ...]
    """Every seat's count, at even steps from the deal to the end."""
    zero_is_out: bool
    axis: str
    title: str


class Celebration(Struct, frozen=True):
    """It covers the results until its last beat, or any intent. `Back` does nothing else."""

    text: str
    beat: int


class ResultsView(Struct, frozen=True):
    headline: str
    placings: tuple[Placing, ...]
    facts: tuple[str, ...]
    verdict: str
    verified: bool
    code: str
    chart: Chart | None
    spoken: tuple[str, ...]
    practice: tuple[str, ...] = ()
    """For this player alone: how their sums went."""


class TableView(PageView, frozen=True):
    """Of `room`, `felt` and `results`, only the stage's own is set, and none while a table is still being found."""

    stage: Stage
    title: str
    facts: tuple[str, ...]
    room: WaitingRoomView | None
    felt: FeltView | None
    results: ResultsView | None
    story: tuple[StoryLine, ...]
    prompt: Wording
    countdown: str
    choice: ChoiceView | None
    actions: tuple[Action, ...]
    standing: str
    alert: str
    """Why the table is not live, if it is not."""
    auto: bool
    awaits_you: bool
    """Whether nothing will happen until this person acts."""
    celebration: Celebration | None
    rings: int
    """How often the bell has rung at this table. A front end sounds it when this goes up."""


class View(Struct, frozen=True):
    """Everything that is on a person's screen: some pages, or only a notice."""

    id: int
    """Changes with the question: another menu, choice, table or stage. An intent that names an older id is dropped."""
    notice: str
    pages: tuple[PageView, ...]
    """The bottom one comes first. A menu may lie over a table."""
    ready: bool
    """False while the presenter is between screens."""

    @property
    def top(self) -> PageView | None:
        """The page that the person's keys and taps are meant for."""
        return self.pages[-1] if self.pages else None

    def find(self, kind: type[AnyPageView]) -> AnyPageView | None:
        """Return the page of this kind, if one is up, even if another lies over it."""
        return next((page for page in self.pages if isinstance(page, kind)), None)
