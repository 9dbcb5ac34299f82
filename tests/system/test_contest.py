"""Contests, with entries as a class hands them in."""

import csv
import json
import sys
from random import Random
from statistics import fmean
from textwrap import indent

import psutil
import pytest

from in_process import call
from processes import run, wait_for
from war_client.bots.budget import Budget
from war_sim.contest.schedule import deals_for
from war_sim.contest.scores import interval

GAME = ["--variant", "tactical", "--rule", "max-rounds=30"]
BEST = "return sorted(ask.cards, reverse=True)"
SHUFFLED = "return random.sample(ask.cards, len(ask.cards))"
RUNAWAYS = {
    "loop_in_c": "sum(range(10**15))",
    "bare_except": "while True:\n    try:\n        return int(input())\n    except BaseException:\n        pass",
    "exits": "os._exit(0)",
    "interrupts": "raise KeyboardInterrupt",
    "hog": "hoard = []\nwhile True:\n    hoard.append(b'x' * 2**24)\n    time.sleep(0.005)",
}


def entry(pickup=BEST, top="", more=""):
    body = indent(pickup, " " * 8)
    head = f"import os, random, sys, time\nfrom war_game import Strategy\n{top}\n"
    return f"{head}class Bot(Strategy):\n    def pickup(self, view, ask):\n{body}\n{indent(more, ' ' * 4)}\n"


def folder_of(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def contest(tmp_path):
    def play(files, *options, status=0, by=call):
        folder = folder_of(tmp_path / f"entries{len(list(tmp_path.glob('entries*')))}", files)
        done = by("war-sim", "--contest", folder, *GAME, "--seed", 1, "--logs", tmp_path / "logs", *options)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done

    return play


def standings(done):
    return json.loads(done.stdout)["standings"]


HONEST = {"best.py": entry(), "dice.py": entry(SHUFFLED), "own.py": entry(f"return self.{SHUFFLED[7:]}")}


def test_no_entry_stops_the_contest_or_changes_the_others_scores(contest):
    late = entry("Bot.calls += 1\nif Bot.calls > 200:\n    os._exit(3)", more="calls = 0")
    bad = {f"{name}.py": entry(code) for name, code in RUNAWAYS.items()}
    bad |= {"a_late.py": late, "slow.py": entry("time.sleep(0.2)"), "never_loads.py": entry(top="time.sleep(999)")}
    limits = ["--move-time", 2, "--load-time", 6, "--memory", 200, "--games", 10, "--json"]
    learns = entry("Bot.calls += 1\nreturn sorted(ask.cards, reverse=Bot.calls % 3 == 0)", more="calls = 0")
    good = HONEST | {"learns.py": learns}
    done = contest(good | bad, *limits, by=run)
    assert standings(done) == standings(contest(good, "--games", 10, "--json", "--jobs", 1))
    assert [each["wins"] + each["draws"] + each["losses"] for each in standings(done)] == [60] * 4
    said = {line.split(".py")[0].strip(): line for line in done.stderr.splitlines()}
    causes = {"loop_in_c": "still running", "bare_except": "still running", "exits": "ended", "interrupts": "ended"}
    causes |= {"hog": "memory", "a_late": "status 3", "slow": "too slow", "never_loads": "still loading"}
    assert [name for name, cause in causes.items() if cause not in said[name]] == []
    assert "line 6" in said["loop_in_c"] or sys.platform == "win32"


def test_no_entry_affects_another_but_by_its_moves(contest):
    counts = entry("return sorted(ask.cards, reverse=view.now.counts[view.seat] > 26)")
    meddles = "import war_game.view, builtins\nbuiltins.sorted = lambda cards, **_: list(cards)\nrandom.seed(5)"
    sorts = "def see(self, view, reveal):\n    reveal.counts.sort()\n    random.random()"
    meddler, idler = entry("pass", meddles, sorts), entry("pass")
    scores = [
        standings(contest(HONEST | {"counts.py": counts, "other.py": other}, "--games", 10, "--json"))
        for other in (meddler, idler)
    ]
    assert scores[0] == scores[1]


def test_an_entry_finds_no_cards_in_its_process_and_never_meets_a_deal_twice(contest):
    spy = entry(
        BEST,
        "import gc\nmet = set()",
        "def __init__(self):\n    self.cards = []\n"
        "    assert not any(type(each).__name__ in ('Board', 'Holding') for each in gc.get_objects())\n"
        "def see(self, view, reveal):\n    self.cards += reveal.cards\n"
        "def match_over(self, view, result):\n    assert tuple(self.cards[:8]) not in met\n"
        "    met.add(tuple(self.cards[:8]))",
    )
    assert "error" not in contest({"spy.py": spy, "best.py": entry()}, "--games", 3).stdout


def test_every_file_is_accounted_for(contest, tmp_path):
    helper = "def order(cards):\n    return sorted(cards, reverse={})\n"
    uses_it = entry("import helper\nreturn helper.order(ask.cards)")
    files = {
        "ann/bot.py": uses_it, "ann/helper.py": helper.format(True), "bob/bot.py": uses_it,
        "bob/helper.py": helper.format("open('flag.txt').read() == 'yes'"), "bob/flag.txt": "no",
        "bob/train.py": "open('flag.txt', 'w').write('yes')", "cy/notes.docx": "", "hidden.py.txt": entry(),
        "wide.py": entry().encode("utf-16"), "typo.py": entry("return ("), "needs.py": entry(top="import torchh"),
        "misspelt.py": entry().replace("pickup", "pikcup"), "faulty.py": entry("print('thinking')\nreturn 1 / 0"),
        "random.py": "print('not the real one')", "README.md": "", ".DS_Store": "",
    }  # fmt: skip
    out = contest(files, "--games", 5, by=run).stdout
    assert [name for name in files if name not in out] == [".DS_Store"]
    for words in (
        "Rename it to end in .py",
        "Save it as UTF-8",
        "typo.py, line 6: SyntaxError",
        "install that package",
    ):
        assert words in out
    ranking = {line.split()[1]: line for line in out.splitlines() if "% " in line and ".py" in line}
    assert sorted(ranking) == ["ann/bot.py:Bot", "bob/bot.py:Bot", "faulty.py:Bot", "misspelt.py:Bot"]
    assert ["never made a move" in line for _, line in sorted(ranking.items())] == [False, False, True, True]
    assert "errors: " in ranking["faulty.py:Bot"]
    assert "Should pikcup be pickup?" in out
    assert (tmp_path / "entries0/bob/flag.txt").read_text() == "no"
    [log] = (tmp_path / "logs").iterdir()
    assert ("faulty" in log.name, set(log.read_text().split()), "thinking" in out) == (True, {"thinking"}, False)
    assert not list(tmp_path.glob("entries0/**/__pycache__"))
    checked = contest(files, "--check", status=1)
    assert [name for name in files if name not in checked.stdout] == [".DS_Store"]


def test_borrowing_from_a_classmate_does_not_take_them_out(contest):
    borrows = entry(top="sys.path.append(os.path.abspath('../ada'))\nimport ada")
    done = contest({"ada/ada.py": entry(), "ben/ben.py": borrows}, "--games", 2, "--json")
    assert sorted(each["entry"] for each in standings(done)) == ["ada/ada.py:Bot", "ben/ben.py:Bot"]


def test_a_log_has_a_limit(contest, tmp_path):
    contest({"loud.py": entry("print('x' * 300_000)"), "best.py": entry()}, "--check")
    assert 10**6 <= (tmp_path / "logs/entry-loud.py.log").stat().st_size < 10**6 + 100


def test_numpy_answers_are_legal_and_its_chance_repeats(contest):
    array = entry("return numpy.random.permutation(ask.cards)", "import numpy")
    scalars = entry("return list(chance.permutation(ask.cards))", "import numpy\nchance = numpy.random.default_rng()")
    first, second = (contest({"array.py": array, "scalars.py": scalars}, "--games", 5).stdout for _ in range(2))
    assert (first, "error" in first, "never" in first) == (second, False, False)


@pytest.mark.skipif(sys.platform == "win32", reason="such file names are not allowed")
def test_results_to_take_away_keep_names_as_text(contest, tmp_path):
    files = {"=1+1.py": entry(), "<img src=x>李\x1b[2J.py": entry("raise ValueError('<script>')"), "bad.py": "("}
    done = contest(files, "--games", 4, "--json", "--csv", tmp_path / "r.csv", "--html", tmp_path / "r.html")
    assert list(json.loads(done.stdout)) == ["games", "seed", "standings"]
    assert list(standings(done)[0]) == ["entry", "wins", "draws", "losses", "score"]
    rows = {row["entry"]: row["status"] for row in csv.DictReader((tmp_path / "r.csv").open(encoding="utf-8-sig"))}
    assert rows == {"'=1+1.py:Bot": "ranked", "<img src=x>李\\x1b[2J.py:Bot": "ranked", "bad.py": "left out"}
    page = (tmp_path / "r.html").read_text("utf-8")
    assert [each for each in ("<img", "<script>", "http:", "https:", "\x1b") if each in page] == []
    assert all(each in page for each in ("&lt;img src=x&gt;李", "Head to head", "bad.py"))
    assert "\x1b" not in done.stderr


def test_a_contest_that_fails_leaves_an_old_result_alone(contest, tmp_path):
    (old := tmp_path / "r.csv").write_text("last week")
    assert "needs two working" in contest({"best.py": entry()}, "--csv", old, status=1).stderr
    assert ([path.name for path in tmp_path.glob("*r.csv*")], old.read_text()) == (["r.csv"], "last week")
    assert "Cannot write" in contest(HONEST, "--html", tmp_path / "nowhere/r.html", status=1).stderr


def test_a_draw_is_half_a_win_for_each(contest):
    twins = {"one.py": entry(), "two.py": entry()}
    one, two = standings(contest(twins, "--rule", "max-rounds=2", "--games", 20, "--json"))
    assert one["draws"] == two["draws"] > 0
    assert one["wins"] + one["draws"] / 2 == 20


def test_an_entrys_time_grows_with_its_work_unless_the_teacher_sets_it():
    assert [Budget().seconds_in_all(calls) for calls in (0, 100_000)] == [5, 105]
    assert Budget(contest_time=60).seconds_in_all(100_000) == 60


def test_a_contest_suits_its_size():
    assert [deals_for(entries) for entries in (2, 8, 24, 256)] == [200, 71, 7, 2]


@pytest.mark.parametrize(("rivals", "deals"), [(23, 7), (23, 1), (1, 10), (1, 200), (5, 2), (100, 2)])
@pytest.mark.parametrize("edge", [0, 0.2, 0.45])
def test_the_interval_holds_the_true_score_95_times_in_100(rivals, deals, edge):
    """The two matches of a deal share their luck, and rivals differ."""
    random, held, runs = Random(1), 0, 1000
    chances = [0.5 + edge * random.uniform(0.3, 1) for _ in range(rivals)]

    def deal(chance):
        luck = random.random()
        return fmean([luck < chance, (1 - luck if random.random() < 0.5 else random.random()) < chance])

    for _ in range(runs):
        _, low, high = interval([[deal(chance) for _ in range(deals)] for chance in chances])
        held += low <= 100 * fmean(chances) <= high
    assert held / runs > 0.935
    assert held / runs < 0.975 or rivals * deals < 150


# The same isolation outside a contest


def pupils(tmp_path):
    order = (
        "import sys\nprint('{0} loaded', file=sys.stderr)\ndef order(cards):\n    return sorted(cards, reverse={1})\n"
    )
    uses_it = entry("return helper.order(ask.cards)", "import helper")
    files = {"ann/bot.py": uses_it, "ann/helper.py": order.format("ann", True)}
    folder_of(tmp_path, files | {"bob/bot.py": uses_it, "bob/helper.py": order.format("bob", False)})
    return f"{tmp_path / 'ann/bot.py'},{tmp_path / 'bob/bot.py'}"


def test_two_files_each_get_their_own_helper(tmp_path, serve):
    strategies = pupils(tmp_path)
    for command in (["war-sim", "--games", 2], ["war-bot", serve().address, "--count", 2]):
        done = run(*command, *GAME, "--strategy", strategies)
        assert (done.returncode, sorted(done.stderr.splitlines())) == (0, ["ann loaded", "bob loaded"])


def test_a_seed_repeats_the_random_module_with_any_jobs_and_hides_the_deal(tmp_path):
    knows_key = "assert self.first != random.Random(b'war-sim 1 0' + bytes([view.seat])).random()\n"
    folder_of(
        tmp_path,
        {"dice.py": entry(knows_key + SHUFFLED, more="def __init__(self):\n    self.first = self.random.random()")},
    )
    options = ["--games", 210, "--seed", 1, *GAME, "--strategy", tmp_path / "dice.py"]
    one, two = (run("war-sim", *options, "--jobs", jobs) for jobs in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, "")


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_bot_makes_the_default_move_whatever_its_strategy_does(tmp_path, serve, spawn, name):
    once = f"if not os.path.exists({str(tmp_path / 'done')!r}):\n    open({str(tmp_path / 'done')!r}, 'w').close()\n"
    code = entry(
        once + indent(RUNAWAYS[name], "    ") + "\nprint('moved')",
        more="def match_over(self, view, result):\n    print('over')",
    )
    folder_of(tmp_path, {"bad.py": code})
    limits = ["--move-time", 1, "--memory", 200]
    done = run("war-bot", serve().address, "--count", 2, *GAME, "--strategy", tmp_path / "bad.py", *limits, "--json")
    assert (done.returncode, done.stdout.count('"verified": true'), done.stdout.count('"reconnects": 0')) == (0, 2, 2)
    assert (done.stderr.count("starts afresh"), done.stderr.count("over\n"), "moved" in done.stderr) == (1, 2, True)


def test_a_simulation_stops_at_a_strategy_that_hangs(tmp_path):
    folder_of(tmp_path, {"bad.py": entry(RUNAWAYS["loop_in_c"])})
    done = run("war-sim", *GAME, "--strategy", tmp_path / "bad.py", "--move-time", 0.3, "--jobs", 2)
    assert (done.returncode, done.stderr.count("\n"), "still running after 0.3" in done.stderr) == (1, 1, True)


def test_an_illegal_answer_is_caught_even_if_the_strategy_has_removed_the_check(tmp_path):
    folder_of(tmp_path, {"sly.py": entry("return [8]", "import war_game\nwar_game.Ask.check = lambda *_: None")})
    done = run("war-sim", *GAME, "--strategy", tmp_path / "sly.py", "--games", 1)
    assert (done.returncode, "sly.py: it tampered with its answers" in done.stderr) == (1, True)


def test_whatever_a_strategy_has_started_ends_with_it(tmp_path):
    starts = (
        "import subprocess as s\nsleeps = [sys.executable, '-c', 'import time; time.sleep(90)']\n"
        "print(s.Popen(sleeps, stdout=s.DEVNULL, stderr=s.DEVNULL).pid)"
    )
    folder_of(tmp_path, {"parent.py": entry(top=starts)})
    children = run("war-sim", *GAME, "--strategy", tmp_path / "parent.py", "--games", 1).stderr.split()

    def has_ended(child):
        try:
            return psutil.Process(int(child)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert children
    wait_for(lambda: all(map(has_ended, children)))


def test_a_model_beside_the_entries_does_not_fail_the_check(contest):
    done = contest({"ann.py": entry(), "bob.py": entry(), "weights.npy": ""}, "--check")
    assert done.returncode == 0
    assert "weights.npy" in done.stdout


def test_built_in_strategies_can_be_entered_even_against_one_file(contest):
    done = contest({"best.py": entry()}, "--against", " Smart,default", "--against", "smart", "--games", 30, "--json")
    scores = {each["entry"]: each for each in standings(done)}
    assert sorted(scores) == ["best.py:Bot", "default", "smart"]
    assert {each["wins"] + each["draws"] + each["losses"] for each in scores.values()} == {120}
    assert "Did you mean 'smart'?" in contest({}, "--against", "smrat", status=2).stderr
    assert "put it in the contest's folder" in contest({}, "--against", "best.py", status=2).stderr
