"""Real double taps and double key presses in Chromium. The second must not press what the first brought up."""

import asyncio

import pytest

from chromium import MOVING, OWN_CARDS, against_a_bot

GAPS = (0.15, 0.3, 0.45)


async def test_a_button_that_changes_under_the_finger_is_pressed_once(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "classic")
    for gap, label in zip(GAPS, ("pause", "auto-play", "pause"), strict=True):
        await ada.double_tap('[data-action="auto"]', gap)
        assert await ada.page.text_content('[data-action="auto"] .label') == label


async def test_a_double_tap_goes_through_one_menu(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "classic")
    for gap in GAPS:
        await ada.do("menu")
        await ada.double_tap('[data-item="help"]', gap)
        await ada.see('[data-item="back"]')
        await ada.double_tap(".close", gap)
        assert await ada.page.locator(".sheet").count() == 0


async def test_the_next_card_is_not_played_unseen(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "original", "--rule", "face-down=0")
    for gap in GAPS:
        await ada.flip_until("[data-option]")
        hand = await ada.cards("[data-option]")
        await ada.double_tap('[data-action="flip"]', gap)
        await ada.see(f'{OWN_CARDS} [data-card="{hand[0]}"]')
        assert not set(hand[1:]) & set(await ada.cards(OWN_CARDS))
        assert await ada.page.text_content('[data-action="auto"] .label') == "auto-play"


async def test_enter_hit_twice_or_held_plays_one_card(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "original", "--rule", "face-down=0")
    hand = await ada.cards("[data-option]")
    await ada.live()
    await ada.page.keyboard.down("Enter")
    await ada.see(f'{OWN_CARDS} [data-card="{hand[0]}"]')
    await ada.page.keyboard.down("Enter")  # which repeats, since it has not come up
    await ada.page.keyboard.up("Enter")
    await ada.page.keyboard.press("Enter")
    await ada.live()
    assert hand[0] in await ada.cards(OWN_CARDS)


@pytest.mark.parametrize(
    ("variant", "control", "result"),
    [
        ("casino", '[data-step="0:+1"]', 'output:text-is("Bet 6")'),
        ("sums", '[data-digit="1"]', 'output:text-is("11")'),
    ],
)
async def test_steppers_and_digits_take_both_taps(web, tab, spawn, variant, control, result):
    ada = await against_a_bot(web, tab, spawn, variant)
    await ada.flip_until(control)
    await ada.double_tap(control, 0.15)
    await ada.see(result)


async def test_again_tapped_twice_opens_nothing_else(web, tab, spawn):
    ada = await against_a_bot(web, tab, spawn, "classic", "--rule", "max-rounds=1", **MOVING)
    await ada.flip_until("[data-results]")
    await ada.double_tap('[data-action="rematch"]', 0.3)
    await ada.see('main:not(:has([data-action="rematch"]))')
    assert await ada.page.locator(".sheet").count() == 0


async def test_no_other_button_takes_the_place_of_play_again(web, tab):
    gateway = web("--variant", "classic", "--rule", "max-rounds=1", "--players", 2)
    ada, ben = [await (await tab(gateway.url)).join(name) for name in ("Ada", "Ben")]
    await asyncio.gather(*(each.flip_until('[data-action="rematch"]') for each in (ada, ben)))
    box = await ada.page.locator('[data-action="rematch"]').bounding_box()
    await ada.do("rematch")
    await ada.see(".actions:not(:has([data-gold]))")
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert await ada.page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')", spot) is None
