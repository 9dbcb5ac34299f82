"""How a bot plays. The same class runs in `war-bot`, in `war-sim` and as one of the house's bots."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random, getrandbits
from typing import Any, cast

from war_game.cards import Card
from war_game.events import Ask, Choice, Result, Reveal
from war_game.view import View
from war_game.war.maths import as_answer


class Strategy:
    """The base class of every bot. Override the questions that you care about.

    Returning None makes the default move. Each match gets a new instance, with a seeded `self.random`.
    """

    @cached_property
    def random(self) -> Random:
        """Its own random numbers. It is given a seeded generator as it takes a seat, and this one serves until then."""
        return Random(getrandbits(64))

    def see(self, view: View, reveal: Reveal) -> None:
        """Called for every reveal, to count cards."""

    def play(self, view: View, ask: Ask) -> Card | None:
        """Which of `ask.cards`, the hand, opens the round? Default: the oldest, which is the first."""
        return None

    def prisoner(self, view: View, ask: Ask) -> Card | None:
        """Which of `ask.cards`, the prisoners, is played in place of the top card? Default: none."""
        return None

    def capture(self, view: View, ask: Ask) -> Card | None:
        """Which of `ask.cards` is taken prisoner? Default: none."""
        return None

    def pickup(self, view: View, ask: Ask) -> Sequence[Card] | None:
        """In what order do `ask.cards` go under the pile, the first to come up first? Default: shuffled."""
        return None

    def bet(self, view: View, ask: Ask) -> tuple[int, int] | None:
        """The bet and the tie bet, out of `ask.chips`. Default: 2 and 0."""
        return None

    def war(self, view: View, ask: Ask) -> bool | None:
        """Raise by `ask.chips` and go to war, or surrender? Default: war."""
        return None

    def answer(self, view: View, ask: Ask) -> int | Fraction | tuple[int, int] | None:
        """What are the two `ask.cards` worth, in maths War? Default: no answer."""
        return None

    def match_over(self, view: View, result: Result) -> None:
        """Called last. This seat has won if `result.winner == view.seat`."""


MakeStrategy = Callable[[], Strategy]
"""A strategy's class, or a function that returns a new instance of one."""
Report = Callable[[BaseException, Callable[..., object]], None]
"""A function that is called with a strategy's error, and the method in which it happened."""


_SEQUENCES = (list, tuple, Iterator)


def reraise(error: BaseException, _method: Callable[..., object]) -> None:
    """A `Report` that lets the error through to the caller."""
    raise error


class SeatedStrategy:
    """A strategy in a seat, for one match. Whatever the strategy does wrong is reported and costs only that move."""

    def __init__(self, make: MakeStrategy, view: View, seed: bytes, report: Report = reraise) -> None:
        self.view = view
        self.report = report
        self.error: BaseException | None = None  # what went wrong in the latest answer
        try:
            self.strategy = _new_strategy(make, Random(seed))
        except (Exception, SystemExit) as error:
            report(error, getattr(make, "__init__", make))
            self.strategy = Strategy()

    def see(self, reveal: Reveal) -> None:
        self.view.now = reveal
        try:
            self.strategy.see(self.view, reveal)
        except (Exception, SystemExit) as error:
            self.report(error, self.strategy.see)

    def match_over(self, result: Result) -> None:
        try:
            self.strategy.match_over(self.view, result)
        except (Exception, SystemExit) as error:
            self.report(error, self.strategy.match_over)

    def answer(self, ask: Ask) -> Choice:
        """Ask the strategy a question. If it fails or answers illegally, return None, for the default move."""
        method = getattr(self.strategy, ask.kind)
        self.error = None
        try:
            choice: Choice = _plain(method(self.view, ask))
            ask.check(choice)
        except (Exception, SystemExit) as error:
            self.error = error
            self.report(error, method)
            return None
        return choice


def _new_strategy(make: MakeStrategy, random: Random) -> Strategy:
    if isinstance(make, type):
        kind = cast(type[Strategy], make)
        strategy = kind.__new__(kind)
        strategy.random = random  # before `__init__`, which may use it
        kind.__init__(strategy)
    else:
        strategy = make()
        strategy.random = random
    return strategy


def _plain(answer: Any) -> Any:
    """Convert a strategy's answer to Python's own integers and lists. NumPy's numbers and arrays have `tolist`."""
    if answer is None or type(answer) is int:
        return answer
    if type(answer) is not Fraction and isinstance(answer, _SEQUENCES):
        return [item if type(item) is int else _plain(item) for item in answer]
    if isinstance(answer, Fraction):
        return _plain(as_answer(answer))
    if hasattr(answer, "tolist"):
        return _plain(answer.tolist())
    return int(answer) if isinstance(answer, int) else answer
