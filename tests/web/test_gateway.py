"""The gateway, through its socket: gathering, sleeping and coming back."""

import asyncio
import json

import psutil
import pytest

from phones import PATIENCE
from processes import run
from war_client.qr import qr_svg
from war_client.session import files
from war_client.web import limits
from war_client.web.browsers import Browser, BrowserStore


async def pair(web, phone):
    ada = await (await phone(web)).join("Ada")
    ben = await (await phone(web)).join("Ben")
    await ada.do("ready")
    for player in (ada, ben):
        await player.until(lambda it: it.seats)
    return ada, ben


def hand(player):
    return [option["card"] for option in player.table["choice"]["options"]] if player.table.get("choice") else []


async def test_a_name_is_all_it_takes_and_the_first_to_come_deals(web, phone):
    gateway = web()
    ada, ben = await pair(gateway, phone)
    assert (ada.table["title"], [seat["name"] for seat in ben.seats]) == ("Family game", ["Ada", "Ben"])
    await ada.do("flip"), await ben.do("flip")
    await ben.until(lambda it: it.seats[0]["laid"])


async def test_no_page_is_sent_another_seats_hand_or_any_token(web, phone):
    gateway = web("--variant", "original")
    ada, ben = await pair(gateway, phone)
    screen = await phone(gateway, path="/screen/socket")
    for player in (ada, ben):
        await player.until(hand)
    await screen.until(lambda it: it.seats)
    await screen.send("do", action="leave"), await ada.send("choose", option=0), await ada.do("flip")
    await ada.until(lambda it: it.status(1) == "thinking")
    assert not any(f'"card": {card}' in json.dumps([ada.updates, screen.updates]) for card in hand(ben))
    assert "token" not in json.dumps(ada.updates)


@pytest.mark.parametrize("victim", ["gateway", "server"])
async def test_a_restart_returns_to_the_same_seat_and_question(web, phone, victim):
    gateway = web("--variant", "original")
    _, ben = await pair(gateway, phone)
    cards, old_view = hand(await ben.until(hand)), ben.view["id"]
    if victim == "gateway":
        gateway.kill(), gateway.start()
        ben = await phone(gateway, ben.cookie)
    else:
        psutil.Process(gateway.process.pid).children()[0].kill()
        await ben.until(lambda it: it.table["alert"])
    await ben.until(lambda it: hand(it) == cards)
    assert ben.view["id"] != old_view


async def test_stopping_the_gateway_gives_up_nobodys_seat(web, phone, serve):
    gateway = web(serve().address)
    _, ben = await pair(gateway, phone)
    gateway.process.terminate(), gateway.process.wait(), gateway.start()
    await (await phone(gateway, ben.cookie)).until(lambda it: it.seats and it.seats[1]["you"])
    assert "Traceback" not in gateway.log


@pytest.mark.usefixtures("many_loopbacks")
async def test_an_overheard_cookie_cannot_take_a_seat_in_a_match(web, phone):
    gateway = web("--variant", "original")
    _, ben = await pair(gateway, phone)
    for _ in ("while the gateway runs", "and after it has restarted"):
        thief = await phone(gateway, ben.cookie, "127.0.0.2")
        await thief.until(lambda it: it.menu.get("typed"))
        assert "Ben" not in json.dumps(thief.updates)
        gateway.kill(), gateway.start()
    await (await phone(gateway, ben.cookie)).until(hand)


async def test_a_qr_code_leads_to_a_private_table_only_for_a_browser_that_is_at_it(web, phone):
    gateway = web()
    ada = await (await phone(gateway)).join("Ada")
    await ada.do("leave")
    for label in ("Open a table", "Family game", "Who may join"):
        await ada.pick(label)
    await ada.until(lambda it: "those with its code" in [item["detail"] for item in it.items])
    await ada.pick("Open the table")
    await ada.until(lambda it: it.table.get("room"))
    code = ada.table["room"]["code"]
    link = f"{gateway.url}/?table={code}"

    async def drawn(code, cookie):
        async with ada.http.get(f"{gateway.url}/qr.svg?table={code}", headers={"Cookie": f"war={cookie}"}) as response:
            return await response.read()

    assert link in ada.table["room"]["invitation"]
    assert await drawn(code, ada.cookie) == qr_svg(link)
    assert await drawn("OTHER", ada.cookie) == qr_svg(f"{gateway.url}/")
    assert await drawn(code, "") == qr_svg(f"{gateway.url}/")
    ben = await (await phone(gateway, path=f"/socket?afresh&table={code}")).join("Ben")
    assert ben.table["room"]["code"] == code


async def test_curious_phones_behind_the_same_router_do_not_put_out_the_television(web, phone):
    gateway = web()
    television = await phone(gateway, path="/screen/socket")
    curious = [await phone(gateway, path="/screen/socket") for _ in range(limits.SCREENS)]
    farewell = await curious[-1].refused()
    assert "Too many screens" in farewell["refusal"]
    assert farewell["retry"]
    await curious[4].until(lambda it: it.page("screen"))
    printed = await asyncio.to_thread(gateway.printed, "One address had too many projector pages")
    assert "127.0.0.1" in printed
    await (await phone(gateway)).join("Ada")
    await television.until(lambda it: it.table.get("room"))


async def test_those_who_come_while_the_server_is_down_are_told_so(web, phone, serve):
    server = serve()
    gateway = web(server.address)
    server.kill()
    farewell = await (await phone(gateway, path="/screen/socket")).refused()
    assert (farewell["retry"], "war-server" in farewell["refusal"], gateway.log) == (True, True, "")
    assert await (await phone(gateway)).refused() == farewell
    server.start()
    await (await phone(gateway)).join("Ada")


@pytest.mark.parametrize("victim", ["gateway", "server"])
async def test_after_a_restart_between_matches_the_same_two_play_again(web, phone, serve, victim):
    server = serve()
    gateway = web(server.address, "--variant", "classic", "--rule", "max-rounds=1")
    players = await pair(gateway, phone)
    for player in players:
        await player.do("auto")
    for player in players:
        await player.until(lambda it: "results" in it.actions or it.table["results"])
    if victim == "gateway":
        gateway.kill(), gateway.start()
        players = [await phone(gateway, player.cookie) for player in players]
    else:
        server.kill()
        await players[1].until(lambda it: it.table["alert"])
        server.start()
    await asyncio.gather(*map(agree_to_play, players))
    assert [sorted(seat["name"] for seat in player.seats) for player in players] == [["Ada", "Ben"]] * 2


async def agree_to_play(player):
    steps = {"results", "ready", "rematch"}
    while not player.view or not player.seats or "results" in player.actions:
        player.changed.clear()
        if player.view and not player.table.get("alert"):
            for action in steps.intersection(player.actions):
                await player.send("do", action=action)
        await asyncio.wait_for(player.changed.wait(), PATIENCE)


def test_a_server_with_another_key_needs_the_hosts_word(web, serve, tmp_path):
    server = serve()
    web(server.address).kill()
    server.kill(), (tmp_path / "server" / "key.pem").unlink(), server.start()
    done = run("war-web", server.address, "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "web")
    assert (done.returncode, "--trust" in done.stderr) == (1, True)
    assert web(server.address, "--trust", done.stderr.split()[-1]).port


def test_an_address_that_stores_too_many_browsers_loses_only_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STORED_PER_ADDRESS", 3)
    store = BrowserStore(tmp_path)
    store.write("ada", Browser("Ada", "10.0.0.2"), ())
    for number in range(9):
        store.write(f"pest{number}", Browser("Pest", "10.0.0.3"), in_use=["pest0"])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ada", "pest0", "pest7", "pest8"]
    assert files.read(tmp_path / "ada" / "browser", Browser).name == "Ada"
