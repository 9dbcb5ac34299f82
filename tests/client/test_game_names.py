"""Games and rules are named in words, and what is said of a game is true of it as it has been changed."""

import pytest

from person import at_the_first_screen
from war_client.plain.menu import _intent_for
from war_client.presenter.flows.house_rules import option_items
from war_client.presenter.games import GROUPS, about
from war_client.presenter.rules_summary import explain, in_brief
from war_game.names import GAMES, game_name, menu_form
from war_game.options import OPTIONS
from war_game.rules import VARIANTS, parse_rules
from wording import assert_in_words, changed_games
from world import World


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("quick face-down=1", "Short game"),
        ("quick face-down=1 max-rounds=3", "Short game, 3 rounds"),
        ("quick", "Short game, 3 face down"),
        ("family", "Family game"),
        ("sums rescue=8 score=points", "Adding"),
        ("products rescue=8 score=points", "Multiplying"),
        ("sums rescue=8 score=points highest=5", "Adding, up to 5"),
        ("classic rescue=6 max-rounds=50", "Classic, 50 rounds"),
        ("classic rescue=6 max-rounds=20", "Classic, 20 rounds"),
        ("times tables=12 highest=12", "12 times table, up to 12"),
        ("sums highest=5", "Adding, up to 5"),
        ("classic pickup=winner-first", "Classic with house rules"),
        ("classic jokers=1 max-rounds=9", "Classic with house rules"),
        ("classic low-wins=yes", "Peace"),
        ("sums maths=product highest=5", "Multiplying, up to 5"),
        ("jokers jokers=0 max-rounds=1", "Classic, 1 round"),
    ],
)
def test_a_games_name(text, name):
    assert game_name(parse_rules(text)) == name


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_change_to_a_game_is_told_in_words(variant):
    menu = option_items(VARIANTS[variant].rules, lambda rules: True)
    assert_in_words(*(f"{item.label} {item.detail}" for item in menu))
    for rules in changed_games(variant):
        options = {f"{OPTIONS[name].label()} {OPTIONS[name].value_name(rules.value(name))}" for name in rules.options()}
        assert_in_words(game_name(rules), about(rules), *in_brief(rules), *explain(rules), *options)
        assert len(game_name(rules)) <= 30


def test_a_shortened_game_no_longer_speaks_of_its_usual_length():
    rules = parse_rules("quick face-down=1 max-rounds=3")
    assert "40" not in " ".join([game_name(rules), about(rules), *in_brief(rules), *explain(rules)])
    assert "round 3" in about(rules)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("underdog", "In a double war, only the last cards"),
        ("razboi jokers=1", "A joker counts 15."),
        ("sums", "Your last two cards go face up."),
        ("casino", "A tie bet is an extra bet"),
        ("casino max-rounds=0", "Most chips at the end wins."),
    ],
)
def test_help_says(text, words):
    assert words in " ".join(explain(parse_rules(text)))


def test_help_gives_no_order_to_cards_that_do_not_go_under_the_pile():
    assert "under the pile" not in " ".join(explain(parse_rules("classic winnings=side-pile pickup=best-first")))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.rules.variant)
def test_typing_a_variants_command_line_name_picks_it_in_plain_mode(game):
    ada = at_the_first_screen(World(), "Ada").pick("Play alone")
    if group := next((group for group in GROUPS.values() if group.has(game.rules)), None):
        ada.pick("More", group.label())
    assert _intent_for(ada.view.id, ada.menu, game.rules.variant).item == menu_form(game.rules).text
