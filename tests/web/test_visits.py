"""Phones that play, sleep and come back, at the gateway on the virtual clock."""

import pytest
from msgspec import json

from virtual_gateway import VirtualGateway
from war_client.presenter import intents
from war_protocol.messages import Join
from world import World


@pytest.fixture
def web(tmp_path):
    return lambda rules=None, players=0: VirtualGateway(World(), tmp_path, Join("", bytes(32), rules, players))


def join(gateway, name):
    phone = gateway.open(name).type(name)
    return phone.until(lambda: phone.table and phone.table.room)


def labels(phone):
    return [item.label for item in phone.menu.items] if phone.menu else []


def pick(phone, *starts):
    """Pick from one menu after another, by how the labels begin."""
    for start in starts:
        phone.until(lambda start=start: any(label.startswith(start) for label in labels(phone)))
        phone.pick(next(item.id for item in phone.menu.items if item.label.startswith(start)))


def seats(phone):
    return phone.table.felt.seats if phone.table and phone.table.felt else ()


def hand(phone):
    return [option.card for option in phone.table.choice.options] if phone.table and phone.table.choice else []


def test_one_person_plays_the_house_and_watches_the_replay(web, tmp_path):
    views = []
    ada = join(web(), "Ada")
    ada.on_view = views.append
    pick(ada.do("leave"), "Play alone", "More", "Short games", "German game")
    ada.do("auto").do("faster").do("faster").do("faster")
    ada.do("results").until(lambda: ada.table.results).do("leave")
    pick(ada, "Replays", "20")
    ada.until(lambda: "step" in ada.actions)
    assert tmp_path.name not in json.encode(views).decode()


def test_a_second_tab_shares_the_seat_and_a_stale_tap_answers_nothing(web):
    gateway = web("casino", 1)
    ada = gateway.open("Ada").type("Ada")
    again = gateway.open("Ada")
    first = again.until(lambda: hand(again)).view.id
    again.act(intents.Numbers, [4]).until(lambda: seats(again)[0].laid)
    question = again.until(lambda: again.table.choice).table.choice
    gateway.world.run(5)
    again.send(intents.Numbers(first, []))
    again.do("help")
    ada.until(lambda: ada.menu)
    assert ada.table.choice == question
    assert ada.table.felt.round == 1


def test_a_silent_page_is_away_and_comes_back_to_its_question(web):
    gateway = web("original")
    ada = join(gateway, "Ada")
    ben = join(gateway, "Ben")
    ada.do("ready")
    cards = hand(ben.until(lambda: hand(ben)))
    ben.sleep()
    ada.until(lambda: seats(ada)[1].status.kind == "away", 30)
    back = gateway.open("Ben", afresh=False)
    back.until(lambda: hand(back) == cards)
    ada.until(lambda: seats(ada)[1].status.kind != "away")


def test_a_sleeping_phone_keeps_its_place_before_the_first_deal(web):
    gateway = web()
    ada = join(gateway, "Ada")
    join(gateway, "Ben").close()
    ada.until(lambda: "away" in ada.table.room.chairs[1].state, 30)
    ada.do("ready").until(lambda: ada.table.prompt.text == "Waiting for Ben.")
    ben = gateway.open("Ben", afresh=False)
    ben.until(lambda: seats(ben) and seats(ben)[1].you)
    ada.until(lambda: seats(ada) and seats(ada)[1].status.kind == "online")


def test_an_overheard_cookie_cannot_take_an_entrant_whose_page_is_awake(web):
    gateway = web()
    gateway.world.console("tournament league")
    ada = gateway.open("Ada").type("Ada")
    pick(ada, "Sign up")
    ada.until(lambda: "Withdraw" in labels(ada))
    other = gateway.open("Ada", "10.0.0.3", afresh=False)
    other.until(lambda: other.menu and other.menu.typed)
    assert ada.is_live
    assert "Withdraw" in labels(ada)


def test_a_banned_browser_is_told_why_and_stays_away_until_it_asks(web):
    gateway = web()
    ada = join(gateway, "Ada")
    gateway.world.console("ban Ada")
    told = ada.until(lambda: labels(ada) and "banned" in ada.menu.text[0]).view.id
    gateway.world.console("unban Ada")
    gateway.world.run(10)
    assert ada.view.id == told
    pick(ada, "Join again")
    ada.until(lambda: ada.table and ada.table.room)
