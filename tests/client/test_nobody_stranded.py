"""Every screen says who else is here, and its first action leads to playing with them."""

import pytest

from person import SERVER, Person, seated
from war_client.presenter import intents
from war_client.presenter.flows.lobby import Lobby, LobbyOptions
from war_client.presenter.flows.seating import connect
from war_client.presenter.flows.table_finder import UsualTable
from war_client.presenter.neighbours import describe
from war_protocol import club
from war_protocol import messages as m
from world import World

LONG = "classic face-down=0"
SHORT = "classic face-down=0 max-rounds=1"


def in_the_lobby(world, name, rules=LONG):
    """Someone whose table, if they have to open one, waits for them to deal, as a browser's does."""

    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from Lobby(connection, name, LobbyOptions(usual_table=UsualTable(rules, opener_deals=True))).run()

    person = Person(world, name, flow=flow)
    return person.until(lambda: person.menu)


def arrives(world, name, rules=LONG):
    person = in_the_lobby(world, name, rules).act(intents.Pick, "company")
    return person.until(lambda: person.session.table)


def opens_a_table(world, name, private=False):
    person = in_the_lobby(world, name).pick("Open a table", "To the last card")
    if private:
        person.pick("Who may join")
    return person.pick("Open the table").until(lambda: person.session.table)


def playing(world, names, rules=LONG):
    people = [arrives(world, name, rules) for name in names]
    people[0].do("ready")
    people[-1].until(lambda: all(person.table.felt for person in people))
    return people


def at_the_results(world, names):
    people = playing(world, names, SHORT)
    while not all(person.table.results for person in people):
        for person in people:
            if not person.table.results:
                person.do(person.actions[0])
    world.run(5)
    return people


def seated_names(person):
    return [seat.name for seat in person.session.table.seats] if person.session.table else []


def on_enter(person):
    return next((action.id for action in person.table.actions if "enter" in action.keys), None)


def press_enter(person):
    return person.do(on_enter(person))


def leads_with(person, action):
    return person.until(lambda: person.actions[0] == action, 5)


# The lobby


def test_the_lobby_says_who_is_here_and_what_they_are_doing():
    world = World()
    playing(world, ["Ada", "Ben"])
    in_the_lobby(world, "Cy")
    di = in_the_lobby(world, "Di")
    di.until(lambda: "Ada and Ben are playing. Cy is in the lobby." in di.menu.text, 5)


def test_a_crowd_is_counted_and_not_named():
    crowd = [club.Neighbour(name, doing="playing") for name in "ABCDE"]
    assert describe(crowd) == "5 people are playing."


def test_the_lobbys_lines_stay_put_when_tables_come_and_go():
    world = World()
    cy = in_the_lobby(world, "Cy")
    world.run(2)
    before = cy.menu
    playing(world, ["Ada", "Ben"])
    opens_a_table(world, "Di")
    cy.until(lambda: cy.labels[0] == "Join Di", 5)
    assert [item.id for item in cy.menu.items if item.id != "standings"] == [
        item.id for item in before.items if item.id != "standings"
    ]
    assert len(cy.menu.text) == len(before.text)


def test_a_closed_table_keeps_its_line_in_the_list():
    world = World()
    ada = opens_a_table(world, "Ada")
    cy = in_the_lobby(world, "Cy").pick("All tables")
    cy.until(lambda: len(cy.labels) == 2, 5)
    ada.do("leave")
    opens_a_table(world, "Ben")
    cy.until(lambda: cy.labels[1:] == ["Closed", "Join Classic"], 5)
    assert cy.pick("Closed").menu.title == "Lobby"


def test_someone_else_asks_first_if_the_player_is_in_the_tournament():
    world = World()
    ada = in_the_lobby(world, "Ada")
    world.console("tournament knockout")
    ada.until(lambda: ada.labels[0] == "Sign up for the tournament", 5).pick("Sign up")
    ada.until(lambda: "Back to the lobby" in ada.labels, 5).pick("Back to the lobby", "Someone else")
    assert [item.id for item in ada.menu.items] == ["stay", "switch"]


def test_a_code_with_one_letter_wrong_asks_first():
    world = World()
    seated(world, "Ada", code="DEN")
    ben = in_the_lobby(world, "Ben").pick("Join a private").type("dem")
    assert [item.id for item in ben.menu.items] == ["again", "open"]
    assert len(world.tables) == 1
    ben.pick("Try again").type("den")
    assert seated_names(ben) == ["Ada", "Ben"]


def test_an_unknown_code_opens_a_table_for_someone_who_means_it():
    ben = in_the_lobby(World(), "Ben").pick("Join a private").type("dem").pick("Open a new table")
    assert ben.table.room.code == "DEM"


# Alone


def test_someone_alone_gets_a_match_by_pressing_enter():
    ada = arrives(World(), "Ada")
    assert ada.actions[0] == "add_bot"
    press_enter(press_enter(ada))
    ada.until(lambda: ada.table.felt, 5)


def test_someone_alone_is_told_who_arrives():
    world = World()
    ada = arrives(world, "Ada")
    in_the_lobby(world, "Ben")
    ada.until(lambda: ada.table.elsewhere == "Ben is in the lobby.", 5)
    assert ada.story == ["Ben has arrived."]
    assert "Waiting for someone" not in ada.prompt
    assert "join_others" in ada.actions


def test_two_who_wait_apart_and_join_each_other_at_once_end_up_together():
    world = World()
    people = [opens_a_table(world, name) for name in ("Ada", "Ben")]
    for person in people:
        leads_with(person, "join_others")
    for person in people:
        person._take(person.presenter.act(intents.Do(person.view.id, "join_others"), world.now))
    assert world.run(5, lambda: all(sorted(seated_names(person)) == ["Ada", "Ben"] for person in people))


def test_of_two_pairs_that_would_fit_together_one_is_led_to_the_other():
    world = World()
    ada, ben = (arrives(world, name) for name in ("Ada", "Ben"))
    cy = opens_a_table(world, "Cy")
    di = in_the_lobby(world, "Di").pick("All tables")
    di.until(lambda: len(di.labels) == 3, 5).act(intents.Pick, cy.session.table.table)
    world.run(2)
    movers = [person for person in (ada, ben, cy, di) if on_enter(person) == "join_others"]
    assert movers in ([ada, ben], [cy, di])
    for person in movers:
        press_enter(person)
    assert sorted(seated_names(ada)) == ["Ada", "Ben", "Cy", "Di"]


def test_leaving_a_match_against_the_house_to_join_the_others_asks_first():
    world = World()
    ada = arrives(world, "Ada").do("add_bot", "ready")
    opens_a_table(world, "Ben")
    ada.until(lambda: "join_others" in ada.actions, 5)
    assert ada.actions[0] == "flip"
    ada.do("join_others").pick("Keep playing")
    assert ada.session.match.in_play
    ada.do("join_others").pick("Resign")
    ada.until(lambda: seated_names(ada) == ["Ben", "Ada"], 5)
    assert ada.table.stage == "waiting"


def test_nobody_is_offered_another_table_in_a_match_with_people():
    world = World()
    ada, _ = playing(world, ["Ada", "Ben"])
    opens_a_table(world, "Cy")
    ada.until(lambda: ada.table.elsewhere == "Cy is at another table.", 5)
    assert "join_others" not in ada.actions


def test_a_second_player_comes_along_to_the_other_table():
    world = World()
    ada = opens_a_table(world, "Ada").do("share").type("Bo")
    ada.until(lambda: seated_names(ada) == ["Ada", "Bo"], 5)
    cy = opens_a_table(world, "Cy")
    ada.until(lambda: ada.table.elsewhere == "Cy is at another table.", 5).do("join_others")
    cy.until(lambda: seated_names(cy) == ["Cy", "Ada", "Bo"], 5)


# A full table

FOUR = ["Ada", "Ben", "Cy", "Di"]


def in_line(world, name):
    person = in_the_lobby(world, name).pick("All tables")
    person.until(lambda: len(person.labels) > 1, 5).pick("Watch").do("take_seat")
    return person.until(lambda: person.session.table.in_line, 5)


def test_the_fifth_is_told_who_is_playing_and_can_queue_or_start_another_table():
    world = World()
    playing(world, FOUR)
    eve = arrives(world, "Eve")
    eve.until(lambda: eve.table.elsewhere == "Ada, Ben, Cy and Di are playing.", 5)
    assert "Waiting for someone" not in eve.prompt
    assert eve.actions[0] == "add_bot"
    eve.do("join_others").until(lambda: eve.table.felt, 5)
    assert eve.session.table.in_line == 1
    assert seated_names(eve.do("own_table")) == ["Eve"]


def test_two_in_line_at_a_full_table_are_led_to_one_of_their_own():
    world = World()
    playing(world, FOUR)
    eve = in_line(world, "Eve")
    flo = in_line(world, "Flo")
    press_enter(eve)
    press_enter(flo)
    assert seated_names(eve) == ["Eve", "Flo"]


def test_someone_whose_seat_is_coming_is_not_led_away():
    world = World()
    playing(world, ["Ada", "Ben"])
    cy = arrives(world, "Cy")
    assert "own_table" in cy.actions[1:]


def in_line_behind_someone_who_goes_away(world):
    ada = arrives(world, "Ada").do("add_bot", "ready")
    ada.until(lambda: ada.table.felt, 5)
    ben = arrives(world, "Ben")
    ben.until(lambda: ben.session.table.in_line, 5)
    ada.session.send(m.Away(True))
    ben.until(lambda: ben.session.table.seats[0].state == "away", 5)
    return ada, ben


def test_someone_in_line_is_not_led_away_while_the_player_is_gone_for_a_moment():
    world = World()
    ada, ben = in_line_behind_someone_who_goes_away(world)
    assert not world.run(3, lambda: ben.actions[0] == "own_table")
    ada.session.send(m.Away(False))
    assert not world.run(10, lambda: ben.actions[0] == "own_table")


def test_someone_in_line_is_led_away_once_the_player_stays_away():
    world = World()
    _, ben = in_line_behind_someone_who_goes_away(world)
    ben.until(lambda: ben.actions[0] == "own_table", 6)
    assert "Press Enter to start another table." in ben.prompt


def test_someone_who_left_the_line_is_led_back_to_the_others_after_a_match():
    world = World()
    playing(world, ["Ada", "Ben"], SHORT)
    cy = arrives(world, "Cy").do("own_table")
    world.run(2)
    assert cy.actions[0] == "add_bot"
    cy.do("add_bot", "ready").until(lambda: cy.table.felt, 5).play_to_the_results()
    assert cy.actions[0] == "join_others"


def test_someone_who_came_for_a_person_is_not_dealt_in_with_only_their_bot():
    world = World()
    ada = Person(world, "Ada").act(intents.Pick, "company")
    ada.until(lambda: ada.table and ada.table.room).do("ready", "add_bot")
    ada.until(lambda: ada.table.felt, 5)
    ben = arrives(world, "Ben")
    ada.do("auto").until(lambda: ada.table.results and "Ben" in seated_names(ada)).do("leave")
    world.run(5)
    assert ben.session.table.phase == "waiting"
    ben.do("rematch").until(lambda: ben.table.felt, 5)


# Agreeing


def test_those_who_agreed_are_asked_again_when_the_game_is_changed():
    world = World()
    ada, ben, cy = at_the_results(world, ["Ada", "Ben", "Cy"])
    ada.do("rematch")
    ben.do("rematch")
    cy.do("change_game").pick("To the last card")
    world.run(5)
    assert [seat.ready for seat in ada.session.table.seats] == [False, False, True]
    assert "The game has changed, so you are asked again." in ada.story
    ada.do("rematch")
    ben.do("rematch")
    ada.until(lambda: ada.table.felt, 5)


def test_someone_who_is_left_alone_is_not_told_that_they_are_the_dealer():
    world = World()
    ada, ben = (arrives(world, name) for name in ("Ada", "Ben"))
    ada.do("leave")
    assert ben.session.table.seats[0].host
    assert "You are now the dealer." not in ben.story


def test_the_next_person_is_told_when_the_dealers_job_passes_to_them():
    world = World()
    ada, ben, cy = (arrives(world, name) for name in ("Ada", "Ben", "Cy"))
    ada.do("leave")
    assert "You are now the dealer." in ben.story
    assert cy.prompt == "Ben will deal when everyone is here."


def test_players_have_their_animals_in_the_room_at_the_table_and_in_the_results():
    world = World()
    ada = arrives(world, "Ada", SHORT)
    animal = ada.table.room.chairs[0].animal
    assert animal
    ada.do("add_bot", "ready").until(lambda: ada.table.felt)
    assert [seat.animal for seat in ada.table.felt.seats] == [animal, "🤖"]
    placings = ada.play_to_the_results().table.results.placings
    assert {placing.name: placing.animal for placing in placings}["Ada"] == animal


# Losing a seat


def test_a_sleeper_whose_seat_was_given_away_is_told_and_is_not_stranded_in_line():
    world = World()
    ada, *_ = at_the_results(world, FOUR)
    ada.session.send(m.Away(True))
    world.run(10)
    eve = arrives(world, "Eve")
    assert "Eve" in seated_names(eve)
    ada.session.send(m.Away(False))
    world.run(2)
    assert "Your seat went to someone who was waiting." in ada.story
    assert ada.table.results
    assert ada.session.table.in_line == 1
    assert ada.actions[0] == "own_table"


def test_someone_whose_seat_was_given_away_while_they_were_cut_off_is_told():
    world = World()
    ada, *_ = at_the_results(world, FOUR)
    reconnect = ada._connect
    ada._connect = lambda session: None
    ada.wire.cut()
    world.run(10)
    assert "Eve" in seated_names(arrives(world, "Eve"))
    reconnect(ada.session)
    ada.until(lambda: "Your seat went to someone who was waiting." in ada.story, 5)
    ada.until(lambda: ada.actions[0] == "take_seat", 5)
    assert ada.table.results


# Restarts


def restart(world, *people):
    world.run(2)
    world.restart()
    world.run(3)
    assert all(person.session.online for person in people)


@pytest.mark.parametrize("remembers", [True, False])
def test_friends_at_a_private_table_are_there_again_after_a_restart(remembers):
    world = World()
    arrives(world, "Cy")
    world.break_disk(not remembers)
    ada = opens_a_table(world, "Ada", private=True)
    code = ada.table.room.code
    ben = in_the_lobby(world, "Ben").pick("Join a private").type(code)
    world.crash()
    world.break_disk(False)
    restart(world, ada, ben)
    assert sorted(seated_names(ada)) == ["Ada", "Ben"]
    assert ben.table.room.code == code


def test_a_restart_keeps_the_results_the_tally_and_the_added_bot():
    world = World()
    ada, ben = at_the_results(world, ["Ada", "Ben"])
    ada.do("add_bot")
    results = ada.table.results
    restart(world, ada, ben)
    assert ada.table.results == results
    assert seated_names(ada) == ["Ada", "Ben", "Smart Bot"]


def test_a_restart_keeps_a_place_in_line():
    world = World()
    ada, ben = playing(world, ["Ada", "Ben"])
    cy = arrives(world, "Cy")
    restart(world, ada, ben, cy)
    assert cy.session.table.table == ada.session.table.table
    assert cy.session.table.in_line == 1


def test_a_watcher_whose_table_has_gone_after_a_drop_is_back_in_the_lobby():
    world = World()
    ada = arrives(world, "Ada").do("add_bot", "ready")
    fan = in_the_lobby(world, "Fan").pick("All tables")
    fan.until(lambda: "Watch" in fan.labels[-1], 5).pick("Watch")
    fan.wire.cut()
    ada.do("leave").pick("Resign").do("leave")
    fan.until(lambda: fan.menu, 5)
    assert fan.menu.title == "Lobby"
