"""People in a tournament, through the real page, gateway and terminal."""

import asyncio

from in_process import call
from looks import faults, misfits
from processes import wait_for


async def order(server, words):
    done = await asyncio.to_thread(call, "war-host", "--data-dir", server.folder, *words.split())
    assert done.returncode == 0, done.stderr
    return done.stdout


async def sign_up(phone, name):
    await phone.until(lambda _: phone.menu)
    await phone.send("submit", text=name)
    await phone.pick("Sign up")
    return await phone.until(lambda _: "Withdraw" in [item["label"] for item in phone.items])


async def test_a_page_a_terminal_and_two_sleeping_phones_are_all_brought_to_their_tables(
    serve, web, tab, phone, client
):
    server = serve()
    gateway = web(server.address)
    await order(server, "tournament knockout")
    ada, ben = await tab(gateway.url), client(server.address, "--name", "Ben", size=(60, 18))
    await ada.type("Ada"), await ada.tap('[data-item="sign_up"]'), await ada.see(".board [aria-current]")
    assert await misfits(ada) + await faults(ada) == []
    await asyncio.to_thread(ben.expect, "Sign up for the tournament")
    await asyncio.to_thread(ben.press("enter").expect, "You are in")
    waiting, playing = [await sign_up(await phone(gateway), name) for name in ("Cy", "Di")]
    for label in ("Play the house", "To the last card", "1 bot"):
        await playing.pick(label)
    await playing.until(lambda _: playing.seats)
    await waiting.close(), await playing.close()

    await order(server, "start")
    await ada.see(".table")
    await asyncio.to_thread(ben.expect, "WAR  Short game")
    for awake in [await phone(gateway, asleep.cookie) for asleep in (waiting, playing)]:  # they may be rivals
        await awake.until(lambda awake: awake.seats and awake.table["title"].startswith("Short game"))
    await ada.see("[data-pile]")
    await asyncio.to_thread(ben.expect, "Space flip")
    await asyncio.to_thread(wait_for, lambda: not ben.read() and b"\a" in ben.raw)
