"""People who come to a server end up together, and nobody who is away holds them up."""

import pytest
from msgspec import structs

from war_game.events import Ask
from war_protocol import messages as m
from war_protocol.fairness import Commit, hashed
from war_server.hub.archive import UNDEALT_EXPIRE_AFTER
from war_server.settings import OPENING_TIME, SLEEP_AFTER
from war_server.table.giving_way import MOMENT
from world import Raw, Robot, World, bot_join, dealt

AWAY, BACK = m.Away(True), m.Away(False)


@pytest.fixture
def world():
    return World()


def table_of(client):
    return client.last(m.Table)


def names(client):
    return [seat.name for seat in table_of(client).seats]


def seat_of(client):
    return table_of(client).seats[table_of(client).you]


def arrive(world, name, **fields):
    """Someone who opens the game, and asks only to be with others."""
    asked = {"others": True, "rules": "quick", "host": True, "wait": True, "ask_again": True}
    return Raw(world).join(name, **asked | fields)


def player(world, name, secret=None):
    return Raw(world).identify(name, secret)


def resume(world, client):
    """Come back to a seat between matches, on a new connection."""
    other = Raw(world)
    other.inbox += client.got(m.Seated)
    return other.send(m.Resume(client.last(m.Seated).token))


def deal(*clients):
    for client in clients:
        if not seat_of(client).ready:
            client.ready()
    for client in clients:
        client.open()
    assert table_of(clients[0]).phase == "playing"


def play(winner, *losers):
    deal(winner, *losers)
    for client in (winner, *losers):
        client.flip()
    for loser in losers:
        loser.send(m.Resign())
    assert table_of(winner).phase == "waiting"


def three_who_have_played(world):
    people = [arrive(world, name) for name in ("Ada", "Ben", "Cy")]
    play(*people)
    return people


def listed(world):
    return Raw(world).send(m.Browse()).last(m.Tables).tables


# Finding the others


def test_others_leads_to_the_table_with_most_people_whatever_its_game(world):
    Raw(world).join("Ada", open="public", rules="classic")
    ben = Raw(world).join("Ben", open="public", rules="peace")
    Raw(world).join("Cy", table=table_of(ben).table)
    assert names(arrive(world, "Di")) == ["Ben", "Cy", "Di"]


def test_at_a_running_table_a_person_gets_in_line_and_a_bot_looks_elsewhere(world):
    deal(arrive(world, "Ada"), arrive(world, "Ben"))
    assert table_of(arrive(world, "Cy")).in_line == 1
    assert names(Raw(world).join("Bot", others=True, bot=True)) == ["Bot"]


def test_a_bot_joins_people_who_wait(world):
    arrive(world, "Ada")
    assert names(Raw(world).join("Bot", others=True, bot=True)) == ["Ada", "Bot"]


def test_an_unknown_code_opens_no_table_if_an_existing_one_was_asked_for(world):
    ada = Raw(world).join("Ada", code="DEN", existing=True)
    assert ada.last(m.Error).reason == "unknown_code"
    assert not world.tables


def test_a_table_with_only_away_people_attracts_nobody_until_they_wake(world):
    dad = Raw(world).send(AWAY).join("Dad", others=True, rules="quick", host=True)
    assert seat_of(dad).state == "away"
    assert listed(world) == []
    ann = arrive(world, "Ann")
    assert names(ann) == ["Ann"]
    dad.send(BACK)
    assert names(ann) == ["Ann", "Dad"]
    assert [table.people for table in listed(world)] == [2]


def test_two_who_come_back_to_two_stored_tables_are_brought_together(world):
    ada = three_who_have_played(world)[0]
    world.restart()
    eve = arrive(world, "Eve").send(m.Invite())
    assert table_of(ada).table != table_of(eve).table
    world.restart()
    ada, eve = resume(world, ada), resume(world, eve)
    world.run(MOMENT + 1)
    assert table_of(ada).table == table_of(eve).table
    assert table_of(arrive(world, "Newcomer")).table == table_of(ada).table


def test_someone_who_chose_a_game_is_not_moved(world):
    ada = arrive(world, "Ada").send(m.Change("peace"))
    ben = Raw(world).join("Ben", open="public", rules="quick")
    world.run(MOMENT + 1)
    assert names(ada) == ["Ada"]
    assert names(ben) == ["Ben"]


def test_someone_who_reads_their_results_is_moved_only_when_they_want_to_play_on(world):
    ada, ben = arrive(world, "Ada"), arrive(world, "Ben")
    play(ada, ben)
    ben.send(m.Leave())
    cy = Raw(world).join("Cy", open="public")
    assert names(cy) == ["Cy"]
    ada.ready()
    assert names(cy) == ["Cy", "Ada"]
    assert not seat_of(ada).ready  # it is another game


# Giving way


@pytest.mark.parametrize("going", [AWAY, m.Leave()])
def test_the_dealers_job_passes_on_and_the_deal_waits_for_the_new_dealer(world, going):
    dad, ann, ben = (arrive(world, name) for name in ("Dad", "Ann", "Ben"))
    dad.send(going)
    assert [seat.name for seat in table_of(ben).seats if seat.host] == ["Ann"]
    assert table_of(ben).phase == "waiting"
    deal(ann, ben)
    assert names(ben) == ["Ann", "Ben"]


def test_a_sleeper_who_was_left_out_is_seated_only_after_waking(world):
    ann, ben, dad = (arrive(world, name) for name in ("Ann", "Ben", "Dad"))
    dad.send(AWAY)
    play(ann, ben)
    assert names(ann) == ["Ann", "Ben"]
    dad.send(BACK)
    assert names(ann) == ["Ann", "Ben", "Dad"]


def test_a_rematch_waits_a_moment_for_a_dropped_seat_whose_owner_keeps_the_ending_and_the_tally(world):
    ada, ben, cy = three_who_have_played(world)
    ada.wire.cut()
    ben.ready()
    cy.ready()
    world.run(MOMENT - 1)
    assert table_of(ben).phase == "waiting"
    world.run(1.5)
    deal(ben, cy)
    ada = ada.again()
    assert ada.last(m.End).record.result.winner == 0
    ada.ready()
    assert table_of(ada).in_line == 1
    cy.send(m.Resign())
    assert seat_of(ada).wins == 1
    assert names(ada) == ["Ben", "Cy", "Ada"]


def test_a_house_bot_gives_way_at_a_rematch(world):
    people = [arrive(world, name) for name in ("Ada", "Ben", "Cy")]
    people[0].send(m.Invite())
    deal(*people)
    di = arrive(world, "Di")
    for person in people:
        person.send(m.Resign())
    assert names(di) == ["Ada", "Ben", "Cy", "Di"]


def test_a_dropped_seat_goes_to_a_newcomer_and_its_owner_is_told_why(world):
    people = [arrive(world, name) for name in ("Ada", "Ben", "Cy", "Di")]
    people[1].wire.cut()
    assert names(arrive(world, "Eve")) == ["Ada", "Cy", "Di", "Eve"]
    assert resume(world, people[1]).last(m.Error).reason == "seat_given_up"


def test_a_place_in_line_counts_only_those_ahead_who_are_here(world):
    dealt(world, code="DEN")
    cy, di = (Raw(world).join(name, code="DEN", wait=True) for name in ("Cy", "Di"))
    cy.send(AWAY)
    assert [table_of(each).in_line for each in (cy, di)] == [1, 1]
    cy.send(m.Away(False))
    assert [table_of(each).in_line for each in (cy, di)] == [1, 2]


def test_a_sleeper_in_line_is_passed_over(world):
    people = [arrive(world, name) for name in ("Ada", "Ben", "Cy", "Di")]
    table = table_of(people[0]).table
    Raw(world).join("Eve", table=table, wait=True).send(AWAY)
    Raw(world).join("Fay", table=table, wait=True)
    people[3].send(m.Leave())
    assert names(people[0]) == ["Ada", "Ben", "Cy", "Fay"]


def test_a_change_of_game_asks_again_only_the_people_who_can_answer(world):
    ada, ben = arrive(world, "Ada"), arrive(world, "Ben")
    arrive(world, "Old", ask_again=False)
    arrive(world, "Bot", bot=True)
    ada.send(m.Change("quick"))
    assert seat_of(ben).ready
    ada.send(m.Change("classic"))
    ada.ready()
    assert [seat.ready for seat in table_of(ada).seats] == [True, False, True, True]
    assert table_of(ben.ready()).phase == "dealing"


# Restarts


@pytest.mark.parametrize("clean", [True, False])
def test_a_restart_keeps_a_waiting_room_as_it_was(world, clean):
    ada = Raw(world).join("Ada", code="DEN", host=True).send(m.Change("peace"), m.Invite())
    ben = Raw(world).join("Ben", code="DEN", ask_again=True)
    before = structs.replace(table_of(ben), changed_by=0)  # that is news, which has been told
    if clean:
        world.stop()
    world.restart()
    ben = resume(world, ben).ready()
    ada = resume(world, ada)
    assert table_of(ben) == before


def test_a_restart_keeps_the_places_in_line(world):
    people = [Raw(world).join(name, code="DEN") for name in ("Ada", "Ben", "Cy", "Di")]
    for name in ("Eve", "Fay"):
        Raw(world).join(name, code="DEN", wait=True)
    world.stop()
    world.restart()
    fay = Raw(world).join("Fay", code="DEN", wait=True)
    Raw(world).join("Eve", code="DEN", wait=True)
    for person in people:
        resume(world, person)
    world.run(MOMENT + 1)
    assert table_of(fay).next == ["Eve", "Fay"]
    assert table_of(fay).in_line == 2


@pytest.mark.parametrize(("match_ends", "line"), [(False, ["Cy", "Di"]), (True, ["Di", "Cy"])])
def test_a_lost_connection_keeps_its_place_in_line_until_the_match_ends(world, match_ends, line):
    ada, ben = dealt(world, code="DEN")
    cy, di = (Raw(world).join(name, code="DEN", wait=True) for name in ("Cy", "Di"))
    cy.wire.cut()
    world.run(1)
    if match_ends:
        ada.flip()
        ben.flip().send(m.Resign())
    Raw(world).join("Cy", code="DEN", wait=True)
    assert table_of(di).next == line


def test_the_tally_follows_a_player_through_leaving_a_new_name_and_a_restart(world):
    ben = Raw(world).join("Ben", code="DEN")
    amy = player(world, "Amy").join(code="DEN")
    play(amy, ben)
    amy.send(m.Leave())
    world.restart()
    amy = Raw(world).identify("Amelia", amy.secret, rename=True).join(code="DEN", existing=True)
    assert names(amy) == ["Ben", "Amelia"]
    assert seat_of(amy).wins == 1


def test_a_player_gets_their_own_away_seat_and_does_not_sit_beside_it(world):
    arrive(world, "Ben")
    amy = player(world, "Amy").join(others=True).send(AWAY)
    again = player(world, "Amy", amy.secret).join(others=True)
    assert names(again) == ["Ben", "Amy"]
    assert seat_of(again).id == seat_of(amy).id
    assert seat_of(again).animal != ""


def test_typing_the_name_of_a_sleeping_guest_does_not_take_their_seat(world):
    amy = Raw(world).join("Amy", code="DEN").send(AWAY)
    namesake = Raw(world).join("Amy", code="DEN")
    assert amy.errors == []
    assert seat_of(namesake).id != seat_of(amy).id


def spoil_the_deal(ready, late):
    """Let a deal fail because one of two players does not open their randomness."""
    before = len(ready.got(m.Redeal))
    ready.open()
    assert ready.world.run(OPENING_TIME + 1, lambda: len(ready.got(m.Redeal)) > before)
    assert ready.last(m.Redeal) == m.Redeal([seat_of(late).name])


def ask_for_a_deal(*clients):
    for client in clients:
        client.ready()
    assert clients[0].world.run(60, lambda: hashed(clients[-1].value) in clients[-1].last(Commit).hashes)
    clients[0].world.run()


@pytest.mark.parametrize(("match_between", "left"), [(False, ["Ada"]), (True, ["Ada", "Ben"])])
def test_a_second_spoilt_deal_costs_the_seat_unless_a_match_came_between(world, match_between, left):
    ada, ben = (Raw(world).join(name, code="DEN", rules="classic", players=2) for name in ("Ada", "Ben"))
    spoil_the_deal(ada, ben)
    ask_for_a_deal(ada, ben)
    if match_between:
        play(ada, ben)
        ask_for_a_deal(ada, ben)
    spoil_the_deal(ada, ben)
    world.run()
    assert names(ada) == left


def test_others_leads_a_player_without_a_token_to_their_unfinished_match(world):
    amy, ben = player(world, "Amy").join(code="DEN"), Raw(world).join("Ben", code="DEN")
    deal(amy, ben)
    world.restart()
    arrive(world, "Cy")
    again = player(world, "Amy", amy.secret).join(others=True)
    assert again.last(m.Snapshot).match == amy.last(m.Snapshot).match
    assert again.last(m.Snapshot).you == 0


def test_a_code_does_not_lead_a_stranger_to_an_abandoned_match(world):
    dealt(world, code="DEN")
    world.restart()
    assert names(Raw(world).join("Cy", code="DEN", wait=True)) == ["Cy"]


def test_a_silent_bot_still_has_only_the_turn_time_for_a_sum_after_a_restart(world):
    ada = Raw(world).join("Ada", rules="sums", players=2)
    bot = Raw(world).join("Bot", rules="sums", bot=True)
    ada.open()
    bot.open()
    world.restart()
    ada, bot = ada.again(), bot.again()
    ada.flip()
    bot.flip()
    ada.send(m.Choose(ada.last(Ask).n))
    assert world.run(world.settings.turn_time + 1, lambda: bot.got(m.Defaulted))


def test_bots_who_wait_cost_no_write(world):
    Robot(world, bot_join())
    world.run(1)
    assert len(world.tables) == 1
    assert world.store.table_count() == 0


def test_a_deserted_waiting_room_leaves_the_store(world):
    arrive(world, "Ada").wire.cut()
    assert world.store.table_count() == 1
    world.run(SLEEP_AFTER + 1)
    assert world.store.table_count() == 0


def test_a_waiting_room_that_nobody_wakes_after_a_restart_leaves_the_store_and_a_match_stays(world):
    arrive(world, "Ada")
    dealt(world, code="DEN")
    world.store.db.execute("UPDATE tables SET touched = touched - ? WHERE bound = 0", (UNDEALT_EXPIRE_AFTER + 1,))
    world.store.db.commit()
    world.restart()
    world.run(1)
    assert world.store.table_count() == 1


def test_after_a_restart_a_code_leads_to_the_table_that_last_had_it(world):
    for name in ("Ada", "Ben", "Cy", "Di", "Eve"):
        Raw(world).join(name, code="DEN").wire.cut()
        world.run(1)
    world.restart()
    assert names(Raw(world).join("Fay", code="DEN", existing=True)) == ["Eve", "Fay"]
