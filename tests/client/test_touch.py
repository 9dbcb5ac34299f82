"""What the presenter says differently to someone on a phone."""

from msgspec import structs

from person import SCREEN, against_the_house, seated
from war_client.presenter.intents import Adjust
from war_client.presenter.settings import TOUCH
from world import World

PHONE = structs.replace(TOUCH, pace=SCREEN.pace)


def test_the_help_and_the_menu_name_no_key_and_no_fingerprint():
    ada = against_the_house(World(), settings=PHONE)
    assert {item.detail for item in ada.do("menu").menu.items} == {""}
    text = " ".join(ada.pick("Help").menu.text)
    assert "war" in text
    assert "Keys" not in text
    assert "fingerprint" not in text


def test_there_is_no_program_to_quit():
    world = World()
    ada, _ = seated(world, "Ada", settings=PHONE), seated(world, "Ben")
    assert ada.until(lambda: ada.table.felt).do("leave").labels == ["Keep playing", "Resign"]


def test_the_results_say_who_checked_the_match():
    results = against_the_house(World(), "quick", settings=PHONE).play_to_the_results().table.results
    assert results.verdict == "The host's computer checked the shuffle and every card."
    assert results.verdict not in results.spoken  # it is in Help


def test_a_stepper_changes_its_own_amount_wherever_the_cursor_is():
    ada = against_the_house(World(), "casino", players=1, settings=PHONE)
    ada.until(lambda: ada.table.choice).act(Adjust, 1, 1).act(Adjust, 1, 0).act(Adjust, 1, 1)
    assert [option.label for option in ada.table.choice.options] == ["Bet 4", "Tie bet 2"]


def test_a_spoken_question_does_not_say_what_to_type():
    ada = against_the_house(World(), "casino", players=1, settings=PHONE)
    prompt = ada.until(lambda: ada.table.choice).table.prompt
    assert prompt.spoken == prompt.text
    assert "Type" not in prompt.spoken
