"""Which matches count, for whom, and as what."""

import csv

import pytest

from war_game.events import Ask
from war_game.marking import mark
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_server.settings import ROUND_BREAK
from war_server.storage.store import Store, StoreError
from world import Raw, World


def players(world, names):
    return [Raw(world).identify(name) for name in names.split()]


def sit(*clients, rules="classic", house=()):
    for client in clients:
        client.join(rules=rules, players=len(clients) + len(house), house=list(house))
    for client in clients:
        client.open()


def flip(*clients, times=1):
    for client in clients:
        client.flip(times)


def sheet(world):
    lines = world.obey(h.Export()).csv.decode("utf-8-sig").splitlines()
    return {row["name"]: row for row in csv.DictReader(lines)}


def records(world):
    """The matches played and won, for each player who has any."""
    return {name: (int(row["played"]), int(row["won"])) for name, row in sheet(world).items() if row["played"] != "0"}


def tally(client):
    return {seat.name: seat.wins for seat in client.last(m.Table).seats if seat.wins}


def shown(world):
    return world.obey(h.ShowStandings()).tournament


def start(world, line, entrants):
    world.console(f"tournament {line}")
    for client in entrants:
        client.send(club.Enter(True))
    world.console("start")
    world.run(ROUND_BREAK + 0.2)


def first_pair(world, entrants):
    """Seat and deal the two who have the round's first pairing."""
    tournament = shown(world)
    pairing = next(each for each in tournament.pairings if not each.decision)
    ids = [tournament.entrants[side].id for side in pairing.sides]
    pair = [client for client in entrants if client.last(club.You).id in ids]
    for client in pair:
        client.join(table=client.last(club.Entry).table)
    return [client.open() for client in pair]


def row_of(world, client):
    return next(each for each in shown(world).entrants if each.id == client.last(club.You).id)


@pytest.mark.parametrize("house", [["smart"], ["smart", "random", "default"]])
def test_leaving_a_match_against_the_house_is_a_loss_that_survives_a_crash(house):
    world = World()
    [ada] = players(world, "Ada")
    sit(ada, house=house)
    flip(ada, times=4)
    ada.send(m.Leave())
    assert ada.got(m.Left)
    world.restart()
    assert records(world) == {"Ada": (1, 0)}


@pytest.mark.parametrize("steps", range(20))
def test_a_crash_while_leaving_keeps_either_the_seat_or_the_loss(steps):
    world = World()
    [ada] = players(world, "Ada")
    sit(ada, house=["smart"])
    flip(ada, times=4)
    ada.wire.send(b"\x00\x00\x00\x0c\x81\xa4type\xa5leave")
    world.run(steps * 0.0002)
    world.restart()
    ada.again().send(m.Leave())
    assert records(world) == {"Ada": (1, 0)}


def test_both_results_are_kept_if_everyone_leaves_while_the_disk_is_failing():
    world = World()
    ada, ben = players(world, "Ada Ben")
    sit(ada, ben)
    flip(ada, ben)
    world.break_disk()
    ada.send(m.Leave())
    ben.send(m.Leave())
    world.break_disk(False)
    world.run(5)
    assert records(world) == {"Ada": (1, 0), "Ben": (1, 1)}


@pytest.mark.parametrize("rules", ["classic", "original", "sums", "casino"])
def test_a_resignation_before_any_card_is_nothing(rules):
    world = World()
    ada, ben = players(world, "Ada Ben")
    sit(ada, ben, rules=rules)
    ben.send(m.Resign())
    assert ada.got(m.End)
    assert tally(ada) == {}
    world.restart()
    assert tally(ada.again()) == {}
    assert records(world) == {}


def test_a_finish_before_any_card_is_nothing():
    world = World()
    ada, ben = players(world, "Ada Ben")
    sit(ada, ben)
    ada.send(m.Finish(True))
    ben.send(m.Finish(True))
    assert ada.got(m.End)
    assert records(world) == {}


def test_a_match_counts_for_those_who_stay_for_the_first_card():
    world = World()
    ada, ben, cy = players(world, "Ada Ben Cy")
    sit(ada, ben, cy)
    cy.send(m.Leave())
    flip(ada, ben)
    ben.send(m.Resign())
    assert records(world) == {"Ada": (1, 1), "Ben": (1, 0)}
    assert tally(ada) == {"Ada": 1}


@pytest.mark.parametrize("entered", ["both", "the leaver", "the other"])
def test_a_match_that_a_tournament_breaks_up_counts_for_neither(entered):
    world = World()
    ada, ben, *others = players(world, "Ada Ben Cy Di Ed")
    sit(ada, ben)
    flip(ada, ben)
    entrants = {"both": [ada, ben], "the leaver": [ada], "the other": [ben]}[entered]
    start(world, "league", [*entrants, *others][:4])
    ada.send(m.Leave())
    assert ben.got(m.End)
    assert tally(ben) == {}
    assert records(world) == {}


def test_it_counts_for_two_who_play_on_even_after_the_tournament_and_a_restart():
    world = World()
    ada, ben, cy, *others = players(world, "Ada Ben Cy Di Ed Flo")
    sit(ada, ben, cy)
    flip(ada, ben, cy)
    start(world, "league", [ada, *others])
    ada.send(m.Leave())
    world.console("cancel")
    world.restart()
    ben = ben.again()
    cy.again().send(m.Resign())
    flip(ben, times=99)
    assert records(world) == {"Ben": (1, 1), "Cy": (1, 0)}


def test_an_entrant_with_no_match_to_go_to_cannot_resign_for_nothing():
    world = World()
    entrants = players(world, "Ada Ben Cy")
    start(world, "league", entrants)
    [idle] = [client for client in entrants if client.last(club.Entry).state == "waiting"]
    sit(idle, house=["smart"])
    flip(idle)
    idle.send(m.Leave())
    assert records(world) == {idle.last(club.You).name: (1, 0)}


def test_the_export_has_no_place_for_a_leader_who_has_only_had_a_bye():
    world = World()
    start(world, "league", players(world, "Ada Ben Cy"))
    rows = [(row["tournament_points"], row["tournament_place"]) for row in sheet(world).values()]
    assert sorted(rows) == [("0", "2"), ("0", "2"), ("2", "")]


def test_a_match_that_both_desert_is_played_and_lost_by_both():
    world = World(grace=5)
    entrants = players(world, "Ada Ben Cy Di")
    start(world, "league 1", entrants)
    pair = first_pair(world, entrants)
    flip(*pair)
    counts = pair[0].last(m.Reveal).counts
    for client in pair:
        client.wire.cut()
    world.console("finish")
    world.run(1)
    assert list(records(world).values()) == [(1, 0), (1, 0)]
    assert [row_of(world, client).lost for client in pair] == [1, 1]
    assert [row_of(world, client).lead for client in pair] == [counts[0] - counts[1], counts[1] - counts[0]]


def stored_match(world):
    """Turn one card of a league's match, and restart the server, so that its table is only in the store."""
    entrants = players(world, "Ada Ben Cy Di")
    start(world, "league 1 classic face-down=0", entrants)
    pair = first_pair(world, entrants)
    flip(*pair)
    world.stop()
    world.start()
    assert not world.hub.directory.tables
    return pair, pair[0].last(m.Reveal).counts


def test_a_stored_match_that_both_desert_is_played_and_lost_by_both():
    world = World(grace=5)
    pair, counts = stored_match(world)
    world.console("finish")
    world.run(1)
    world.restart()
    assert list(records(world).values()) == [(1, 0), (1, 0)]
    assert [row_of(world, client).lead for client in pair] == [counts[0] - counts[1], counts[1] - counts[0]]


@pytest.mark.parametrize("disk_fails", [False, True])
def test_a_stored_match_is_won_with_its_lead_when_the_rival_is_removed(disk_fails):
    world = World(grace=5)
    pair, counts = stored_match(world)
    behind, ahead = pair if counts[0] < counts[1] else pair[::-1]
    world.break_disk(disk_fails)
    world.hub.obey(h.Remove(behind.last(club.You).name), lambda answer: None)
    world.run(3)
    world.break_disk(False)
    world.run(3)
    assert records(world) == {ahead.last(club.You).name: (1, 1), behind.last(club.You).name: (1, 0)}
    assert row_of(world, ahead).lead == max(counts) - min(counts) > 0


def test_a_stored_match_is_not_forfeited_while_the_store_cannot_be_read(monkeypatch):
    def unreadable(store, table_id):
        raise StoreError("the disk is unplugged")

    world = World(grace=5)
    pair, _ = stored_match(world)
    monkeypatch.setattr(Store, "load", unreadable)
    world.console(f"remove {pair[0].last(club.You).name}")
    world.run(1)
    assert row_of(world, pair[1]).points == 0
    monkeypatch.undo()
    world.run(1)
    assert row_of(world, pair[1]).won == 1


def test_a_league_match_that_is_finished_before_any_card_gives_no_points():
    world = World()
    entrants = players(world, "Ada Ben Cy Di")
    start(world, "league 1", entrants)
    pair = first_pair(world, entrants)
    world.console("finish")
    world.run(1)
    assert [row_of(world, client).points for client in pair] == [0, 0]
    assert shown(world).stage == "over"
    assert shown(world).winners == []


def test_finishing_before_any_card_gives_the_match_to_the_one_who_is_there():
    world = World()
    entrants = players(world, "Ada Ben Cy Di")
    start(world, "league 1", entrants)
    present, absent = first_pair(world, entrants)
    absent.wire.cut()
    world.run(1)
    world.console("finish")
    world.run(1)
    assert [row_of(world, client).points for client in (present, absent)] == [2, 0]


def test_when_both_finalists_forfeit_nobody_is_champion():
    world = World(grace=5)
    entrants = players(world, "Ada Ben Cy Di")
    start(world, "knockout", entrants)
    for _ in range(2):
        pair = first_pair(world, entrants)
        flip(*pair)
        pair[1].send(m.Resign())
    world.run(ROUND_BREAK + 7)
    assert shown(world).winners == []
    assert sorted(client.last(club.Entry).place for client in entrants) == [2, 2, 3, 3]
    assert "no champion" in world.console("standings")


def test_a_player_has_the_list_with_their_name_by_the_time_they_are_told_that_they_are_in():
    world = World()
    world.console("tournament league")
    ada = Raw(world).identify("Ada").send(club.Follow()).send(club.Enter(True))
    tournament, entry = ada.got(club.Tournament | club.Entry)[-2:]
    assert [entrant.name for entrant in tournament.entrants] == ["Ada"]
    assert entry.state == "waiting"


def test_a_pass_is_a_sum_not_got_right_and_a_time_out_is_left_out():
    world = World(maths_turn_time=5)
    ada, ben = players(world, "Ada Ben")
    sit(ada, ben, rules="products")
    ada.send(m.Choose(ada.last(Ask).n, None))
    assert world.run(600, lambda: ben.got(m.Defaulted))
    world.run(0.1)
    world.restart()
    ada = ada.again()
    ben.again().send(m.Resign())
    rows = sheet(world)
    assert (rows["Ada"]["sums_answered"], rows["Ada"]["accuracy"]) == ("1", "0%")
    assert (rows["Ben"]["sums_answered"], rows["Ben"]["accuracy"]) == ("0", "")
    match = ada.last(m.End).record.played()
    assert [mark(match, seat).answered for seat in (0, 1)] == [1, 0]
