"""The browser's Back, and a laptop's keyboard, in Chromium."""

import re

from chromium import against_a_bot

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}
KEY_SHOWN = "button => getComputedStyle(button, '::after').content"


async def go_back(tab):
    await tab.page.wait_for_function("() => history.state")
    await tab.page.evaluate("history.back()")


async def test_back_closes_a_menu_and_asks_on_the_results(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "classic", "--rule", "max-rounds=1")
    assert await ada.page.locator('[data-action="auto"]').evaluate(KEY_SHOWN) == "none"
    await ada.do("menu")
    await ada.see(".sheet")
    await go_back(ada)
    await ada.see("main:not(:has(.sheet))")
    await ada.flip_until("[data-results]:not([data-celebrating])")
    await go_back(ada)
    await ada.see('[data-item="stay"]')
    await go_back(ada)
    await ada.see("main:not(:has(.sheet)) [data-results]")


async def test_a_laptop_is_shown_its_keys_and_space_flips(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "classic", **LAPTOP)
    assert '"A"' in await ada.page.locator('[data-action="auto"]').evaluate(KEY_SHOWN)
    assert '"Space"' in await ada.page.locator("[data-pile] .key-name").evaluate(KEY_SHOWN)
    await ada.page.keyboard.press("Space")
    await ada.hear(re.compile(r"Ada: \w+ of|You: \w+ of"))


async def test_a_fraction_takes_a_backslash_typed_with_altgr_and_no_letter(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "fractions", **LAPTOP)
    await ada.flip_until(".keypad")
    await ada.press("1")
    await ada.see('output:text-is("1")')
    for key in ("t", "Control+Alt+\\", "2"):
        await ada.page.keyboard.press(key)
    await ada.see('output:text-is("1/2")')
    await ada.page.click('[data-action="help"]')
    await ada.see(".sheet")
