"""A child answering a sum: what they type, how it is read, and what keeps a slip from costing the round."""

import re
from math import gcd

from war_client.presenter import intents, sums
from war_client.presenter.clock import Clock
from war_client.presenter.settings import Settings
from war_client.presenter.table.choices import Answer, ChoiceForm
from war_client.presenter.view import ChoiceView, Option, Wording
from war_game.errors import BadInput
from war_game.events import MAX_ANSWER, Ask
from war_game.rules import Rules
from war_protocol.text import clean, fold
from war_words import tr, tr_as

MOST_TYPED = 9
BARS = (
    "/\\:|_\N{DIVISION SIGN}\N{FRACTION SLASH}\N{DIVISION SLASH}\N{BIG SOLIDUS}\N{BROKEN BAR}\N{RATIO}"
    "\N{FULLWIDTH SOLIDUS}\N{FULLWIDTH REVERSE SOLIDUS}\N{FULLWIDTH COLON}\N{FULLWIDTH VERTICAL LINE}"
    "\N{FULLWIDTH LOW LINE}"
)
"""The signs that people type for the bar of a fraction."""


def read_answer(typed: str, fraction: bool) -> int | list[int]:
    """Read a typed number or fraction, or raise BadInput with a hint. No hint has an example: it might be right."""
    text = clean(typed).removeprefix("=").strip()
    if len(text) == 1:
        text = fold(text)  # ¾ becomes three characters. In a longer text, 1½ would become 11/2
    spoken_bar = tr("{first} over {second}", first="", second="").strip()
    parts = re.split(f" ?(?:[{re.escape(BARS)}]|over|{re.escape(spoken_bar)}) ?", text, flags=re.IGNORECASE)
    if any(re.fullmatch(r"\d+( \d+)+", part) for part in parts):
        raise BadInput(tr("There is a gap between those digits. Type one answer."))
    if re.fullmatch(r"[-\N{MINUS SIGN}] ?\d*", parts[0]):
        raise BadInput(tr("No answer in this game is less than 0."))
    if re.fullmatch(r"\d*[.,]\d*", text):
        if fraction:
            raise BadInput(tr("No decimals here. Type a fraction, with /."))
        raise BadInput(tr("No decimals here. Type a whole number."))
    if not all(part.isdecimal() for part in parts if part):
        raise BadInput(tr("Type just your answer, in digits."))
    if len(parts) > 1 and not fraction:
        raise BadInput(tr("No fractions here. Type a whole number."))
    if len(parts) > 2 or not all(parts):
        raise BadInput(tr("A fraction is a number, then /, then a number."))
    numbers = [int(part) for part in parts]
    if max(numbers) > MAX_ANSWER:
        raise BadInput(tr("That number is too big for these cards."))
    if numbers[1:] == [0]:
        raise BadInput(tr("A fraction cannot have 0 at the bottom."))
    return numbers if len(numbers) == 2 else numbers[0]


class SumForm(ChoiceForm):
    """The form for typing the answer to a sum. It never looks at the right answer, so no hint can give that away."""

    def __init__(self, ask: Ask, rules: Rules, answer: Answer, settings: Settings, clock: Clock) -> None:
        super().__init__(ask, rules, answer)
        self.settings = settings
        self.fraction = rules.maths == "fraction"
        self.turned_up = False  # whether the child has finished with the last sums, and asked for these cards
        self.clock = clock
        self.typed = self.hint = ""
        self.had_another_try = False
        self._may_pass_at: float | None = None  # None until the child has been told how to pass

    def withholds(self, key: str) -> bool:
        """Space never sends an answer. In mid-answer no character is a shortcut, unless whole lines are typed."""
        in_mid_answer = bool(self.typed) and self.settings.controls != "lines"
        return key == " " or (in_mid_answer and len(key) == 1 and key != "?")

    @property
    def _how_to_pass(self) -> str:
        return self.settings.instruction(
            keys=tr("Type your answer. Stuck? Press Enter again to pass."),
            touch=tr("Type your answer. Stuck? Tap OK again to pass."),
        )

    def prompt(self) -> Wording:
        return Wording(self._question(spoken=False), f"{self.hint} {self._question(spoken=True)}".lstrip())

    def _question(self, spoken: bool) -> str:
        asked = sums.question(self.rules, self.ask.cards, spoken)
        return tr("What is {sum} in lowest terms?", sum=asked) if self.fraction else tr("What is {sum}?", sum=asked)

    def options(self) -> tuple[Option, ...]:
        return tuple(map(self._option, sums.own_cards(self.rules, self.ask.cards)))

    def view(self) -> ChoiceView:
        question = f"{sums.question(self.rules, self.ask.cards)} ="
        number = sums.table_number(self.rules, self.ask.cards)
        return ChoiceView("answer", self.options(), 0, self.hint, question, self.typed, self.fraction, number=number)

    def act(self, intent: intents.Intent) -> None:
        match intent:
            case intents.Digit():
                self._retype(f"{self.typed}{intent.digit}")
            case intents.Sign():
                self._type_sign(intent.sign)
            case intents.Erase():
                self._retype(self.typed[:-1])
            case intents.Submit():
                self._take_line(clean(intent.text))
            case intents.Numbers() if intent.numbers:
                self._take_line(" ".join(map(str, intent.numbers)))
            case intents.Numbers():
                self.answer(None)

    def confirm(self) -> None:
        self._take_line(self.typed)

    def _type_sign(self, sign: str) -> None:
        """A letter does nothing. Any other sign is kept, since dropping it would turn 0.5 into 5."""
        if sign.isalpha() or not clean(sign):
            return
        self._retype(self.typed + ("/" if sign in BARS else sign))
        if not (sign in BARS or sign.isdecimal()):
            try:
                read_answer(self.typed, self.fraction)
            except BadInput as error:
                self.hint = str(error)

    def _retype(self, text: str) -> None:
        self.typed = text[:MOST_TYPED]
        self.hint = ""
        self._may_pass_at = None

    def _take_line(self, line: str) -> None:
        self.typed = line[:MOST_TYPED]
        if not line:
            self._take_nothing()
        elif fold(line) == fold(tr_as("typed to give up on a sum", "pass")):
            self.answer(None)
        else:
            self._may_pass_at = None
            try:
                self._take_answer(read_answer(line, self.fraction))
            except BadInput as error:
                self.hint = str(error)

    def _take_nothing(self) -> None:
        """It takes two presses to pass, with a pause between them."""
        has_paused = self._may_pass_at is not None and self._may_pass_at <= self.clock.now
        if self.settings.scripted or has_paused:
            self.answer(None)
        else:
            self.hint = self._how_to_pass
            self._may_pass_at = self.clock.now + self.settings.pace.pause_to_pass

    def _take_answer(self, answer: int | list[int]) -> None:
        if isinstance(answer, list) and gcd(*answer) > 1 and not self.had_another_try:
            self.had_another_try = True
            self.typed = ""
            self.hint = tr("{fraction} can be made simpler. Have one more try!", fraction=sums.number(answer))
        else:
            self.answer(answer)
