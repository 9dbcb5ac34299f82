"""What the table says about a match's end, and about a round, is true for whoever reads it."""

import pytest
from test_holdups import playing

from person import against_the_house
from war_client.presenter import endings, sentences
from war_client.presenter.table.outcome import Outcome
from war_game.cards import TWO
from war_game.events import Move, Note, Result, Reveal
from war_game.rules import CLASSIC, parse_rules
from war_protocol.fairness import Record
from world import World

NAMES = ["Ada", "Ben", "Cy"]


def told(result, moves=(), you=None):
    record = Record(1, "classic", NAMES, b"", [], [], list(moves), result)
    return Outcome(record, [], [], False).view(CLASSIC, NAMES, you, None).facts[0]


@pytest.mark.parametrize(
    ("reason", "why"),
    [
        ("round_limit", "That was the last round, and Ada and Cy tie for the most cards."),
        ("most_won", "Ada and Cy tie for the most cards won."),
        ("most_chips", "That was the last round, and Ada and Cy tie for the most chips."),
    ],
)
def test_a_draw_names_those_who_are_level(reason, why):
    assert told(Result(None, [1, 3, 1], reason, 9, 2, [20, 11, 20])) == f"9 rounds and 2 wars. {why}"


def test_a_win_at_the_last_round_is_still_told_as_one():
    assert told(Result(0, [1, 3, 2], "round_limit", 9, 2, [21, 10, 20])).endswith("so most cards wins.")


def test_someone_who_resigns_against_the_house_is_told_so():
    ada = against_the_house(World())
    ada.do("leave").pick("Resign").play_to_the_results()
    assert ada.table.results.facts[1].endswith("You resigned.")


def test_the_winner_is_told_who_resigned():
    ada, ben = playing(World())
    ada.do("leave").pick("Resign")
    assert ben.play_to_the_results().table.results.facts[1].endswith("Ada resigned.")


@pytest.mark.parametrize(("you", "why"), [(2, "You forfeited."), (0, "Cy forfeited.")])
def test_the_forfeit_that_ended_a_match_is_named(you, why):
    moves = [Move(3, seat=1), Move(5, seat=2, why="forfeited")]
    assert told(Result(0, [1, 3, 2], "forfeited", 3, 0, [51, 0, 0]), moves, you).endswith(why)


def test_the_general_reason_is_kept_for_a_reader_who_gives_no_other():
    assert endings.summary(Result(0, [1, 2], "resigned", 3, 0, [52, 0])).endswith("The last rival resigned.")


def test_a_seat_that_resigns_after_winning_a_round_shows_no_win():
    people = playing(World(), NAMES)
    while not any(seat.won for seat in people[0].table.felt.seats):
        for person in people:
            person.do("flip")
        people[0].world.run(5)
    winner = people[0].session.match.now.winner
    people.pop(winner).do("leave").pick("Resign").world.run(5)
    [seat] = [seat for seat in people[0].table.felt.seats if seat.out]
    assert not seat.won
    assert seat.gain is None


@pytest.mark.parametrize(
    ("ranks", "who"), [((TWO, 9, 5), "Ada turns a 2"), ((TWO, 9, TWO), "Ada and Cy each turn a 2")]
)
def test_everyone_who_turns_a_two_is_named(ranks, who):
    cards = tuple(4 * rank for rank in ranks)
    reveal = Reveal(1, 1, cards, (16, 16, 16), notes=(Note("two", 0),))
    assert f"{who}, and that means war." in sentences.narrate(parse_rules("automatic"), reveal, NAMES, spoken=False)


def test_a_two_that_stands_from_before_is_not_told_as_turned():
    reveal = Reveal(2, 1, (4 * TWO, 4 * 9, 4 * TWO), (12, 12, 0), down=(3, 3, 0), notes=(Note("two", 0),))
    narration = sentences.narrate(parse_rules("automatic"), reveal, NAMES, spoken=False)
    assert "Ada turns a 2, and that means war." in narration
