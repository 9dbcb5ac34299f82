"""Every screen fits the smallest phone, can be hit with a thumb, and passes axe-core."""

import pytest

from looks import AXE, faults, misfits
from virtual_gateway import VirtualGateway
from war_protocol.messages import Join
from world import Robot, World, bot_join


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        ("classic max-rounds=2", "[data-results]"),
        ("original", "[data-option]"),
        ("tactical", "[data-option]"),
        ("prisoners", "[data-option]"),
        ("casino", "[data-step]"),
    ],
)
async def test_four_seats_fit_the_smallest_phone_either_way_up(stage, tmp_path, rules, goal):
    world = World()
    ada = VirtualGateway(world, tmp_path, Join("", bytes(32), rules, 4)).open("cookie")

    async def check(selector):
        await stage.show(ada.view)
        await stage.see(selector)
        assert await misfits(stage) == []

    ada.until(lambda: ada.menu)
    await check("input")
    ada.type("Wilhelmina Wood").until(lambda: ada.table and ada.table.room)
    await check("[data-seat]")
    for _ in range(3):
        Robot(world, bot_join(rules, 4))
    ada.until(lambda: ada.table.stage == "playing")
    await check('[data-stage="playing"]')
    while not (ada.table.choice or ada.table.results):
        ada.do(ada.actions[0])
    ada.until(lambda: not ada.table.celebration)
    await check(goal)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run `npm install` in client/")
async def test_axe_finds_nothing_on_any_screen_in_light_or_dark(web, tab):
    found = []

    async def check(each, selector):
        await each.see(selector)
        found.extend(f"{selector}, {fault}" for fault in await faults(each))

    gateway = web("--variant", "original", "--rule", "max-rounds=1")
    screen = await tab(f"{gateway.url}/screen", viewport={"width": 1280, "height": 720}, is_mobile=False)
    ada = await tab(gateway.url)
    await check(screen, "img[data-qr]"), await check(ada, "input")
    await check(await ada.join("Ada"), "[data-seat]")
    await ada.do("add_bot"), await check(ada, "[data-item]"), await ada.tap("[data-item]")
    await ada.do("ready"), await check(ada, "[data-option]"), await check(screen, '[data-stage="playing"]')
    await ada.do("flip")
    await ada.flip_until("[data-results]")
    await check(ada, "main:not(:has([data-celebrating]))"), await check(screen, "[data-results]")
    await ada.do("leave"), await check(ada, '[data-item="alone"]')
    await ada.tap('[data-item="alone"]'), await check(ada, '[data-item="more"]')
    await ada.tap('[data-item="more"]'), await ada.tap('[data-item="group-choices"]')
    await ada.tap('[data-item]:has-text("casino")')
    await ada.tap("text=Only the house"), await check(ada, "[data-step]")
    await ada.do("flip"), await check(ada, "[data-card]")
    gateway.kill()
    await check(ada, 'body[data-live="no"]')
    assert found == []
