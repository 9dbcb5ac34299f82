"""Choosing a game: the two usual ones, the rest in groups, and house rules."""

from collections.abc import Collection, Iterable

from war_client.presenter.context import Flow
from war_client.presenter.flows.house_rules import Suits, change_option, option_items, with_option
from war_client.presenter.flows.items import back_item
from war_client.presenter.games import GROUPS, MATHS, Group, game_name, games_among, is_ungrouped
from war_client.presenter.menu import pick
from war_client.presenter.view import Item
from war_game.rules import CLASSIC, Rules, Variant, parse_rules
from war_words import tr

_HOUSE_RULES_ID = "house"
SMALL_NUMBERS = 5
"""The highest card in a maths game for beginners."""


def any_game(rules: Rules) -> bool:
    return True


class GamePicker:
    """The menus in which a player chooses a game, from those of `variants` that pass the test `suits`.

    House rules start from `played`, the rules now at the table, or else from `classic`.
    """

    def __init__(self, variants: Collection[str], suits: Suits = any_game, played: Rules | None = None) -> None:
        self.games = [game for game in games_among(variants) if suits(game.rules)]
        self.suits = suits
        self.played = played
        self.small_numbers = False

    def choose(self) -> Flow[Rules | None]:
        return (yield from self._choose_among(tr("Which game?"), self.items()))

    def items(self) -> list[Item]:
        """The lines of the first menu. A game's id is the text of its rules."""
        house_rules = Item(_HOUSE_RULES_ID, tr("House rules"), tr("play it your own way"))
        return [*self._games_and_groups(), house_rules] if self.games else []

    def follow(self, picked: str) -> Flow[Rules | None]:
        """Act on a line picked from the first menu. Return the rules chosen, or None if the player goes back."""
        if picked == _HOUSE_RULES_ID:
            return (yield from self._set_house_rules())
        if picked in GROUPS:
            return (yield from self._choose_in(GROUPS[picked]))
        return parse_rules(picked)

    def _choose_among(self, title: str, items: list[Item]) -> Flow[Rules | None]:
        if not items:
            yield pick(title, [back_item()], tr("The host offers no game that you can play here."))
            return None
        picked = None
        while picked := (yield pick(title, items, selected=picked)):
            if rules := (yield from self.follow(picked)):
                return rules
        return None

    def _games_and_groups(self) -> list[Item]:
        groups = [group for group in GROUPS.values() if any(group.has(game.rules) for game in self.games)]
        usual = _game_items(game for game in self.games if is_ungrouped(game.rules))
        return [*usual, *(Item(group.id, group.label(), group.about()) for group in groups)]

    def _choose_in(self, group: Group) -> Flow[Rules | None]:
        games = _game_items(game for game in self.games if group.has(game.rules))
        if group is MATHS:
            return (yield from self._choose_maths(games))
        picked = yield pick(group.label(), games)
        return parse_rules(picked) if picked else None

    def _choose_maths(self, games: list[Item]) -> Flow[Rules | None]:
        while True:
            highest = SMALL_NUMBERS if self.small_numbers else CLASSIC.highest
            label = tr("Small numbers only: on") if self.small_numbers else tr("Small numbers only: off")
            switch = Item("small", label, tr("1 to {highest}, for beginners", highest=SMALL_NUMBERS))
            picked = yield pick(
                MATHS.label(), [*games, switch], tr("The cards go from 1 to {highest}.", highest=highest)
            )
            if picked != switch.id:
                return with_option(parse_rules(picked), "highest", highest) if picked else None
            self.small_numbers = not self.small_numbers

    def _set_house_rules(self) -> Flow[Rules | None]:
        offered = [game.rules for game in self.games]
        rules = base = self.played or (CLASSIC if CLASSIC in offered else offered[0])
        picked = None
        while True:
            items = [Item("go", tr("Play with these rules")), Item("base", tr("Start from"), game_name(base))]
            items += option_items(rules, self.suits)
            picked = yield pick(tr("House rules"), items, tr("Pick a line to change it."), selected=picked)
            if picked is None:
                return None
            if picked == "go":
                return rules
            if picked != "base":
                rules = yield from change_option(rules, picked, self.suits)
            elif other := (yield from self._choose_among(tr("Start from which game?"), self._games_and_groups())):
                rules = base = other


def _game_items(games: Iterable[Variant]) -> list[Item]:
    return [Item(game.rules.text, game.name(), game.about(), alias=game.rules.variant) for game in games]
