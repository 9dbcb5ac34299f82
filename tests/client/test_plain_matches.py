"""Whole matches as plain mode reads them out, on the virtual clock."""

import pytest

from person import seated
from spoken import check_a_match_was_read_out
from war_client.plain.app import Plain
from war_client.plain.narrator import Narrator
from war_game.rules import VARIANTS
from world import World


@pytest.mark.parametrize("variant", VARIANTS)
def test_enter_alone_plays_every_variant(variant):
    said = []
    narrator = Narrator(said.append, scripted=True)
    settings = Plain(ascii_only=False, bell=False).settings
    ada = seated(World(), "Ada", f"{variant} max-rounds=15", 2, settings, house=["smart"], open="private")
    ada.on_view = narrator.tell_story
    for _ in range(200):
        ada.until(lambda: ada.view.ready and narrator.awaits_line(ada.view))
        narrator.tell_prompt(ada.view)
        if ada.table.results:
            break
        ada.send(narrator.take(ada.view, ""))
    check_a_match_was_read_out("\n".join(said), variant)
