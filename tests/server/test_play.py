import msgpack
import pytest

from war_game.bots import HOUSE_STRATEGIES, Haphazard
from war_game.events import Ask, Reveal
from war_game.rules import VARIANTS
from war_protocol import messages as m
from war_protocol.verify import Evidence, verify
from war_protocol.wire import MAX_REPLY, Reader
from world import Raw, Robot, World, bot_join, dealt


def test_nothing_is_revealed_until_every_seat_has_flipped_and_then_all_get_the_same():
    ada, ben, cy = dealt(World(), seats=3)
    ada.flip(), ben.flip()
    assert not ada.got(Reveal)
    cy.flip()
    assert ada.got(Reveal) == ben.got(Reveal) == cy.got(Reveal) != []


def test_flips_may_be_repeated_run_ahead_and_be_withdrawn():
    ada, ben = dealt(World())
    ada.send(m.Flip(5))
    ben.send(m.Flip(1), m.Flip(1), m.Flip(0), m.Flip(2), m.Flip(2))
    assert (ada.seen, ben.errors) == (2, [])
    ada.send(m.Pause())
    assert ben.send(m.Flip(5)).seen == 2


def test_a_flip_in_another_spelling_or_in_pieces_works_too():
    ada, ben = dealt(World())
    body = msgpack.packb({"n": 1, "new": "field", "type": "flip"})
    ada.send(*(bytes([byte]) for byte in len(body).to_bytes(4) + body))
    assert ben.flip().seen == 1


def test_who_is_awaited_is_announced_only_after_150_ms():
    world = World()
    ada, ben = dealt(world)
    world.run(1)
    ada.flip()
    world.run(0.1)
    assert not ben.got(m.Waiting)
    world.run(0.15)
    assert ben.last(m.Waiting).seats == [1]
    assert ada.send(m.Pause()).last(m.Waiting).seats == []


def test_a_fast_table_costs_one_message_per_seat_per_reveal():
    ada, ben = dealt(World(), "classic face-down=0")
    before = len(ada.inbox)
    for _ in range(20):
        ada.flip(), ben.flip()
    assert list(map(type, ada.inbox[before:])) == [Reveal] * 20


def test_a_flip_never_answers_and_a_choice_stays_secret_until_all_are_in():
    ada, ben = dealt(World(), "original")
    ada.flip(9), ben.flip(9)
    heard = len(ben.bytes)
    card = ada.last(Ask).cards[2]
    ada.send(m.Choose(1, card), m.Choose(1, ada.last(Ask).cards[0]))
    assert (ada.seen, len(ben.bytes)) == (0, heard)
    assert ben.send(m.Choose(1)).got(Reveal)[0].cards == [card, ben.got(Ask)[0].cards[0]]


def test_an_illegal_or_unasked_choice_gets_an_error_and_changes_nothing():
    ada, ben = dealt(World(), "original")
    ada.send(m.Choose(1, ben.last(Ask).cards[0]), m.Choose(1, [1, 2]), m.Choose(2))
    assert ada.errors == ["illegal_choice", "illegal_choice", "out_of_turn"]
    assert ben.send(m.Choose(1)).seen == 0
    assert ada.send(m.Choose(1)).seen == 1
    assert dealt(World())[0].send(m.Choose(1)).errors == ["out_of_turn"]


def test_a_departure_reopens_the_question_with_the_same_hand():
    ada, ben, cy = dealt(World(), "original", seats=3)
    ada.send(m.Choose(1))
    cy.send(m.Resign())
    assert [(ask.n, ask.cards) for ask in ada.got(Ask)] == [(n, ada.last(Ask).cards) for n in (1, 2)]
    ada.send(m.Choose(2))
    assert ben.send(m.Choose(2)).last(Reveal).cards[2] == 0


def test_a_seat_that_is_out_holds_nobody_up():
    ada, ben, cy = dealt(World(), seats=3)
    cy.send(m.Resign())
    ada.flip(), ben.flip()
    assert cy.seen == 2


def test_a_spectator_can_arrive_mid_match_and_gets_only_what_is_public():
    world = World()
    ada, ben = dealt(world, "original")
    ada.send(m.Choose(1)), ben.send(m.Choose(1))
    fan = Raw(world).send(m.Watch(ada.last(m.Table).table))
    assert fan.last(m.Snapshot).reveals == [ada.last(Reveal)]
    assert fan.send(m.Flip(5), m.Resign(), m.Say("Wow!")).errors == ["out_of_turn"] * 2
    ben.send(m.Resign())
    assert (bool(fan.got(m.End)), fan.got(Ask | m.Seated), ada.last(m.Table).watchers) == (True, [], 1)


def test_a_table_far_ahead_takes_turns_with_the_others():
    world = World()
    ada, ben = dealt(world, "classic face-down=0 pickup=seat-order max-rounds=100000")
    bursts = []
    world.spy = lambda wire, data: bursts.append(len(list(Reader(m.TO_CLIENT, MAX_REPLY).frames(data))))
    ada.flip(10**6), ben.flip(10**6)
    assert ada.seen > 100
    assert max(bursts) <= 64


FIELDS = {
    "welcome": "version server variants free_chat",
    "seated": "token",
    "table": "table rules size fixed phase seats you stand_ins",
    "commit": "rules names seed_hash hashes restarts",
    "snapshot": "match rules names reveals you ids",
    "waiting": "n seats seconds",
    "ask": "n kind cards chips",
    "reveal": " ".join(Reveal.__struct_fields__),
    "ping": "",
}


@pytest.mark.parametrize(("index", "variant"), list(enumerate(VARIANTS)))
def test_bots_play_every_variant_to_its_own_end_and_verify_it_alike(index, variant):
    world, sizes = World(index), VARIANTS[variant].rules.seats
    seats = sizes[index % len(sizes)]
    strategies = [HOUSE_STRATEGIES["smart"], Haphazard] * 2
    robots = [Robot(world, bot_join(variant, seats), strategy) for strategy in strategies[:seats]]
    assert world.run(600, lambda: all(robot.matches for robot in robots))
    for [match] in (robot.matches for robot in robots):
        assert match.verified
        assert match.record == robots[0].matches[0].record


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_bytes_sent_to_a_seat_hold_no_card_that_it_may_not_know(variant):
    """Until the end, a seat gets only known fields, only the public reveals, and only its own questions."""
    world, sent = World(), {}
    world.spy = lambda wire, data: sent.setdefault(wire, bytearray()).extend(data)
    seats = min(3, VARIANTS[variant].rules.seats[-1])
    robots = [Robot(world, bot_join(f"{variant} max-rounds=60", seats), Haphazard) for _ in range(seats)]
    assert world.run(60, lambda: all(robot.matches for robot in robots))
    for robot in robots:
        match = robot.matches[0]
        record, asks = match.record, {}
        replay = record.deal()
        for reveal in replay.replay(record.moves):
            asks |= {ask.n: list(ask.cards) for seat, ask in replay.answered.items() if seat == match.you}
            assert not (reveal.at_war and reveal.stakes)
        history, _ = verify(record, Evidence(match.id))
        for frame in Reader({}, MAX_REPLY).frames(bytes(sent[robot.wire])):
            fields = msgpack.unpackb(frame)
            if (kind := fields.pop("type")) == "end":
                break
            assert fields.keys() <= set(FIELDS[kind].split())
            assert not any(secret in frame for secret in (record.seed, *record.values))
            if kind == "ask":
                assert fields.get("cards", []) == asks[fields["n"]]
            elif kind == "reveal":
                assert fields["cards"] == list(history[fields["n"]].cards)
                assert fields.get("stakes", []) == list(map(list, history[fields["n"]].stakes))
            elif kind == "snapshot":
                assert [reveal["cards"] for reveal in fields["reveals"]] == [[]]
        assert not match.problems
