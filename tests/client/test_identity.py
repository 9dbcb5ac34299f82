"""Who a person is on a server, and their score there."""

import pytest
from msgspec import structs

from person import SCREEN, Person, at_the_first_screen, walking_in
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.session.membership import secret_for
from war_client.session.profile_store import StoredProfile
from war_client.web import limits
from war_client.web.browsers import Browser, BrowserStore
from war_protocol.club import Identify
from war_shell import Failure
from world import World

OTHER_DEVICE = b"another device"


def at_a_match(world):
    ada = Person(world).pick("Play")
    ada.until(lambda: ada.table and ada.table.room)
    ben = Person(world, "Ben")
    ben.until(lambda: ben.labels[0] == "Join Ada").pick("Join Ada")
    ada.do("ready"), ben.do("ready")
    return ada.until(lambda: ada.table.felt), ben


def finish(*people):
    for person in people:
        person.do("auto")
    for person in people:
        person.until(lambda person=person: "results" in person.actions).do("results")


def test_the_server_is_sent_a_secret_that_is_only_for_its_key():
    ada = Person(World(), server_key=b"k" * 32)
    assert [each.secret for each in ada.sent if isinstance(each, Identify)] == [secret_for(ada.secret, b"k" * 32)]


def test_a_taken_name_leads_to_the_free_one_and_a_script_is_not_asked():
    Person(world := World())
    second = Person(world, secret=b"2")
    assert second.menu.title == "Is this you?"
    assert second.pick("No").menu.text[0] == "Hello, Ada (2)."
    assert Person(world, secret=b"2").menu.text[0] == "Hello, Ada (2)."
    script = Person(world, secret=b"4", settings=structs.replace(SCREEN, scripted=True))
    assert script.menu.text[0] == "Hello, Ada (3)."


def test_a_banned_name_can_be_changed_and_unlocking_lets_in_whoever_waits():
    Person(world := World(), "Rude")
    world.console("ban Rude"), world.console("lock")
    ben = Person(world, "Rude", secret=OTHER_DEVICE)
    assert "banned that name" in ben.menu.text[0]
    assert ben.type("Ben").menu.title == "Waiting for the host"
    world.console("unlock")
    ben.until(lambda: ben.menu and ben.menu.text[0] == "Hello, Ben.")
    assert ben.view.notice == ""


def test_changing_to_another_players_name_never_takes_their_record():
    ada = Person(world := World())
    new = Person(world, secret=OTHER_DEVICE).pick("No")
    world.console("give Ada")
    assert new.act(intents.Me).pick("Change my name").type("Ada").menu.title == "Is this you?"
    assert ada.exit is None


def test_a_rename_by_the_host_shows_during_a_match_which_is_still_verified():
    ada, ben = at_a_match(world := World())
    world.console("rename Ben = Benjamin")
    assert [(seat.name, seat.status.kind) for seat in ada.table.felt.seats] == [
        ("Ada", "online"),
        ("Benjamin", "online"),
    ]
    assert ada.story[-1] == "🐼 (panda) is now called Benjamin."
    assert ben.story[-1] == "You are now called Benjamin."
    finish(ada, ben)
    assert ada.table.results.verified
    assert {each.name for each in ada.table.results.placings if each.score_text} == {"Ada", "Benjamin"}
    assert ada.session.match.record.names == ["Ada", "Ben"]
    assert ben.do("leave").menu.text[0] == "Hello, Benjamin."


def test_the_end_screen_the_lobby_and_the_standings_have_the_score():
    ada, ben = at_a_match(world := World())
    ada.do("flip")
    ben.do("flip")  # a match counts once a card has been turned
    ben.do("leave").pick("Resign").do("leave")
    ada.until(lambda: "results" in ada.actions).do("results")
    won, lost = "Won 1 of 1 today, 1 of 1 ever. Streak 1, best 1.", "Won 0 of 1 today, 0 of 1 ever. Streak 0, best 0."
    assert [each.score_text for each in ada.table.results.placings] == [won, lost]
    assert ada.table.story[-1].spoken == f"Ada: {won} Ben: {lost}"
    world.today = "2030-01-02"
    ben = Person(world, "Ben")
    assert ben.menu.text[1] == "Won 0 of 0 today, 0 of 1 ever. Streak 0, best 0."
    [board] = ben.pick("Standings").menu.boards
    assert (board.caption, board.rows[0], board.yours) == ("All time", ("1", "Ada", "1", "1", "1"), 1)


def test_each_second_player_at_a_keyboard_has_a_record_of_their_own():
    ada = at_the_first_screen(World(), "Ada").pick("Two on this keyboard", "Family game").type("Ben")
    ada.do("share").do("share").act(intents.Pick, "someone_else").type("Cy").do("ready")
    finish(ada.until(lambda: ada.table.felt))
    assert {each.name for each in ada.table.results.placings if "of 1 today" in each.score_text} == {"Ada", "Cy"}


def test_someone_whose_secret_cannot_be_saved_plays_as_a_guest():
    ada = Person(World(), answers={r.GetSecret: Failure("The disk is full.")})
    assert ada.view.notice == "The disk is full. You play as a guest, with no score."
    assert ada.pick("Play").until(lambda: ada.table and ada.table.room).table.room.chairs[0].name == "Ada"


def test_a_browser_keeps_the_name_that_it_was_given():
    Person(world := World())
    flow = walking_in("Ada")
    phone = Person(world, flow=flow, secret=OTHER_DEVICE).pick("No")
    phone.until(lambda: phone.table and phone.table.room)
    assert phone.asked(r.SavePlace)[-1].name == "Ada (2)"
    phone.act(intents.Me).pick("Change my name").type("Addie")
    assert phone.asked(r.SavePlace)[-1].name == "Addie"


def test_a_profiles_secret_lasts_and_is_never_used_unsaved(tmp_path):
    first, again = StoredProfile(tmp_path), StoredProfile(tmp_path)
    (tmp_path / "profile.tmp").mkdir()
    with pytest.raises(Failure):
        first.secret()
    (tmp_path / "profile.tmp").rmdir()
    secret = first.secret()
    assert again.claim()
    assert (again.secret(), len(secret)) == (secret, 32)
    again.release()


def test_a_browser_that_a_flood_evicts_is_still_the_same_player(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STORED", 3)
    store = BrowserStore(tmp_path / "one")
    secret = store.secret_of("ada")
    for browser in ("ada", *"abc"):
        store.write(browser, Browser(browser, "10.0.0.1"), ())
    assert store.read("ada") == Browser()
    assert BrowserStore(tmp_path / "one").secret_of("ada") == secret
    assert secret not in (store.secret_of("ben"), BrowserStore(tmp_path / "two").secret_of("ada"))
