"""Changing a game's options one at a time. Only what can be played is offered."""

from collections.abc import Callable, Iterator

from war_client.presenter.context import Flow
from war_client.presenter.menu import ask, pick
from war_client.presenter.rule_words import RULE_WORDS
from war_client.presenter.view import Item
from war_game.errors import BadInput
from war_game.rules import OPTIONS, Rules, make_rules, value_text

Suits = Callable[[Rules], bool]
"""Whether a game can be played in the place for which it is being chosen."""
MOST_LISTED = 10
"""An option with more values than this is typed."""


def with_option(rules: Rules, name: str, value: object) -> Rules:
    """Raises BadInput for a value that the option does not take, or that clashes with the rest."""
    return make_rules(rules.variant, [*rules.text.split()[1:], f"{name}={value_text(value)}"])


def option_items(rules: Rules, suits: Suits) -> list[Item]:
    """A line for each option that could be otherwise. Its id is the option's name."""
    return [
        Item(name, words.label, words.value(rules.value(name)))
        for name, words in RULE_WORDS.items()
        if name in rules.options() and any(other != rules for other in _alternatives(rules, name, suits))
    ]


def change_option(rules: Rules, name: str, suits: Suits) -> Flow[Rules]:
    """Going back leaves the rules as they were."""
    if len(OPTIONS[name].metadata["values"]) > MOST_LISTED:
        return (yield from _type_value(rules, name))
    words = RULE_WORDS[name]
    choices = {other.setting(name): other for other in _alternatives(rules, name, suits)}
    items = [Item(setting, words.value(other.value(name))) for setting, other in choices.items()]
    picked = yield pick(words.label, items, words.question, selected=rules.setting(name))
    return choices.get(picked, rules)


def _type_value(rules: Rules, name: str) -> Flow[Rules]:
    words, values = RULE_WORDS[name], OPTIONS[name].metadata["values"]
    text = [words.question]
    while typed := (yield ask(words.label, *text, default=value_text(rules.value(name)))):
        try:
            return with_option(rules, name, typed)
        except BadInput:
            text = [words.question, f"Type a whole number from {values[0]} to {values[-1]}."]
    return rules


def _alternatives(rules: Rules, name: str, suits: Suits) -> Iterator[Rules]:
    """These rules with each value of the option that goes with the rest."""
    for value in OPTIONS[name].metadata["values"]:
        try:
            other = with_option(rules, name, value)
        except BadInput:
            continue
        if suits(other):
            yield other
