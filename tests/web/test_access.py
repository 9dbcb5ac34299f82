"""Every screen fits the smallest phone, can be hit with a thumb, and passes axe-core."""

import pytest

from looks import AXE, faults, misfits


@pytest.mark.parametrize(
    ("variant", "goal"),
    [
        ("classic", "[data-results]"),
        ("original", "[data-option]"),
        ("tactical", "[data-option]"),
        ("prisoners", "[data-option]"),
        ("casino", "[data-step]"),
    ],
)
async def test_four_seats_fit_the_smallest_phone_either_way_up(web, tab, spawn, variant, goal):
    game = ["--variant", variant, "--players", 4, *(["--rule", "max-rounds=2"] if variant == "classic" else [])]
    gateway = web(*game)
    ada = await tab(gateway.url, reduced_motion="reduce")
    await ada.see("input")
    found = await misfits(ada)
    await ada.join("Wilhelmina Wood")
    found += await misfits(ada)
    spawn("war-bot", gateway.printed("From a terminal: war-client"), "--count", 3, *game)
    await ada.see('[data-stage="playing"]')
    found += await misfits(ada)
    await ada.flip_until(f"{goal}, [data-results]")  # with luck bad enough, she is never asked
    await ada.see("main:not(:has([data-celebrating]))")
    assert found + await misfits(ada) == []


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
