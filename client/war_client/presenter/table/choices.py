"""The forms in which a person answers the game's questions.

The first option is always the default move, so Enter alone will do.
"""

from collections.abc import Callable, Sequence

from war_client.presenter import intents
from war_client.presenter.card_names import card_name, card_sign
from war_client.presenter.rules_summary import bets_in_brief
from war_client.presenter.view import ChoiceView, Option, Wording
from war_game.cards import Card, rank
from war_game.errors import BadInput
from war_game.events import MIN_BET, Ask, Choice
from war_game.rules import Rules
from war_game.war.judge import strength
from war_words import tr, trn

Answer = Callable[[Choice], None]

BIG_STEP = 10
"""From this many chips upwards, a bet changes by this many at a time."""


class ChoiceForm:
    """A question with a list of options. The person marks one, and then confirms it."""

    def __init__(self, ask: Ask, rules: Rules, answer: Answer) -> None:
        self.ask = ask
        self.rules = rules
        self.answer = answer
        self.cursor = 0

    def withholds(self, key: str) -> bool:
        """Whether this key must not act as a shortcut now, because it may be pressed as part of an answer."""
        return False

    def _option(self, card: Card) -> Option:
        return Option(card_name(card, self.rules.has_numbers), card)

    def _sign(self, card: Card) -> str:
        return card_sign(card, self.rules.has_numbers)

    def _one_of_each_rank(self, cards: Sequence[Card]) -> list[Option]:
        best_first = sorted({rank(card): card for card in cards}.values(), key=lambda card: -strength(self.rules, card))
        return list(map(self._option, best_first))

    def _with_options(self, question: str, how: str = "") -> Wording:
        """Word a question so that a listener also hears the options, and `how` to pick from them."""
        options = " ".join(f"{number}: {option.label}." for number, option in enumerate(self.options(), 1))
        return Wording(question, " ".join([question, options, how or tr("Type a number, or Enter for 1.")]))

    def prompt(self) -> Wording:
        if self.ask.kind == "play":
            return self._with_options(tr("Which card will you play?"))
        if self.ask.kind == "capture":
            return self._with_options(tr("You won the round. Take a prisoner?"))
        question = trn(
            "A tie! Go to war for {count} more chip, or give up {half}?",
            "A tie! Go to war for {count} more chips, or give up {half}?",
            self.ask.chips,
            half=self.ask.chips // 2,
        )
        return self._with_options(question)

    def options(self) -> tuple[Option, ...]:
        if self.ask.kind == "war":
            return Option(tr("Go to war")), Option(tr("Surrender"))
        if self.ask.kind == "play":
            return tuple(map(self._option, self.ask.cards))
        return Option(tr("Take none")), *self._one_of_each_rank(self.ask.cards)

    def view(self) -> ChoiceView:
        return ChoiceView("one", self.options(), self.cursor)

    def act(self, intent: intents.Intent) -> None:
        """Raises BadInput, with a sentence for the player."""
        match intent:
            case intents.Digit():
                self._mark_rank(intent.digit if intent.digit > 1 else 10)
            case intents.Move():
                self.cursor = (self.cursor + intent.by) % len(self.options())
            case intents.Choose() if intent.option < len(self.options()):
                self._point_at(intent.option)
            case intents.Numbers():
                self._take_numbers(intent.numbers)

    def confirm(self) -> None:
        self._choose(self.cursor)

    @property
    def is_marked(self) -> bool:
        """Whether the person has marked something other than the default move."""
        return self.cursor > 0

    def play_as_marked(self) -> None:
        """Answer with what is marked so far, because the time is running out."""
        self.confirm()

    def _mark_rank(self, wanted: int) -> None:
        marks = (index for index, option in enumerate(self.options()) if rank(option.card) == wanted)
        self.cursor = next(marks, self.cursor)

    def _point_at(self, index: int) -> None:
        self.cursor = index

    def _choose(self, index: int) -> None:
        if self.ask.kind == "war":
            self.answer(1 if index == 0 else 0)
        else:
            self.answer(self.options()[index].card or None)

    def _take_numbers(self, numbers: Sequence[int]) -> None:
        number = numbers[0] if numbers else 1
        if len(numbers) > 1 or not 1 <= number <= len(self.options()):
            raise BadInput(tr("Type one number from 1 to {last}.", last=len(self.options())))
        self._choose(number - 1)


class PrisonerForm(ChoiceForm):
    """Play the top card, or a prisoner, which puts the top card at stake as well."""

    def __init__(self, ask: Ask, rules: Rules, answer: Answer, pile: Callable[[], int]) -> None:
        super().__init__(ask, rules, answer)
        self.pile = pile

    def prompt(self) -> Wording:
        if self.pile():
            return self._with_options(tr("Play a prisoner? Your top card is then at stake too."))
        return self._with_options(tr("You have only prisoners left. Which will you play?"))

    def options(self) -> tuple[Option, ...]:
        return Option(tr("Just my top card") if self.pile() else tr("The oldest")), *self._one_of_each_rank(
            self.ask.cards
        )

    def view(self) -> ChoiceView:
        card = self.options()[self.cursor].card
        warning = (
            tr("If {card} loses, you lose it and your top card.", card=self._sign(card)) if card and self.pile() else ""
        )
        return ChoiceView("one", self.options(), self.cursor, warning)


class PotOrderForm(ChoiceForm):
    """Pick the cards in the order they should come up. Those not picked follow, best first."""

    def __init__(self, ask: Ask, rules: Rules, answer: Answer) -> None:
        super().__init__(ask, rules, answer)
        self.picked: list[Card] = []

    def _rest(self) -> list[Card]:
        rest = sorted(self.ask.cards, key=lambda card: -strength(self.rules, card))
        for card in self.picked:
            rest.remove(card)
        return rest

    def prompt(self) -> Wording:
        question = tr("You won the pot. Which card should come up first?")
        if self.picked:
            question = tr("{cards}, and which card next?", cards=" ".join(map(self._sign, self.picked[-8:])))
        return self._with_options(question, tr("Type their numbers in order, or Enter for 1."))

    def options(self) -> tuple[Option, ...]:
        return Option(tr("The rest, best first") if self.picked else tr("Shuffle")), *self._one_of_each_rank(
            self._rest()
        )

    def view(self) -> ChoiceView:
        return ChoiceView("order", self.options(), self.cursor, can_undo=bool(self.picked))

    def act(self, intent: intents.Intent) -> None:
        if isinstance(intent, intents.Erase):
            del self.picked[-1:]
        else:
            super().act(intent)

    @property
    def is_marked(self) -> bool:
        return bool(self.cursor or self.picked)

    def play_as_marked(self) -> None:
        if self.cursor:
            self.picked.append(self.options()[self.cursor].card)
        self._choose(0)

    def _choose(self, index: int) -> None:
        if index:
            self.picked.append(self.options()[index].card)
        self.cursor = 0
        if not index or len(self.options()) <= 2:
            self.answer(self.picked + self._rest() if self.picked else None)

    def _take_numbers(self, numbers: Sequence[int]) -> None:
        options = self.options()
        if list(numbers) != [1]:
            if len(set(numbers)) < len(numbers) or not all(2 <= number <= len(options) for number in numbers):
                raise BadInput(tr("Type 1 to shuffle, or different numbers from 2 to {last}.", last=len(options)))
            self.picked = [options[number - 1].card for number in numbers]
        self._choose(0)


class BetForm(ChoiceForm):
    """Two amounts, the bet and the tie bet. The cursor says which one is being changed.

    They start as the last bet, if that can still be paid.
    """

    def __init__(self, ask: Ask, rules: Rules, answer: Answer, last_bet: Choice = None) -> None:
        super().__init__(ask, rules, answer)
        self._opening = last_bet if isinstance(last_bet, list) and sum(last_bet) <= ask.chips else [MIN_BET, 0]
        self.amounts = list(self._opening)
        self.typing = False  # whether a digit adds to the amount, or starts a new one

    def prompt(self) -> Wording:
        question = trn(
            "You have {count} chip. What will you bet?", "You have {count} chips. What will you bet?", self.ask.chips
        )
        question = f"{question} {bets_in_brief()}"
        how = tr("Type an even bet, and a tie bet after it if you like, or Enter for {least}.", least=MIN_BET)
        return Wording(question, f"{question} {how}")

    def options(self) -> tuple[Option, ...]:
        return Option(tr("Bet {chips}", chips=self.amounts[0])), Option(tr("Tie bet {chips}", chips=self.amounts[1]))

    def view(self) -> ChoiceView:
        return ChoiceView("amounts", self.options(), self.cursor)

    def act(self, intent: intents.Intent) -> None:
        typed = self.amounts[self.cursor] if self.typing else 0
        self.typing = isinstance(intent, intents.Digit | intents.Erase)
        match intent:
            case intents.Adjust():
                self.cursor = self.cursor if intent.option is None else intent.option
                self._adjust(intent.by)
            case intents.Digit():
                self.amounts[self.cursor] = min(self._most(), 10 * typed + intent.digit)
            case intents.Erase():
                self.amounts[self.cursor] //= 10
            case _:
                super().act(intent)

    def confirm(self) -> None:
        self.typing = False
        self._take_numbers(self.amounts)

    @property
    def is_marked(self) -> bool:
        """A bet that was only kept is not marked, so that it is never staked for someone who has walked away."""
        return self.amounts != self._opening

    def play_as_marked(self) -> None:
        """A bet that was being typed may be odd or too small, so it becomes the nearest that is allowed."""
        self.cursor = 0
        self._adjust(0)
        self.confirm()

    def _point_at(self, index: int) -> None:
        self.cursor = index
        self._adjust(1)

    def _most(self) -> int:
        """The most that the amount under the cursor can be, beside the other."""
        bet, tie_bet = self.amounts
        return self.ask.chips - max(bet, MIN_BET) if self.cursor else (self.ask.chips - tie_bet) // 2 * 2

    def _adjust(self, by: int) -> None:
        at = self.cursor
        least, step = (0, 1) if at else (MIN_BET, 2)
        amount = self.amounts[at]
        if by > 0:
            amount = amount + step if amount < BIG_STEP else (amount // BIG_STEP + 1) * BIG_STEP
        elif by < 0:
            amount = amount - step if amount <= BIG_STEP else (amount - 1) // BIG_STEP * BIG_STEP
        self.amounts[at] = max(least, min(self._most(), amount) // step * step)

    def _take_numbers(self, numbers: Sequence[int]) -> None:
        choice = [*numbers, 0] if len(numbers) == 1 else list(numbers) or None
        try:
            self.ask.check(choice)
        except BadInput:
            hint = tr(
                "Bet an even number, from {least}. Both bets together can be {most}.",
                least=MIN_BET,
                most=self.ask.chips,
            )
            raise BadInput(hint) from None
        self.answer(choice)


def form_for(ask: Ask, rules: Rules, answer: Answer, pile: Callable[[], int], last_bet: Choice = None) -> ChoiceForm:
    """Make the form for a question. `pile` tells how many cards the person has left to turn."""
    if ask.kind == "prisoner":
        return PrisonerForm(ask, rules, answer, pile)
    if ask.kind == "bet":
        return BetForm(ask, rules, answer, last_bet)
    if ask.kind == "pickup":
        return PotOrderForm(ask, rules, answer)
    return ChoiceForm(ask, rules, answer)
