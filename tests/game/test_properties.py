"""Random legal play under random mixes of options, seats and departures."""

import json
from collections import Counter
from hashlib import sha256
from itertools import chain
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from war_game.bots import Haphazard
from war_game.errors import BadInput
from war_game.events import Move
from war_game.match import Match
from war_game.options import OPTIONS
from war_game.rules import CLASSIC, VARIANTS, make_rules, parse_rules, value_text
from war_game.shuffle import Shuffler
from war_game.strategy import SeatedStrategy
from war_game.view import View
from war_game.war import shortcut
from war_game.war.board import Board
from war_protocol.wire import pack

PINNED = Path(__file__).parents[1] / "data" / "matches.json"


def allowed(variant, settings):
    try:
        return make_rules(variant, settings)
    except BadInput:
        return None


@st.composite
def games(draw):
    variant = draw(st.sampled_from(list(VARIANTS)))
    options = [name for name in VARIANTS[variant].rules.options() if name != "max-rounds"]
    names = draw(st.lists(st.sampled_from(options), unique=True, max_size=9))
    chosen = [f"max-rounds={draw(st.sampled_from([7, 60, 400]))}"]
    for name in names:
        setting = f"{name}={value_text(draw(st.sampled_from(OPTIONS[name].values)))}"
        if allowed(variant, [*chosen, setting]):
            chosen.append(setting)
    rules = make_rules(variant, chosen)
    return rules, draw(st.sampled_from(rules.seats)), draw(st.binary(max_size=8))


def play(match, key, leaving=0.0):
    """Yield each reveal of a match between random players."""
    game, random = match.game, Random(key)
    players = [
        SeatedStrategy(Haphazard, View(game.rules, seat, match.opening()), key + bytes([seat])) for seat in game.seats
    ]
    while game.result is None:
        if random.random() < leaving:
            yield match.move(Move(game.n + 1, seat=random.choice(game.playing)))
        elif reveals := match.run(1):
            yield reveals[0]
        else:
            choices = [players[seat].answer(match.asks[seat]) if seat in match.asks else None for seat in game.seats]
            yield match.move(Move(game.n + 1, choices))


def all_cards(board):
    held = [card for holding in board.holdings for card in holding.in_play() + holding.scored]
    return sorted([*held, *board.unused, *(card for cards in board.pot for card in cards)])


@settings(max_examples=600, deadline=None, derandomize=True)
@given(games(), st.sampled_from([0, 0.02, 0.2]))
def test_nothing_is_made_or_lost_every_match_ends_and_a_replay_agrees(game, leaving):
    check_a_match(game, leaving)


HOUSE_RULES = [
    "deck=thirty-six",
    "deck=numbers",
    "face-down=rank",
    "fight=tied",
    "pickup=as-laid",
    "lowest-beats-ace=yes",
    "highest=4",
    "highest=7",
    "wars-to-win=2",
    "maths=sum",
    "maths=difference",
    "maths=product",
    "maths=fraction",
    "highest=12",
    "tables=2+7+12",
    "rescue=1",
    "rescue=6",
    "score=points",
]
ALL_SETTINGS = [
    f"{name}={value_text(value)}"
    for name in CLASSIC.options()
    if name != "max-rounds"
    for value in OPTIONS[name].values
]


@pytest.mark.parametrize("setting", HOUSE_RULES)
def test_each_house_rule_with_every_value_of_every_other_option(setting):
    variant = "products" if setting.startswith(("maths", "highest", "tables")) else "classic"
    mixes = [rules for other in ALL_SETTINGS if (rules := allowed(variant, [other, setting, "max-rounds=40"]))]
    assert len(mixes) > 30
    for rules in mixes:
        for seats in rules.seats:
            check_a_match((rules, seats, rules.text.encode()), 0.01)


def check_a_match(game, leaving):
    match = Match(*game)
    board = match.game
    cards = all_cards(board) if isinstance(board, Board) else None
    chips, shown = sum(board.counts()), []
    for reveal in play(match, game[2], leaving):
        shown.append(pack(reveal))
        assert min(reveal.counts) >= 0
        assert not {*reveal.out} & {*reveal.sitting_out}
        assert not any(count % board.rules.cards_up for count in reveal.counts)
        if board.rules.rescue:
            assert {note.kind for note in reveal.notes}.isdisjoint(["out", "cannot_pay"])
            if not (reveal.at_war or board.result or board.chooser is not None):
                assert all(reveal.counts[seat] for seat in board.playing)
        if cards:
            assert all_cards(board) == cards
            in_the_middle = reveal.pot if reveal.winner is None else 0
            assert sum(reveal.counts) + sum(reveal.scores) + in_the_middle + len(board.unused) == len(cards)
        else:
            signs = {"won": 1, "tie_won": 1, "lost": -1, "tie_lost": -1, "surrendered": -1}
            chips += sum(signs.get(note.kind, 0) * note.count for note in reveal.notes)
            assert sum(reveal.counts) == chips
    again = Match(*game)
    assert [pack(reveal) for reveal in again.replay(match.moves)] == shown
    assert again.game.result == board.result


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.integers(8, 27), min_size=1, max_size=7), min_size=2, max_size=4),
    st.sampled_from(OPTIONS["short"].values[:2] + OPTIONS["short"].values[3:]),
    st.sampled_from([pickup for pickup in OPTIONS["pickup"].values if pickup != "chosen"]),
    st.integers(0, 5),
)
def test_tie_heavy_deals_end_without_a_round_limit(piles, short, pickup, face_down):
    match = Match(parse_rules(f"classic short={short} pickup={pickup} face-down={face_down}"), len(piles), b"", piles)
    list(match.replay([]))
    assert match.game.result.rounds < 100_000
    assert all_cards(match.game) == sorted(card for pile in piles for card in pile)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(games())
def test_no_reveal_or_question_names_a_card_that_is_still_secret(game):
    match = Match(*game)
    board = match.game
    assume(
        isinstance(board, Board) and max(Counter(all_cards(board)).values()) == 1
    )  # in one deck, a card names itself
    turned = set()  # face up on the table in this round
    for reveal in play(match, game[2], 0.02):
        prisoners = {card for holding in board.holdings for card in holding.prisoners}
        face_up = {*reveal.cards, *(() if board.rules.tables else reveal.second)} - {0}
        named = {*face_up, *(note.card for note in reveal.notes), *(c for cs in reveal.prisoners for c in cs)} - {0}
        turned |= face_up
        assert named <= turned | prisoners
        if reveal.at_war:
            assert not reveal.stakes
            assert not named & {card for cards in board.face_down for card in cards} - prisoners
            assert not face_up & {card for holding in board.holdings for card in holding.in_play()}
        turned |= {card for cards in reveal.stakes for card in cards}
        for seat, ask in match.answered.items():
            if ask.n == reveal.n and ask.kind == "capture":
                assert set(ask.cards) <= turned
            elif ask.n == reveal.n and ask.kind == "answer":
                assert ask.cards == (reveal.cards[seat], reveal.second[seat])
            elif ask.n == reveal.n and ask.kind == "pickup":
                assert set(ask.cards) <= set(board.holdings[seat].in_play())


@settings(max_examples=200, deadline=None, derandomize=True)
@given(games())
def test_the_shortcut_gives_exactly_what_the_full_battle_would(game):
    quick = [pack(reveal) for reveal in play(Match(*game), game[2], 0.01)]
    with patch.object(shortcut, "applies", lambda rules: False):
        assert [pack(reveal) for reveal in play(Match(*game), game[2], 0.01)] == quick


def in_strides(match, key):
    """Play a varying number of reveals at a time, so that the shortcut starts and stops in many places."""
    random, reveals = Random(key), []
    while match.game.result is None and match.game.n < 3000:
        reveals += match.run(random.choice([1, 2, 3, 50]))
    return list(map(pack, reveals)), match.game.result


@pytest.mark.parametrize("key", range(30))
def test_so_does_it_for_wars_fixed_pickups_and_cycles(key):
    random = Random(key)
    for _ in range(10):
        names = random.sample(sorted(shortcut.SUPPORTED.keys() - {"max_rounds"}), 4)
        chosen = [f"{name}={value_text(random.choice(shortcut.SUPPORTED[name]))}" for name in [*names, "pickup"]]
        if rules := allowed("classic", chosen[: random.choice([3, 5])]):
            game = rules, random.choice(rules.seats), random.randbytes(8)
            quick = in_strides(Match(*game), key)
            with patch.object(shortcut, "applies", lambda rules: False):
                assert in_strides(Match(*game), key) == quick


@settings(max_examples=300, deadline=None, derandomize=True)
@given(games())
def test_a_match_that_nobody_watches_ends_as_one_of_default_moves_does(game):
    watched = Match(*game)
    while watched.game.result is None:
        watched.run()
        if watched.asks:
            watched.move(Move(watched.game.n + 1, [None] * len(watched.game.seats)))
    unwatched = Match(*game)
    unwatched.play_out()
    assert unwatched.game.result == watched.game.result
    assert unwatched.game.n == watched.game.n


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_reveal_never_changes_once_it_is_made(variant):
    rules = VARIANTS[variant].rules
    for seats in rules.seats:
        match = Match(make_rules(variant, ["max-rounds=300"]), seats, b"kept")
        kept = [(reveal, pack(reveal)) for reveal in chain([match.opening()], play(match, b"kept", 0.002))]
        for reveal, as_made in kept:
            assert pack(reveal) == as_made
            assert isinstance(hash(reveal), int)  # which fails if there is a list anywhere in it
        with pytest.raises(AttributeError):
            reveal.winner = 0


def fingerprint(variant):
    rules = VARIANTS[variant].rules
    match = Match(rules, rules.seats[len(rules.seats) // 2], variant.encode())
    digest = sha256(b"".join(map(pack, play(match, b"pinned")))).hexdigest()[:16]
    return [match.game.result.places, match.game.result.rounds, match.game.result.wars, digest]


@pytest.mark.parametrize("variant", VARIANTS)
def test_recorded_matches_still_play_the_same(variant):
    """If this fails, stored matches and replays no longer open: keep the old behaviour under the old ENGINE."""
    assert fingerprint(variant) == json.loads(PINNED.read_text())[variant]


def test_every_order_of_three_cards_is_equally_likely():
    shuffle = Shuffler(b"").shuffle
    counts = Counter(tuple(shuffle([8, 9, 10])) for _ in range(60_000))
    assert len(counts) == 6
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5  # chi-squared, p = 0.001
