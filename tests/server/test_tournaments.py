"""Knockouts and leagues, from the sign-up to the podium."""

import logging
from collections import Counter
from random import Random

import msgpack
import pytest

from war_game.errors import BadInput
from war_game.events import Result
from war_protocol import club, host_words
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.wire import unpack
from war_server.club.pairing import most_league_rounds
from war_server.club.ranking import rank
from war_server.club.tournament import MAX_DRAWS, Pairing, Tournament
from war_server.settings import ROUND_BREAK
from war_server.table.setup import ID_SIZE
from world import Raw, World, entrants


def played_out(kind, players, rounds=5, each_round=lambda tournament: None):
    random = Random(players)
    tournament = Tournament(kind, "quick", rounds, entrants=[f"p{number}" for number in range(players)])
    tournament.start(random.randbytes)
    while tournament.stage == "playing":
        for pairing in tournament.open_pairings:
            tournament.note_match(pairing, pairing.sides[0], [30, 22], False, random.randbytes)
        each_round(tournament)
        tournament.move_on((), "today", random.randbytes)
    return tournament


def check_no_repeats(tournament):
    assert set(Counter(frozenset(each.sides) for each in tournament.pairings() if len(each.sides) == 2).values()) == {1}
    for round in tournament.history:
        assert set(Counter(player for each in round for player in each.sides).values()) == {1}


def byes(tournament):
    return Counter(each.winner for each in tournament.pairings() if each.decision == "bye")


@pytest.mark.parametrize("players", [*range(3, 34), 129, 255, 256])
def test_a_knockout_has_one_winner_and_nobody_has_two_byes(players):
    tournament = played_out("knockout", players)
    assert sum(each.decision == "played" for each in tournament.pairings()) == players - 1
    assert set(byes(tournament).values()) <= {1}
    assert [each.place for each in rank(tournament).values()][:4] == [1, 2, 3, 3][:players]


@pytest.mark.parametrize("players", [*range(3, 30), 256])
def test_a_league_can_go_on_until_everyone_has_met_everyone(players):
    tournament = played_out("league", players, rounds=50)
    assert len(tournament.history) == min(50, most_league_rounds(players))
    check_no_repeats(tournament)
    assert list(byes(tournament).values()) == [1] * players * (players % 2)


@pytest.mark.parametrize("players", range(12, 40))
def test_a_league_that_people_join_and_leave_still_pairs_everyone(players):
    def churn(tournament):
        if tournament.takes_newcomers:
            tournament.enter(f"late{len(tournament.history)}")
        if len(tournament.history) % 2:
            tournament.withdraw(tournament.entrants[len(tournament.history)])

    tournament = played_out("league", players, 6, churn)
    check_no_repeats(tournament)
    assert all(sum(len(each.sides) == 1 for each in round) <= 1 for round in tournament.history)
    assert set(byes(tournament).values()) <= {1}


def test_a_league_is_ranked_by_points_then_lead_and_equals_share_a_place():
    tournament = Tournament("league", "quick", 1, entrants=list("abcdefgh"))
    tournament.start(Random(0).randbytes)
    narrow, wide, drawn, resigned = tournament.open_pairings
    tournament.note_match(narrow, narrow.sides[0], [27, 25], False, bytes)
    tournament.note_match(wide, wide.sides[0], [40, 12], False, bytes)
    tournament.note_match(drawn, "", [26, 26], False, bytes)
    tournament.note_match(resigned, resigned.sides[0], [32, 20], True, bytes)
    entrants = rank(tournament)
    places = [[entrants[side].place for side in each.sides] for each in (wide, resigned, narrow, drawn)]
    assert places == [[1, 8], [2, 7], [3, 6], [4, 4]]
    assert [entrants[side].lead for side in resigned.sides] == [12, -12]


def test_a_leader_who_has_left_a_league_keeps_their_place():
    tournament = played_out("league", 4)
    leader = next(iter(rank(tournament)))
    tournament.withdrawn.append(leader)
    assert rank(tournament)[leader].place == 1


def test_a_bye_gives_points_but_no_win_and_so_no_first_place():
    tournament = Tournament("league", "quick", 3, entrants=list("abc"))
    tournament.start(Random(0).randbytes)
    leader = next(iter(rank(tournament).values()))
    assert (leader.points, leader.won, leader.place) == (2, 0, 0)


def test_a_forfeit_that_0_2_0_stored_is_a_win_with_no_lead():
    tournament = Tournament("league", "quick", 1, "over", list("ab"))
    tournament.history = [[unpack(msgpack.packb([["a", "b"], "", "forfeit", "a", [52, 0], 0, False, False]), Pairing)]]
    assert [(each.won, each.lead) for each in rank(tournament).values()] == [(1, 0), (0, 0)]


@pytest.mark.parametrize("leaver", range(9))
def test_nine_start_a_league_and_after_one_leaves_nobody_has_a_bye(leaver):
    def one_leaves(tournament):
        if len(tournament.history) == 2:
            tournament.withdraw(tournament.entrants[leaver])

    tournament = played_out("league", 9, 5, one_leaves)
    assert [len(round) for round in tournament.history] == [5, 5, 4, 4, 4]


@pytest.mark.parametrize("leaver", range(7))
def test_nobody_has_a_second_bye_because_others_have_left(leaver):
    def two_leave(tournament):
        if len(tournament.history) == 1:
            for player in (tournament.entrants * 2)[leaver : leaver + 2]:
                tournament.withdraw(player)

    assert set(byes(played_out("league", 7, 4, two_leave)).values()) == {1}


def test_a_knockout_that_is_always_drawn_ends_by_lot():
    tournament, random = Tournament("knockout", "casino", 0, entrants=list("abc")), Random(0).randbytes
    tournament.start(random)
    [pairing], tables = tournament.open_pairings, set()
    while not pairing.decision:
        tables.add(pairing.table)
        tournament.note_match(pairing, "", [0, 0], False, random)
    assert (len(tables), pairing.decision, pairing.winner in pairing.sides) == (MAX_DRAWS, "lot", True)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  Tournament  KNOCK-OUT ", h.OpenSignUp("knockout")),
        ("tournament league sums highest=5", h.OpenSignUp("league", "sums highest=5")),
        ("tournament league 3 rounds, sums", h.OpenSignUp("league", "sums", 3)),
        ("tournament league quick max-rounds=9 rounds=7", h.OpenSignUp("league", "quick max-rounds=9", 7)),
        ("rename =1+1 = Bob", h.Rename("=1+1", "Bob")),
        ("give =1+1", h.Give("=1+1")),
    ],
)
def test_the_console_reads_what_hosts_type(line, command):
    assert host_words.parse(line) == command


@pytest.mark.parametrize("line", ["tournament", "tournament league 0", "rename Ada", "lock Ada", "ban", ""])
def test_the_console_does_not_guess(line):
    with pytest.raises(BadInput):
        host_words.parse(line)


# On the server


def shown(world):
    return world.obey(h.ShowStandings()).tournament


def until_over(world, seconds=600):
    assert world.run(seconds, lambda: world.hub.club.state.saving.on_disk.tournament.stage == "over")
    world.run(2)
    return shown(world)


def signed_up(world, *names):
    return [Raw(world).identify(name).send(club.Enter(True)) for name in names]


def started(world, line="tournament knockout", names="Ada Ben Cy Di"):
    """Return the pairs, once their tables have opened."""
    world.console(line)
    people = {client.last(club.You).name: client for client in signed_up(world, *names.split())}
    world.console("start")
    world.run(ROUND_BREAK + 0.2)
    tournament = shown(world)
    return [[people[tournament.entrants[side].name] for side in each.sides] for each in tournament.pairings]


def go(*clients):
    for client in clients:
        client.join(table=client.last(club.Entry).table)
    return clients


def deal(pair):
    return [client.open() for client in go(*pair)]


@pytest.mark.parametrize(
    "line", ["knockout", "league 4 original", "knockout casino", "league 2 sums", "knockout tod-und-leben"]
)
def test_bots_play_to_the_podium_and_every_match_is_recorded(line):
    world = World()
    bots = entrants(world, 11)
    world.run(1)
    world.console(f"tournament {line}")
    world.run(2)
    assert world.console("start").startswith(f"The {line.split()[0]} starts: 11 players")
    assert until_over(world, 60).entrants[0].place == 1
    assert not any(bot.bot.games or bot.bot.turned_away for bot in bots)
    assert all(match.verified for bot in bots for match in bot.matches)
    recorded = {row.name: row.ever.played for row in world.obey(h.ShowStandings()).standings.ever}
    assert recorded == {bot.join.name: len(bot.matches) for bot in bots}
    assert world.tables == []


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("tournament knockout classic", "open for a knockout of classic max-rounds=40."),
        ("tournament knockout classic max-rounds=0", "open for a knockout of classic."),
        ("tournament league face-down=1", "open for a league of quick face-down=1."),
        ("tournament league casino", "switched casino off"),
        ("tournament league clasic", "Did you mean 'classic'"),
        ("start", "There is no tournament"),
    ],
)
def test_opening_a_sign_up(line, said):
    assert said in World(variants_off=frozenset(["casino"])).console(line)


def test_it_takes_three_and_a_guest_cannot_enter():
    world = World()
    world.console("tournament league")
    _, ben, _, di = signed_up(world, "Ada", "Ben", "Cy", "Di")
    di.wire.cut()
    assert "taken out of the tournament" in world.console("remove Di")
    ben.send(club.Enter(False))
    assert Raw(world).send(club.Enter(True)).errors == ["not_allowed"]
    assert world.console("start") == "It takes 3 players. Signed up so far: 2."
    assert "2 signed up: Ada, Cy" in world.console("standings")


def test_a_table_is_kept_for_its_two_and_has_no_pause_bot_or_rematch():
    world = World()
    (ada, ben), (cy, _) = started(world)
    table = ada.last(club.Entry).table
    go(ada)[0].send(m.Invite())
    assert [client.join(table=table).errors for client in (cy, Raw(world))] == [["table_full"]] * 2
    assert Raw(world).send(m.Browse()).last(m.Tables).total == 0
    go(ben)[0].open()
    ada.open().send(m.Clocks(True), m.Resign()).ready()
    assert ada.errors == ["not_allowed"] * 3
    ada.send(m.Leave())
    assert Raw(world).join(table=table, wait=True).errors == ["no_table"]


def test_whoever_is_absent_idle_or_gone_forfeits_and_the_log_says_so(caplog):
    caplog.set_level(logging.INFO)
    world = World(grace=8, turn_time=2)
    (here, _), _, dropped, idle = started(world, names="A B C D E F G H")
    go(here)
    deal(dropped)[0].wire.cut()
    deal(idle)[1].flip(99)
    world.run(7)
    assert [each.decision for each in shown(world).pairings] == ["", "", "", "forfeit"]
    world.run(2)
    first_round = shown(world).pairings[:4]
    assert [each.winner for each in first_round] == [
        first_round[0].sides[0],
        None,
        *(each.sides[1] for each in first_round[2:]),
    ]
    assert "forfeits to" in here.last(m.Error).message
    for news in ("is not here, and forfeits to", "so both forfeit", "did not come back", "has stopped playing"):
        assert news in caplog.text


def test_a_league_does_not_wait_twice_for_someone_who_has_gone_and_takes_a_latecomer():
    world = World(grace=5)
    bots = entrants(world, 4)
    world.console("tournament league 4")
    [absent] = signed_up(world, "Absent")
    world.run(2)
    world.console("start")
    absent.wire.cut()
    late = Raw(world).identify("Late")
    assert late.last(club.Entry).state == "open"
    late.send(club.Enter(True)).wire.cut()
    rows = {each.name: each for each in until_over(world).entrants}
    history = world.hub.club.state.records.tournament.pairings()
    forfeiters = [side for each in history if each.decision == "forfeit" for side in each.sides if side != each.winner]
    assert sorted(forfeiters) == sorted([rows["Absent"].id, rows["Late"].id])
    assert all(bot.session.club.entry.state == "over" for bot in bots)


def test_a_league_with_one_player_left_in_the_room_waits_until_the_host_finishes_it():
    world = World(grace=5)
    (_, *gone), others = started(world, "tournament league 3")
    for client in (*gone, *others):
        client.wire.cut()
    world.console("finish")
    world.run(120)
    assert (shown(world).stage, shown(world).round) == ("playing", 1)
    world.console("finish")
    assert shown(world).stage == "over"


def test_nobody_forfeits_while_the_whole_room_is_cut_off():
    world = World(grace=5)
    pairs = started(world)
    ada, _ = deal(pairs[0])
    world.restart()
    world.run(900)
    assert [each.decision for each in shown(world).pairings] == ["", ""]
    back = Raw(world).identify("", ada.secret)
    assert go(back)[0].last(m.Snapshot).match == ada.last(m.Snapshot).match
    assert back.got(m.Seated)


def test_the_host_can_finish_a_round_and_a_draw_goes_to_one_more_card():
    world = World()
    first, second = started(world, "tournament knockout classic")
    for client in deal(first):
        client.flip(3)
    deal(second)
    assert world.console("finish") == "This round's matches are ending."
    world.run(2)
    for pair in (first, second):
        assert pair[0].last(m.End).record.moves[-1].called
    assert second[0].last(m.End).record.result == Result(None, [1, 1], "round_limit", 0, 0, [26, 26])
    assert world.console("finish") == "No round is being played just now."
    world.run(ROUND_BREAK)
    ada, _ = deal([client.send(m.Leave()) for client in second])
    assert ada.last(m.Snapshot).rules == "classic max-rounds=1"


def test_a_drawn_match_of_one_card_is_followed_by_another_of_one_card():
    random = Random(0).randbytes
    tournament = Tournament("knockout", "classic", 2, entrants=list("abcd"))
    tournament.start(random)
    pairing = tournament.open_pairings[0]
    pairing.hurried = True
    for _ in range(2):
        tournament.note_match(pairing, "", [26, 26], False, random)
        assert tournament.rules_for(pairing).text == "classic max-rounds=1"


@pytest.mark.parametrize("order", [1, -1])
def test_each_side_is_credited_with_its_own_cards_whoever_sat_down_first(order):
    world = World()
    pair, _ = started(world, "tournament league 1 classic max-rounds=1")
    for client in deal(pair[::order]):
        client.flip(99)
    record = pair[0].last(m.End).record
    cards = dict(zip(record.names, record.result.counts, strict=True))
    assert len(set(cards.values())) == 2
    assert shown(world).pairings[0].counts == [cards[client.last(club.You).name] for client in pair]


def test_a_bot_verifies_a_match_that_the_host_ended():
    world = World()
    bots = entrants(world, 4, pace=0.2)
    world.console("tournament league 1 original")
    world.run(2)
    world.console("start")
    world.run(2)
    world.console("finish")
    until_over(world, 5)
    assert [(match.verified, match.record.result.rounds < 20) for bot in bots for match in bot.matches] == [
        (True, True)
    ] * 4


def test_a_banned_entrant_forfeits_at_once_and_is_not_named():
    world = World()
    (rude, rival), _ = started(world)
    name = rude.last(club.You).name
    world.console(f"ban {name}")
    tournament = shown(world)
    assert tournament.entrants[tournament.pairings[0].winner].name == rival.last(club.You).name
    assert name not in [each.name for each in tournament.entrants]


def test_calling_it_off_closes_its_tables_and_tells_everyone():
    world = World()
    pair, waiting = started(world)
    ada, _ = deal(pair)
    world.console("cancel")
    assert (ada.errors, waiting[0].last(club.Entry), world.tables) == (["table_closed"], club.Entry(), [])
    world.restart()
    assert (shown(world).stage, ada.again().errors) == ("none", ["no_seat"])


@pytest.mark.parametrize(
    "damage",
    [
        {"history": []},
        {"entrants": []},
        {"rules": ""},
        {"rules": "from-the-future"},
        {"entrants": ["a", "b"], "history": [[[["a"], "00" * ID_SIZE]]]},
        {"entrants": ["a", "b"], "history": [[[["a", "b"], "no table"]]]},
        {"entrants": ["a", "b"], "history": [[[["a", "b"], "00" * ID_SIZE, "played", "c"]]]},
        {"entrants": ["a", "b"], "history": [[[["a", "b"], "00" * ID_SIZE, "played", "a", [52]]]]},
    ],
)
def test_a_stored_tournament_that_cannot_go_on_costs_only_itself(caplog, damage):
    world = World()
    (ada, _), _ = started(world)
    row = msgpack.unpackb(world.store.records()["tournament"]) | damage
    world.store.commit([], [], 0, {"tournament": msgpack.packb(row)})
    world.restart()
    assert (shown(world).stage, "'tournament' is damaged" in caplog.text) == ("none", True)
    assert Raw(world).identify("New", ada.secret).last(club.You) == ada.last(club.You)


def test_a_projector_gets_live_counts_and_the_podium_goes_next_day():
    world = World(grace=5)
    pair, _ = started(world)
    for client in deal(pair):
        client.flip()
    projector, pupil = Raw(world).send(club.Follow(live=True)), Raw(world).send(club.Follow())
    counts = pair[0].got(m.Reveal)[-1].counts
    assert [each.last(club.Tournament).pairings[0].counts for each in (projector, pupil)] == [counts, []]
    assert pupil.send(m.Watch(pupil.last(club.Tournament).pairings[0].table)).got(m.Snapshot)
    until_over(world)
    world.today = "2030-01-02"
    world.run(2)
    assert projector.last(club.Tournament).stage == "none"


def test_leaving_a_side_game_for_the_tournament_is_no_loss():
    world = World()
    (ada, _), _ = started(world)
    ada.join(house=["smart"], players=2).open().flip()
    world.run(0.1)
    ada.send(m.Leave())
    assert world.obey(h.ShowStandings()).standings.total == 0
