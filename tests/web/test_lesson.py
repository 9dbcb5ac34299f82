"""A whole lesson of 28, on real processes: to its podium through a server kill, an absentee and a ban."""

import asyncio
import csv
import json
import re

from test_entrants import order, sign_up

from processes import wait_for

GAME = "quick max-rounds=6"
KEEP_FLIPPING = "setInterval(() => document.querySelector('[data-pile][data-awaited]')?.click(), 100)"


async def flip_on(phone):
    while True:
        if phone.table.get("stage") == "playing" and phone.actions[0] in ("flip", "results"):
            await phone.send("do", action=phone.actions[0])
        await asyncio.sleep(0.1)


async def test_a_lesson_of_28(serve, web, tab, phone, client, spawn, tmp_path):
    server = serve("--grace", 8)
    gateway = web(server.address)
    screen = await tab(f"{gateway.url}/screen", viewport={"width": 1280, "height": 720}, is_mobile=False)
    await order(server, f"tournament league 2 {GAME}")

    bots = spawn("war-bot", server.address, "--tournament", "--count", 14, "--pace", 0.2, "--json")
    names = ["Мария", "李", "=1+1", *(f"Pupil {number}" for number in range(6))]
    phones = [await sign_up(await phone(gateway), name) for name in names]
    rude, page = await sign_up(await phone(gateway), "Rude"), await tab(gateway.url)
    await page.type("Ada"), await page.tap('[data-item="sign_up"]')
    *terminals, absent = [client(server.address, "--name", name) for name in ("Ben", "Cy", "Absent")]
    for terminal in (*terminals, absent):
        await asyncio.to_thread(terminal.expect, "Sign up for the tournament")
        await asyncio.to_thread(terminal.press("enter").expect, "You are in")
    await screen.see('.figure b:text-is("28")')
    assert "28 signed up" in await order(server, "standings")
    await screen.see(':text("Ada")')
    absent.process.kill()
    await order(server, "lock"), await order(server, "start")

    async def keep_flipping():
        while True:
            for terminal in terminals:
                terminal.read(0)
                if "Space flip" in terminal.text:
                    terminal.hit(" ")
            await asyncio.sleep(0.1)

    await page.page.evaluate(KEEP_FLIPPING)
    playing = [asyncio.create_task(job) for job in (keep_flipping(), *map(flip_on, phones))]
    try:
        await asyncio.to_thread(wait_for, lambda: server.log.count("sat down") >= 27)
        server.kill()
        await asyncio.to_thread(server.start)
        await order(server, "ban Rude")
        await rude.until(lambda _: "banned" in str(rude.menu))
        await asyncio.to_thread(wait_for, lambda: "Round 2 of the league" in server.log)
        await asyncio.to_thread(wait_for, lambda: "The league is over" in server.log)
        await screen.see(':text-matches(" wins!| first place!")')
        for each in phones:
            await each.until(lambda each: re.search("You came|You share|You are the champion", str(each.view)))
    finally:
        for task in playing:
            task.cancel()

    lines = [json.loads(line) for line in (await asyncio.to_thread(bots.communicate, timeout=60))[0].splitlines()]
    assert (bots.returncode, all(line["verified"] for line in lines)) == (0, True)
    await order(server, f"export {tmp_path / 'class.csv'}")
    rows = {row["name"]: row for row in csv.DictReader((tmp_path / "class.csv").read_text("utf-8-sig").splitlines())}
    ranked = sorted((int(row["tournament_place"]), -int(row["tournament_points"])) for row in rows.values())
    places = [place for place, _ in ranked]
    assert len(places) == 28
    assert places == [places.index(place) + 1 for place in places]  # those who are level share a place
    assert ranked == sorted(ranked, key=lambda place_and_points: place_and_points[1])
    assert rows["Absent"]["played"] == "0"
    assert rows["Rude"]["banned"] == "yes"
    counted = sum(line["rounds"] > 0 for line in lines)  # a match counts once a card has been turned
    assert sum(int(row["played"]) for row in rows.values() if row["bot"] == "yes") == counted
    assert all(rows[name]["played"] != "0" for name in ("Ada", "Ben", "Cy", "Мария", "'=1+1"))
    assert re.search("Absent is not here|Neither.* Absent .*both forfeit", server.log)
