"""Choosing a game: the two usual ones, the rest in groups, and house rules."""

from collections.abc import Collection, Iterable

from war_client.presenter.context import Flow
from war_client.presenter.flows.house_rules import Suits, change_option, option_items, with_option
from war_client.presenter.flows.items import BACK
from war_client.presenter.games import GROUPS, MATHS, Group, game_name, games_among, is_ungrouped
from war_client.presenter.menu import pick
from war_client.presenter.view import Item
from war_game.rules import CLASSIC, Rules, Variant, parse_rules

HOUSE_RULES = Item("house", "House rules", "play it your own way")
SMALL_NUMBERS = 5


def any_game(rules: Rules) -> bool:
    return True


class GamePicker:
    """It offers the variants named that suit. House rules begin as those now `played`, or else as `classic`."""

    def __init__(self, variants: Collection[str], suits: Suits = any_game, played: Rules | None = None) -> None:
        self.games = [game for game in games_among(variants) if suits(game.rules)]
        self.suits, self.played = suits, played
        self.small_numbers = False

    def choose(self) -> Flow[Rules | None]:
        return (yield from self._choose_among("Which game?", self.items()))

    def items(self) -> list[Item]:
        """The top level. A game's id is its rules, and a group's is its label."""
        return [*self._games_and_groups(), HOUSE_RULES] if self.games else []

    def follow(self, picked: str) -> Flow[Rules | None]:
        """Go where a line of the top level leads. Return None if the player comes back from there."""
        if picked == HOUSE_RULES.id:
            return (yield from self._set_house_rules())
        if picked in GROUPS:
            return (yield from self._choose_in(GROUPS[picked]))
        return parse_rules(picked)

    def _choose_among(self, title: str, items: list[Item]) -> Flow[Rules | None]:
        if not items:
            yield pick(title, [BACK], "The host offers no game that you can play here.")
            return None
        picked = None
        while picked := (yield pick(title, items, selected=picked)):
            if rules := (yield from self.follow(picked)):
                return rules
        return None

    def _games_and_groups(self) -> list[Item]:
        groups = [group for group in GROUPS.values() if any(group.has(game.rules) for game in self.games)]
        usual = _game_items(game for game in self.games if is_ungrouped(game.rules))
        return [*usual, *(Item(group.label, group.label, group.meaning) for group in groups)]

    def _choose_in(self, group: Group) -> Flow[Rules | None]:
        games = _game_items(game for game in self.games if group.has(game.rules))
        if group is MATHS:
            return (yield from self._choose_maths(games))
        picked = yield pick(group.label, games)
        return parse_rules(picked) if picked else None

    def _choose_maths(self, games: list[Item]) -> Flow[Rules | None]:
        while True:
            state, highest = ("on", SMALL_NUMBERS) if self.small_numbers else ("off", CLASSIC.highest)
            switch = Item("small", f"Small numbers only: {state}", f"1 to {SMALL_NUMBERS}, for beginners")
            picked = yield pick(MATHS.label, [*games, switch], f"The cards go from 1 to {highest}.")
            if picked != switch.id:
                return with_option(parse_rules(picked), "highest", highest) if picked else None
            self.small_numbers = not self.small_numbers

    def _set_house_rules(self) -> Flow[Rules | None]:
        offered = [game.rules for game in self.games]
        rules = base = self.played or (CLASSIC if CLASSIC in offered else offered[0])
        picked = None
        while True:
            items = [Item("go", "Play with these rules"), Item("base", "Start from", game_name(base))]
            items += option_items(rules, self.suits)
            picked = yield pick(HOUSE_RULES.label, items, "Pick a line to change it.", selected=picked)
            if picked is None:
                return None
            if picked == "go":
                return rules
            if picked != "base":
                rules = yield from change_option(rules, picked, self.suits)
            elif other := (yield from self._choose_among("Start from which game?", self._games_and_groups())):
                rules = base = other


def _game_items(games: Iterable[Variant]) -> list[Item]:
    return [Item(game.rules.text, game_name(game.rules), game.meaning) for game in games]
