"""The simulator from Python, its files, and the lessons of docs/bots.md, run as they are written."""

import csv
import re
import shlex
import sys
from pathlib import Path
from random import getstate, sample

import pandas
import pytest

from processes import run
from war_client.session import files, replays
from war_game import Strategy
from war_shell import Failure
from war_sim import simulate

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")


def blocks(heading, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE.partition(heading)[2].partition("\n#")[0], re.DOTALL)


def run_all(heading, folder):
    for line in blocks(heading, "sh")[0].splitlines():
        done = run(*shlex.split(line), cwd=folder)
        assert done.returncode == 0, done.stderr
    return done


def test_the_lesson_about_aces(tmp_path):
    run_all("## Lesson: how much do the aces matter?", tmp_path)
    [script] = blocks("## Lesson: how much do the aces matter?", "python")
    won = re.findall(r"^\d +(\d+)\.0", run(sys.executable, "-c", script, cwd=tmp_path).stdout, re.MULTILINE)
    assert f"{', '.join(won[:-1])} and {won[-1]}%" in PAGE
    assert (tmp_path / "aces.png").read_bytes().startswith(b"\x89PNG")


def test_the_lesson_with_a_contest(tmp_path):
    [first_bot] = blocks("## A first bot", "python")
    (tmp_path / "entries/ben").mkdir(parents=True)
    (tmp_path / "entries/ada.py").write_text(first_bot)
    (tmp_path / "entries/ben/bot.py").write_text(
        first_bot.replace("reverse=True", "key=None").replace("key=view.strength, ", "")
    )
    assert "max-rounds=400: each pair plays 200 deals" in run_all("## Lesson: a contest", tmp_path).stdout
    assert sorted(pandas.read_csv(tmp_path / "results.csv")["entry"]) == ["ada.py:BestFirst", "ben/bot.py:BestFirst"]
    assert "ben/bot.py:BestFirst" in (tmp_path / "results.html").read_text("utf-8")


def test_the_example_from_python_saves_a_replay_that_can_be_watched(tmp_path):
    [script] = blocks("### From Python", "python")
    assert run(sys.executable, "-c", script, cwd=tmp_path).stderr == ""
    assert "with WorstFirst and smart" in run("war-client", "--verify", tmp_path / "closest.war").stdout
    assert "A replay of Stack the pot" in run("war-client", "--replay", tmp_path / "closest.war").stdout


def test_the_rows_are_those_of_the_csv_with_any_jobs(tmp_path):
    options = ["--games", 250, "--seed", 3, "--players", 3, "--variant", "quick", "--jobs", 2]
    run("war-sim", *options, "--csv", tmp_path / "m.csv", "--html", tmp_path / "m.html")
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
