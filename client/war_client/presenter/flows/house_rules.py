"""Changing a game's options one at a time. Values that clash with the other options are not offered."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from war_client.presenter.context import Flow
from war_client.presenter.menu import ask, pick
from war_client.presenter.picker_pages import TimesTablesPage
from war_client.presenter.view import Item
from war_game.errors import BadInput
from war_game.options import OPTIONS
from war_game.rules import Rules, as_served, make_rules, value_text
from war_words import tr

Suits = Callable[[Rules], bool]
"""A test of whether a game can be played where it is wanted, such as on a shared keyboard."""
MOST_LISTED = 13
"""The most values that a menu lists. If an option has more, the player types one."""
_MENU_ORDER = (
    "tables",
    "highest",
    "face-down",
    "max-rounds",
    "rescue",
    "score",
    "fight",
    "short",
    "wars-to-win",
    "jokers",
    "lowest-beats-ace",
    "twos-war",
    "low-wins",
    "underdog",
    "deck",
    "deal",
    "winnings",
    "pickup",
    "hand",
    "prisoners",
    "maths",
)
"""The options that families change most come first. Any that are not listed follow these."""
_MAKING_WAY = {
    "rescue": ["max-rounds=30"],
    "score": ["max-rounds=30"],
    "max-rounds": ["rescue=0", "score=cards"],
    "short": ["rescue=0"],
    "winnings": ["rescue=0"],
    "maths": ["tables=no"],
    "tables": ["face-down=2", "rescue=8"],
}
"""For an option, the settings that are added one by one until its new value no longer clashes.

Without them a player would have to know, for example, that a rescue is offered only once there is a round limit.
"""


def with_option(rules: Rules, name: str, value: object) -> Rules:
    """These rules with one option changed, and any that make way for it. Raises BadInput if it cannot be done."""
    settings = [*rules.text.split()[1:], f"{name}={value_text(value)}"]
    for extra in _MAKING_WAY.get(name, []):
        with suppress(BadInput):
            return make_rules(rules.variant, settings)
        settings.append(extra)
    return make_rules(rules.variant, settings)


def option_items(rules: Rules, suits: Suits) -> list[Item]:
    """A menu line for each option that can be changed. Its id is the option's name."""
    names = [*_MENU_ORDER, *(name for name in OPTIONS if name not in _MENU_ORDER)]
    return [
        Item(name, OPTIONS[name].label(), OPTIONS[name].value_name(rules.value(name)))
        for name in names
        if name in rules.options() and any(other != rules for other in _alternatives(rules, name, suits))
    ]


def change_option(rules: Rules, name: str, suits: Suits) -> Flow[Rules]:
    """Ask for an option's new value, and return the rules with it. Going back leaves them as they were."""
    option = OPTIONS[name]
    if name == "tables":
        tables = yield TimesTablesPage(rules.tables)
        return rules if tables is None else with_option(rules, name, tables)
    if len(option.values) > MOST_LISTED:
        return (yield from _type_value(rules, name))
    choices = {other.setting(name): other for other in _alternatives(rules, name, suits)}
    items = [Item(setting, option.value_name(other.value(name))) for setting, other in choices.items()]
    picked = yield pick(option.label(), items, option.question(), selected=rules.setting(name))
    return choices.get(picked, rules)


def _type_value(rules: Rules, name: str) -> Flow[Rules]:
    option = OPTIONS[name]
    text = [option.question()]
    while typed := (yield ask(option.label(), *text, default=value_text(rules.value(name)))):
        try:
            return as_served(with_option(rules, name, typed))
        except BadInput:
            # The limits are written as they must be typed, with no separator between the thousands.
            hint = tr(
                "Type a whole number from {least} to {most}.", least=str(option.values[0]), most=str(option.values[-1])
            )
            text = [option.question(), hint]
    return rules


def _alternatives(rules: Rules, name: str, suits: Suits) -> Iterator[Rules]:
    """These rules with each value of the option in turn, apart from values that clash or do not suit."""
    for value in OPTIONS[name].values:
        try:
            other = with_option(rules, name, value)
        except BadInput:
            continue
        if suits(other):
            yield other
