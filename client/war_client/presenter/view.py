"""The views: everything that a front end draws.

A view is frozen, can be encoded as JSON, and does not grow as a match goes on.
"""

from typing import Literal, TypeVar

from msgspec import Struct

from war_client.presenter.results_view import Celebration, ResultsView
from war_game.cards import NO_CARD, Card

ActionId = Literal[
    "flip", "results", "auto", "faster", "slower", "ready", "rematch", "add_bot", "remove_bot",
    "change_game", "start", "take_seat", "clocks", "finish", "skip_to_end",
    "step", "step_back", "next_war", "restart", "progress", "chat", "help", "menu", "leave",
    "flip_first", "flip_second", "share", "invite", "tournament", "carry_on", "join_others", "own_table", "not_now",
]  # fmt: skip
Stage = Literal["waiting", "playing", "results"]


class Wording(Struct, frozen=True):
    """Words as they are shown, and as they are read aloud."""

    text: str
    spoken: str
    """The same for someone who cannot see the table."""


class StoryLine(Wording, frozen=True):
    number: int
    """Counts up from 1 for as long as the presenter lives."""


class Action(Struct, frozen=True):
    """Something that the player can do at a table just now."""

    id: ActionId
    label: str
    keys: tuple[str, ...]
    key_name: str
    main: bool = True
    """Whether it is one of the few to keep in sight. The `menu` action lists them all."""
    icon: str = ""
    """An emoji for its button, for those who cannot read yet."""


class Item(Struct, frozen=True):
    """One line of a menu that can be picked."""

    id: str
    label: str
    detail: str = ""
    keys: tuple[str, ...] = ()
    """Keys that pick this item, wherever the cursor is."""
    download: str = ""
    """For a browser: picking it fetches this path of the gateway's, and sends no intent."""
    picture: str = ""
    """An emoji that stands for it, for those who cannot read yet."""
    alias: str = ""
    """A word that picks it when it is typed in plain mode, such as a game's name on the command line."""
    icon: str = ""
    """An emoji for its button in a browser. Unlike a `picture`, it never makes a tile, and terminals leave it out."""


class Board(Struct, frozen=True):
    """Figures in columns, such as standings."""

    caption: str
    headings: tuple[str, ...]
    figure_names: tuple[str, ...]
    """For each column, what its figures are called when read aloud. It is empty for a column of words."""
    rows: tuple[tuple[str, ...], ...]
    yours: int | None = None
    """The index of the reader's own row."""

    def in_sight(self, room: int, first: int = 0) -> list[int]:
        """Choose which rows to show when only `room` of them fit. The reader's own is always among them."""
        shown = list(range(len(self.rows)))[first : first + room]
        if shown and self.yours is not None and self.yours not in shown:
            shown[0 if self.yours < first else -1] = self.yours
        return shown


class QrCode(Struct, frozen=True):
    """A link to show as a QR code. A front end that cannot draw the code leaves out its caption too."""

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
    picture: str = ""
    """An emoji to show large, such as the animal of the player whom the menu asks about."""


class FacesView(MenuView, frozen=True):
    """A menu of players or animals. Its items with a picture are large tiles, and any others follow them."""


class PicturesView(MenuView, frozen=True):
    """A menu that asks for secret pictures. Its first items are the nine pictures, whose ids are their numbers."""

    taps: int = 0
    """How many have been tapped so far. Which ones is never shown, since others may be looking."""


class Option(Struct, frozen=True):
    label: str
    card: Card = NO_CARD


class TableNumber(Struct, frozen=True):
    """The number by which everyone multiplies, when times tables are practised. It is not a card."""

    text: str
    caption: str


class ChoiceView(Struct, frozen=True):
    """The options of a question that the player must answer. The question itself is the table's prompt."""

    kind: Literal["one", "order", "amounts", "answer"]
    options: tuple[Option, ...]
    cursor: int
    warning: str = ""
    """What the marked option would risk, or what is wrong with a typed answer."""
    question: str = ""
    """The sum to work out, like `3 + 4 =`, if the kind is `answer`. The options are then the sum's cards."""
    typed: str = ""
    fraction: bool = False
    """Whether the keypad needs a slash."""
    can_undo: bool = False
    """Whether a card has been picked that `Erase` would take back."""
    number: TableNumber | None = None
    """What the one card of a sum is multiplied by."""


class Status(Struct, frozen=True):
    """The tag beside a player's name."""

    kind: Literal["online", "ready", "thinking", "bot", "out", "away", "stand_in", "left", "sitting_out"]
    text: str


class Gain(Struct, frozen=True):
    """What a seat has just won or lost."""

    text: str
    loss: bool = False


class SumView(Struct, frozen=True):
    """The sum that a seat has worked out in a maths game, with its right answer."""

    fact: str
    remark: str
    """A comment on the answer that the seat gave. Only the seat's own screen has one for a wrong answer."""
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
    """How tall to draw the pile or the stack of chips, from 0 to 1."""
    laid: tuple[Card, ...]
    """This round's cards, oldest first. NO_CARD lies face down."""
    won: bool
    gain: Gain | None
    prisoners: tuple[Card, ...]
    staked: int
    """How many cards lie face down in the pot because the seat played a prisoner in place of its top card."""
    staked_text: str
    flip: ActionId | None = None
    """Where two share a screen, the action that flips this pile."""
    sum: SumView | None = None
    animal: str = ""
    """The player's animal, as an emoji."""
    laid_when: str = ""
    """A label for cards that are left from the last round, while the next round's question is open."""


class PotView(Struct, frozen=True):
    """The middle of the table: the cards at stake, a war, who took them, or a rescue."""

    kind: Literal["held", "war", "stakes", "taken", "rescue"]
    text: str
    """Several rescues have a line each."""
    count: int
    why: str = ""
    """The rule that has overruled the cards, if one has."""
    pictures: tuple[str, ...] = ()
    """For each line of `text` that is about players, the same in emoji: who takes the pot, or who gives to whom."""


class HouseView(Struct, frozen=True):
    """The casino's dealer."""

    name: str
    card: Card
    banner: str


class Crossing(Struct, frozen=True):
    """The cards of a rescue, on their way from one seat's pile to another's."""

    giver: int
    taker: int
    count: int
    progress: float
    """How far they have come, between 0 and 1."""


class FeltView(Struct, frozen=True):
    """The table top while a match is being played."""

    seats: tuple[SeatView, ...]
    pot: PotView | None
    house: HouseView | None
    beat: int | None
    """While a war is acted out: 0 to 4 are the chant, and at 5 the last cards have turned."""
    rules: tuple[str, ...]
    """The rules that set this game apart, the most important first."""
    round: int = 0
    """When this changes, the cards laid are new ones, even if they look the same."""
    cards_up: int = 1
    """How many of a seat's last cards count together."""
    numbers: bool = False
    """Whether the deck is the one of numbers. Its cards, here and in a choice, are drawn to be counted on."""
    has_sums: bool = False
    """Whether this is a maths game, so that each seat needs room for its sum."""
    number: TableNumber | None = None
    crossings: tuple[Crossing, ...] = ()


class Chair(Struct, frozen=True):
    """A seat in the waiting room."""

    name: str
    taken: bool
    state: str = ""
    animal: str = ""
    """The player's animal, as an emoji."""
    state_picture: str = ""
    """The `state` as an emoji."""


class WaitingRoomView(Struct, frozen=True):
    about: str
    invitation: tuple[str, ...]
    chairs: tuple[Chair, ...]
    code: str = ""
    """A private table's code, which its QR code must carry."""


class Reaction(Struct, frozen=True):
    """A set phrase that someone has said, as emoji to float up the screen."""

    number: int
    """That of its line in the story, so a later one has a higher number."""
    picture: str
    animal: str


class TableView(PageView, frozen=True):
    """A table. Its stage says which one of `room`, `felt` and `results` is set. While finding one, none is."""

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
    """What each seat has, in words. It is only for a front end that draws no table."""
    alert: str
    """Why the table is not live, if it is not."""
    auto: bool
    awaits_you: bool
    """Whether nothing will happen until this person acts."""
    celebration: Celebration | None
    rings: int
    """How often the bell has rung at this table. A front end sounds it when this goes up."""
    elsewhere: str = ""
    """Who else is here, away from this table."""
    holdup: str = ""
    """Who or what holds the match up, and what will happen. It stays in sight, even while a question is open."""
    prompt_picture: str = ""
    """Whom the reader waits for, or that they are only watching, in emoji."""
    reactions: tuple[Reaction, ...] = ()
    """The latest few. A front end shows each once, when it first appears here."""


class PlayerView(Struct, frozen=True):
    """Who is signed in. It is always on screen, and the `Me` intent opens their menu."""

    name: str
    animal: str
    """As an emoji."""
    offer: str = ""
    """An invitation to choose secret pictures, which `Me` also leads to."""


class View(Struct, frozen=True):
    """Everything that is on a person's screen: some pages, or only a notice."""

    id: int
    """Changes with the question: another menu, choice, table or stage. An intent that names an older id is dropped."""
    notice: str
    pages: tuple[PageView, ...]
    """The bottom one comes first. A menu may lie over a table."""
    ready: bool
    """False while the presenter is between screens."""
    player: PlayerView | None = None
    notice_is_good: bool = False

    @property
    def top(self) -> PageView | None:
        """The page that the person's keys and taps are meant for."""
        return self.pages[-1] if self.pages else None

    def find(self, kind: type[AnyPageView]) -> AnyPageView | None:
        """Return the uppermost page of this kind, if one is up, even if a page of another kind lies over it."""
        return next((page for page in reversed(self.pages) if isinstance(page, kind)), None)
