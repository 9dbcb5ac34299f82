"""Two people at one keyboard."""

from copy import deepcopy

from devices import SECRET, newcomer
from person import Person, seated
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_game.events import Reveal
from war_protocol import messages as m
from world import Raw, World

LONG = "classic face-down=0 max-rounds=30"


def two(world, rules=LONG):
    keyboard = seated(world, "Ada", rules, players=0, code="den")
    keyboard.until(lambda: keyboard.table and "share" in keyboard.actions).do("share").type("Ben")
    return keyboard.until(lambda: "Ben sits down." in keyboard.story)


def dealt_two(world):
    keyboard = two(world).do("ready")
    return keyboard.until(lambda: keyboard.table.felt)


def test_each_has_a_seat_and_a_key_and_neither_flips_for_the_other():
    keyboard = dealt_two(World())
    assert [(seat.name, seat.flip) for seat in keyboard.table.felt.seats] == [
        ("Ada", "flip_first"),
        ("Ben", "flip_second"),
    ]
    keyboard.do("flip_second", "flip_second")
    assert (keyboard.prompt, keyboard.session.match.now.n) == ("Ada: press Z or ←.", 0)
    assert keyboard.do("flip_first").session.match.now.n == 1
    assert "You" not in keyboard.table.felt.pot.text


def test_both_auto_play_finish_early_and_play_again_with_one_replay_a_match():
    keyboard = dealt_two(World()).do("auto")
    keyboard.until(lambda: keyboard.session.match.now.n > 5).do("auto", "finish")
    keyboard.act(intents.Pick, next(item.id for item in keyboard.menu.items if "inish" in item.label))
    if not keyboard.session.match.record:  # a war is still to be fought out
        keyboard.do("auto")
    keyboard.until(lambda: "results" in keyboard.actions).play_to_the_results()
    assert (keyboard.table.results.verified, keyboard.session.match.record.moves[-1].finish) == (True, True)
    assert not [line for line in keyboard.story if "NOT" in line or "rather play on" in line]
    assert "You" not in keyboard.table.results.headline
    keyboard.do("rematch").until(lambda: "flip_second" in keyboard.actions)
    assert len(keyboard.asked(r.SaveReplay)) == 1


def test_both_seats_come_back_after_a_restart_and_both_leave_together():
    world = World()
    tickets = deepcopy(list(dealt_two(world).act(intents.Quit).tickets.values()))
    back = Person(world, tickets=tickets)
    back.until(lambda: back.table and "flip_second" in back.actions).do("flip_first", "flip_second")
    assert back.session.match.now.n == 1
    back.do("leave").pick("Resign").do("leave")
    assert world.run(1, lambda: not world.tables)


def test_a_game_with_secret_choices_is_for_one_at_each_screen():
    world = World()
    cy = seated(world, "Cy", "original", players=0)
    assert "share" not in cy.until(lambda: cy.table and cy.table.room).actions
    keyboard = two(world)
    Raw(world).join("Di", code="den").send(m.Change("original"))
    assert [chair.name for chair in keyboard.table.room.chairs if chair.taken] == ["Ada", "Di"]
    assert any("secret choices" in line for line in keyboard.story)


def test_the_question_about_resigning_says_that_it_is_for_both():
    assert "Both players at this screen resign." in dealt_two(World()).do("leave").menu.text


def test_two_who_resign_together_are_told_no_place_that_the_other_could_change():
    world = World()
    keyboard = two(world)
    others = [seated(world, name, LONG, players=0, code="den") for name in ("Cy", "Di")]
    for person in (keyboard, *others):
        person.do("ready")
    keyboard.until(lambda: keyboard.table.felt).do("leave").pick("Resign")
    keyboard.until(lambda: "out" in keyboard.prompt)
    assert keyboard.prompt == "You are out, and watching the rest."


def test_a_second_player_is_signed_in_again_with_their_seat():
    world = World()
    keyboard = Person(world).pick("Open a table", "To the last card", "Open the table")
    keyboard.until(lambda: keyboard.table and "share" in keyboard.actions).do("share").type("Ben")
    keyboard.do("ready").until(lambda: keyboard.table.felt).act(intents.Quit)
    back = Person(world, tickets=deepcopy(list(keyboard.tickets.values())))
    back.until(lambda: back.table and "flip_second" in back.actions)
    assert [session.club.name for session in back.wires] == ["Ada", "Ben"]


def test_a_second_player_who_cannot_be_signed_in_again_keeps_their_seat():
    world = World()
    tickets = deepcopy(list(dealt_two(world).act(intents.Quit).tickets.values()))
    tickets[0].companion.player = "forgotten"
    back = Person(world, tickets=tickets)
    back.until(lambda: back.table and "flip_second" in back.actions, 5).do("flip_first", "flip_second")
    assert back.session.match.now.n == 1


def test_the_first_player_flips_as_usual_while_the_second_waits_for_a_seat():
    world = World()
    keyboard = seated(world, "Ada", LONG, code="den")
    keyboard.until(lambda: keyboard.table and "share" in keyboard.actions).do("share")
    cy = Raw(world).join("Cy", code="den")
    keyboard.type("Ben")
    cy.open()
    keyboard.until(lambda: keyboard.table.felt)
    assert [seat.flip for seat in keyboard.table.felt.seats] == ["flip_first", None]
    cy.flip()
    assert keyboard.prompt == "Press Space to flip."
    assert keyboard.do("flip").session.match.now.n == 1
    assert "Both players at this screen resign." not in keyboard.do("leave").menu.text


def test_a_second_player_who_is_in_a_match_on_another_device_is_let_go():
    world = World()
    ben = newcomer(world, "Ben", SECRET).join(players=2, house=["smart"], open="private").open()
    keyboard = Person(world).pick("Open a table", "To the last card", "Open the table")
    keyboard.until(lambda: keyboard.table and "share" in keyboard.actions).do("share").type("Ben").pick("Yes")
    for picture in SECRET:
        keyboard.act(intents.Pick, str(picture))
    keyboard.until(
        lambda: "Ben is in a match on another device, and can play here once it is over." in keyboard.story, 5
    )
    keyboard.do("add_bot", "ready").until(lambda: keyboard.table.felt)
    assert [seat.you for seat in keyboard.table.felt.seats] == [True, False]
    assert ben.flip().got(Reveal)
