"""A contest's page, opened as a file, and the matches that can be watched in it."""

import gzip
import json
import re
from base64 import b64decode

import pytest

from in_process import call
from war_game import rank

HIGHEST = """
from war_game import Strategy

class Bot(Strategy):
    def play(self, view, ask):
        return max(ask.cards)
"""


def results_page(folder, variant, *against, source=HIGHEST):
    (folder / "entries").mkdir()
    (folder / "entries" / "<b>&'high.py".translate({ord("<"): "(", ord(">"): ")"})).write_text(source)
    options = [
        "--variant",
        variant,
        "--rule",
        "max-rounds=60",
        "--games",
        6,
        "--seed",
        1,
        "--against",
        ",".join(against),
    ]
    done = call("war-sim", "--contest", "entries", *options, "--html", "results.html", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "results.html"


def matches_in(page):
    packed = re.findall(r'id="packed-match-\d+">(.*?)<', page.read_text("utf-8"))
    return [json.loads(gzip.decompress(b64decode(each))) for each in packed]


async def test_any_pairing_leads_to_a_match_with_each_bots_choices(tab, tmp_path):
    viewer = await tab(results_page(tmp_path, "original", "smart", "default").as_uri())
    page = viewer.page
    assert await page.locator(".grid a").count() == 6
    await viewer.tap(""".grid a[title="Watch (b)&'high.py:Bot against default"]""")
    await viewer.see("dialog[open] h2:has-text('Round 1 of')")
    highest, default = ".seat:has-text('high.py')", ".seat:has(bdi:text-is('default'))"
    for _ in range(2):
        hand = await viewer.cards(f"{highest} .offered")
        assert (len(hand), await viewer.cards(f"{highest} .laid")) == (3, [max(hand)])
        assert await page.locator(f"{highest} [data-chosen]").get_attribute("data-card") == str(max(hand))
        assert "Makes no choice" in await page.inner_text(f"{default} .decision")
        await viewer.tap('[data-control="war"]')
        assert "A tie. War!" in await page.inner_text(".story")

    await page.keyboard.press("Home")
    await viewer.see("h2:has-text('Round 0 of')")
    await viewer.tap('[data-control="play"]')
    await viewer.see("h2:has-text('Round 1 of')")
    await page.keyboard.press("End")
    assert re.fullmatch(r"Round (\d+) of \1", await page.inner_text("dialog h2"))
    assert await page.evaluate("watching.scrollWidth - watching.clientWidth") == 0
    await page.go_back()
    await viewer.see("dialog:not([open])")


@pytest.mark.parametrize("variant", ["original", "tactical", "prisoners", "casino", "fractions"])
def test_every_game_can_be_watched_and_the_cards_shown_are_the_pot(tmp_path, variant):
    matches = matches_in(results_page(tmp_path, variant, "smart", "random"))
    assert len(matches) == 3
    for match in matches:
        assert any(seat["decision"] for step in match["steps"] for seat in step["seats"])
        for step in match["steps"]:
            if variant == "tactical" and step["winner"] is not None and "no cards" not in step["story"]:
                laid = [card for seat in step["seats"] for card in seat["laid"]]
                assert f"takes {len(laid)} cards" in step["story"]
                assert all(map(rank, laid))


def test_the_match_is_one_that_the_better_bot_won(tmp_path):
    matches = matches_in(results_page(tmp_path, "original", "smart", "default"))
    [match] = [each for each in matches if sorted(each["names"]) == ["default", "smart"]]
    assert match["ending"].startswith("smart wins!")


def test_a_crash_is_told_from_a_choice_and_a_card_at_stake_is_on_the_table(tmp_path):
    crashes = HIGHEST.replace("def play", "def capture") + "    def prisoner(self, view, ask):\n        return 1 / 0\n"
    [match] = matches_in(results_page(tmp_path, "prisoners", "random", source=crashes))
    own = 1 - match["names"].index("random")
    errors = {step["seats"][own]["error"] for step in match["steps"] if "no prisoner" in step["seats"][own]["decision"]}
    assert errors == {"ZeroDivisionError: division by zero"}
    staked = next(step for step in match["steps"] if "also loses the top card" in step["story"])
    assert f"takes {sum(len(seat['laid']) for seat in staked['seats'])} cards" in staked["story"]
