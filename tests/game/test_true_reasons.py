"""A reason is given only when the same cards, played without that rule, would have had another outcome."""

import random

import pytest

from war_client.presenter.card_names import card_sign
from war_client.presenter.rules_summary import reasons, surprise
from war_game.cards import JACK, JOKER, rank
from war_game.deals import parse_piles
from war_game.events import Move
from war_game.match import Match
from war_game.rules import VARIANTS, parse_rules
from war_game.war import maths

MIXES = [
    "quick face-down=1",
    "peace twos-war=yes",
    "peace jokers=3",
    "peace underdog=yes",
    "peace short=lose fight=tied",
    "pyanitsa jokers=2",
    "classic lowest-beats-ace=yes twos-war=yes",
    "sums low-wins=yes highest=4",
]
OPTION_OF = {
    "The lowest card wins": "low-wins",
    "The lowest card beats an ace": "lowest-beats-ace",
    "A 2 means WAR": "twos-war",
}


def reveals_of(rules, seats, seed):
    """The first 300 steps of a match, with default moves, except that some sums are answered rightly."""
    chance = random.Random(seed)
    match = Match(rules, seats, bytes([seed]))
    for _ in range(300):
        if match.game.result:
            return
        if not match.asks:
            yield from match.run(1)
            continue
        choices = [None] * seats
        for seat, ask in match.asks.items():
            if ask.kind == "answer" and chance.random() < 0.6:
                answer = maths.as_answer(maths.value(rules, ask.cards))
                choices[seat] = list(answer) if isinstance(answer, tuple) else answer
        yield match.move(Move(match.game.n + 1, choices))


def winner_without(option, rules, reveal):
    """Have the engine play a reveal's cards again without one rule. None means war."""
    seats = [seat for seat, card in enumerate(reveal.cards) if card]
    piles = [[reveal.cards[seat]] * 20 for seat in seats]
    again = Match(rules.without(option), len(seats), b"key", piles).run(1)[0]
    return None if again.winner is None else seats[again.winner]


def sole_best(rules, reveal, seats, lowest):
    values = {seat: maths.value(rules, [reveal.cards[seat], reveal.second[seat]]) for seat in seats}
    best = (min if lowest else max)(values.values())
    holders = [seat for seat in seats if values[seat] == best]
    return holders[0] if len(holders) == 1 else None


def check_sum(reason, rules, reveal):
    seats = [seat for seat, card in enumerate(reveal.second) if card]
    right = [seat for seat in seats if reveal.answers[seat] is not None]
    if reason.startswith("Nobody had the right answer"):
        assert not right
        assert reveal.winner == sole_best(rules, reveal, seats, rules.low_wins)
    elif reason.startswith("Only right answers"):
        assert reveal.winner != sole_best(rules, reveal, seats, rules.low_wins)
    else:
        assert reason == "The lowest value wins."
        assert reveal.winner != sole_best(rules, reveal, right, lowest=False)


def check_cards(reason, rules, reveal):
    if reason.startswith("A joker"):
        assert rank(reveal.cards[reveal.winner]) == JOKER
    elif reason.startswith("A face-down jack"):
        assert JACK in map(rank, reveal.stakes[reveal.winner])
        assert reveal.winner != winner_without("underdog", rules, reveal)
    elif reason.startswith("The war's loser"):
        assert rules.hand
        assert reveal.wars
    elif reason.startswith("Those who tied"):
        assert any(note.kind == "unbreakable" for note in reveal.notes)
    elif reason.startswith("A last tie"):
        assert rules.winnings == "scored"
        assert reveal.winner is None
    else:
        option = next(option for start, option in OPTION_OF.items() if reason.startswith(start))
        assert reveal.winner != winner_without(option, rules, reveal)


@pytest.mark.parametrize("text", [*VARIANTS, *MIXES])
def test_every_reason_names_a_rule_that_changed_the_outcome(text):
    rules = parse_rules(text)
    check = check_sum if rules.is_maths else check_cards
    for seats in rules.seats:
        for seed in range(4):
            for reveal in reveals_of(rules, seats, seed):
                for reason in {surprise(rules, reveal), *reasons(rules, reveal, card_sign)} - {""}:
                    check(reason, rules, reveal)


def reason_for(text, deal):
    rules = parse_rules(text)
    piles = parse_piles(deal, rules)
    reveals = Match(rules, len(piles), b"key", piles).run(1)
    return surprise(rules, reveals[0])


@pytest.mark.parametrize(
    ("text", "deal", "reason"),
    [
        ("pyanitsa", "AS 7S | JH 7H", ""),
        ("pyanitsa", "AS 7S | 6H 7H", "The lowest card beats an ace, so 6♥ beats A♠."),
        ("quick face-down=1", "JS 5S 7S | JH 5H 8H", ""),
        ("quick face-down=1", "JS 5S 7S | 2H 5H 8H", "A 2 means WAR!"),
        ("peace face-down=1", "3S 5S 7S | 3H 5H 8H | KS 5C 9C | KH 5D 9D", ""),
    ],
)
def test_the_reason_for_a_deal(text, deal, reason):
    assert reason_for(text, deal) == reason
