"""Maths War in Chromium: a keypad, a keyboard, and what only the child may see."""

from fractions import Fraction

from chromium import OWN_CARDS
from looks import faults, misfits

OWN_SUM = "[data-seat]:has(button) .sum"


async def first_question(web, tab, spawn, variant, seats):
    game = ["--variant", variant, "--rule", "max-rounds=1", "--players", seats]
    gateway = web(*game)
    ada = await tab(gateway.url)
    await ada.type("Wilhelmina Wood")
    await ada.see("[data-seat]")
    spawn("war-bot", gateway.printed("From a terminal: war-client"), "--count", seats - 1, *game)
    await ada.flip_until(".keypad")
    return gateway, ada


async def press(tab, *selectors):
    """With no waiting between the touches, as a quick thumb does."""
    boxes = [await tab.page.locator(selector).bounding_box() for selector in selectors]
    for box in boxes:
        await tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def test_a_wrong_sum_on_the_keypad_is_corrected_and_kept_for_practice(web, tab, spawn):
    gateway, ada = await first_question(web, tab, spawn, "sums", 4)
    screen = await tab(f"{gateway.url}/screen", viewport={"width": 1280, "height": 720}, is_mobile=False)
    await screen.see('[data-stage="playing"]')
    assert await screen.page.locator("[data-card], .keypad").count() == 0
    await ada.page.set_viewport_size({"width": 360, "height": 640})
    seat = await ada.page.locator(".near .seat").bounding_box()
    animal = await ada.page.locator(".near .who .emoji").bounding_box()
    assert animal["y"] - seat["y"] >= 4  # a winner's border is 2 pixels wide
    found = await misfits(ada) + await faults(ada)
    cards = await ada.cards(".answer")
    first, second = (card // 4 for card in cards)
    await press(ada, *(f'[data-digit="{digit}"]' for digit in "11007"), '[data-intent="erase"]')
    await ada.see('output:text-is("1100")')
    await press(ada, '[data-intent="erase"]', '[data-action="flip"]')
    await ada.see(f'{OWN_SUM}:not([data-right]):has-text("{first} + {second} = {first + second}"):has-text("110")')
    assert sorted(await ada.cards(OWN_CARDS)) == sorted(cards)
    found += await misfits(ada) + await faults(ada)
    await ada.flip_until("[data-results], .keypad")
    while await ada.page.locator(".keypad").count():  # a war
        await ada.page.keyboard.type("99\n")
        await ada.see("main:not(:has(.keypad))")
        await ada.flip_until("[data-results], .keypad")
    await ada.see(f'.practice:has-text("= {first + second}")')
    await screen.see("[data-results]")
    assert "practise" not in await screen.page.text_content("body")
    await ada.see("main:not(:has([data-celebrating]))")
    assert found + await misfits(ada) + await faults(ada) == []


async def test_a_fraction_is_typed_on_a_keyboard_and_simplified_on_the_keypad(web, tab, spawn):
    _, ada = await first_question(web, tab, spawn, "fractions", 2)
    value = Fraction(*sorted(card // 4 for card in await ada.cards(".answer")))
    await ada.page.keyboard.type(f"{2 * value.numerator} / {2 * value.denominator}\n")
    await ada.see('.warning:has-text("one more try")')
    assert await misfits(ada) == []
    keys = ['[data-intent="slash"]' if sign == "/" else f'[data-digit="{sign}"]' for sign in str(value)]
    await press(ada, *keys, '[data-action="flip"]')
    await ada.see(f"{OWN_SUM}[data-right]")
