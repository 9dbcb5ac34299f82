import pytest

from war_game.cards import parse_card
from war_game.errors import IllegalMove
from war_game.events import Move
from war_game.match import Match
from war_game.rules import parse_rules


def casino(cards, rules="", seats=1):
    match = Match(parse_rules(f"casino {rules}"), seats, b"")
    match.game.shoe = [parse_card("2C")] * 200 + [parse_card(card) for card in reversed(cards.split())]
    return match


def answer(match, *choices):
    match.run()
    return match.move(Move(match.game.n + 1, list(choices)))


def test_higher_wins_and_lower_loses_against_one_house_card():
    assert answer(casino("KS 3S 9H", seats=2), [10, 1], None).counts == (109, 98)


@pytest.mark.parametrize(
    ("war", "rules", "chips"),
    [("KS 9H", "", 110), ("9S 9H", "", 110), ("9S 9H", "tie-bonus=yes", 120), ("3S 9H", "", 80)],
)
def test_a_war_burns_three_cards_and_wins_one_bet_or_loses_two(war, rules, chips):
    match = casino(f"7S 7H AS AS AS {war}", rules)
    assert answer(match, [10, 0]).at_war
    assert answer(match, None).counts == (chips,)


def test_the_tie_bet_pays_ten_and_surrender_costs_half():
    match = casino("7S 7H")
    assert answer(match, [10, 3]).counts == (130,)
    assert answer(match, 0).counts == (125,)


def test_a_seat_that_cannot_raise_surrenders():
    reveal = answer(casino("7S 7H"), [60, 0])
    assert (reveal.counts, reveal.at_war) == ((70,), False)
    assert answer(casino("7S 7H"), [50, 0]).at_war


@pytest.mark.parametrize("bet", [[3, 0], [0, 0], [102, 0], [100, 1], [2, -1], [2], 2, [True, True]])
def test_illegal_bets(bet):
    with pytest.raises(IllegalMove):
        answer(casino("KS 2H"), bet)


def test_a_seat_that_cannot_bet_is_out_and_most_chips_wins():
    match = casino("3S 4S 9H KS 9D", "max-rounds=2", seats=2)
    assert answer(match, [98, 1], None).out == (0,)
    answer(match, None, None)
    assert match.game.result.places == [2, 1]


@pytest.mark.parametrize(("cards", "winner"), [("KS 9H", 0), ("3S 9H", None)])
def test_a_lone_seat_wins_only_if_it_is_ahead(cards, winner):
    match = casino(cards, "max-rounds=1")
    answer(match, None)
    assert match.game.result.winner == winner


@pytest.mark.parametrize(("left", "shuffled"), [(78, False), (77, True)])
def test_the_shoe_is_shuffled_below_a_quarter(left, shuffled):
    match = casino("KS 9H")
    del match.game.shoe[:-left]
    answer(match, None)
    assert (len(match.game.shoe) == 310) is shuffled
