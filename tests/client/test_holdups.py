"""Whoever holds a match up is named, and whoever resigns is told what it costs."""

from msgspec import structs

from person import SCREEN, SERVER, Person, against_the_house, seated, walking_in
from war_client.presenter import requests as r
from war_client.presenter.flows.seating import connect
from war_client.presenter.settings import UNANIMATED
from war_client.runner.replay_files import list_replays
from war_protocol import messages as m
from world import World


def playing(world, names=("Ada", "Ben"), rules="classic", settings=SCREEN):
    people = [seated(world, name, rules, len(names), settings) for name in names]
    people[0].until(lambda: all(person.table.felt for person in people))
    return people


def watching(world, player):
    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from connection.sit(m.Watch(player.session.table.table))

    watcher = Person(world, "Gran", flow)
    return watcher.until(lambda: watcher.table and watcher.table.felt)


def test_a_slow_player_is_named_after_a_few_seconds_with_what_will_happen():
    ada, ben = playing(World())
    ada.do("flip")
    assert ada.table.holdup == ""
    ada.world.run(9.5)
    assert ada.table.holdup == "Ben has yet to move."
    assert ben.table.holdup == ""
    assert ben.table.countdown == ""
    ada.world.run(6)
    assert ada.table.holdup == "Ben has yet to move. A move is made for them in 15 seconds."
    assert ben.table.holdup == "A move is made for you in 15 seconds."
    assert ben.table.countdown == "15s"
    ben.do("flip")
    assert ada.table.holdup == ""


def test_a_front_end_that_cannot_count_down_is_told_once():
    ada, _ = playing(World(), settings=structs.replace(SCREEN, pace=UNANIMATED))
    told = set()
    ada.on_view = lambda view: told.add(ada.table.holdup)
    ada.do("flip").world.run(20)
    assert told == {"", "Ben has yet to move.", "Ben has yet to move. A move is made for them in 15 seconds."}


def test_an_absent_player_is_named_with_the_time_for_which_the_seat_is_held():
    ada, ben = playing(World())
    ben.wires.pop(ben.session).cut()
    ada.do("flip").world.run(9.5)
    assert ada.table.holdup == "Ben is away. A stand-in will play for them in 51 seconds."


def test_someone_who_is_away_holds_up_no_war_that_they_sit_out():
    world = World()
    people = playing(world, ("Ada", "Ben", "Cy"), "bataille deck=numbers highest=4 face-down=0")
    while not (sitting_out := people[0].session.match.now.sitting_out):
        for person in people:
            person.session.flip()
        world.run()
    idle = people.pop(sitting_out[0])
    idle.wires.pop(idle.session).cut()
    quick = people[0]
    quick.session.flip()
    quick.until(lambda: "has yet to move" in quick.table.holdup)
    assert quick.session.table.seats[sitting_out[0]].state == "away"
    assert "is away" not in quick.table.holdup


def test_no_stand_in_is_promised_where_an_absent_player_forfeits():
    ada, ben = playing(World(forfeit=True))
    ben.wires.pop(ben.session).cut()
    ada.do("flip").world.run(9.5)
    assert ada.table.holdup == "Ben is away. The game goes on without them in 51 seconds."


def test_a_watcher_who_comes_during_a_wait_is_told_whom_it_is_for():
    world = World()
    ada, _ = playing(world)
    ada.do("flip").world.run(5)
    gran = watching(world, ada)
    world.run(12)
    assert gran.table.holdup.startswith("Ben has yet to move. A move is made for them in")


def test_a_watcher_is_told_when_nobody_has_moved():
    world = World()
    ada, _ = playing(world)
    gran = watching(world, ada)
    world.run(5)
    assert gran.table.holdup == "Ada and Ben have yet to move."
    assert ada.table.holdup == ""


def test_a_break_is_named_while_a_question_is_open():
    ada, ben = playing(World(), rules="original")
    ada.do("clocks")
    assert ben.table.choice
    assert ben.table.holdup == "Ada is taking a break."


def test_the_question_before_resigning_warns_of_a_loss_once_a_card_has_been_turned():
    world = World()
    ada = Person(world, "Ada", walking_in("Ada"))
    ada.until(lambda: ada.table and "add_bot" in ada.actions).do("add_bot")
    ada.until(lambda: "ready" in ada.actions, 5).do("ready").until(lambda: ada.table.felt)
    assert list(ada.do("leave").menu.text) == ["If you resign, you lose this match."]
    ada.pick("Keep").do("flip")
    assert list(ada.do("leave").menu.text) == ["If you resign, it is a loss on your record."]


def test_the_question_before_resigning_says_where_the_cards_go_if_others_play_on():
    ada = against_the_house(World(), players=3)
    assert "Your cards go to the pot." in ada.do("leave").menu.text


def test_someone_who_resigns_sees_the_result_and_can_then_leave_with_one_tap():
    ada, _ = playing(World())
    ada.do("leave").pick("Resign").play_to_the_results()
    assert ada.table.results.verified
    assert ada.do("leave").exit


def test_someone_who_resigns_while_others_play_on_can_leave_with_one_tap():
    ada, *_ = playing(World(), ("Ada", "Ben", "Cy"))
    ada.do("leave").pick("Resign")
    assert ada.table
    assert ada.do("leave").exit


def test_replays_are_listed_with_their_time_of_day(tmp_path):
    (tmp_path / "2027-01-04-153007-0123abcd-1.war").touch()
    [replay] = list_replays(tmp_path, r.ListReplays(10, 0)).latest_first
    assert replay.date == "2027-01-04 15:30"


def test_the_prompt_says_that_your_time_ran_out_until_the_next_reveal():
    world = World()
    ada = seated(world, "Ada")
    ben = seated(world, "Ben")
    ben.until(lambda: ben.table and ben.table.felt).do("flip")
    ada.until(lambda: ada.session.match.now.cards)
    world.run(2)
    assert ada.table.prompt.text.startswith("Your time ran out last turn.")
    assert "ran out" not in ada.table.prompt.spoken
    assert "ran out" not in ben.table.prompt.text
    ada.do("flip")
    ben.do("flip")
    world.run(5)
    assert "ran out" not in ada.table.prompt.text


def test_nobody_is_named_as_slow_just_after_a_rescue():
    ada, ben = playing(World(), rules="family max-rounds=1000")
    ada.do("auto")
    ben.do("auto")
    ada.until(lambda: ada.table.felt.crossings)
    ben.do("auto")
    ada.until(lambda: not ada.table.felt.crossings)
    ada.world.run(3)
    assert ada.table.holdup == ""
    assert ben.table.countdown == ""


def test_the_wait_for_an_absent_player_never_counts_up_again():
    ada, ben = playing(World(), rules="classic max-rounds=500")
    ada.do("auto", "faster", "faster")
    ben.wires.pop(ben.session).cut()
    seen = []
    ada.on_view = lambda view: seen.append((view.top.holdup, view.top.felt.seats[1].status.text))
    ada.until(lambda: ada.table.felt.seats[1].status.kind == "stand_in")
    seconds = [int(word) for holdup, _ in seen for word in holdup.split() if word.isdigit()]
    assert seconds == sorted(seconds, reverse=True)
    assert "away 0s" not in [status for _, status in seen]


def test_nobodys_time_is_counted_down_while_we_are_cut_off():
    ada, ben = playing(World())
    ben.wires.pop(ben.session).cut()
    ada.until(lambda: ada.table.felt.seats[1].status.text == "away 50s")
    ada.world.stop()
    ada.world.run(1)
    assert ada.table.felt.seats[1].status.text == "away"
    assert ada.prompt not in ada.story


def test_a_flip_takes_the_seat_back_from_a_stand_in_even_in_the_middle_of_a_war():
    ada, ben = playing(World(1), rules="classic max-rounds=500")
    ben.do("auto")
    ada.until(lambda: ada.table.felt.seats[0].status.kind == "stand_in" and ada.table.felt.beat is not None)
    ada.do("flip")
    assert ada.session.table.seats[0].state == "here"


def test_on_auto_play_a_watcher_sees_no_card_before_the_players_do():
    world = World()
    ada, ben = playing(world, rules="classic face-down=0 max-rounds=500")
    gran = watching(world, ada)
    ada.do("auto")
    ben.do("auto")
    for number in range(1, 10):
        gran.until(lambda number=number: gran.table.felt.round == number)
        world.run(0.01)
        assert ada.table.felt.round == number


def test_pausing_auto_play_turns_no_more_cards():
    ada = against_the_house(World(), "classic max-rounds=500").do("auto")
    ada.until(lambda: ada.table.felt.round == 5)
    ada.do("auto").world.run(10)
    assert ada.table.felt.round == 5
