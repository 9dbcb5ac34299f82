"""Choosing a game: six to start with, the rest in groups behind "More", and house rules."""

from collections.abc import Collection, Sequence

from war_client.presenter.context import Flow
from war_client.presenter.flows.house_rules import Suits, change_option, option_items, with_option
from war_client.presenter.flows.items import back_item
from war_client.presenter.games import (
    GROUPS,
    MATHS,
    SMALL_NUMBERS,
    Group,
    Offer,
    first_games,
    games_among,
    length_in_words,
    runs_long,
)
from war_client.presenter.menu import Menu, pick
from war_client.presenter.picker_pages import GamesPage, TimesTablesPage
from war_client.presenter.view import Item
from war_game.cards import HIGHEST_NUMBER
from war_game.names import game_name, menu_form
from war_game.rules import CLASSIC, Rules, Variant, parse_rules
from war_words import tr

_HOUSE_RULES_ID = "house"
_MORE_ID = "more"
_EARLIER = "earlier:"
"""What comes before the rules in the id of an earlier game's line."""
_MOST_EARLIER = 3
_ASK_MORE = ("sums", "times")
"""The variants whose tiles lead to a question."""


def any_game(rules: Rules) -> bool:
    return True


def _choose_highest(rules: Rules) -> Flow[Rules | None]:
    """Ask how high a maths game's numbers go. The usual answer comes first, so that Enter gives it."""
    choices = {rules.highest: tr("the usual game"), SMALL_NUMBERS: tr("small numbers"), HIGHEST_NUMBER: tr("harder")}
    items = [Item(str(highest), tr("Up to {highest}", highest=highest), about) for highest, about in choices.items()]
    picked = yield pick(tr("How high do the numbers go?"), items)
    return None if picked is None else with_option(rules, "highest", int(picked))


class GamePicker:
    """The menus in which a player chooses a game, from those of `variants` that pass the test `suits`.

    House rules start from `played`, the rules now at the table, or else from Classic as the first menu offers it.
    `seats` is the number of players, if that is known yet. `earlier` has the games that the table has had or chosen,
    the latest first.
    """

    def __init__(
        self,
        variants: Collection[str],
        suits: Suits = any_game,
        played: Rules | None = None,
        seats: int | None = None,
        earlier: Sequence[Rules] = (),
    ) -> None:
        self.games = [game for game in games_among(variants) if suits(game.rules)]
        self.suits = suits
        self.played = played
        self.seats = seats
        self.earlier = [rules for rules in earlier if rules.variant in variants and suits(rules)]
        self.small_numbers = False
        self.to_the_last_card = False

    def choose(self) -> Flow[Rules | None]:
        if not self.games:
            yield pick(tr("Which game?"), [back_item()], tr("The host offers no game that you can play here."))
            return None
        return (yield from self._choose_from_first_menu(tr("Which game?"), house_rules=True))

    def first_menu(
        self, title: str, others: Sequence[Item] = (), selected: str | None = None, house_rules: bool = True
    ) -> Menu:
        """The first games as tiles, then the ways to the rest, and then `others`, which the caller acts on."""
        first = first_games(self.games)
        offers = [Offer(game, menu_form(game.rules)) for game in first]
        lines = self._earlier_lines(offers)
        if self._offers_classic:
            detail = tr("all of Classic: {length}, often far more", length=length_in_words(CLASSIC, self.seats))
            lines.append(Item(CLASSIC.text, tr("To the last card"), detail))
        if self._groups():
            lines.append(Item(_MORE_ID, tr("More"), tr("all the other games")))
        if self.games and house_rules:
            lines.append(Item(_HOUSE_RULES_ID, tr("House rules"), tr("play it your own way")))
        return GamesPage(title, offers, [*lines, *others], self.seats, selected=selected)

    def _earlier_lines(self, offers: Sequence[Offer]) -> list[Item]:
        """A line for each of the table's latest games that the first menu does not give in one tap already."""
        one_tap = [CLASSIC, *(offer.rules for offer in offers if offer.rules.variant not in _ASK_MORE)]
        games = [rules for rules in self.earlier if rules not in one_tap][:_MOST_EARLIER]
        return [Item(_EARLIER + rules.text, tr("Back to {game}", game=game_name(rules))) for rules in games]

    def follow(self, picked: str) -> Flow[Rules | None]:
        """Act on a line picked from the first menu. Return the rules chosen, or None if the player goes back."""
        if picked == _HOUSE_RULES_ID:
            return (yield from self._set_house_rules())
        if picked == _MORE_ID:
            return (yield from self._choose_from_groups())
        if picked.startswith(_EARLIER):
            return parse_rules(picked.removeprefix(_EARLIER))
        rules = parse_rules(picked)
        if rules.variant == "sums" and rules.highest != SMALL_NUMBERS:
            return (yield from _choose_highest(rules))
        if rules.variant != "times":
            return rules
        tables = yield TimesTablesPage()
        return None if tables is None else with_option(rules, "tables", tables)

    @property
    def _offers_classic(self) -> bool:
        return any(game.rules == CLASSIC for game in self.games)

    def _groups(self) -> list[Group]:
        return [group for group in GROUPS.values() if any(group.has(game.rules) for game in self.games)]

    def _choose_from_first_menu(self, title: str, house_rules: bool) -> Flow[Rules | None]:
        picked = None
        while picked := (yield self.first_menu(title, selected=picked, house_rules=house_rules)):
            if rules := (yield from self.follow(picked)):
                return rules
        return None

    def _choose_from_groups(self) -> Flow[Rules | None]:
        items = [Item(group.id, group.label(), group.about(), picture=group.picture) for group in self._groups()]
        picked = None
        while picked := (yield pick(tr("More games"), items, selected=picked)):
            if rules := (yield from self._choose_in(GROUPS[picked])):
                return rules
        return None

    def _choose_in(self, group: Group) -> Flow[Rules | None]:
        while picked := (yield self._group_menu(group)):
            if picked == "small":
                self.small_numbers = not self.small_numbers
            elif picked == "long":
                self.to_the_last_card = not self.to_the_last_card
            elif rules := (yield from self.follow(picked)):
                return rules
        return None

    def _group_menu(self, group: Group) -> Menu:
        """A group's games, and the switches that apply to them."""
        games = [game for game in self.games if group.has(game.rules)]
        switches = []
        text = []
        if group is MATHS:
            label = tr("Small numbers only: on") if self.small_numbers else tr("Small numbers only: off")
            switches.append(Item("small", label, tr("1 to {highest}, for beginners", highest=SMALL_NUMBERS)))
            text.append(tr("The cards go from 1 to {highest}.", highest=self._highest))
        if any(runs_long(game.rules) for game in games):
            label = tr("To the last card: on") if self.to_the_last_card else tr("To the last card: off")
            switches.append(Item("long", label, tr("no round limit, and players go out")))
        return GamesPage(group.label(), [self._as_switched(game) for game in games], switches, self.seats, *text)

    @property
    def _highest(self) -> int:
        return SMALL_NUMBERS if self.small_numbers else CLASSIC.highest

    def _as_switched(self, game: Variant) -> Offer:
        if self.to_the_last_card and runs_long(game.rules):
            return Offer(game, game.rules)
        rules = menu_form(game.rules)
        return Offer(game, with_option(rules, "highest", self._highest) if rules.is_maths else rules)

    def _set_house_rules(self) -> Flow[Rules | None]:
        rules = base = self.played or menu_form(CLASSIC if self._offers_classic else self.games[0].rules)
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
            elif other := (yield from self._choose_from_first_menu(tr("Start from which game?"), house_rules=False)):
                rules = base = other
