"""The real page in a real browser, the size of a phone."""

import asyncio
import re
import shutil
import time
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from phones import PATIENCE

PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
"""The first is the same engine without the browser's own windows, and opens a page for a third less."""
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
FEATURES_OFF = [
    # The address bar's hidden pages and a spare process, which cost more to start than the page under test.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    # Chromium takes only one such list, so Playwright's own is repeated. Some of these would use the network.
    "AimEnabled,DialMediaRouteProvider,GlobalMediaControls,LensOverlay,MediaRouter,NetworkTimeServiceQuerying",
    "OptimizationHints,PreconnectToSearch,Translate,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding",
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,ThirdPartyStoragePartitioning",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MOVING = {"reduced_motion": "no-preference"}
LINK = re.compile(r"/socket\?|/polled/")
OWN_CARDS = "[data-seat]:has(button) .laid"


@asynccontextmanager
async def chromium(env=None):
    async with async_playwright() as playwright:
        args = [*QUIET.split(), "--disable-gpu", f"--disable-features={','.join(FEATURES_OFF)}"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=args, env=env)
        try:
            yield browser
        finally:
            await browser.close()


class Tab:
    """`complaints` are the page's exceptions and console errors, which include every breach of its policy."""

    def __init__(self, page):
        self.page, self.complaints = page, []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._hear)

    def _hear(self, message):
        url = message.location["url"]
        is_the_links = message.text.startswith("WebSocket connection to") or LINK.search(url)
        # The browser fetches the tab's icon when it likes, which may be while a test has cut the network.
        is_a_cut_icon = url.endswith("/icon.svg") and "net::ERR_" in message.text
        if message.type == "error" and not (is_the_links or is_a_cut_icon):
            self.complaints.append(message.text)

    async def load(self, url):
        await self.page.goto(url)
        return self

    async def see(self, selector):
        await self.page.locator(selector).first.wait_for(state="attached")

    async def hear(self, words):
        await self.page.get_by_role("log").filter(has_text=words).wait_for(state="attached")

    async def live(self):
        """Wait until every control is live, so that the next press is not taken for half of a double one."""
        await self.see("body:not([data-pressed])")

    async def press(self, key):
        await self.live()
        await self.page.keyboard.press(key)

    async def double_tap(self, selector, gap):
        """Tap twice on one spot, `gap` seconds apart. The touches carry their own times, so load cannot stretch it."""
        await self.live()
        control = self.page.locator(selector).first
        await control.scroll_into_view_if_needed()  # which waits for it to stop moving
        box = await control.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        device = await self.page.context.new_cdp_session(self.page)
        began = time.time()
        for at in (began, began + gap):
            await asyncio.sleep(at - time.time())
            await device.send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot], "timestamp": at}
            )
            await device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at})
        await self.live()

    async def tap(self, selector):
        await self.live()
        await self.page.locator(selector).first.tap()

    async def do(self, action):
        await self.tap(f'[data-action="{action}"]')

    async def type(self, line):
        await self.page.fill("input", line)
        await self.page.press("input", "Enter")

    async def join(self, name):
        await self.type(name)
        await self.see("[data-seat]")
        return self

    async def cards(self, within):
        await self.see(f"{within} [data-card]")
        cards = self.page.locator(f"{within} [data-card]")
        return await cards.evaluate_all("cards => cards.map(card => Number(card.dataset.card))")

    async def flip_until(self, selector):
        """Looking and flipping are one step, so no flip lands on what was awaited."""
        step = "goal => document.querySelector(goal) ? true : document.querySelector('[data-pile]')?.click()"
        deadline = time.monotonic() + 2 * PATIENCE
        while not await self.page.evaluate(step, selector):
            assert time.monotonic() < deadline, await self.page.inner_text("body")
            await asyncio.sleep(0.1)


async def against_a_bot(web, tab, spawn, variant, *rules, **device):
    """Open a page on which Ada has been dealt in against a bot. The first three arguments are the fixtures."""
    game = ["--variant", variant, "--players", 2, *rules]
    gateway = web(*game)
    ada = await tab(gateway.url, **device)
    await ada.join("Ada")
    spawn("war-bot", gateway.printed("From a terminal: war-client"), *game)
    await ada.see('[data-stage="playing"]')
    return ada
