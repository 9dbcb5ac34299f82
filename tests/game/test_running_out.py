"""Every case of a seat that is short when a war is declared, at two seats and at more."""

from stories import Story, notes, text


def test_last_card_goes_face_up():
    game = Story("7S 2S AS | 7H 3H 4H 5H 6H 8H")
    assert notes(game.step()) == [("short", 0)]
    reveal = game.step()
    assert (text(reveal.cards), reveal.down, reveal.winner) == ("AS 6H", (1, 3), 0)


def test_last_card_with_nothing_to_lay_stands_and_can_win():
    reveal = Story("7S | 7H 3H 4H 5H 6H 8H").round()
    assert (text(reveal.cards), reveal.winner, reveal.counts) == ("7S 6H", 0, (6, 1))


def test_last_card_stands_through_a_double_war():
    reveal = Story("7S | 7H 2H 7D 3H 9H", "face-down=1").round()
    assert (reveal.wars, reveal.winner, notes(reveal)) == (2, 1, [("out", 0)])


def test_last_card_of_an_untied_seat_stands_too():
    assert Story("9S 2S 3S | 9H 2H 4H | 8D", "face-down=1").round().winner == 2


def test_an_unbreakable_tie_at_two_seats_is_a_draw():
    result = Story("7S | 7H").finish()
    assert (result.winner, result.reason, result.wars) == (None, "no_cards", 1)


def test_an_unbreakable_tie_is_a_draw_only_among_the_tied():
    assert Story("7S | 7H | 2D").finish().places == [1, 1, 3]


def test_an_unbreakable_tie_gives_a_lone_remaining_seat_the_pot_without_laying():
    game = Story("7S | 7H | 2D 3D")
    reveal = game.step()
    assert (reveal.winner, reveal.pot, game.game.result.places) == (2, 3, [2, 2, 1])


def test_an_unbreakable_tie_lets_several_remaining_seats_go_on():
    game = Story("7S | 7H | 2D 3D 9D 4D | 3C 4C 5C 6C", "face-down=1")
    assert game.step().out == (0, 1)
    reveal = game.step()
    assert (reveal.winner, reveal.pot, reveal.wars) == (2, 8, 1)


def test_exactly_enough_is_not_short():
    assert Story("7S 2S AS | 7H 2H 3H 4H", "face-down=1 short=lose").round().winner == 0


def test_lose_gives_the_other_seat_everything_without_laying():
    game = Story("7S AS | 7H 2H 3H", "face-down=1 short=lose")
    reveal = game.step()
    assert (reveal.winner, reveal.counts, notes(reveal), game.game.wars) == (1, (0, 5), [("cannot_pay", 0)], 1)


def test_lose_leaves_the_others_to_fight_for_its_cards():
    reveal = Story("7S AS | 7H 2H 3H 4H | 2D 3D 9D", "face-down=1 short=lose").round()
    assert (reveal.winner, reveal.counts) == (2, (0, 1, 8))


def test_lose_when_all_are_short_goes_to_most_cards():
    assert Story("7S 2S | 7H 2H 3H", "short=lose").finish().winner == 1
    assert Story("7S 2S | 7H | 2D 3D 4D", "short=lose").finish().places == [2, 2, 1]


def test_lose_with_equal_most_is_a_draw_among_those():
    assert Story("7S 2S | 7H 2H", "short=lose").finish().places == [1, 1]
    assert Story("7S 2S | 7H | 2D 3D", "short=lose").finish().places == [1, 3, 1]


def test_restart_deals_everything_again_and_the_rounds_go_on():
    game = Story("7S | 7H 2H 3H 4H 5H 6H", "short=restart")
    reveal = game.step()
    assert (reveal.counts, reveal.pot, reveal.at_war, reveal.winner) == ((3, 3), 0, False, None)
    assert len(game.game.unused) == 1
    assert game.step().round == 2


def test_restart_deals_only_to_seats_still_in():
    game = Story("2S | AH 7H | 3D 7D 4D 5D 6D 8D 9D | 4C 5C 6C 8C 9C 10C", "short=restart face-down=5")
    game.step()
    assert game.step().counts == (0, 5, 5, 5)


def test_reload_gives_what_is_lacking_to_the_bottom():
    game = Story("7S 2S | 7H AH KH QH 3H 4H 5H 6H", "short=reload")
    reveal = game.step()
    assert (game.held(0), reveal.notes[0].count, reveal.notes[0].other) == ("2S AH KH QH", 3, 1)
    assert game.step().winner == 0


def test_reload_comes_from_the_lowest_richest_seat_in_seat_order():
    game = Story("7S | 7H 2H 3H 4H 5H 6H | 2D 8D | 3C 2C 3C 4C 5C 6C", "face-down=1 short=reload")
    game.step()
    assert [game.held(seat) for seat in range(3)] == ["2H 3H", "5H 6H", "8D 4H"]


def test_reload_that_the_giver_cannot_afford_falls_back_to_last_card():
    game = Story("7S | 7H 2H 3H 4H", "face-down=1 short=reload")
    assert (notes(game.step()), game.held(0)) == ([("short", 0)], "")
    game = Story("7S | 7H 2H 3H 4H 5H 6H | 2D", "face-down=1 short=reload")
    assert game.step().counts == (0, 5, 0)


def test_reload_fills_a_hand_first():
    game = Story("7S 2S | 7H 2H 3H 4H AH KH QH JH 9H 8H 6H", "short=reload hand=3")
    game.step()
    assert (text(game.game.holdings[0].hand), text(game.game.holdings[0].pile)) == ("2S AH KH", "QH")


def test_draw_is_among_all_seats_still_in():
    assert Story("7S | 7H 2H 3H 4H 5H", "short=draw").finish().places == [1, 1]
    assert Story("2S | 3H 7H | 4D 7D | AC 2C 3C 4C 5C", "short=draw").finish().places == [4, 1, 1, 1]
