"""The rescue as a moment of its own: the empty pile, the cards crossing the table, and the new counts."""

import pytest

from person import SCREEN, against_the_house
from stories import Story
from war_client.presenter import sentences
from war_client.presenter.clock import Clock
from war_client.presenter.requests import CheckedReplay
from war_client.presenter.settings import UNANIMATED, Settings
from war_client.presenter.story import Story as Told
from war_client.presenter.table.felt_view import felt_view
from war_client.presenter.table.replay import ReplayFeed
from war_client.presenter.table.scene import Scene
from war_game.war.rescue import rescues
from world import World

NAMES = ["Ada", "Ben", "Cy"]
RESCUE = "rescue=2 max-rounds=9"
BEN_RUNS_OUT = "KS 3S 4S 5S 6S | 2H"


def scene_of(game, settings=SCREEN):
    scene = Scene(settings, Clock(), Told(12))
    scene.begin(game.game.rules, NAMES[: len(game.game.seats)], 0, game.match.opening())
    return scene


def felt_of(scene):
    return felt_view(scene.playback, scene.rules, scene.names, scene.you, lambda seat: None)


def counts(felt):
    return [seat.count for seat in felt.seats]


def wake(scene):
    scene.clock.now = scene.playback.due
    scene.playback.wake()


def told(game):
    return " ".join(sentences.narrate(game.game.rules, game.round(), NAMES, spoken=False))


def test_the_empty_pile_is_seen_and_then_the_cards_cross():
    game = Story(BEN_RUNS_OUT, RESCUE)
    scene = scene_of(game)
    scene.playback.push(game.step())
    steps = []
    while scene.playback.rescue:
        felt = felt_of(scene)
        steps.append((felt.pot.kind, counts(felt), [crossing.progress for crossing in felt.crossings]))
        assert not any(seat.out or seat.status for seat in felt.seats)
        wake(scene)
    assert steps == [
        ("taken", [6, 0], []),
        ("rescue", [6, 0], [0.2]),
        ("rescue", [6, 0], [0.4]),
        ("rescue", [6, 0], [0.6]),
        ("rescue", [6, 0], [0.8]),
        ("rescue", [4, 2], []),
    ]


@pytest.mark.parametrize("settings", [SCREEN, Settings(UNANIMATED)])
def test_the_rescue_is_told_after_the_outcome_with_the_new_counts(settings):
    game = Story(BEN_RUNS_OUT, RESCUE)
    scene = scene_of(game, settings)
    scene.playback.push(game.step())
    while scene.playback.rescue:
        wake(scene)
    assert [line.text for line in scene.story.lines] == [
        "Ada takes 2 cards.",
        "Ben has run out of cards, so Ada hands over 2 cards. Ben now has 2 cards. Ada now has 4 cards.",
    ]


def test_neither_the_fastest_pace_nor_a_key_skips_it():
    game = Story(BEN_RUNS_OUT, RESCUE)
    scene = scene_of(game)
    scene.playback.dwell = 0
    scene.playback.push(game.step())
    scene.playback.push(game.step())
    while scene.playback.now.n == 1:
        scene.playback.hurry()
        wake(scene)
    assert scene.clock.now == pytest.approx(1.7)


def until_a_rescue(rules):
    ada = against_the_house(World(), rules, 4)
    while not ada.table.felt.crossings:
        ada.do("flip")
        ada.until(lambda: ada.table.felt.crossings or (ada.table.awaits_you and not rescues(ada.session.match.now)))
    return ada


def test_a_tap_during_the_rescue_is_the_next_flip():
    ada = until_a_rescue("family")
    rescued_in = ada.table.felt.round
    ada.do("flip")
    assert ada.table.felt.pot.kind == "rescue"
    ada.until(lambda: ada.table.felt.round == rescued_in + 1, 3)


def test_a_question_waits_for_the_rescue_and_a_tap_does_not_answer_it():
    ada = until_a_rescue("original rescue=4 max-rounds=60")
    before = ada.session.match.now
    assert not ada.table.choice
    assert not ada.table.awaits_you
    ada.do("flip")
    ada.until(lambda: ada.table.choice, 3)
    assert ada.session.match.now is before


def test_a_replay_steps_through_a_rescue_and_back():
    ada = against_the_house(World(), "family", 4)
    match = ada.session.match
    ada.do("auto").until(lambda: match.record)
    history = [match.record.deal().opening(), *match.record.deal().replay(match.record.moves)]
    rescued = next(reveal for reveal in history if rescues(reveal))
    scene = Scene(SCREEN, Clock(), Told(12))
    feed = ReplayFeed(scene, CheckedReplay(record=match.record, history=history, problems=[], you=0))
    feed.restart()

    def do(action):
        next(offer for offer in feed.offers() if offer.id == action).do()

    while scene.playback.now.n < rescued.n:
        do("step")
    assert 0 in counts(felt_of(scene))
    do("step")
    assert counts(felt_of(scene)) == list(rescued.counts)
    do("step")
    do("step_back")
    assert counts(felt_of(scene)) == list(rescued.counts)
    assert felt_of(scene).pot.kind == "rescue"


def test_a_tie_that_nobody_can_break_is_not_scored():
    game = Story("7S | 7H", RESCUE)
    scene = scene_of(game)
    scene.playback.push(game.step())
    assert scene.story.lines[-1].text.endswith("Everyone takes back their own cards.")
    assert "takes back" in felt_of(scene).pot.text


def test_a_match_for_points_is_not_called_a_draw():
    game = Story("7S 2S | 7H", "short=draw score=points max-rounds=9")
    assert "the match ends here" in told(game)
