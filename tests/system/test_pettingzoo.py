"""The PettingZoo environment, the strategy that plays what it trains, and the example of docs/training.md."""

import json
import pickle
import re
import shutil
import sys
from collections import deque
from pathlib import Path
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from processes import run
from war_client.bots.brain import Brain
from war_game import Ask, Reveal, View
from war_game.cards import parse_card
from war_game.match import Match
from war_game.rules import parse_rules
from war_game.strategy import reraise
from war_sim import referee
from war_sim.pettingzoo import ACTIONS, FEATURES, Policy, environment, parallel_env
from war_sim.pettingzoo.encoding import choose, observe

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "training.md").read_text("utf-8")
VARIANTS = ["original", "prisoners", "tactical"]
WITH_OPTIONS = [
    "original pickup=chosen low-wins=yes jokers=3 wars-to-win=3",
    "original winnings=scored",
    "prisoners pickup=chosen fight=tied face-down=rank short=restart",
    "tactical deck=numbers highest=4 rescue=4 score=points max-rounds=30",
]


def cards(text):
    return tuple(map(parse_card, text.split()))


def view_of(rules):
    return View(parse_rules(rules), 0, Reveal(0, 0, (), (26, 26)))


def some_action(observation):
    """A legal action that looks random, but depends only on the observation."""
    return Random(observation["observation"].tobytes()).choice(list(np.flatnonzero(observation["action_mask"])))


def steps(env, seed):
    """Play a match, and yield what each step returns."""
    observations, _ = env.reset(seed=seed)
    while env.agents:
        step = env.step({agent: some_action(observations[agent]) for agent in env.agents})
        observations = step[0]
        yield step


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("variant", VARIANTS + WITH_OPTIONS)
def test_it_passes_pettingzoos_own_tests(variant, players):
    parallel_api_test(parallel_env(variant, players))
    parallel_seed_test(lambda: parallel_env(variant, players), num_cycles=30)


@pytest.mark.filterwarnings(
    "error", "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent"
)
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_can_be_played_in_turns(variant, players):
    """Older releases of PettingZoo warn of a dictionary as the observation, unless the game is one of their own."""
    api_test(parallel_to_aec(parallel_env(f"{variant} max-rounds=60", players)))


@pytest.mark.parametrize("variant", VARIANTS + WITH_OPTIONS)
def test_each_seat_is_rewarded_once_for_how_it_ended(variant):
    env = parallel_env(variant, 4)
    final = {}
    for observations, rewards, terminations, truncations, _ in steps(env, seed=1):
        assert not any(truncations.values())
        for agent, observation in observations.items():
            assert agent not in final
            assert observation in env.observation_space(agent)
            if terminations[agent]:
                final[agent] = rewards[agent]
            else:
                assert rewards[agent] == 0
    assert sorted(final.values()) == [-1, -1, -1, 1]
    assert final[f"player_{env._match.game.result.winner}"] == 1


def test_a_match_that_ends_before_any_question_still_has_a_step(monkeypatch):
    piles = [cards("5S"), cards("5H"), cards("2C")]
    monkeypatch.setattr(environment, "Match", lambda *how: Match(*how, piles))
    [(_, rewards, terminations, _, _)] = steps(parallel_env("tactical", 3), seed=1)
    assert rewards == {"player_0": 0, "player_1": 0, "player_2": -1}
    assert all(terminations.values())


def test_rules_with_no_round_limit_get_one():
    assert parallel_env().rules == parse_rules("original max-rounds=400")
    assert parallel_env(rules="tactical max-rounds=7").rules == parse_rules("tactical max-rounds=7")


def test_a_seed_decides_the_deals_that_follow_and_they_differ():
    def deals(seed):
        env = parallel_env()
        return [env.reset(seed=each)[0]["player_0"]["observation"].tobytes() for each in (seed, None, None)]

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2)}) == 6


def test_it_can_be_copied_in_the_middle_of_a_match():
    env = parallel_env("prisoners max-rounds=9", 3)
    first = env.reset(seed=1)
    assert data_equivalence(pickle.loads(pickle.dumps(env)).reset(seed=1), first)


@pytest.mark.parametrize("variant", VARIANTS)
def test_changing_the_hidden_cards_changes_no_observation(variant, monkeypatch):
    """Before each observation, every card that the first seat cannot see is shuffled among the places that hide one."""
    env = parallel_env(f"{variant} max-rounds=60", 3)
    real = env._observations
    rivals_saw_a_change = []

    def observed_twice():
        before = real()
        match = env._match
        holdings = match.game.holdings
        face_down = match.game.face_down = [list(cards) for cards in match.game.face_down]  # so that they can change
        places = [each.pile for each in holdings] + [each.aside for each in holdings] + face_down
        places += [each.hand for each in holdings[1:]] + [match.game.unused]
        kept, asks = [list(place) for place in places], match.asks
        hidden = deque(card for place in places for card in place)
        Random(match.game.n).shuffle(hidden)
        refill(places, [[hidden.pop() for _ in place] for place in places])
        match.asks = {
            seat: Ask(ask.n, "play", tuple(holdings[seat].hand)) if ask.kind == "play" else ask
            for seat, ask in asks.items()
        }
        after = real()
        refill(places, kept)
        match.game.face_down = [tuple(cards) for cards in face_down]
        match.asks = asks
        assert data_equivalence(before.get("player_0"), after.get("player_0"))
        rivals_saw_a_change.append(not data_equivalence(before, after))
        return before

    def refill(places, contents):
        for place, content in zip(places, contents, strict=True):
            place.clear()
            place.extend(content)

    monkeypatch.setattr(env, "_observations", observed_twice)
    assert len(list(steps(env, seed=1))) > 30
    assert any(rivals_saw_a_change) == (variant == "original")


@pytest.mark.parametrize("variant", VARIANTS + WITH_OPTIONS)
def test_a_policy_sees_and_plays_in_the_simulator_as_it_did_in_training(variant):
    env = parallel_env(variant, 3)
    observations, _ = env.reset(seed=1)
    in_training = [observations] + [step[0] for step in steps(env, seed=1)]
    asked = [each for step in in_training for each in step.values() if each["action_mask"].sum() > 1]
    seen = []

    class Recorder(Policy):
        def act(self, observation):
            seen.append(observation)
            return some_action(observation)

    key = np.random.default_rng(1).bytes(16)
    match = Match(env.rules, 3, key)
    referee.play([referee.RefereedMatch(match, key, {seat: Brain(Recorder, reraise) for seat in range(3)})])
    assert data_equivalence(seen, asked)
    assert match.game.result == env._match.game.result


def test_an_observation_starts_from_its_own_seat():
    now = Reveal(9, 5, cards("2C AS 10D"), (13, 26, 0), pot=13, prisoners=[cards("KS KH"), (), ()])
    observation = observe(View(parse_rules("prisoners max-rounds=55"), 1, now), Ask(10, "capture", cards("2C 10D")))
    part = {name: observation["observation"][where] for name, where in FEATURES.items()}
    assert part["question"].tolist() == [0, 0, 1, 0]
    assert part["counts"].tolist() == [0.5, 0, 0.25, 0]
    assert part["pot"] == 0.25
    assert part["rounds_left"] == 0.5
    assert np.argwhere(part["cards"].reshape(4, 15)).tolist() == [[0, 13], [1, 9], [2, 1]]
    assert part["prisoners"].reshape(4, 15)[2, 12] == 0.5
    assert np.flatnonzero(part["offered"]).tolist() == [1, 9]
    assert np.flatnonzero(observation["action_mask"]).tolist() == [0, 2, 10]


@pytest.mark.parametrize("kind", ["play", "prisoner", "capture", "pickup"])
def test_every_masked_action_is_the_default_move_and_every_other_is_legal(kind):
    view, ask = view_of("original"), Ask(1, kind, cards("9C 3D 9S JK"))
    mask = observe(view, ask)["action_mask"]
    for action in range(len(ACTIONS)):
        choice = choose(view, ask, action)
        ask.check(choice)
        assert (choice is None) == (action == 0 or not mask[action])


def test_a_seat_with_no_question_has_one_legal_action():
    assert np.flatnonzero(observe(view_of("tactical"), None)["action_mask"]).tolist() == [0]
    assert choose(view_of("tactical"), None, ACTIONS.index("best-first")) is None


@pytest.mark.parametrize(
    ("rules", "order", "expected"),
    [
        ("tactical", "best-first", "AS KS 9S 5S 2S"),
        ("tactical", "worst-first", "2S 5S 9S KS AS"),
        ("tactical", "best-then-worst", "AS 2S KS 5S 9S"),
        ("tactical", "worst-then-best", "2S AS 5S KS 9S"),
        ("tactical low-wins=yes", "best-first", "2S 5S 9S KS AS"),
    ],
)
def test_the_named_orders(rules, order, expected):
    ask = Ask(1, "pickup", cards("9S AS 2S KS 5S"))
    assert choose(view_of(rules), ask, ACTIONS.index(order)) == list(cards(expected))


@pytest.mark.parametrize(
    ("variant", "players", "reason"),
    [
        ("classic", 2, "classic cannot be trained here. Use original, prisoners or tactical."),
        ("original hand=0", 2, "cannot be trained"),
        ("casino", 2, "cannot be trained"),
        ("sums pickup=chosen", 2, "cannot be trained"),
        ("tacticle", 2, "Did you mean 'tactical'"),
        ("original", 5, "2 to 4 players"),
    ],
)
def test_a_game_that_it_cannot_play_is_refused(variant, players, reason):
    with pytest.raises(ValueError, match=reason):
        parallel_env(variant, players)


def test_a_mistaken_step_is_refused_and_changes_nothing():
    env = parallel_env()
    with pytest.raises(ValueError, match="Call reset first"):
        env.step({})
    env.reset(seed=1)
    for action in (-1, 20, 2.0, None, "best-first", np.array([1, 2]), np.array(2.5)):
        with pytest.raises(ValueError, match="a whole number from 0 to 19"):
            env.step({"player_1": action})
    with pytest.raises(ValueError, match="no agent 'player_2'"):
        env.step({"player_2": 0})
    untouched = parallel_env()
    untouched.reset(seed=1)
    assert data_equivalence(env.step({}), untouched.step({"player_0": np.array(0), "player_1": np.int32(0)}))


def test_without_the_extra_the_import_says_what_to_install():
    hide = "import sys; sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)"
    done = run(sys.executable, "-c", f"{hide}; import war_sim; print('simulates'); import war_sim.pettingzoo")
    assert done.stdout == "simulates\n"
    assert done.stderr.count("Traceback") == 1
    assert done.stderr.endswith('needs numpy: in War\'s folder, run pip install ".[pettingzoo]".\n')


def test_the_manual_lists_every_feature_and_order_and_its_loop_runs():
    for name, where in FEATURES.items():
        assert f"| `{name}` | {where.stop - where.start} |" in PAGE
    for order in ACTIONS[16:]:
        assert f"| {ACTIONS.index(order)} | `{order}` |" in PAGE
    for script in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(script, {})


def test_the_example_learns_and_then_plays_as_a_strategy(tmp_path, serve):
    learner = shutil.copy(DOCS / "examples" / "learner.py", tmp_path)
    assert run(sys.executable, learner, 1).stdout.startswith("Generation 1")
    assert np.load(tmp_path / "learner.npy").all()  # with weights of zero it would beat `random` by default moves alone
    options = ["--variant", "prisoners", "--json", "--strategy", f"{learner},random"]
    simulated = run("war-sim", *options, "--games", 40, "--seed", 1, "--jobs", 1)
    assert simulated.stderr == ""
    assert json.loads(simulated.stdout)["wins"][0] >= 30
    served = run("war-bot", serve().address, *options, "--count", 2, "--rule", "max-rounds=30")
    assert "default move" not in served.stderr
    assert [json.loads(line)["verified"] for line in served.stdout.splitlines()] == [True, True]


def test_an_error_in_act_is_reported_at_the_users_line(tmp_path):
    source = (
        "from war_sim.pettingzoo import Policy\nclass Bot(Policy):\n    def act(self, observation):\n        1 / 0\n"
    )
    (tmp_path / "bot.py").write_text(source)
    done = run("war-sim", "--variant", "original", "--games", 1, "--strategy", "bot.py", cwd=tmp_path)
    assert "bot.py, line 4: ZeroDivisionError" in done.stderr
