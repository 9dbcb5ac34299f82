"""A host who has only `war-web`'s terminal still hears of a device that asks to be let in."""

import asyncio


async def test_war_web_prints_a_request_with_the_way_to_agree(web, phone):
    gateway = web()
    old_phone = await phone(gateway)
    await old_phone.join("Cat")
    wiped = await phone(gateway)
    await wiped.until(lambda _: wiped.menu)
    await wiped.send("submit", text="Cat")
    await wiped.pick("Yes")
    said = await asyncio.wait_for(asyncio.to_thread(gateway.printed, "A device at"), 30)
    assert said.startswith("127.0.0.1 asks to be Cat. To agree, open ")
