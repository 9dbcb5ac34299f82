"""What people really type gives the clean result, or a sentence that names the cause."""

import pytest

from stories import text
from war_game.deals import parse_piles
from war_game.errors import BadInput
from war_game.rules import VARIANTS, make_rules, parse_rules
from war_protocol.text import clean, parse_address, table_code


def test_cards():
    assert list(map(text, parse_piles(" 10d, TD;A♠ a♥️ |jk,Joker  qc"))) == ["10D 10D AS AH", "JK JK QC"]


@pytest.mark.parametrize(("deal", "cause"), [("AS 1X | 2C", "'1X'"), ("AS KH", r"\|"), ("AS | ", "Seat 2")])
def test_bad_deals(deal, cause):
    with pytest.raises(BadInput, match=cause):
        parse_piles(deal)


def test_rules_ignore_case_spaces_and_separators():
    typed = make_rules(" Tod und_Leben ", ["Face_Down = 1", "LOW WINS:True", "deal=By Color"])
    assert typed == parse_rules("tod-und-leben face-down=1 low-wins=yes")


@pytest.mark.parametrize("variant", VARIANTS)
def test_rules_survive_being_written(variant):
    rules = make_rules(variant, ["max-rounds=7" if VARIANTS[variant].rules.rescue else "max-rounds=0"])
    assert (parse_rules(rules.text), parse_rules(rules.text).variant) == (rules, variant)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("clasic", "Did you mean 'classic'"),
        ("classic facedown=1", "Did you mean 'face-down'"),
        ("classic short=loose", "Did you mean 'lose'"),
        ("classic face-down=6", "0 to 5"),
        ("classic face-down", "needs a value"),
        ("original prisoners=yes", "hand=3.*prisoners=yes"),
        ("underdog face-down=0", "underdog=yes.*face-down=0"),
        ("tod-und-leben jokers=1", "deal=by-colour.*jokers=1"),
        ("tactical winnings=scored", "pickup=chosen.*winnings=scored"),
        ("casino jokers=1", "jokers.*casino"),
        ("classic decks=2", "decks.*classic"),
    ],
)
def test_bad_rules(rules, cause):
    with pytest.raises(BadInput, match=cause):
        parse_rules(rules)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Den.local ", "den.local:7727"),
        ("10.0.0.2 : 99", "10.0.0.2:99"),
        ("10.0.0.2 99", "10.0.0.2:99"),
        ("[::1]:99", "[::1]:99"),
        ("::1", "[::1]:7727"),
        ("tcp://den:99/", "den:99"),
    ],
)
def test_addresses(typed, address):
    assert str(parse_address(typed)) == address


@pytest.mark.parametrize("typed", ["", "den:", "den:0", "den:70000", "den:http", "7727", "a b c", "[::1"])
def test_bad_addresses(typed):
    with pytest.raises(BadInput):
        parse_address(typed)


def test_table_codes_ignore_case_and_separators():
    assert table_code(" Room_4 ") == table_code("ROOM 4") == "ROOM-4"


def test_names_keep_any_script_and_lose_control_characters():
    assert clean("山田\x1b[2J\u202e  Zoe\u0308\n\x9b") == "山田[2J Zoë"
