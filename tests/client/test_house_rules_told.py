"""What the table shows and says of the house rules and of sums."""

import pytest

from person import seated
from stories import Story
from war_client.presenter import sentences
from war_client.presenter.card_names import card_sign
from war_client.presenter.clock import Clock
from war_client.presenter.rules_summary import reasons
from war_client.presenter.table.felt_view import felt_view
from war_client.presenter.table.playback import Playback
from war_game.events import Move
from war_game.match import Match
from war_game.rules import parse_rules
from world import World

NAMES = ["Ada", "Ben", "Cy"]


def felt(match, reveals):
    playback = Playback(match.game.rules, reveals[0], False, Clock(), lambda reveal: None)
    for reveal in reveals[1:]:
        playback.push(reveal)
        playback.hurry()
    return felt_view(playback, match.game.rules, NAMES[: len(match.game.seats)], 0, lambda seat: None)


def maths(rules, piles, *answers):
    match = Match(parse_rules(rules), len(piles), b"", [[4 * rank for rank in pile] for pile in piles])
    reveals = [match.opening()]
    for choices in answers:
        match.run(1)
        reveals.append(match.move(Move(match.game.n + 1, choices)))
    return match, reveals


def told(match, reveal, spoken=False):
    rules, names = match.game.rules, NAMES[: len(reveal.counts)]
    return " ".join(sentences.narrate(rules, reveal, names, spoken, reasons(rules, reveal, card_sign)))


def test_a_war_of_kings_lays_fourteen_cards_on_the_table():
    game = Story(f"KS {'5S ' * 14} | KH {'4H ' * 14}", "face-down=rank")
    reveals = [game.match.opening(), game.step(), game.step()]
    assert [len(seat.laid) for seat in felt(game.match, reveals).seats] == [15, 15]
    assert "This war takes 14 cards each." in told(game.match, reveals[1])


def test_a_seat_that_sits_out_is_shown_so_and_wars_won_are_counted():
    game = Story("9S 2C 3C 5C | 9H 2D 4C | 5D 2H AC", "face-down=1 fight=tied wars-to-win=3")
    reveals = [game.match.opening(), game.step(), game.step()]
    assert felt(game.match, reveals[:2]).seats[2].status.kind == "sitting_out"
    assert told(game.match, reveals[1]) == "A tie. War! Only Ada and Ben fight it."
    assert [seat.score_text for seat in felt(game.match, reveals).seats] == [
        "0 of 3 wars",
        "1 of 3 wars",
        "0 of 3 wars",
    ]


def test_whoever_sits_out_is_not_asked_to_flip():
    world = World()
    people = [seated(world, name, "bataille deck=numbers highest=4 face-down=0", 3) for name in NAMES]
    people[0].until(lambda: all(person.table.felt for person in people))
    while not (sitting_out := people[0].session.match.now.sitting_out):
        for person in people:
            person.session.flip()
        world.run()
    idle = people[sitting_out[0]]
    idle.until(lambda: "You sit this war out" in idle.prompt)
    assert not idle.table.awaits_you


@pytest.mark.parametrize(
    ("rules", "answer", "sentence"),
    [
        ("sums", 15, "Good try, Ada: 6 + 8 = 14, not 15. Only right answers can win."),
        ("differences", None, "Ada gave no answer: 8 - 6 = 2."),
        ("fractions", [6, 8], "Good try, Ada: 6/8 = 3/4 in lowest terms."),
        ("fractions", [4, 3], "Good try, Ada: 6/8 = 3/4, not 4/3."),
    ],
)
def test_a_wrong_answer_is_corrected_kindly(rules, answer, sentence):
    match, reveals = maths(rules, [[6, 8], [1, 2]], (answer, 3))
    assert told(match, reveals[1]).startswith(sentence)


def test_a_slip_is_blamed_only_if_it_cost_the_round():
    match, reveals = maths("sums", [[1, 2], [6, 8]], (4, 14))
    assert told(match, reveals[1]).startswith("Good try, Ada: 1 + 2 = 3, not 4. Ben takes 4 cards.")


def test_a_pair_lies_as_its_sum_is_read():
    match, reveals = maths("differences", [[6, 8], [1, 2]], (2, 1))
    assert [[card // 4 for card in seat.laid] for seat in felt(match, reveals).seats] == [[8, 6], [2, 1]]


def test_a_listener_hears_every_sum():
    match, reveals = maths("products", [[6, 8], [1, 2]], (48, 2))
    assert told(match, reveals[1], spoken=True).startswith(
        "Ada is right: 6 times 8 is 48. Ben is right: 1 times 2 is 2."
    )


def test_a_pair_like_the_last_is_laid_again_and_a_standing_one_is_not():
    match, reveals = maths("sums face-down=0", [[1, 2, 1, 2, 5, 5], [2, 1]], (3, 3), (3, None), (10, None))
    assert [len(seat.laid) for seat in felt(match, reveals).seats] == [6, 2]
