"""The rescue, playing for points, times tables, and numbers up to 12."""

from types import SimpleNamespace

import pytest

from stories import Story, notes, text
from war_game.bots import Smart
from war_game.cards import rank
from war_game.deals import parse_piles
from war_game.errors import BadInput
from war_game.events import Move, Note
from war_game.match import Match
from war_game.names import game_name
from war_game.rules import VARIANTS, make_rules, parse_rules, split_settings

RESCUE = "rescue=2 max-rounds=9"


def maths(deal, rules, variant="products"):
    rules = make_rules(variant, ["pickup=winner-first", *rules.split()])
    piles = parse_piles(deal, rules)
    return Match(rules, len(piles), b"key", piles)


def answer(match, *right):
    """Play one reveal, in which just these seats answer rightly."""
    assert not match.run(1)
    choices = [None] * len(match.game.seats)
    for seat in right:
        first, second = match.asks[seat].cards
        choices[seat] = rank(first) * rank(second)
    return match.move(Move(match.game.n + 1, choices))


def test_the_new_variants_are_as_the_rules_say():
    assert VARIANTS["family"].rules == make_rules(
        "classic", ["face-down=1", "twos-war=yes", "rescue=6", "max-rounds=30"]
    )
    assert VARIANTS["times"].rules == make_rules("products", ["rescue=8", "score=points"])


# The rescue


def test_the_richest_gives_from_the_top_of_its_pile():
    story = Story("KS 3S 4S 5S 6S | 2H", RESCUE)
    reveal = story.step()
    assert reveal.notes == (Note("rescue", 1, 0, 2),)
    assert reveal.counts == (4, 2)
    assert story.held(1) == "3S 4S"
    assert not reveal.out


def test_it_gives_at_most_half_rounded_down():
    story = Story("KS 3S 4S 5S | 2H", "rescue=6 max-rounds=9")
    assert story.step().counts == (3, 2)


def test_each_rescue_looks_for_the_richest_again_and_the_lowest_seat_breaks_a_tie():
    story = Story("2C | 3C 4C 5C 6C 7C 8C | KS 9C | 2H", RESCUE)
    reveal = story.step()
    assert reveal.notes == (Note("rescue", 0, 1, 2), Note("rescue", 3, 2, 2))


def test_after_the_last_round_an_empty_seat_is_still_in():
    story = Story("KS 3S | 2H | 3H 4H", "rescue=2 max-rounds=1")
    reveal = story.step()
    assert reveal.counts == (4, 0, 1)
    assert not reveal.out
    assert story.game.result.reason == "round_limit"
    assert story.game.result.places == [1, 3, 2]


def test_a_hand_is_filled_first():
    story = Story("KS 3S 4S 5S 6S 7S 8S 9S 10S | 2H", "hand=3 rescue=4 max-rounds=9")
    story.step("KS")
    assert text(story.game.holdings[1].hand) == "6S 7S 8S"
    assert text(story.game.holdings[1].pile) == "9S"


def test_it_comes_after_the_winners_choices():
    story = Story("KS | 2H", f"pickup=chosen {RESCUE}")
    assert story.step().counts == (2, 0)
    assert notes(story.step("2H KS")) == [("rescue", 1)]
    assert story.held(1) == "2H"


def test_it_comes_at_once_if_the_winner_leaves_without_choosing():
    story = Story("KS | 2H | 3H 4H 5H", f"prisoners=yes {RESCUE}")
    story.step()
    assert notes(story.leave(0)) == [("resigned", 0), ("rescue", 1)]


def test_those_left_with_nothing_by_a_leaver_draw():
    story = Story("KS | 2H | 3H", f"prisoners=yes {RESCUE}")
    story.step()
    story.leave(0)
    assert story.game.result.places == [3, 1, 1]


def test_someone_who_has_left_is_not_rescued():
    story = Story("KS 3S 4S | 2H 5H | 3H 4H", RESCUE)
    story.leave(2)
    assert not story.step().notes


def test_seats_that_a_tie_leaves_with_nothing_sit_out_the_round():
    story = Story("KS | KH | 2C 3C 9C 5C | 2D 3D 4D 5D", f"face-down=1 {RESCUE}")
    war = story.step()
    assert war.sitting_out == (0, 1)
    assert not war.out
    end = story.step()
    assert end.winner == 2
    assert notes(end) == [("rescue", 0), ("rescue", 1)]


def test_if_nobody_can_break_a_tie_each_takes_back_its_own_cards():
    story = Story("KS 3S 7S | KH 4H 7H", f"face-down=1 {RESCUE}")
    reveal = story.round()
    assert reveal.winner is None
    assert story.game.result is None
    assert story.held(0) == "KS 3S 7S"
    assert story.held(1) == "KH 4H 7H"


def test_a_seat_that_can_be_given_nothing_is_out():
    story = Story("KS | 2H | 3H 4H", f"prisoners=yes {RESCUE}")
    story.step()
    assert notes(story.leave(0)) == [("resigned", 0), ("out", 1)]
    assert story.game.result.winner == 2


def test_in_maths_the_half_is_rounded_down_to_pairs():
    match = maths("9 9 5 5 | 2 2", "rescue=8")
    assert answer(match).counts == (4, 2)


# Points


def test_a_pot_is_a_point_and_points_come_before_cards():
    story = Story("KS KC 5S 2S 3S | 2H 3H 5H 4H AH", "face-down=1 score=points max-rounds=3")
    result = story.finish()
    assert result.points == [2, 1]
    assert result.counts == [4, 6]
    assert result.winner == 0


def test_cards_part_those_who_are_level_on_points():
    story = Story("KS 5S 2S 3S | 2H 5H 4H AH", "face-down=1 score=points max-rounds=2")
    assert story.finish().winner == 1


def test_each_right_answer_is_a_point_once():
    match = maths("3 4 | 2 6 1 1 2 2", "score=points")
    assert answer(match, 0, 1).points == (1, 1)
    assert answer(match, 1).points == (2, 2)  # the pair left standing wins the pot, and is not answered again


def test_the_lead_of_a_resigned_match_is_in_points():
    story = Story("KS KC 5S | 2H 3H 5H", "score=points max-rounds=9")
    story.step()
    story.leave(1)
    assert story.match.last_standing() == [1, 0]


def test_cards_give_no_lead_when_nobody_has_a_point():
    match = maths("3 4 5 5 | 2 6 1 1 2 2", "score=points")
    answer(match)
    match.move(Move(match.game.n + 1, seat=1, why="resigned"))
    assert match.last_standing() == [0, 0]


# Times tables and high numbers


def test_everyone_multiplies_one_card_by_the_same_number():
    match = maths("3 9 2 | 4 5 6", "tables=7 face-down=1")
    reveal = answer(match, 0, 1)
    assert reveal.second == (28, 28)
    assert reveal.values == (21, 28)
    assert reveal.pot == 2
    assert reveal.counts == (2, 4)


def test_the_number_is_drawn_from_all_that_were_given():
    match = Match(parse_rules("times tables=2+5+10 max-rounds=60"), 2, b"key")
    numbers = set()
    while not match.game.result:
        numbers |= {rank(card) for card in answer(match).second if card}
    assert numbers == {2, 5, 10}


def test_a_card_left_standing_keeps_its_product():
    match = maths("6 | 6 1 2", "tables=2+3+4+5 face-down=1")
    first = answer(match)
    assert answer(match).values[0] == first.values[0]


@pytest.mark.parametrize("typed", ["2+5+10", "10,5,2", "2, 5, 10", "2 5 10 5", " 2;5;10 "])
def test_tables_are_read_as_people_type_them(typed):
    assert make_rules("times", [f"tables={typed}"]).title == "times tables=2+5+10"


def test_a_game_is_named_by_its_tables():
    assert game_name(parse_rules("times tables=2+5")) == "2 and 5 times tables"


def test_the_numbers_deck_goes_up_to_twelve():
    match = Match(parse_rules("sums highest=12"), 4, b"key")
    assert sorted(rank(card) for holding in match.game.holdings for card in holding.pile)[-8:] == [11] * 4 + [12] * 4


def test_a_deal_writes_high_numbers_either_way():
    rules = parse_rules("sums highest=12")
    assert parse_piles("11D 12 | 1 2", rules) == parse_piles("JD Q | A 2", rules)


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("classic rescue=6", "max-rounds"),
        ("classic score=points", "max-rounds"),
        ("family winnings=scored", "rescue=6"),
        ("family short=lose", "rescue=6"),
        ("family short=draw", "rescue=6"),
        ("times rescue=5", "maths=product"),
        ("quick score=points wars-to-win=3", "score=points"),
        ("quick score=points winnings=scored", "score=points"),
        ("sums tables=7", "maths=sum"),
        ("times tables=1", "2 to 12"),
        ("times tables=2-5", "2+5+10"),
        ("family highest=12", "deck=numbers"),
    ],
)
def test_a_mix_that_makes_no_sense_is_refused_by_name(rules, named):
    with pytest.raises(BadInput) as refusal:
        parse_rules(rules)
    assert named in str(refusal.value)


def test_with_tables_odd_numbers_of_cards_are_allowed():
    assert parse_rules("times tables=3 rescue=5 face-down=1").cards_up == 1


def test_commas_between_tables_do_not_split_the_setting():
    assert split_settings("tables=2, 5,10, max-rounds=5") == ["tables=2, 5,10", "max-rounds=5"]


@pytest.mark.parametrize("seed", range(10))
def test_the_hard_bot_follows_the_cards_of_a_rescue(seed):
    rules = parse_rules("original face-down=0 rescue=6 max-rounds=80")
    match = Match(rules, 4, bytes([seed]))
    bot = Smart()
    view = SimpleNamespace(rules=rules)
    while not match.game.result:
        reveal = (match.run(1) or [match.move(Move(match.game.n + 1, [None] * 4))])[0]
        bot.see(view, reveal)
        for seat in [note.seat for note in reveal.notes if note.kind == "rescue"]:
            holding = match.game.holdings[seat]
            held = [*holding.hand, *holding.pile]
            assert len(bot.won[seat]) == len(held)
            assert all(card in pot or len(pot) < 2 for card, pot in zip(held, bot.won[seat], strict=True))
