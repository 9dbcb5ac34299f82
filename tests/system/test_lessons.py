"""The simulator from Python, its files, and the manual's first bot and lessons, run as they are written."""

import csv
import json
import re
import shlex
import sys
from functools import partial
from pathlib import Path
from random import getstate, sample
from textwrap import dedent

import pandas
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from in_process import call
from processes import run
from virtual_pipe import piped
from war_client.session import files, replays
from war_game import Strategy, rank
from war_shell import Failure
from war_sim import simulate
from war_sim.report import CONTEST_GAME

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "bots.md").read_text("utf-8")
GUIDE = (DOCS / "guides" / "first-bot.md").read_text("utf-8")
FIRST_BOT = dedent(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])


def blocks(heading, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE.partition(heading)[2].partition("\n#")[0], re.DOTALL)


def run_all(heading, folder, *options):
    for line in blocks(heading, "sh")[0].splitlines():
        done = call(*shlex.split(line), *options, cwd=folder)
        assert done.returncode == 0, done.stderr
    return done


def test_the_lesson_about_aces(tmp_path):
    run_all("## Lesson: how much do the aces matter?", tmp_path)
    [script] = blocks("## Lesson: how much do the aces matter?", "python")
    won = re.findall(r"^\d +(\d+)\.0", run(sys.executable, "-c", script, cwd=tmp_path).stdout, re.MULTILINE)
    assert f"{', '.join(won[:-1])} and {won[-1]}%" in PAGE
    assert (tmp_path / "aces.png").read_bytes().startswith(b"\x89PNG")


def test_the_guide_to_a_first_bot(tmp_path):
    [counter] = blocks("### Counting cards", "python")
    (tmp_path / "entries").mkdir()
    (tmp_path / "entries/mybot.py").write_text(FIRST_BOT)
    (tmp_path / "entries/counter.py").write_text(counter)
    contest = re.search(r"war-sim .*", GUIDE)[0]
    done = run(*shlex.split(contest), "--games", 2, "--csv", "results.csv", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    results = pandas.read_csv(tmp_path / "results.csv")
    assert set(results["entry"]) == {"counter.py:Counter", "mybot.py:MyBot", "random", "smart", "expert"}
    assert results["errors"].sum() == 0
    assert "Head to head" in (tmp_path / "results.html").read_text("utf-8")


def test_the_lesson_with_a_contest(tmp_path):
    (tmp_path / "entries/ben").mkdir(parents=True)
    (tmp_path / "entries/ada.py").write_text(FIRST_BOT)
    (tmp_path / "entries/ben/bot.py").write_text(FIRST_BOT.replace("max(", "min("))
    assert "max-rounds=200: each pair plays 2 deals" in run_all("## Lesson: a contest", tmp_path, "--games", 2).stdout
    entries = set(pandas.read_csv(tmp_path / "results.csv")["entry"])
    assert entries == {"ada.py:MyBot", "ben/bot.py:MyBot", "random", "smart", "expert"}
    assert "ben/bot.py:MyBot" in (tmp_path / "results.html").read_text("utf-8")


def test_the_manual_and_the_simulator_recommend_the_same_game(tmp_path):
    (tmp_path / "mybot.py").write_text(FIRST_BOT)
    assert CONTEST_GAME in (DOCS / "ladder.md").read_text("utf-8")
    assert CONTEST_GAME in PAGE
    assert CONTEST_GAME in GUIDE
    assert CONTEST_GAME in call("war-sim", "--help").stdout
    assert CONTEST_GAME in call("war-sim", "--contest", tmp_path, "--check").stderr
    assert CONTEST_GAME in call("war-sim", "--strategy", "smart", "--games", 1).stderr


def test_the_examples_run_in_a_real_notebook_and_save_a_replay_that_can_be_watched(tmp_path):
    sources = [*blocks("### In a notebook", "python"), "from war_game import Ask\nAsk(1, 'play', (56, 41))"]
    notebook = new_notebook(cells=list(map(new_code_cell, sources)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    quiet, (*printed, moves), [question] = (cell.outputs for cell in notebook.cells)
    assert quiet == []
    assert re.fullmatch(r"3 \d+\n6 \d+\n9 \d+\n", "".join(output.text for output in printed))
    assert "takes a prisoner" in moves.data["text/html"]
    assert "[AC 10D]" in question.data["text/plain"]
    assert "with WorstFirst and smart" in call("war-client", "--verify", tmp_path / "closest.war").stdout
    assert "A replay of Stack the pot" in piped("--replay", tmp_path / "closest.war").stdout


def test_the_rows_are_those_of_the_csv_with_any_jobs(tmp_path):
    options = ["--games", 250, "--seed", 3, "--players", 3, "--variant", "quick", "--jobs", 2]
    call("war-sim", *options, "--csv", tmp_path / "m.csv", "--html", tmp_path / "m.html")
    matches = simulate("quick", 250, players=3, seed=3)
    as_text = [{name: "" if value is None else str(value) for name, value in row.items()} for row in matches]
    assert list(csv.DictReader((tmp_path / "m.csv").open())) == as_text
    table = pandas.DataFrame(matches)
    assert list(table["match"]) == list(range(1, 251))
    assert f"<td>{(table['winner'] == 2).sum()}</td>" in (tmp_path / "m.html").read_text("utf-8")


def test_a_row_says_what_was_dealt():
    assert simulate("classic pickup=winner-first", 1, deal="A A 3 | K 4 2") == [{
        "match": 1, "winner": 1, "reason": "last_seat", "rounds": 3, "wars": 0,
        "aces_1": 2, "points_1": 31, "cards_1": 6, "aces_2": 0, "points_2": 19, "cards_2": 0,
    }]  # fmt: skip
    assert simulate(games=1, deal="K | K")[0]["winner"] is None
    assert simulate("casino", 1, players=1)[0]["aces_1"] is None


def test_a_class_hears_the_end_gets_its_own_lists_and_leaves_random_as_it_was():
    heard = []

    class Meddler(Strategy):
        def see(self, view, reveal):
            reveal.counts.sort()

        def pickup(self, view, ask):
            return sample(ask.cards, len(ask.cards))

        def match_over(self, view, result):
            heard.append(result.winner == view.seat)

    before = getstate()
    first, second = (simulate("tactical max-rounds=9", 20, strategies=[Meddler, "smart"], seed=1) for _ in range(2))
    assert (first, getstate(), sum(heard)) == (second, before, 2 * sum(row["winner"] == 1 for row in first))


@pytest.mark.parametrize(
    "options", [{"strategies": [Strategy()]}, {"games": 0}, {"deal": "A | K", "players": 3}, {"players": 5}]
)
def test_a_call_that_makes_no_sense_says_so(options):
    with pytest.raises(ValueError, match=r"strategy|game|piles|players"):
        simulate(**options)


def test_a_simulated_replay_cannot_be_given_other_cards(tmp_path):
    simulate("original", 3, strategies="random", deal="A 5 9 2 | K 4 9 J").save_replay(3, path := tmp_path / "a.war")
    replay, _ = replays.check(path)
    replay.simulated.piles = "K 4 9 J | A 5 9 2"
    files.write(path, replay)
    with pytest.raises(Failure, match="altered"):
        replays.check(path)


class Threshold(Strategy):
    def __init__(self, least):
        self.least = least
        self.habit = self.random.random()

    def see(self, view, reveal):
        self.seen = reveal.n

    def play(self, view, ask):
        assert ask.n == 1 or self.seen == ask.n - 1
        return next((card for card in ask.cards if rank(card) >= self.least), self.random.choice(ask.cards))


def test_a_function_makes_strategies_so_that_a_parameter_can_be_swept(tmp_path):
    def play(least):
        return simulate("original max-rounds=20", 30, strategies=[partial(Threshold, least), "smart"], seed=1)

    assert play(9) == play(9) != play(14)
    play(9).save_replay(1, tmp_path / "one.war")
    assert replays.check(tmp_path / "one.war")[0].record.names == ["Threshold", "smart"]


@pytest.mark.parametrize("make", [lambda: Strategy, lambda: None, lambda same=Threshold(9): same])  # noqa: B008
def test_a_function_that_makes_no_new_strategy_is_refused(make):
    with pytest.raises(ValueError, match="returns a new one each time"):
        simulate("original", 1, strategies=make)


def test_a_matchs_moves_say_what_each_seat_was_offered_and_chose():
    class Highest(Strategy):
        def play(self, view, ask):
            return max(ask.cards)

    first, *rest = simulate("original", 1, strategies=[Highest, "default"], deal="5C AS 9D | KH 2C 3C").moves(1)
    assert first == {
        "round": 1, "winner": 1, "story": "Seat 1 takes 2 cards.",
        "asked_1": "play", "offered_1": "5C AS 9D", "chose_1": "AS", "turned_1": "AS", "cards_1": 4,
        "asked_2": "play", "offered_2": "KH 2C 3C", "chose_2": "default", "turned_2": "KH", "cards_2": 2,
    }  # fmt: skip
    assert "Seat 2 has no cards left" in rest[-1]["story"]


@pytest.mark.parametrize("variant", ["tactical", "prisoners", "casino", "fractions", "family"])
def test_the_moves_of_any_game_end_as_its_row_does(variant):
    matches = simulate(f"{variant} max-rounds=40", 2, strategies="default" if variant == "family" else "random", seed=1)
    last = matches.moves(2)[-1]
    assert [last["round"], last["cards_1"]] == [matches[1]["rounds"], matches[1]["cards_1"]]


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        ([], "best.py was never asked anything, since classic has no choices"),
        (
            ["--variant", "tactical"],
            "best.py never made a move of its own, so it played as default does",
        ),
        (["--variant", "original"], ""),
    ],
)
def test_a_strategy_that_had_no_effect_is_pointed_out(tmp_path, game, warning):
    (tmp_path / "best.py").write_text(FIRST_BOT)
    options = ["--strategy", "best.py,default", "--games", 200, "--jobs", 2, "--json", "--html", "page.html"]
    done = run("war-sim", *game, "--rule", "max-rounds=9", *options, cwd=tmp_path)
    assert json.loads(done.stdout)["games"] == 200
    assert len(done.stderr.splitlines()) == (1 if warning else 0)
    assert warning in done.stderr.replace(" max-rounds=9", "")
    assert ("best.py was never" in (tmp_path / "page.html").read_text()) == (not game)


def test_a_notebook_is_warned_of_that_too():
    with pytest.warns(UserWarning, match="smart was never asked anything"):
        simulate("classic", 1, strategies=["smart", "default"])
