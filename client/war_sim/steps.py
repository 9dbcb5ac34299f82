"""A finished match, step by step, with what each strategy was asked and what it chose."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from war_client.presenter.card_names import card_sign
from war_client.presenter.clock import Clock
from war_client.presenter.rules_summary import reasons
from war_client.presenter.sentences import narrate
from war_client.presenter.table.playback import Playback
from war_game.cards import NO_CARD, Card, cards_text
from war_game.events import Ask, Choice, Move, Reveal
from war_game.match import Match
from war_game.rules import Rules
from war_sim.referee import FailedMove
from war_sim.rows import Row


class Decision(NamedTuple):
    """A question and its answer, which is None for the default move."""

    ask: Ask
    choice: Choice
    error: str = ""  # what went wrong, if the default move was not the strategy's wish


class Step(NamedTuple):
    """One reveal, with the decisions that led to it by seat, and the sentences that tell it."""

    reveal: Reveal
    decisions: dict[int, Decision]
    story: str
    laid: list[list[Card]]  # each seat's cards in this round so far, with NO_CARD for one that is face down


def steps_of(
    match: Match, moves: Sequence[Move], failures: Sequence[FailedMove], names: Sequence[str]
) -> Iterator[Step]:
    """Play a newly dealt match with these moves."""
    rules = match.game.rules
    choices = {move.n: move.choices for move in moves}
    errors = {(n, seat): error for n, seat, error in failures}
    table = Playback(rules, match.opening(), acts_out_wars=False, clock=Clock(), shown=lambda reveal: None)
    for reveal in match.replay(moves):
        n = reveal.n
        asks = match.answered if n in choices else {}
        decisions = {seat: Decision(ask, choices[n][seat], errors.get((n, seat), "")) for seat, ask in asks.items()}
        table.queue.append(reveal)
        table.step(1)
        story = narrate(rules, reveal, names, False, reasons(rules, reveal, card_sign), table.staked, table.standing)
        laid = [[NO_CARD] * staked + cards for staked, cards in zip(table.staked, table.laid, strict=True)]
        yield Step(reveal, decisions, " ".join(story), laid)


def as_row(step: Step, rules: Rules) -> Row:
    """A step as a row of a table, with its cards as text. Seats count from 1."""
    reveal = step.reveal
    text = partial(cards_text, numbers=rules.has_numbers)
    row: Row = {"round": reveal.round, "winner": None if reveal.winner is None else reveal.winner + 1}
    for seat, count in enumerate(reveal.counts):
        decision = step.decisions.get(seat)
        turned = [cards[seat] for cards in (reveal.cards, reveal.second) if cards and cards[seat]]
        row[f"asked_{seat + 1}"] = decision.ask.kind if decision else None
        row[f"offered_{seat + 1}"] = text(decision.ask.cards) if decision else None
        row[f"chose_{seat + 1}"] = choice_text(decision, rules) if decision else None
        row[f"turned_{seat + 1}"] = text(turned) or None
        row[f"cards_{seat + 1}"] = count
    return row | {"story": step.story}


def choice_text(decision: Decision, rules: Rules) -> str:
    ask, choice, error = decision
    if choice is None:
        return f"default, after {error}" if error else "default"
    numbers = choice if isinstance(choice, list) else [choice]
    match ask.kind:
        case "answer":
            return "/".join(map(str, numbers))
        case "bet":
            return "{}, and {} on a tie".format(*numbers)
        case "war":
            return "war" if choice else "surrender"
        case _:
            return cards_text(numbers, rules.has_numbers)
