import pytest

from war_protocol import messages as m
from war_protocol.fairness import Commit
from world import Raw, Robot, World, bot_join, dealt


def table_of(client):
    return client.last(m.Table)


def test_a_quick_match_takes_the_fullest_table_with_the_same_rules():
    world = World()
    lonely = Raw(world).join(open="public")
    fuller = Raw(world).join(open="public", house=["smart"])
    other_rules = Raw(world).join(rules="peace")
    assert table_of(Raw(world).join()).table == table_of(fuller).table
    assert table_of(Raw(world).join(rules="classic low-wins=yes")).table == table_of(other_rules).table
    assert len(table_of(Raw(world).join(players=4)).seats) == len(table_of(lonely).seats) == 1


def test_a_bot_opens_a_table_of_two_and_a_person_one_that_waits_until_all_are_ready():
    world = World()
    assert table_of(Raw(world).join(bot=True, rules="peace")).size == 2
    ada = Raw(world).join().ready()
    assert (table_of(ada).size, table_of(ada).phase) == (4, "waiting")
    ben = Raw(world).join("Ben")
    Raw(world).join(bot=True)
    assert not ada.got(Commit)
    assert len(ben.ready().last(Commit).names) == 3


@pytest.mark.parametrize(("opened", "phase"), [(None, "dealing"), ("public", "waiting")])
def test_an_idler_cannot_hold_up_a_quick_match_but_a_table_opened_on_purpose_waits(opened, phase):
    world = World()
    idler = Raw(world).join(open=opened)
    Raw(world).join().ready(), Raw(world).join().ready()
    world.run(29)
    assert table_of(idler).phase == "waiting"
    world.run(2)
    assert table_of(idler).phase == phase


def test_a_private_table_is_found_by_its_code_in_any_case_and_in_no_other_way():
    world = World()
    ada = Raw(world).join(code="our den", rules="quick")
    assert table_of(Raw(world).join(code="OUR-DEN ")).table == table_of(ada).table
    assert table_of(Raw(world).join(rules="quick")).table != table_of(ada).table
    assert Raw(world).send(m.Watch(table_of(ada).table)).errors == ["no_table"]
    assert Raw(world).join(code="our den", rules="peace").errors == ["other_rules"]
    assert table_of(ada).table not in [each.table for each in Raw(world).send(m.Browse()).last(m.Tables).tables]


def test_a_running_table_is_full_but_a_deserted_one_gives_up_its_code():
    world = World()
    players = dealt(world, code="den")
    assert Raw(world).join(code="den").errors == ["table_full"]
    for player in players:
        player.wire.cut()
    assert table_of(Raw(world).join(code="den")).phase == "waiting"
    assert table_of(players[0].again()).phase == "playing"


def test_namesakes_are_told_apart_and_control_characters_go(caplog):
    caplog.set_level("INFO", "war")
    world = World()
    Raw(world).join("Ada")
    Raw(world).join("\x1b[31m\n")
    assert [seat.name for seat in table_of(Raw(world).join(" ADA\x07")).seats] == ["Ada", "[31m", "ADA (2)"]
    assert "ADA (2) sat down" in caplog.text
    assert not set("\x1b\x07") & set("".join(caplog.messages))


def test_the_list_of_tables_is_live():
    world = World()
    browser = Raw(world).send(m.Browse())
    players = dealt(world)
    world.run(1.1)
    assert [(t.phase, t.names) for t in browser.last(m.Tables).tables] == [("playing", ["Ada", "Ben"])]
    for player in players:
        player.send(m.Leave())
    world.run(1.1)
    assert (browser.last(m.Tables).total, world.tables) == (0, [])


def test_a_rematch_needs_everyone_and_keeps_the_score():
    world = World()
    ada, ben = dealt(world)
    ada.flip()
    ben.flip()
    ben.send(m.Resign())
    ada.ready()
    world.run(100)
    assert (table_of(ada).phase, [seat.wins for seat in table_of(ada).seats]) == ("waiting", [1, 0])
    assert table_of(ben.ready()).phase == "dealing"


def test_an_absent_player_is_not_carried_into_a_rematch():
    world = World()
    ada, ben = dealt(world)
    ben.send(m.Resign()).ready().wire.cut()
    ada.ready()
    world.run(61)
    assert (len(ada.got(Commit)), len(table_of(ada).seats)) == (1, 1)


def test_bots_left_behind_at_two_tables_find_each_other():
    world = World()
    robots = [Robot(world, bot_join("quick"), games=games) for games in (1, 3, 1, 3)]
    world.run(20)
    assert [len(robot.matches) for robot in robots] == [1, 3, 1, 3]
    assert not world.tables


def test_joining_again_with_the_same_key_replaces_a_ghost():
    world = World()
    ghost = Raw(world).join(players=2, key=bytes(16))
    ghost.wire.swallows = True
    assert [seat.name for seat in table_of(Raw(world).join(players=2, key=bytes(16))).seats] == ["Ada"]


def test_house_bots_come_and_go_and_people_cannot_be_dismissed():
    ada = Raw(World()).join().send(m.Invite("Random"), m.Invite(), m.Dismiss(1), m.Dismiss(0), m.Invite("evil.py:X"))
    assert [seat.name for seat in table_of(ada).seats] == ["Ada", "Smart Bot"]
    assert ada.errors == ["not_allowed", "bad_request"]


def test_the_expert_is_not_a_house_bot():
    assert Raw(World()).join().send(m.Invite("expert")).errors == ["bad_request"]
    assert Raw(World()).join(house=["expert"]).errors == ["bad_request"]


@pytest.mark.parametrize("rules", ["casino", "Casino decks=1", "classic pickup=chosen"])
def test_the_host_can_switch_variants_off(rules):
    ada = Raw(World(variants_off=frozenset({"casino", "tactical"}))).join(rules=rules)
    assert (ada.errors, "casino" in ada.last(m.Welcome).variants) == (["variant_off"], False)


def test_chat_is_set_phrases_unless_the_host_allows_more_and_is_throttled():
    ada, ben = dealt(World())
    ada.send(m.Say("you stink"), *[m.Say("good GAME!")] * 4)
    assert ([said.text for said in ben.got(m.Said)], ada.errors) == (["Good game!"] * 3, ["not_allowed", "slow_down"])
    ada, ben = dealt(World(free_chat=True))
    ada.send(m.Say("hi\x1b there"))
    assert ben.last(m.Said) == m.Said("Ada", "hi there")


def test_the_host_can_remove_a_player():
    world = World()
    (ada, ben), (other_ada, _) = dealt(world), dealt(world)
    command = world.console
    assert "Several" in command("remove ada")
    assert command(f"REMOVE ada @{table_of(ada).table}\n") == "Removed Ada."
    world.run()
    assert (ada.errors, other_ada.errors, ben.last(m.End).record.result.reason) == (["removed"], [], "forfeited")
    assert ada.again().errors == ["no_seat"]
    assert command("who").count("\n") == 2
