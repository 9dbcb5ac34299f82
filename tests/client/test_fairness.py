"""A client against servers that cheat, or make no sense."""

import pytest
from msgspec.structs import replace

from war_game.bots import Haphazard
from war_game.errors import BadInput
from war_game.events import Note, Reveal
from war_protocol import messages as m
from war_protocol.fairness import Commit, Record
from war_server.table.deal import Deal
from war_server.table.feed import Feed
from war_server.table.play import Play
from world import Raw, Robot, World, bot_join


def problems(rules="quick", tamper=lambda message: message):
    world = World()
    victim, _ = (Robot(world, bot_join(rules), Haphazard) for _ in range(2))
    victim.tamper = tamper
    assert world.run(60, lambda: victim.matches)
    return " ".join(victim.matches[0].problems)


def on(kind, change):
    return lambda message: change(message) if isinstance(message, kind) else message


def test_an_honest_server_is_verified():
    assert problems() == problems("original max-rounds=20") == ""


@pytest.mark.parametrize(
    ("field", "value", "named"), [("seed", bytes(32), "seed"), ("values", [bytes(32)] * 2, "players' randomness")]
)
def test_a_deal_from_other_randomness_than_was_committed(monkeypatch, field, value, named):
    honest = Deal.record
    monkeypatch.setattr(Deal, "record", lambda deal: replace(honest(deal), **{field: value}))
    assert problems() == f"The record differs from the server's commitment in the {named}."


def test_a_stacked_deck(monkeypatch):
    honest = Feed.__init__

    def stack(feed, *args):
        honest(feed, *args)
        feed.match.game.holdings[0].pile.rotate()

    monkeypatch.setattr(Feed, "__init__", stack)
    assert "Reveal 1 showed cards" in problems()


def test_one_changed_card():
    swap = on(Reveal, lambda reveal: replace(reveal, cards=reveal.cards[::-1]) if reveal.n == 2 else reveal)
    assert problems(tamper=swap).startswith("Reveal 2 showed cards")


def test_a_choice_replaced_by_the_default_without_a_word(monkeypatch):
    honest = Play.choose
    monkeypatch.setattr(Play, "choose", lambda play, seat, n, choice: honest(play, seat, n, None))
    assert "but the record says None" in problems("original max-rounds=20")


def test_a_changed_result():
    def lie(end):
        return m.End(replace(end.record, result=replace(end.record.result, places=[1, 1], winner=None)))

    assert problems(tamper=on(m.End, lie)) == "The result is not the one that the cards and moves give."


def fake_a_failure(monkeypatch):
    honest, faked = Deal.open, []

    def open_or_pretend(deal, seat, value):
        if len(deal.unopened) == 1 and not faked:  # it has seen all the randomness, and dislikes the deal
            faked.append(value)
            value = bytes(32)
        honest(deal, seat, value)

    monkeypatch.setattr(Deal, "open", open_or_pretend)
    return faked


def test_a_faked_failure_is_shown_and_recorded_and_gets_fresh_randomness(monkeypatch):
    faked, world = fake_a_failure(monkeypatch), World()
    robots = [Robot(world, bot_join("quick")) for _ in range(2)]
    world.run(10)
    for robot in robots:
        [match] = robot.matches
        assert (len(match.record.restarts), match.problems, faked[0] in match.record.values) == (1, [], False)
        assert [warning[:22] for warning in robot.warnings] == ["The deal was restarted"]


def test_a_restart_that_is_left_out_of_the_record(monkeypatch):
    fake_a_failure(monkeypatch)
    honest = Deal.__init__
    monkeypatch.setattr(
        Deal, "__init__", lambda deal, rules, seats, seed, _, due: honest(deal, rules, seats, seed, [], due)
    )
    assert problems() == "The deal was restarted, and the record does not say so."


def test_a_value_is_never_opened_under_a_second_commitment_or_one_without_its_hash():
    world = World()
    victim = Robot(world, bot_join())
    world.run()
    commit = Raw(world).join(players=2).last(Commit)
    sent = []
    victim.session._write = sent.append
    for other in (replace(commit, seed_hash=bytes(32)), replace(commit, hashes=commit.hashes[::-1])):
        victim.session.receive(other)
    assert sent == []
    assert "did not open" in victim.warnings[-1]


def test_a_match_without_a_commitment_is_not_verified():
    world = World()
    victim, _ = (Robot(world, bot_join("quick")) for _ in range(2))
    victim.tamper = on(m.Snapshot, lambda snapshot: setattr(victim.session.ticket, "commit", None) or snapshot)
    world.run(10)
    assert "without a commitment" in victim.matches[0].problems[0]


@pytest.mark.parametrize("lie", ["wrong value", "silence"])
def test_a_seat_that_fails_twice_is_unseated(lie):
    world = World()
    honest = Robot(world, bot_join("quick"))
    cheat = Raw(world).join(rules="quick")
    if lie == "wrong value":
        cheat.send(m.Open(bytes(32))).ready().send(m.Open(bytes(32)))
    world.run(21)
    assert cheat.errors == ["unseated"]
    Robot(world, bot_join("quick"))
    assert world.run(10, lambda: honest.matches)
    assert (honest.matches[0].problems, bool(honest.matches[0].record.restarts)) == ([], True)


@pytest.mark.parametrize(
    "nonsense",
    [
        on(Reveal, lambda reveal: replace(reveal, winner=3)),
        on(Reveal, lambda reveal: replace(reveal, counts=[52])),
        on(Reveal, lambda reveal: replace(reveal, n=reveal.n + 1)),
        on(Reveal, lambda reveal: replace(reveal, notes=[Note("out", 2)])),
        on(m.Table, lambda table: replace(table, you=3)),
        on(m.End, lambda end: m.End(Record(1, "quick", ["x"], bytes(32), [], []))),
    ],
)
def test_what_does_not_fit_the_match_is_refused(nonsense):
    with pytest.raises(BadInput, match="does not fit"):
        problems(tamper=nonsense)
