"""Tournaments whose players are away: one of them, or the whole room at once."""

import pytest
from test_tournaments import deal, go, shown, signed_up, started

from war_protocol import club
from war_protocol import messages as m
from war_server.club.commands import Presence
from war_server.club.tournament import Pairing, Tournament
from war_server.settings import ROUND_BREAK
from war_server.table.setup import ID_SIZE
from world import Raw, World

GRACE = 30


def decisions(world):
    return [pairing.decision for pairing in shown(world).pairings if len(pairing.sides) == 2]


def comes_back(client):
    """Connect again as the same player, and go to their table."""
    return go(Raw(client.world).identify("", client.secret))[0]


def name(client):
    return client.last(club.You).name


@pytest.mark.parametrize("kind", ["league 3", "knockout"])
@pytest.mark.parametrize("are_dealt", [True, False])
def test_every_phone_of_thirteen_is_off_for_85_seconds_and_nobody_forfeits(kind, are_dealt):
    world = World(grace=GRACE)
    groups = started(world, f"tournament {kind}", "A B C D E F G H J K L M N")
    pairs = [group for group in groups if len(group) == 2]
    for pair in pairs if are_dealt else []:
        deal(pair)
    for bye in [group[0] for group in groups if len(group) == 1]:
        bye.send(m.Away(True))  # the gateway keeps the connection of a phone that has no match
    players = [pair[side] for side in (0, 1) for pair in pairs]
    for player in players:
        player.wire.cut()
    world.run(85)
    assert shown(world).on_hold
    for player in players:
        comes_back(player)
        world.run(0.7)
    assert not shown(world).on_hold
    assert decisions(world) == [""] * len(pairs)


def test_one_absentee_among_present_players_still_forfeits():
    world = World(grace=GRACE, turn_time=300)
    first, second = started(world)
    deal(first)[0].wire.cut()
    deal(second)
    world.run(GRACE + 1)
    assert decisions(world) == ["forfeit", ""]


@pytest.mark.parametrize("restart", [False, True])
def test_a_lone_player_wins_nothing_in_a_hold_and_afterwards_the_rival_has_the_whole_grace(restart):
    world = World(grace=GRACE, turn_time=40)
    (ada, ben), others = started(world)
    deal([ada, ben])
    deal(others)
    for client in (ben, *others):
        client.wire.cut()
    if restart:
        world.restart()
        ada = comes_back(ada)
    ada.flip(99)
    world.run(200)
    assert decisions(world) == ["", ""]
    assert not ada.got(m.Defaulted)
    for client in others:
        comes_back(client)
    world.run(GRACE - 1)
    assert decisions(world) == ["", ""]
    world.run(2)
    assert decisions(world) == ["forfeit", ""]


def test_a_table_that_is_dealt_in_a_hold_is_held_too():
    world = World(grace=5, turn_time=2)
    first, *others = started(world, names="A B C D E F G H")
    for pair in others:
        for client in pair:
            client.send(m.Away(True))
    deal(first)[0].wire.cut()
    world.run(60)
    assert decisions(world) == [""] * 4


def test_the_host_can_finish_a_round_that_is_on_hold():
    world = World(grace=5)
    (ada, ben), others = started(world)
    deal([ada, ben])
    ada.flip()
    ben.flip()
    for client in (ben, *others):
        client.wire.cut()
    world.run(60)
    assert decisions(world) == ["", ""]
    world.console("finish")
    world.run(6)
    assert all(decisions(world))


def test_a_sleeping_page_does_not_win_a_table_that_was_never_dealt():
    world = World(grace=5, turn_time=300)
    (sleeper, _), others = started(world)
    deal(others)
    go(sleeper)[0].send(m.Away(True))
    world.run(6)
    pairing = shown(world).pairings[0]
    assert pairing.decision == "forfeit"
    assert pairing.winner is None


def sleep_through_a_round(players, sleepers):
    """Run a league of two rounds to its second countdown. Return the sleepers, who have forfeited the first."""
    world = World(grace=5)
    world.console("tournament league 2")
    people = signed_up(world, *"ABCDEFGH"[:players])
    world.console("start")
    world.run(ROUND_BREAK + 0.2)
    playing = [each for each in people if each.last(club.Entry).table]
    playing.sort(key=lambda each: each.last(club.Entry).table)
    asleep = [each.send(m.Away(True)) for each in playing[::2][:sleepers]]
    go(*playing[1::2])
    world.run(6)
    assert shown(world).round == 2
    assert not any(each.last(club.Entry).rival for each in asleep)
    return world, asleep


def test_someone_who_wakes_in_the_countdown_plays_whoever_had_the_bye():
    world, [sleeper] = sleep_through_a_round(players=6, sleepers=1)
    [bye] = [each for each in shown(world).pairings if each.round == 2 and each.decision == "bye"]
    rival = shown(world).entrants[bye.sides[0]].name
    sleeper.send(m.Away(False))
    world.run(0.2)
    assert sleeper.last(club.Entry).rival == rival
    assert "bye" not in [each.decision for each in shown(world).pairings]


def test_two_who_wake_in_the_countdown_play_each_other():
    world, [first, second] = sleep_through_a_round(players=6, sleepers=2)
    first.send(m.Away(False))
    world.run(1)
    second.send(m.Away(False))
    world.run(ROUND_BREAK + 0.2)
    assert first.last(club.Entry).rival == name(second)
    assert deal([first, second])[0].got(m.Snapshot)


def test_a_pair_is_split_for_someone_who_has_already_met_whoever_had_the_bye():
    world = World(grace=5)
    world.console("tournament league 2")
    people = signed_up(world, *"ABCDEFGH")
    world.console("start")
    world.run(ROUND_BREAK + 0.2)
    people.sort(key=lambda each: each.last(club.Entry).table)
    first, second = [each.send(m.Away(True)) for each in people[:2]]
    go(*people[2::2])
    world.run(6)
    assert shown(world).round == 2
    rivals = {each: each.last(club.Entry).rival for each in people[2:]}
    first.send(m.Away(False))
    world.run(1)
    second.send(m.Away(False))
    world.run(ROUND_BREAK + 0.2)
    assert "bye" not in [each.decision for each in shown(world).pairings]
    assert first.last(club.Entry).rival != name(second)
    assert sum(each.last(club.Entry).rival != rivals[each] for each in rivals) == 2
    [rival] = [each for each in people if name(each) == first.last(club.Entry).rival]
    assert deal([first, rival])[0].got(m.Snapshot)


def test_a_bye_is_kept_for_a_sleeper_and_becomes_a_match_if_they_wake_in_the_countdown():
    world, [sleeper] = sleep_through_a_round(players=6, sleepers=1)
    [bye] = [each for each in shown(world).pairings if each.round == 2 and each.decision == "bye"]
    holder = shown(world).entrants[bye.sides[0]]
    [member] = world.hub.club.state.members.of(holder.id)
    world.hub.tell_club(Presence(member.connection, away=True))
    sleeper.send(m.Away(False))
    world.run(1)
    assert [each.decision for each in shown(world).pairings].count("bye") == 2
    world.hub.tell_club(Presence(member.connection, away=False))
    world.run(1)
    assert sleeper.last(club.Entry).rival == holder.name


@pytest.mark.parametrize(("returner", "added"), [("Ada", []), ("Ben", ["Ben"])])
def test_someone_who_is_back_with_nobody_to_play_gets_a_bye_unless_they_have_had_one(returner, added):
    first_round = [Pairing(["Ben", "Cy"], decision="played"), Pairing(["Ada"], decision="bye", winner="Ada")]
    others = [player for player in ("Ada", "Ben", "Cy") if player != returner]
    history = [first_round, [Pairing(others, "00" * ID_SIZE)]]
    league = Tournament("league", "classic", 3, "playing", [returner, *others], absent=[returner], history=history)
    assert league.pair_returners(league.entrants, bytes) == added
    assert [each.winner for each in league.history[-1] if each.decision == "bye"] == added


def test_someone_who_wakes_after_the_tables_have_opened_is_not_paired():
    world, [sleeper] = sleep_through_a_round(players=6, sleepers=1)
    world.run(ROUND_BREAK)
    sleeper.send(m.Away(False))
    world.run(1)
    assert sleeper.last(club.Entry) == club.Entry("waiting")
