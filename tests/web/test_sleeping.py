"""However a phone loses its page, it comes back to the same seat and question, and can answer it."""

from chromium import OWN_CARDS
from processes import Wiretap

LIVE, NOT_LIVE = 'body[data-live="yes"]', 'body[data-live="no"]'


class WiFi(Wiretap):
    def __init__(self, gateway, server):
        super().__init__(gateway, lambda data, upstream: data if self.up else b"")
        self.gateway, self.war_server, self.up = gateway, server, True


async def locked_screen(ada, wifi, tab):
    """The socket looks open and is dead, and no event says so."""
    wifi.up = False
    wifi.swallowed.update(wifi.links)
    await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await ada.see(NOT_LIVE)
    wifi.up = True


async def wifi_drop(ada, wifi, tab):
    wifi.up = False
    wifi.cut()
    await ada.see(NOT_LIVE)
    await ada.do("flip")  # which would play that card, if it were kept for later
    wifi.up = True


async def reloads(ada, wifi, tab):
    for _ in range(6):
        await ada.page.reload(), await ada.see("[data-option]")


async def back_button(ada, wifi, tab):
    await ada.page.goto("about:blank"), await ada.page.go_back()


async def second_tab(ada, wifi, tab):
    return await tab(ada.page.url, beside=ada)


async def gateway_restart(ada, wifi, tab):
    wifi.gateway.kill()
    await ada.see(NOT_LIVE)
    wifi.gateway.start()


async def server_restart(ada, wifi, tab):
    wifi.war_server.kill()
    await ada.see(NOT_LIVE)
    wifi.war_server.start()


SLEEPS = [locked_screen, wifi_drop, reloads, back_button, gateway_restart, server_restart, second_tab]


async def test_a_phone_comes_back_to_its_question(web, serve, tab, spawn):
    """It sleeps in another way in each round. With no cards face down, the match outlasts them all."""
    game = ["--variant", "original", "--rule", "face-down=0", "--players", 2]
    server = serve()
    gateway = web(server.address, *game)
    spawn("war-bot", server.address, *game)
    async with WiFi(gateway, server) as wifi:
        ada = await (await tab(f"http://{wifi.address}")).join("Ada")
        for sleep in SLEEPS:
            await ada.flip_until("[data-option]")
            hand = await ada.cards("[data-option]")
            ada = await sleep(ada, wifi, tab) or ada
            await ada.see(LIVE)
            assert await ada.cards("[data-option]") == hand, sleep.__name__
            await ada.tap('[data-option="1"]')
            await ada.do("flip")
            await ada.see(f'main:not(:has([data-option] [data-card="{hand[1]}"]))')
            await ada.see(f'{OWN_CARDS} [data-card="{hand[1]}"]')


async def test_a_reload_stays_in_the_lobby_and_a_new_tab_goes_to_the_people(web, tab):
    gateway = web()
    ada = await (await tab(gateway.url)).join("Ada")
    await ada.tap('[data-action="leave"]')
    await ada.see('[data-item="company"]')
    await ada.page.reload()
    await ada.see('[data-item="company"]')
    await ada.page.goto("about:blank")
    fresh = await tab(gateway.url, beside=ada)
    await fresh.see(".chair[data-taken]")
