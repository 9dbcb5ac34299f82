"""Playing in Firefox and in WebKit, which is Safari's engine, at the size of a phone."""

from chromium import OWN_CARDS, PHONE
from school_proxy import SchoolProxy

GAME = ["--variant", "classic", "--rule", "max-rounds=3", "--players", 2]
AWAITED_PILE = '[data-pile][data-awaited][data-action="flip"]'
OWN_PILE = "button.pile .piece"
OWN_CARD = f"{OWN_CARDS} [data-card]:last-child"
OTHER_CARD = "[data-seat]:not(:has(button)) .laid [data-card]:last-child"
# The pile's button is clear and spreads over its whole seat, so it hides nothing. Nor does the name of its key.
IS_IN_SIGHT = """selector => {
    const picture = document.querySelector(`${selector} svg`);
    if (!picture?.checkVisibility({opacityProperty: true, visibilityProperty: true})) return false;
    const box = picture.getBoundingClientRect();
    const layers = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const isLarge = box.width > 40 && box.height > 56;
    const fits = box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    return isLarge && fits && picture.contains(layers.find(layer => !layer.matches("button.pile, .key-name")));
}"""


async def deal(browser, url, gateway, spawn):
    await browser.go(url)
    await browser.type("Ada")
    await browser.see("[data-seat]")
    spawn("war-bot", gateway.printed("From a terminal: war-client"), *GAME)
    await browser.see(AWAITED_PILE)


async def see_whole(browser, selector):
    """Wait for a card to be in plain sight, which it is not while it turns over."""
    await browser.until(lambda: browser.call(IS_IN_SIGHT, selector))


async def flip_to_the_end(browser):
    async def flip_unless_over():
        await browser.try_click(AWAITED_PILE)
        return await browser.has("[data-results]")

    await browser.until(flip_unless_over)


async def test_a_match_is_played_with_the_cards_and_the_pile_in_sight(browser, web, spawn):
    gateway = web(*GAME)
    await deal(browser, gateway.url, gateway, spawn)
    assert await browser.call("() => ({width: innerWidth, height: innerHeight})") == PHONE["viewport"]
    await see_whole(browser, OWN_PILE)
    await browser.click(AWAITED_PILE)
    for selector in (OWN_CARD, OTHER_CARD, OWN_PILE):
        await see_whole(browser, selector)
    await flip_to_the_end(browser)
    assert not await browser.call("() => performance.getEntries().some(entry => entry.name.includes('/polled/'))")
    assert await browser.complaints() == []
    assert "Traceback" not in gateway.log


async def test_a_card_is_turned_through_a_proxy_that_lets_websockets_hang(browser, web, spawn):
    gateway = web(*GAME)
    async with SchoolProxy(gateway.port) as proxy:
        await deal(browser, proxy.url, gateway, spawn)
        await browser.click(AWAITED_PILE)
        await see_whole(browser, OWN_CARD)
        assert proxy.upgrades > 0
        assert await browser.complaints() == []
    assert "Traceback" not in gateway.log
