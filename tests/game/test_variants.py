import pytest

from stories import Story, notes, text
from war_game.cards import is_red, parse_card
from war_game.errors import IllegalMove
from war_game.match import Match
from war_game.rules import parse_rules


@pytest.mark.parametrize(
    ("rules", "seats", "each"), [("classic", 2, 26), ("classic", 3, 17), ("jokers", 4, 13), ("bettelmann", 2, 16)]
)
def test_deals_are_even(rules, seats, each):
    assert Match(parse_rules(rules), seats, b"").opening().counts == (each,) * seats


def test_by_colour_deals_red_against_black():
    holdings = Match(parse_rules("tod-und-leben"), 2, b"").game.holdings
    assert [set(map(is_red, holding.pile)) for holding in holdings] == [{True}, {False}]


def test_a_joker_beats_an_ace_ties_a_joker_and_is_worst_in_peace():
    assert Story("JK | AS").step().winner == 0
    assert Story("JK 2S | JK 3S").step().at_war
    assert Story("JK | AS", "low-wins=yes").step().winner == 1


def test_best_first_in_peace_is_lowest_first():
    game = Story("9S | 3H | 5D", "low-wins=yes pickup=best-first")
    game.step()
    assert game.held(1) == "3H 5D 9S"


@pytest.mark.parametrize("pickup", ["shuffled", "winner-first"])
def test_a_two_forces_war_against_an_ace(pickup):
    assert Story("2S 5H 9C | AD 6H 4C", f"twos-war=yes face-down=1 pickup={pickup}").round().winner == 0


def test_a_two_turned_inside_a_war_declares_another_but_a_face_down_one_does_not():
    assert Story("7S 5S 2S 2H 9S | 7H 5H 8H 2D 4H", "twos-war=yes face-down=1").round().wars == 2


def test_a_standing_two_declares_nothing():
    reveal = Story("2S | 9H 3H 4H 5H 6H", "twos-war=yes face-down=1").round()
    assert (reveal.wars, reveal.winner) == (1, 1)


def test_a_two_declares_nothing_when_nobody_has_a_card():
    assert Story("2S | 9H", "twos-war=yes").finish().wars == 0


def test_an_underdog_steals_even_from_a_winner_with_a_jack():
    reveal = Story("7S JS 3S | 7H JH AH", "underdog=yes face-down=1").round()
    assert (reveal.winner, notes(reveal)[0]) == (0, ("underdog", 0))


def test_only_a_jack_laid_for_the_deciding_reveal_steals():
    assert Story("7S JS 8S 2S 3S | 7H 2H 8H 2D AH", "underdog=yes face-down=1").round().winner == 1
    assert Story("7S JS 8S | 7H 2H 8H 2D AH", "underdog=yes face-down=1").round().winner == 1


def test_among_underdogs_the_best_card_steals_and_then_the_first_after_the_winner():
    assert Story("7S JS 4S | 7H 2H AH | 2D JD 3D", "underdog=yes face-down=1").round().winner == 0
    assert Story("7S JS 3S | 7H 2H AH | 2D JD 3D", "underdog=yes face-down=1").round().winner == 2


def test_a_side_pile_counts_and_becomes_the_pile():
    game = Story("AS | 2H 3H 4H", "winnings=side-pile")
    assert game.step().counts == (2, 2)
    assert not game.game.holdings[0].pile
    assert text(game.step().cards[:1]) in ("AS", "2H")


def test_scored_cards_are_not_played_again():
    result = Story("AS 7S 9S | KH 8H 8D", "winnings=scored face-down=0").finish()
    assert (result.winner, result.counts, result.rounds) == (0, [4, 2], 3)


def test_scored_cards_join_the_pot_when_their_owner_resigns():
    game = Story("AS 2S | 3H KH | 4D 5D", "winnings=scored")
    game.step()
    game.leave(0)
    assert game.finish().counts == [0, 6, 0]


def test_a_last_tie_is_split_when_scoring():
    assert Story("AS 7S 8S | KH 7H 8H", "winnings=scored face-down=0").finish().counts == [4, 2]


def test_the_winner_orders_the_pot_in_secret():
    game = Story("AS 2S | 3H 4H", "pickup=chosen")
    game.step()
    reveal = game.step("3H AS")
    assert (game.held(0), reveal.cards, reveal.notes) == ("2S 3H AS", (), ())


def test_an_illegal_answer_changes_nothing():
    game = Story("AS 2S | 3H 4H", "pickup=chosen")
    game.step()
    for wrong in ("AS AS", "AS", "AS 3H 2S"):
        with pytest.raises(IllegalMove):
            game.step(wrong)
    game.step("AS 3H")
    assert game.held(0) == "2S AS 3H"


def test_a_winner_that_leaves_before_choosing_takes_its_winnings_into_the_next_pot():
    game = Story("AS 2S | 3H 4H | 5D 9D", "pickup=chosen")
    game.step()
    game.leave(0)
    assert game.step().counts == (0, 0, 6)


def test_a_prisoner_is_any_card_that_another_seat_laid():
    game = Story("7S 2S KS 4S | 7H AH 3H 5H", "prisoners=yes face-down=1")
    game.round()
    assert text(game.ask(0).cards) == "3H 7H AH"
    reveal = game.step("AH")
    assert (text(reveal.prisoners[0]), reveal.counts) == ("AH", (7, 1))


@pytest.mark.parametrize(("rival", "held"), [("4H", ["2S KS 9H 4H", "5H"]), ("AH", ["KS", "5H AH 9H 2S"])])
def test_the_card_that_a_prisoner_replaces_returns_on_a_win_and_is_lost_otherwise(rival, held):
    game = Story(f"KS 2S | 9H {rival} 5H", "prisoners=yes")
    game.step()
    game.step("9H")
    reveal = game.step("9H")
    assert not reveal.stakes
    assert parse_card("2S") not in game.ask(reveal.winner).cards
    game.step()
    assert [game.held(0), game.held(1)] == held


def test_cards_set_aside_return_in_their_old_order():
    game = Story("KS KD 2S 3S 4S | 9H AH 9D 2H 5H 6H", "prisoners=yes face-down=0")
    game.game.holdings[0].prisoners += map(parse_card, ["9S", "AS", "AD"])
    game.step("9S"), game.step("AS"), game.step("AD"), game.step()
    assert game.held(0).startswith("KS KD 2S 3S 4S")


def test_prisoners_are_laid_oldest_first_when_the_pile_is_empty():
    game = Story("7S | 7H 2H 3H 4H", "prisoners=yes face-down=1")
    game.game.holdings[0].prisoners += map(parse_card, ["5S", "AS", "6S"])
    game.step()
    reveal = game.step("6S")
    assert (text(reveal.stakes[0]), text(reveal.cards), text(reveal.prisoners[0])) == ("5S", "6S 3H", "AS")


def test_a_hand_is_chosen_from_and_drawn_back_at_once():
    game = Story("2S 3S AS 4S 5S | 9H 8H 7H 6H", "hand=3")
    assert text(game.ask(0).cards) == "2S 3S AS"
    assert text(game.step("AS").cards) == "AS 9H"
    assert text(game.ask(0).cards) == "2S 3S 4S"


def test_with_a_hand_the_loser_of_a_war_takes_the_tied_cards():
    game = Story("7S 2S 2S 2S 3S 3S 3S AS | 7H 2H 2H 2H 3H 3H 3H KH", "hand=3")
    reveal = game.round()
    assert (reveal.winner, reveal.pot, game.held(1)) == (0, 8, "2H 2H 2H 7H 7S")


def test_war_cards_come_from_the_pile_and_then_the_oldest_in_the_hand():
    reveal = Story("7S 2S 3S 4S 5S | 7H 2H 3H 4H 5H 6H 8H 9H", "hand=3").round()
    assert (text(reveal.stakes[0]), text(reveal.cards)) == ("5S 2S 3S", "4S 9H")


def test_with_more_seats_the_worst_card_is_the_loser():
    reveal = Story("7S 9S | 7H AH | 2D 3D", "hand=3 face-down=0").round()
    assert reveal.counts == (0, 4, 2)


def test_of_equal_worst_cards_the_loser_is_the_first_after_the_winner():
    assert Story("7S 3S | 7H AH | 2D 3D", "hand=3 face-down=0").round().counts == (0, 4, 2)


def test_an_underdog_is_settled_before_the_loser():
    assert Story("7S JS 3S | 7H 2H AH", "hand=3 face-down=1 underdog=yes").round().counts == (4, 2)
