"""A person answering a question. The first option is always the default move, so Enter alone will do."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from war_client.ui.words import card_name, card_sign, counted
from war_game.cards import NO_CARD, Card, rank
from war_game.errors import BadInput
from war_game.events import MIN_BET, Ask, Choice
from war_game.rules import Rules
from war_game.war.judge import strength

ACCEPT = (" ", "enter")


class Option(NamedTuple):
    label: str
    card: Card = NO_CARD
    value: Choice = None


class Chooser:
    """Pick one option, by its number or with the arrows."""

    keys: tuple[tuple[str, str], ...] = (("1-9 ←→", "pick"),)

    def __init__(self, ask: Ask, rules: Rules, answer: Callable[[Choice], None]) -> None:
        self.ask, self.rules, self.answer = ask, rules, answer
        self.cursor = 0

    def _one_of_each_rank(self, cards: Sequence[Card]) -> list[Option]:
        best_first = sorted({rank(card): card for card in cards}.values(), key=lambda card: -strength(self.rules, card))
        return [Option(card_name(card), card, card) for card in best_first]

    @property
    def prompt(self) -> str:
        return {
            "play": "Which card will you play?",
            "prisoner": "Play your top card, or a prisoner?",
            "capture": "You won the round. Take a prisoner?",
            "war": f"A tie! Go to war for {counted(self.ask.chips, 'more chip')}, or give up {self.ask.chips // 2}?",
        }[self.ask.kind]

    @property
    def options(self) -> list[Option]:
        if self.ask.kind == "war":
            return [Option("Go to war", value=1), Option("Surrender", value=0)]
        if self.ask.kind == "play":
            return [Option(card_name(card), card, card) for card in self.ask.cards]
        return [Option("No prisoner"), *self._one_of_each_rank(self.ask.cards)]

    def pick(self, index: int) -> None:
        self.answer(self.options[index].value)

    def press(self, key: str) -> bool:
        """Return whether the key meant something here."""
        count = len(self.options)
        if key in ACCEPT:
            self.pick(self.cursor)
        elif key in ("left", "up", "right", "down"):
            self.cursor = (self.cursor + (1 if key in ("right", "down") else -1)) % count
        elif key in list("123456789")[:count]:
            self.pick(int(key) - 1)
        else:
            return False
        return True

    @property
    def spoken(self) -> str:
        options = " ".join(f"{number}: {option.label}." for number, option in enumerate(self.options, 1))
        return f"{self.prompt} {options} Type a number, or Enter for 1."

    def type(self, numbers: list[int]) -> None:
        """Answer with a line of numbers."""
        if len(numbers) > 1 or not 1 <= (numbers or [1])[0] <= len(self.options):
            raise BadInput(f"Type one number from 1 to {len(self.options)}.")
        self.pick(numbers[0] - 1 if numbers else 0)


class PotOrderer(Chooser):
    """Pick the cards in the order they should come up. Those not picked follow, best first."""

    keys = (("1-9 ←→", "pick"), ("Bksp", "undo"))

    def __init__(self, ask: Ask, rules: Rules, answer: Callable[[Choice], None]) -> None:
        super().__init__(ask, rules, answer)
        self.picked: list[Card] = []

    def _rest(self) -> list[Card]:
        rest = sorted(self.ask.cards, key=lambda card: -strength(self.rules, card))
        for card in self.picked:
            rest.remove(card)
        return rest

    @property
    def prompt(self) -> str:
        if self.picked:
            return f"{' '.join(map(card_sign, self.picked[-8:]))}, and which card next?"
        return "You won the pot. Which card should come up first?"

    @property
    def options(self) -> list[Option]:
        return [Option("The rest, best first" if self.picked else "Shuffle"), *self._one_of_each_rank(self._rest())]

    def pick(self, index: int) -> None:
        self.picked += [self.options[index].card] * bool(index)
        self.cursor = 0
        if not index or len(self.options) <= 2:
            self.answer(self.picked + self._rest() if self.picked else None)

    def press(self, key: str) -> bool:
        if key == "backspace":
            del self.picked[-1:]
        return key == "backspace" or super().press(key)

    @property
    def spoken(self) -> str:
        return super().spoken.replace("Type a number", "Type their numbers in order")

    def type(self, numbers: list[int]) -> None:
        options = self.options
        if numbers != [1]:
            if len(set(numbers)) < len(numbers) or not all(2 <= number <= len(options) for number in numbers):
                raise BadInput(f"Type 1 to shuffle, or different numbers from 2 to {len(options)}.")
            self.picked = [options[number - 1].card for number in numbers]
        self.pick(0)


class Bettor(Chooser):
    """Two amounts: the cursor says which one the digits and the up and down arrows change."""

    keys = (("0-9 ↑↓", "amount"), ("←→", "which"))

    def __init__(self, ask: Ask, rules: Rules, answer: Callable[[Choice], None]) -> None:
        super().__init__(ask, rules, answer)
        self.amounts, self.typing = [MIN_BET, 0], False

    @property
    def prompt(self) -> str:
        return f"You have {counted(self.ask.chips, 'chip')}. What will you bet?"

    @property
    def options(self) -> list[Option]:
        return [Option(f"Bet {self.amounts[0]}"), Option(f"Tie bet {self.amounts[1]}")]

    def pick(self, index: int) -> None:
        self.cursor = index
        self.press("up")

    def press(self, key: str) -> bool:
        at, amount = self.cursor, self.amounts[self.cursor]
        least, step = (0, 1) if at else (MIN_BET, 2)
        if key in ACCEPT:
            self.typing = False
            self.type(self.amounts)
        elif key in ("left", "right", "tab"):
            self.cursor = 1 - at
        elif key in ("up", "down"):
            most = self.ask.chips - self.amounts[1 - at]
            self.amounts[at] = max(least, min(most, amount + (step if key == "up" else -step)) // step * step)
        elif key == "backspace":
            self.amounts[at] //= 10
        elif re.fullmatch("[0-9]", key):
            self.amounts[at] = min(self.ask.chips, 10 * amount * self.typing + int(key))
        else:
            return False
        self.typing = key.isdigit() or key == "backspace"
        return True

    @property
    def spoken(self) -> str:
        return f"{self.prompt} Type an even bet, and a tie bet after it if you like, or Enter for {MIN_BET}."

    def type(self, numbers: list[int]) -> None:
        choice = [*numbers, 0] if len(numbers) == 1 else list(numbers) or None
        try:
            self.ask.check(choice)
        except BadInput:
            raise BadInput(f"Bet an even number, from {MIN_BET}. Both bets together can be {self.ask.chips}.") from None
        self.answer(choice)


def chooser(ask: Ask, rules: Rules, answer: Callable[[Choice], None]) -> Chooser:
    return {"pickup": PotOrderer, "bet": Bettor}.get(ask.kind, Chooser)(ask, rules, answer)
