"""Each player's highlight is true of the match, by a plain recount of what the engine did."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from war_client.presenter.highlights import KINDS, candidates, highlights
from war_game.cards import ACE, rank
from war_game.casino import Casino
from war_game.events import Move
from war_game.marking import mark
from war_game.match import Match
from war_game.rules import VARIANTS, parse_rules
from war_game.war import battle, maths

GAMES = [
    *VARIANTS,
    "sums highest=4 rescue=4 score=points",
    "sums highest=4 fight=tied",
    "times tables=7",
    "family pickup=chosen",
    "classic short=reload",
    "classic short=restart",
    "prisoners twos-war=yes",
]


def random_choice(random, rules, ask):
    if ask.kind == "answer" and random.random() < 0.8:
        answer = maths.as_answer(maths.value(rules, ask.cards))
        return answer if isinstance(answer, int) else list(answer)
    if ask.kind == "bet":
        return [2 * random.randint(1, max(1, ask.chips // 8)), min(ask.chips // 4, random.randrange(3))]
    return random.choice(ask.cards) if ask.kind in ("play", "prisoner", "capture") else None


def random_match(random, game):
    """Return the rules, the match and its history. Now and then a seat resigns."""
    rules = parse_rules(f"{game} max-rounds={random.choice([1, 2, 5, 30, 60])}")
    match = Match(rules, random.choice(rules.seats), random.randbytes(32))
    history = [match.opening()]
    while not match.game.result:
        n = match.game.n + 1
        if match.asks:
            asks = map(match.asks.get, match.game.seats)
            history.append(match.move(Move(n, [ask and random_choice(random, rules, ask) for ask in asks])))
        elif random.random() < 0.02:
            history.append(match.move(Move(n, seat=random.choice(match.game.playing))))
        else:
            history += match.run(1)
    return rules, match, history


@pytest.fixture
def laid(monkeypatch):
    """Each card that the engine turns, as (seat, card, whether in a war)."""
    cards = []
    lay = battle.lay
    deal = Casino.deal

    def note_laid(board, seats, choices):
        down, turned = lay(board, seats, choices)
        cards.extend((seat, card, board.at_war) for seat, card in enumerate(turned) if card)
        return down, turned

    def note_dealt(casino, seats):
        dealt, house = deal(casino, seats)
        cards.extend((seat, dealt[seat], False) for seat in seats)
        return dealt, house

    monkeypatch.setattr("war_game.war.shortcut.applies", lambda rules: False)
    monkeypatch.setattr(battle, "lay", note_laid)
    monkeypatch.setattr(Casino, "deal", note_dealt)
    return cards


def climbs(history, seat):
    """Each pair of a count below the deal's and a later count, with no gift of cards between them.

    After a rescue, a count that is well above the gift is a climb from 0.
    """
    lows = set()
    rescued_with = 0
    for reveal in history:
        gifts = [note for note in reveal.notes if note.kind in ("rescue", "reload") and note.seat == seat]
        if gifts or any(note.kind == "restart" for note in reveal.notes):
            lows.clear()
            rescued_with = gifts[-1].count if gifts and gifts[-1].kind == "rescue" else 0
        if reveal.cards and not reveal.at_war:
            count = reveal.counts[seat]
            yield from ((low, count) for low in lows)
            if rescued_with and count >= rescued_with + 6:
                yield 0, count
            if not rescued_with and count < history[0].counts[seat]:
                lows.add(count)


def recount(match, history, laid, seat):
    figures = Counter()
    won = set()
    for reveal in history:
        if reveal.winner == seat:
            won.add(reveal.round)
            figures["war"] = max(figures["war"], reveal.pot if reveal.wars else 0)
        for note in reveal.notes:
            if note.kind == "rescue" and note.other == seat:
                figures["rescues"] += 1
            if note.kind == "won" and note.seat == seat:
                won.add(reveal.round)
            if note.kind in ("won", "tie_won") and note.seat == seat:
                figures["bet"] = max(figures["bet"], note.count)
    run = 0
    for round in range(1, match.game.round + 1):
        run = run + 1 if round in won else 0
        figures["run"] = max(figures["run"], run)
    figures["comeback"] = max((high - low for low, high in climbs(history, seat)), default=0)
    figures["rounds"] = len(won)
    figures["aces"] = sum(who == seat and rank(card) == ACE for who, card, _ in laid)
    figures["fought"] = sum(who == seat and at_war for who, _, at_war in laid)
    figures["right"] = mark(match, seat).right
    if figures["right"] == sum(seat in asks for asks, _ in match.sums_asked):
        figures["all_right"] = figures["right"]
    return figures


def check(highlight, seat, rules, match, history, laid, figures):
    if highlight.kind in ("card", "number"):
        assert highlight.cards[0] in [card for who, card, _ in laid if who == seat]
        assert highlight.figure == rank(highlight.cards[0])
    elif highlight.kind == "sum":
        answers = [
            move.choices[seat]
            for asks, move in match.sums_asked
            if seat in asks and asks[seat].cards == highlight.cards
        ]
        assert any(maths.is_right(answer, maths.value(rules, highlight.cards)) for answer in answers)
    else:
        assert highlight.figure == figures[seat][highlight.kind]
        rivals = [each[highlight.kind] for other, each in enumerate(figures) if other != seat]
        assert not highlight.is_record or highlight.figure > max(rivals)
    if highlight.kind == "comeback":
        assert (highlight.low, highlight.low + highlight.figure) in climbs(history, seat)
        assert ("from no cards" in highlight.sentence(rules)) == (highlight.low == 0)


def test_every_claim_is_true_and_everyone_who_turned_a_card_has_one(laid):
    random = Random(0)
    kinds_picked = set()
    for game, _ in product(GAMES, range(20)):
        laid.clear()
        rules, match, history = random_match(random, game)
        figures = [recount(match, history, laid, seat) for seat in match.game.seats]
        options = candidates(rules, history)
        for seat, each in enumerate(options):
            for highlight in each:
                check(highlight, seat, rules, match, history, laid, figures)
                assert highlight.sentence(rules)
            assert all(highlight.is_record for highlight in each if highlight.kind == "right")

        picked = highlights(rules, history, match.game.result.winner)
        assert set(picked) == {seat for seat, _, _ in laid}
        assert all(highlight in options[seat] for seat, highlight in picked.items())
        kinds = {highlight.kind for highlight in picked.values()}
        perfect = [seat for seat in picked if any(each.kind == "all_right" for each in options[seat])]
        assert all(picked[seat].kind == "all_right" for seat in perfect)
        if len(kinds) < len(picked) and not perfect:
            ways = product(*([highlight.kind for highlight in each] for each in options if each))
            assert len(kinds) == max(len(set(way)) for way in ways)
        kinds_picked |= kinds
    assert kinds_picked == set(KINDS)


def test_a_match_that_could_not_be_replayed_has_no_highlights():
    assert highlights(parse_rules("classic"), [], 0) == {}
