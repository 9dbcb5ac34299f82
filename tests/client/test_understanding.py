"""A child can tell from the table why a round went as it did, and is neither hurried nor ignored."""

import re

import pytest

from person import against_the_house, seated
from stories import Story
from war_client.presenter import sentences
from war_client.presenter.card_names import card_sign
from war_client.presenter.clock import Clock
from war_client.presenter.intents import Back
from war_client.presenter.results_view import Chart, Placing, ResultsView
from war_client.presenter.rules_summary import explain, in_brief, reasons, surprise
from war_client.presenter.settings import Settings
from war_client.presenter.table.attention import BELL_AFTER
from war_client.presenter.table.playback import Playback
from war_client.terminal import keys, screen
from war_client.terminal.canvas import Canvas
from war_client.terminal.results import draw_results
from war_game.options import OPTIONS
from war_game.rules import CLASSIC, VARIANTS, make_rules, parse_rules
from world import World


def drawn(person):
    return "\n".join(map("".join, screen.draw(person.view, *screen.LEAST).text))


@pytest.mark.parametrize("rules", [*VARIANTS, "peace twos-war=yes underdog=yes face-down=1"])
def test_the_smallest_screen_shows_what_sets_a_game_apart(rules):
    ada = against_the_house(World(), rules, players=parse_rules(rules).seats[-1])
    assert [rule for rule in in_brief(parse_rules(rules)) if rule not in drawn(ada)] == []


@pytest.mark.parametrize("name", CLASSIC.options())
def test_every_option_changes_both_the_brief_and_the_help(name):
    needs = ["deck=numbers", "face-down=2"] if name in ("maths", "highest", "tables") else []
    needs += ["maths=product"] if name == "tables" else []
    needs += ["max-rounds=20"] if name in ("rescue", "score") else []
    usual = make_rules("classic", needs)
    for value in OPTIONS[name].values[:8]:
        if (rules := make_rules("classic", [*needs, f"{name}={value}"])) != usual:
            assert in_brief(rules) != in_brief(usual)
            assert list(explain(rules)) != list(explain(usual))


@pytest.mark.parametrize(
    ("deal", "rules", "why"),
    [
        ("8S 2S | 7H 2H", "low-wins=yes", ["The lowest card wins, so 7♥ beats 8♠."]),
        ("8S 2S | 8H 2H", "low-wins=yes", []),
        ("8S 3S | 2H 3H", "low-wins=yes twos-war=yes", []),
        ("AS 2S | JK 2H", "jokers=2", ["A joker is the highest card, so it beats A♠."]),
        ("AS 2S | KH 2H", "jokers=2", []),
        ("AS 2S | 2H 3H", "lowest-beats-ace=yes", ["The lowest card beats an ace, so 2♥ beats A♠."]),
        ("AS 2S | JK 2H", "jokers=2 low-wins=yes", ["The lowest card wins, so A♠ beats JK."]),
    ],
)
def test_a_surprise_is_explained(deal, rules, why):
    game = Story(deal, rules)
    assert list(reasons(game.game.rules, game.step(), card_sign)) == why


def test_a_stolen_war_and_a_two_are_explained_beside_the_cards():
    game = Story("2S 3S AS | 9H JH 4H", "twos-war=yes underdog=yes face-down=1")
    told = [surprise(game.game.rules, game.step()) for _ in range(2)]
    assert told == ["A 2 means WAR!", "A face-down jack steals the war!"]


def test_the_reason_is_spoken_too():
    ada = against_the_house(World(), "peace")
    ada.do("auto").until(lambda: "The lowest card wins, so the " in ada.table.story[-1].spoken, seconds=60)


def test_the_help_says_what_a_last_tie_does():
    told = " ".join(explain(parse_rules("bettelmann")))
    assert ("last cards tie, everyone scores their own" in told, "Too few" in told) == (True, False)


@pytest.mark.parametrize(("choices", "staked"), [(["3H"], [1, 0]), ([], [0, 0])])
def test_a_prisoner_puts_the_top_card_at_stake(choices, staked):
    game = Story("KS 4S 5S | 3H 9H 8H", "prisoners=yes")
    playback = Playback(game.match.game.rules, game.step(), False, Clock(), lambda reveal: None)
    playback.push(game.step("3H"))
    playback.push(reveal := game.step(*choices))
    assert (playback.staked, reveal.pot) == (staked, 2 + sum(staked))
    told = " ".join(sentences.narrate(CLASSIC, reveal, ["Ada", "Ben"], False, staked=playback.staked))
    assert ("Ada also loses the top card" in told) == bool(choices)


def test_a_line_goes_on_past_a_war_that_left_a_seat_with_no_cards():
    canvas = Canvas(60, 18, ascii_only=False)
    chart = Chart(((9, 9), (0, 9), (0, 9), (17, 1), (18, 0)), True, "round 4", "cards held")
    draw_results(canvas, canvas.box, ResultsView("", (Placing(0, "", "", "", "", ""),), (), "", True, "", chart, ()))
    assert re.search(r"18 │ +╭?─*•", "\n".join(map("".join, canvas.text)))


@pytest.mark.parametrize(("bell", "rings"), [(True, 1), (False, 0)])
def test_the_bell_rings_once_for_whoever_keeps_another_waiting(bell, rings):
    world = World()
    ada, ben = seated(world), seated(world, "Ben", settings=Settings(bell=bell))
    ada.until(lambda: ada.table.felt)
    world.run(2 * BELL_AFTER)
    ada.do("flip")
    world.run(BELL_AFTER - 1)
    assert ben.table.rings == 0
    world.run(3 * BELL_AFTER)
    assert (ada.table.rings, ben.table.rings) == (0, rings)


def test_the_house_rings_no_bell():
    world = World()
    ada = against_the_house(world, "original")
    world.run(5 * BELL_AFTER)
    assert ada.table.rings == 0


def test_a_win_is_celebrated_for_a_moment_or_until_any_key():
    world = World()
    ada, ben = (seated(world, name, "classic max-rounds=1", settings=Settings()) for name in ("Ada", "Ben"))
    for person in (ada, ben):
        person.until(lambda person=person: person.table.felt).do("auto")
    for person in (ada, ben):
        person.until(lambda person=person: "results" in person.actions)
    assert ada.do("results").table.celebration.text in drawn(ada)
    assert keys.intent_for(ada.view, "ж") == Back(ada.view.id)
    assert (ada.act(Back).table.celebration, "1st" in drawn(ada)) == (None, True)
    assert ben.do("results").table.celebration
    ben.until(lambda: not ben.table.celebration, seconds=3)
