"""The steps under "Adding a rule" in docs/architecture.md work as they are written, on a copy of the source."""

import json
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TRY_THE_RULE = """
import json

from war_client.presenter.card_names import card_sign
from war_client.presenter.flows.house_rules import option_items
from war_client.presenter.rules_summary import explain, in_brief, reasons
from war_game.deals import parse_piles
from war_game.match import Match
from war_game.rules import CLASSIC, make_rules
from war_shell.game_options import game_parser


def first_round(rules):
    match = Match(rules, 2, b"key", parse_piles("AS 2S | 7H 3H"))
    return next(reveal for reveal in match.replay([]) if reveal.winner is not None)


rules = make_rules("classic", ["lucky-seven=yes"])
seen = {
    "usual winner": first_round(CLASSIC).winner,
    "winner": first_round(rules).winner,
    "--help": game_parser("war", "", "").format_help(),
    "menu": [item.label for item in option_items(CLASSIC, lambda rules: True)],
    "brief": in_brief(rules),
    "help page": list(explain(rules)),
    "why": list(reasons(rules, first_round(rules), card_sign)),
}
print(json.dumps(seen))
"""


def replace_once(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What a program sees of the new rule, once the steps have been followed."""
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    section = manual.split("## Adding a rule\n")[1].split("\n## ")[0]
    option, twist = re.findall(r"```python\n(.*?)```", section, re.DOTALL)

    folder = tmp_path_factory.mktemp("source")
    game = shutil.copytree(ROOT / "protocol/war_game", folder / "war_game")
    replace_once(game / "options.py", "\n\nOPTIONS:", textwrap.indent(option, "    ") + "\n\nOPTIONS:")
    judge = game / "war/judge.py"
    start_of_list = re.search(r"^TWISTS.* = \[", judge.read_text(encoding="utf-8"), re.MULTILINE)[0]
    replace_once(judge, start_of_list, f"{twist}\n\n{start_of_list}lucky_seven, ")

    # Python looks in the working folder first, so it imports the copy.
    return json.loads(subprocess.check_output([sys.executable, "-c", TRY_THE_RULE], cwd=folder))


def test_the_rule_is_played(seen):
    assert seen["usual winner"] == 0
    assert seen["winner"] == 1


def test_the_commands_list_it(seen):
    assert re.search(r"lucky-seven +Does a seven beat an ace\?", seen["--help"])


def test_the_house_rules_menu_offers_it(seen):
    assert "Lucky seven" in seen["menu"]


def test_the_table_and_its_help_page_tell_of_it(seen):
    assert seen["brief"] == ["A seven beats an ace"]
    assert "While an ace is face up, a seven is the highest card." in seen["help page"]


def test_it_explains_a_round_that_it_decides(seen):
    assert seen["why"] == ["A seven is lucky, so 7♥ beats A♠."]
