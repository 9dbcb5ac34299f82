"""What someone who writes a bot sees when they print what it is given."""

from war_game import Ask, Reveal, View, cards_text
from war_game.cards import parse_card
from war_game.events import Note
from war_game.rules import parse_rules


def cards(text):
    return [parse_card(word) for word in text.split()]


def test_a_question_shows_its_cards_which_stay_integers():
    ask = Ask(3, "play", tuple(cards("7H 10D AS")))
    assert str(ask) == "Ask(n=3, kind=play, cards=[7H 10D AS])"
    assert {type(card) for card in ask.cards} == {int}


def test_a_reveal_shows_only_what_is_in_use():
    stakes = [cards("2C 3C"), cards("4D")]
    notes = [Note("captured", 0, card=cards("QS")[0])]
    reveal = Reveal(5, 4, cards("KH 9C"), [30, 22], 7, 0, down=[], stakes=stakes, notes=notes)
    assert repr(reveal) == (
        "Reveal(n=5, round=4, cards=[KH 9C], counts=[30, 22], pot=7, winner=0, stakes=[2C 3C | 4D], "
        "notes=[Note(kind=captured, seat=0, card=QS)])"
    )
    assert repr(View(parse_rules("original"), 1, reveal)) == f"View(rules='original', seat=1, now={reveal})"


def test_sums_show_numbers_and_an_empty_place_shows_a_dash():
    assert "[11C 12C]" in repr(Ask(1, "answer", (44, 48)))
    assert cards_text([0, 44]) == "- JC"
