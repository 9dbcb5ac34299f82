"""The results of someone who plays Casino War with only the house."""

from person import against_the_house
from world import World


def test_resigning_is_a_win_for_the_house_and_no_draw():
    ada = against_the_house(World(), "casino", players=1)
    ada.until(lambda: ada.table.choice).do("flip")
    ada.do("leave").pick("Resign")
    ada.until(lambda: ada.table.results or "results" in ada.actions)
    if not ada.table.results:
        ada.do("results")
    assert ada.table.results.headline == "The house wins."
