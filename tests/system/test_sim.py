import json
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from in_process import call
from processes import results, run
from war_shell import Failure
from war_sim import simulate
from war_sim.batch import Batch
from war_sim.workers import play_all

DOCS = Path(__file__).parents[2] / "docs"
HEAD = "from war_game import Strategy\nclass Mine(Strategy):\n    def pickup(self, view, ask):\n"


def sim(*options):
    done = call("war-sim", "--json", "--seed", 1, "--jobs", 1, *options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_result_depends_on_the_seed_and_not_on_the_jobs():
    options = ["--games", 250, "--variant", "prisoners", "--strategy", "smart,random"]
    assert sim(*options, "--jobs", 1) == sim(*options, "--jobs", 3) != sim(*options, "--seed", 2)


def test_one_deal():
    assert sim("--deal", "as, 10d | KH 2♣ jk", "--rule", "pickup=winner-first, max-rounds=2") == {
        "games": 1,
        "wins": [1, 0],
        "draws": 0,
        "rounds": {"mean": 2, "median": 2, "sd": 0},
        "wars": {"mean": 0},
        "piles": [["AS", "KH", "10D", "2C"], ["JK"]],
    }


def test_a_deck_in_a_file_is_dealt_in_turn(tmp_path):
    (deck := tmp_path / "deck.txt").write_text("K\n4\n0\n3\nQ\n2\n")
    assert sim("--deal-file", deck, "--players", 3) == sim("--deal", "K 3 | 4 Q | 10 2")


def test_it_says_why_matches_were_drawn():
    assert "a tie, with no cards left to break it" in call("war-sim", "--deal", "K | K").stdout
    options = ["--games", 600, "--variant", "bettelmann"]
    figures = sim(*options, "--jobs", 2)
    assert sum(figures["draw_reasons"].values()) == figures["draws"] >= figures["draw_reasons"]["most_won"] > 0


def test_published_figures_within_the_error_of_a_short_run():
    figures = sim("--games", 3000, "--rule", "short=lose", "--rule", "pickup=winner-first")
    assert figures["rounds"]["mean"] == pytest.approx(178, rel=0.06)
    figures = sim("--games", 5000, "--variant", "casino", "--strategy", DOCS / "examples" / "surrender.py")
    assert (figures["house_edge"], figures["tie_bet_edge"]) == (
        pytest.approx(3.7, abs=0.9),
        pytest.approx(18.65, abs=2.5),
    )


@pytest.mark.parametrize(
    ("variant", "games", "least"), [("tactical", 400, 0.58), ("prisoners", 150, 0.66), ("original", 40, 0.8)]
)
def test_smart_beats_default(variant, games, least):
    wins = sim("--games", games, "--variant", variant, "--strategy", "smart,default")["wins"]
    assert wins[0] / sum(wins) > least


def test_the_report_for_people():
    out = call("war-sim", "--games", 200).stdout
    assert re.search(r"Seat 2 \(default\) +\d+ +[\d.]+% +\(95%: ", out)
    assert "rounds |####" in out


def test_the_manuals_card_counter_runs_in_the_simulator_and_over_the_network(tmp_path, serve, spawn):
    code = re.search(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.DOTALL)[1]
    (file := tmp_path / "counter.py").write_text(code)
    done = run(
        "war-sim", "--json", "--seed", 1, "--games", 200, "--variant", "original", "--strategy", f"{file},default"
    )
    assert done.stderr == ""
    assert json.loads(done.stdout)["wins"][0] > 110
    game = ["--variant", "original", "--rule", "max-rounds=60"]
    bots = spawn("war-bot", serve().address, "--count", 2, *game, "--strategy", file, "--json")
    assert [line["verified"] for line in results(bots)] == [True, True]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("print('hm')\n        return 1 / 0", "line 5: ZeroDivisionError"),
        ("return [1]", "line 3: The answer to 'pickup'"),
    ],
)
def test_a_faulty_strategy_is_reported_once_and_the_default_move_is_made(tmp_path, serve, body, fault):
    (file := tmp_path / "mine.py").write_text(f"{HEAD}        {body}\n")
    game = ["--variant", "tactical", "--rule", "max-rounds=15"]
    done = run("war-sim", "--json", "--seed", 1, "--games", 150, *game, "--strategy", f"{file}:Mine")
    assert done.stderr.count(f"mine.py, {fault}") == 1
    assert json.loads(done.stdout) == sim("--games", 150, *game)
    done = run("war-bot", serve().address, "--count", 2, *game, "--strategy", f"{file}:mine", "--json")
    assert done.stderr.count(f"mine.py, {fault}") == 1
    assert [json.loads(line)["verified"] for line in done.stdout.splitlines()] == [True, True]


def test_a_bot_may_use_chance_early_change_what_it_sees_and_even_loop(tmp_path, serve):
    (file := tmp_path / "odd.py").write_text(
        f"{HEAD}        while view.now.round == 1:\n            len('x')\n        return reversed(ask.cards)\n"
        "    def __init__(self):\n        self.random.random()\n"
        "    def see(self, view, reveal):\n        reveal.counts.append(0)\n"
    )
    game = ["--variant", "tactical", "--rule", "max-rounds=9", "--rule", "face-down=0"]
    done = run("war-bot", serve().address, "--count", 2, *game, "--strategy", file, "--move-time", 1)
    assert (done.returncode, done.stderr.count("\n"), "still running" in done.stderr) == (0, 1, True)


def test_a_strategy_is_shown_lists_in_the_simulator_as_it_is_over_the_network(tmp_path):
    (file := tmp_path / "lists.py").write_text(
        f"{HEAD}        view.now.counts.copy()\n        return ask.cards\n"
        "    def see(self, view, reveal):\n        sum(reveal.stakes, reveal.cards + [])\n"
    )
    done = run("war-sim", "--variant", "tactical", "--games", 3, "--seed", 1, "--strategy", f"{file},smart")
    assert (done.returncode, done.stderr) == (0, "")


def test_workers_do_not_outlive_a_simulator_that_is_killed(tmp_path, spawn):
    (file := tmp_path / "loud.py").write_text(f"{HEAD}        pass\nprint('loaded', flush=True)\n")
    sim = spawn("war-sim", "--games", 10**6, "--jobs", 2, "--strategy", file, stderr=subprocess.PIPE)
    assert sim.stderr.readline().startswith("loaded")  # two workers may share the line
    sim.kill()
    assert sim.communicate(timeout=60)[0] == ""  # the pipes close only when every worker has gone


def test_a_script_with_no_main_guard_may_use_several_jobs(tmp_path):
    (script := tmp_path / "study.py").write_text(
        "import multiprocessing\n"
        "multiprocessing.set_start_method('spawn')\n"
        "from war_sim import simulate\n"
        f"{HEAD}        return sorted(ask.cards)\n"
        "for strategy in ('smart', Mine):\n"
        "    one, two = (simulate('tactical max-rounds=5', 250, strategies=strategy, seed=1, jobs=n) for n in (1, 2))\n"
        "    print(len(two), one == two)\n"
    )
    done = run(sys.executable, script)
    assert (done.stdout, done.stderr) == ("250 True\n" * 2, "")


def test_an_error_in_a_worker_is_raised_to_the_caller_and_no_worker_is_left():
    before = psutil.Process().children()
    with pytest.raises(ValueError, match="nonesuch"):
        simulate(games=1000, strategies="nonesuch", jobs=2)
    assert psutil.Process().children() == before


def test_a_worker_that_dies_is_reported():
    before = psutil.Process().children()
    tallies = play_all(Batch("classic", ("default", "default"), 1, range(10_000)), jobs=2)
    next(tallies)
    next(each for each in psutil.Process().children() if each not in before).kill()
    with pytest.raises(Failure, match="A worker process died"):
        list(tallies)
