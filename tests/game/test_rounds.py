import pytest

from stories import Story, notes, text
from war_game.errors import IllegalMove
from war_game.events import Move


def test_the_best_card_takes_the_pot():
    game = Story("9S 2S | KH 3H")
    reveal = game.step()
    assert (reveal.winner, reveal.pot, reveal.counts) == (1, 2, (1, 3))


def test_a_tie_below_the_best_is_no_war():
    assert Story("5S 2S | 5H 2H | 9D 2D").step().winner == 2


def test_every_seat_joins_a_war_and_an_untied_one_can_win_it():
    game = Story("KS 2S 3S 9S | KH 4H 5H 9H | 2D 6D AD 9D", "face-down=1")
    assert game.step().at_war
    reveal = game.step()
    assert (reveal.winner, reveal.pot, reveal.down) == (2, 9, (1, 1, 1))


def test_face_down_cards_are_shown_only_when_the_round_is_decided():
    game = Story("KS 2S 5S 3S AS | KH 4H 5H 6H 7H", "face-down=1")
    assert not game.step().stakes
    assert not game.step().stakes
    reveal = game.step()
    assert (list(map(text, reveal.stakes)), reveal.wars, reveal.round) == (["2S 3S", "4H 6H"], 2, 1)


@pytest.mark.parametrize(
    ("pickup", "order"),
    [
        ("winner-first", "7H 4H AH 3D 9D 4D 7S 2S 5S"),
        ("loser-first", "3D 9D 4D 7S 2S 5S 7H 4H AH"),
        ("seat-order", "7S 2S 5S 7H 4H AH 3D 9D 4D"),
        ("best-first", "AH 9D 7H 7S 5S 4H 4D 3D 2S"),
    ],
)
def test_pickup_orders(pickup, order):
    game = Story("7S 2S 5S | 7H 4H AH | 3D 9D 4D", f"face-down=1 pickup={pickup}")
    game.round()
    assert game.held(1) == order


def test_seats_are_placed_as_they_go_out_and_share_a_round():
    assert Story("AS AS | 2H | 3D 3D | 4C").finish().places == [1, 3, 2, 3]


def test_the_round_limit_goes_to_most_cards_or_is_a_draw():
    result = Story("AS 2S | 3H 4H 5H 6H 7H", "max-rounds=1").finish()
    assert (result.winner, result.reason, result.rounds) == (1, "round_limit", 1)
    assert Story("AS 2S | 3H 4H 5H 6H", "max-rounds=1 pickup=shuffled").finish().places == [1, 1]


def test_an_endless_cycle_is_a_draw_unless_there_is_a_round_limit():
    deal, rules = "3S | 2S 4S", "face-down=0 pickup=loser-first"
    result = Story(deal, rules).finish()
    assert (result.winner, result.reason) == (None, "endless")
    assert result.rounds < 30
    assert Story(deal, f"{rules} max-rounds=500").finish().rounds == 500


def test_equal_counts_or_a_position_after_a_shuffle_are_no_cycle():
    assert Story("AS 2S KS 3S AS AS | 4H KH 5H QH 6H 2H", "face-down=0").finish().reason == "last_seat"
    game = Story("7S | 7H", "short=restart")
    assert [game.step().counts for _ in range(20)] == [(1, 1)] * 20
    assert game.game.result is None


def test_no_match_runs_past_the_hard_limit():
    # A prisoner could be taken each round, so the repeating position is not a cycle.
    result = Story("3S | 2S 4S", "face-down=0 pickup=loser-first prisoners=yes").finish()
    assert (result.rounds, result.reason) == (100_000, "round_limit")


def test_the_last_rival_resigning_ends_the_match():
    game = Story("KS 2S 3S | KH 4H 5H", "face-down=1")
    game.step()
    assert notes(game.leave(0, "forfeited")) == [("forfeited", 0)]
    assert (game.game.result.winner, game.game.result.counts) == (1, [0, 6])


def test_a_war_goes_on_without_a_seat_that_resigns():
    game = Story("KS 2S 3S | KH 4H 5H 6H | 2D 6D 4D 7D", "face-down=1")
    game.step()
    assert game.leave(0).pot == 5
    reveal = game.step()
    assert (reveal.winner, reveal.pot, reveal.round, text(reveal.stakes[0])) == (1, 9, 1, "")


@pytest.mark.parametrize("pickup", ["shuffled", "winner-first"])
def test_cards_resigned_between_rounds_join_the_next_pot(pickup):
    game = Story("2S 2S 2S | 3H KH 3H | 4D 4D 4D", f"pickup={pickup}")
    game.step()
    game.leave(0)
    reveal = game.step()
    assert (reveal.winner, reveal.counts) == (1, (0, 5, 4))


def test_a_seat_that_left_earlier_is_placed_lower():
    game = Story("AS AS AS | 2H 2H | 3D 3D 3D")
    game.step()
    game.leave(2)
    assert game.finish().places == [1, 2, 3]


def test_resigning_after_a_round_is_later_than_going_out_in_it():
    game = Story("2S | AH AH | 3D 3D")
    game.step()
    game.leave(2)
    assert game.game.result.places == [3, 1, 2]


def test_moves_out_of_place_are_refused():
    game = Story("AS 2S | KH 3H | 4D 5D")
    game.leave(0)
    for move in (Move(2, seat=0), Move(5, seat=1), Move(2, [None] * 3)):
        with pytest.raises(IllegalMove):
            game.match.move(move)
