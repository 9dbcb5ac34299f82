"""The house rules, each with its awkward corners."""

import pytest

from stories import Story, notes
from war_game.errors import BadInput
from war_game.match import Match
from war_game.rules import parse_rules

TIED = "face-down=1 fight=tied"


def test_as_laid_takes_a_card_from_each_seat_in_turn():
    game = Story("5S 2S 3S | 5H 2H 9H", "face-down=1 pickup=as-laid")
    game.finish()
    assert game.held(1) == "5S 5H 2S 2H 3S 9H"


def test_only_the_tied_fight_and_the_others_lose_just_their_first_card():
    game = Story("9S 2C 3C | 9H 2D 4C | 5D 2H AC", f"{TIED} max-rounds=1")
    assert (game.step().sitting_out, game.game.fighters) == ((2,), [0, 1])
    last = game.step()
    assert (last.cards[2], last.counts, game.held(2)) == (0, (0, 7, 2), "2H AC")


def test_a_further_tie_narrows_the_war_and_the_next_round_is_for_all():
    game = Story("9S 2C 8C 2S 3S | 9H 2D 8D 2H 4S 5S | 9D 3C 7C AC | 5D AD", TIED)
    assert [game.step().sitting_out for _ in range(3)] == [(3,), (2, 3), ()]


def test_a_seat_that_sits_out_is_never_short():
    reveal = Story("9S 2C 3C 4D | 9H 2D 4C | 5D 6D", f"{TIED} short=lose").round()
    assert (reveal.winner, reveal.out) == (1, ())


def test_when_a_tie_cannot_be_broken_all_with_cards_go_on():
    game = Story("9S | 9H | 5D 2H AC | 4D 2D KC", TIED)
    first = game.step()
    assert (first.out, first.sitting_out, game.step().winner) == ((0, 1), (), 2)


def test_a_seat_that_sat_out_with_nothing_goes_out_with_an_unbreakable_tie():
    assert Story("9S | 9H | 5D | 4D 2D", TIED).finish().places == [2, 2, 2, 1]
    assert Story("9S | 9H | 5D", TIED).finish().places == [1, 1, 3]


def test_those_who_sat_out_fight_rather_than_see_the_match_drawn():
    game = Story("9S 2S | 9H 3S | 5D 2H AC | 4D 2D KC", f"{TIED} short=lose")
    assert (game.step().out, game.step().winner) == ((0, 1), 2)
    assert Story("9S 2S | 9H 3S | 5D", f"{TIED} short=lose").finish().reason == "all_short"


def test_the_one_fighter_who_can_pay_takes_the_pot():
    reveal = Story("9S 2S | 9H 3S 4S | 5D 2H AC", f"{TIED} short=lose").step()
    assert (reveal.winner, reveal.counts) == (1, (0, 6, 2))


def test_a_seat_that_sits_out_gives_nothing_steals_nothing_and_is_not_the_loser():
    assert ("short", 0) in notes(Story("9S 2S | 9H 3S 4S | 5D 2H 3H 4H 5H 6H", f"{TIED} short=reload").step())
    assert Story("9S 2S 3S | 9H 3H 4S | 5D JH AC", f"{TIED} underdog=yes").round().winner == 1
    with_hands = Story("9S 2S 3S 4S 2C 8C | 9H 2H 3H 4H 2D KD | 5D 6D 7D 8D", f"{TIED} hand=3").round()
    assert ("consolation", 0) in notes(with_hands)


def test_a_fighter_left_alone_takes_the_pot_without_laying_more():
    game = Story("9S 2C 3C | 9H 2D 4C | 5D 2H AC", TIED)
    game.step(), game.leave(0)
    reveal = game.step()
    assert (reveal.winner, reveal.counts, notes(reveal)) == (1, (0, 7, 2), [("unopposed", 1)])


def test_when_every_fighter_leaves_all_with_cards_fight():
    game = Story("9S 2C 3C | 9H 2D 4C | 5D 2H AC | 4D 3D KC", TIED)
    game.step(), game.leave(0)
    assert (game.leave(1).sitting_out, game.step().winner) == ((), 2)
    game = Story("9S 2C 3C | 9H 2D 4C | 5D | 4D", TIED)
    game.step(), game.leave(0), game.leave(1)
    assert (game.game.result.reason, game.game.result.places) == ("no_cards", [3, 3, 1, 1])


def test_a_war_lays_as_many_cards_as_the_tied_rank_counts():
    assert Story("3S 4S 5S KS 2S | 3H 4H 5H 6H 2H", "face-down=rank max-rounds=1").finish().counts == [9, 1]


@pytest.mark.parametrize(
    ("card", "price"), [("2S", 2), ("10S", 10), ("AS", 11), ("JS", 12), ("QS", 13), ("KS", 14), ("JK", 15)]
)
def test_what_each_rank_counts(card, price):
    game = Story(f"{card} {'5S ' * 20} | {card} {'4H ' * 20}", "face-down=rank")
    assert (game.step().notes[0].count, game.step().down) == (price, (price - 1,) * 2)


@pytest.mark.parametrize(
    ("deal", "rules", "winner"),
    [
        ("2C | AS | KD", "", 0),
        ("2C | KS", "", 1),
        ("2C | AS | JK", "", 2),
        ("6C | AS", "", 1),
        ("6C | AS", "deck=thirty-six", 0),
        ("7C | AS | AH", "deck=skat", 0),
    ],
)
def test_the_lowest_card_beats_an_ace(deal, rules, winner):
    assert Story(deal, f"lowest-beats-ace=yes {rules}").step().winner == winner


def test_enough_wars_win_at_once_and_the_others_are_placed_by_cards():
    result = Story("7S 2S KS 3S | 7H 2H 4H AH", "face-down=1 wars-to-win=1").finish()
    assert (result.winner, result.rounds, result.reason) == (0, 1, "wars_won")
    many = "5D " * 12
    assert Story(f"7S 2S KS | 7H 2H 4H AH | 3D {many}", "face-down=1 wars-to-win=1").finish().places == [1, 3, 2]


@pytest.mark.parametrize(("wars", "reason"), [(0, "endless"), (9, "wars_won")])
def test_a_position_repeats_only_if_no_war_was_won_in_between(wars, reason):
    game = Story("4S 5S 2S 5S 2S | 5S 3S 3S 3S", f"face-down=0 pickup=loser-first wars-to-win={wars}")
    assert game.finish().reason == reason


@pytest.mark.parametrize(
    ("rules", "seats", "each"),
    [("pyanitsa", 4, 9), ("sums", 2, 20), ("sums", 3, 12), ("sums", 4, 10), ("sums highest=5", 2, 20),
     ("sums highest=7", 4, 6), ("classic deck=numbers", 3, 13)],
)  # fmt: skip
def test_deals(rules, seats, each):
    assert Match(parse_rules(rules), seats, b"").opening().counts == (each,) * seats


@pytest.mark.parametrize(
    ("variant", "setting", "other"),
    [
        *(("bataille", setting, "fight") for setting in ("twos-war=yes", "winnings=scored")),
        *(("classic face-down=rank", setting, "face-down") for setting in ("twos-war=yes", "deck=numbers")),
        *(("classic lowest-beats-ace=yes", setting, "lowest") for setting in ("low-wins=yes", "deck=numbers")),
        *(("classic deck=numbers", setting, "deck") for setting in ("underdog=yes", "jokers=1")),
        *(("sums", setting, "maths") for setting in ("hand=3", "prisoners=yes", "jokers=1", "twos-war=yes")),
        *(("sums", setting, "maths") for setting in ("underdog=yes", "face-down=rank", "face-down=1", "deck=skat")),
        ("sums", "lowest-beats-ace=yes", "maths"),
        ("classic", "highest=5", "deck"),
        ("automatic", "deck=thirty-six", "twos-war"),
    ],
)
def test_a_clash_names_both_options(variant, setting, other):
    with pytest.raises(BadInput, match=f"(?=.*{setting})(?=.*{other})"):
        parse_rules(f"{variant} {setting}")
