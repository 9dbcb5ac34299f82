"""The card counter, checked against the piles that it cannot see."""

from random import Random

import pytest

from seated import reveals
from stories import Story, text
from war_game.bots import Haphazard
from war_game.counting import CardCounter
from war_game.match import Match
from war_game.rules import VARIANTS, parse_rules

MIXES = [
    "original deal=by-colour face-down=0",
    "original pickup=chosen jokers=3 underdog=yes",
    "original twos-war=yes deck=numbers highest=6",
    "original fight=tied face-down=rank short=reload deck=skat",
    "original winnings=side-pile deck=skat",
    "original winnings=scored",
    "original winnings=side-pile deal=by-colour",
    "original short=restart deck=skat",
    "original short=lose deck=skat",
    "original rescue=5 deck=skat",
    "prisoners pickup=chosen deck=skat",
    "prisoners winnings=side-pile deck=skat",
    "prisoners rescue=3 fight=tied deck=skat",
]


def counted(story):
    counter = CardCounter(story.game.rules)
    return counter, lambda *choices: counter.see(story.step(*choices))


def test_a_pot_could_come_up_in_either_order_until_one_of_its_cards_is_shown():
    counter, step = counted(Story("KS | 3H 4H 5H"))
    step()
    assert [text(sorted(place)) for place in counter.pile(0)] == ["3H KS", "3H KS"]
    step()
    assert [text(sorted(place)) for place in counter.pile(0)] == ["3H", "4H KS", "4H KS"]


def test_a_prisoner_leaves_the_pile():
    story = Story("KS | 3H 4H", "prisoners=yes")
    counter, step = counted(story)
    step()
    step("3H")
    assert [text(place) for place in counter.pile(0)] == ["KS"]


def test_the_cards_that_console_a_wars_loser_are_not_counted_as_the_winners():
    counter, step = counted(Story("2S 7S 5S 6S 8S 9S KS | 3H 7H 5H 6H 9H 8H 4H", "hand=3 face-down=1"))
    for choices in [("2S", "3H"), ("7S", "7H"), ()]:
        step(*choices)
    winners, losers = ([text(sorted(place)) for place in counter.hand(seat) + counter.pile(seat)] for seat in (0, 1))
    assert winners[-4:] == ["4H 8H 9S KS"] * 4
    assert losers[-2:] == ["7H 7S"] * 2


def test_a_deal_by_colour_is_known():
    rules = parse_rules("classic deal=by-colour")
    counter = CardCounter(rules)
    match = Match(rules, 2, b"key")
    counter.see(match.run(1)[0])
    assert counter.pile(1)[0] == set(list(match.game.holdings[1].pile)[:25])


def test_in_time_nearly_every_place_is_one_of_two_cards():
    match = Match(parse_rules("original face-down=0 max-rounds=80"), 2, b"key")
    counter = CardCounter(match.game.rules)
    for reveal in reveals(match, [Haphazard] * 2):
        counter.see(reveal)
    places = [place for seat in (0, 1) for place in counter.hand(seat) + counter.pile(seat)]
    assert len(places) == 52
    assert sum(len(place) <= 2 for place in places) >= 45


@pytest.mark.parametrize("text", [*(name for name in VARIANTS if name != "casino"), *MIXES])
@pytest.mark.parametrize("mishaps", [0, 0.03])
def test_every_card_is_where_the_count_allows(text, mishaps):
    rules = parse_rules(f"{text} max-rounds=60")
    for seats in rules.seats:
        random = Random(f"{text} {seats}")
        match = Match(rules, seats, random.randbytes(8))
        counter = CardCounter(rules)
        for reveal in reveals(match, [Haphazard] * seats, random, resigning=mishaps / 2):
            if random.random() < mishaps:
                continue
            counter.see(reveal)
            for seat, holding in enumerate(match.game.holdings):
                if match.game.result or holding.aside:
                    continue
                cards = [*holding.hand, *holding.pile, *holding.side, *holding.won]
                places = counter.hand(seat) + counter.pile(seat)
                assert all(card in place for card, place in zip(cards, places, strict=True)), reveal
