"""Follow the four guides in the real product, and take their pictures.

python docs/pictures/guides.py [family] [terminals] [lesson] [bot]

It needs what record.py needs, Chromium, and Linux, where it makes a network of its own with no way out.
"""

import asyncio
import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from textwrap import dedent

from PIL import Image
from record import HERE, picture  # which also puts the tests' helpers on the path

from chromium import PHONE, Tab, chromium
from terminal import Terminal

ADDRESS = "192.168.1.20"
PAGE = f"http://{ADDRESS}:7728"
NETWORK = [
    "link set lo up",
    "link add eth0 type veth peer name switch",
    f"address add {ADDRESS}/24 dev eth0",
    "link set eth0 up",
    "link set switch up",
]
LAPTOP = {"viewport": {"width": 1200, "height": 640}, "is_mobile": False}
SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}
PUPILS = ["Ada", "Ben", "Cleo", "Dev", "Elif", "Finn", "Gus", "Hana"]
GAP = 16


def save(name, *images):
    """Save pictures side by side, in few enough colours to keep the file small."""
    width = sum(image.width + GAP for image in images) - GAP
    row = Image.new("RGB", (width, max(image.height for image in images)), "white")
    left = 0
    for image in images:
        row.paste(image, (left, 0))
        left += image.width + GAP
    row.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


async def photograph(page):
    await asyncio.sleep(1.5)  # for the cards to land
    return Image.open(io.BytesIO(await page.screenshot())).convert("RGB")


class Room:
    """The terminals and browsers of one guide, with a data folder that starts empty."""

    def __init__(self, browser, stack):
        self.browser, self.stack = browser, stack
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    def terminal(self, *command, account="host"):
        env = {"XDG_DATA_HOME": str(self.folder / account), "BROWSER": "true"}
        return self.stack.enter_context(closing(Terminal(command, env=env)))

    async def open(self, url, device=SMALL_PHONE):
        context = await self.browser.new_context(**PHONE | device)
        tab = Tab(await context.new_page())
        await tab.page.goto(url)
        return tab

    async def host(self):
        """Start war-web, and return its terminal and the host's page."""
        web = self.terminal("war-web", "--open")
        web.expect("Keep this window open")
        host = await self.open(next(self.folder.rglob("host.html")).as_uri(), LAPTOP)
        await host.see("text=Point your camera")
        return web, host


async def click(tab, *labels):
    for label in labels:
        await tab.tap(f":is(a, button):visible:has-text('{label}') >> nth=-1")


async def family(room):
    web, host = await room.host()
    save("family-host", await photograph(host.page))
    maya, grandpa = await room.open(PAGE), await room.open(PAGE)
    await maya.page.fill("input", "Maya")
    welcome = await photograph(maya.page)
    await maya.join("Maya")
    await grandpa.join("Grandpa")
    await maya.see("text=Tap the gold button to deal")
    table = await photograph(maya.page)
    await click(maya, "Deal")
    await grandpa.do("flip")
    await maya.do("flip")
    await maya.see("[data-card]")
    flipped = await photograph(maya.page)
    await click(maya, "Auto-play")
    await click(grandpa, "Auto-play")
    await maya.page.locator("[data-results]").wait_for(timeout=300_000)
    save("phones", welcome, table, flipped, await photograph(maya.page))
    await click(maya, "Again")
    await click(host, "Stop War", "Yes, stop War")
    web.wait()


async def terminals(room):
    ada, ben = room.terminal("war-client", account="ada"), room.terminal("war-client", account="ben")
    for terminal, name in ((ada, "Ada"), (ben, "Ben")):
        terminal.expect("What is your name")
        terminal.press(name, "enter").expect("Host a game")
    ada.click("Host a game").expect("Which game will you host")
    ada.press("enter").expect("Tell the others")
    ben.expect("▶ 1 Join Ada")
    menu = picture(ben.screen)
    ben.press("enter").expect("Join Ada +Family game")
    ben.press("enter").expect("Ada will deal")
    ada.expect("Press Enter to deal")
    save("terminals", picture(ada.screen), menu)
    ada.press("enter").expect("Press Space to flip")


async def do_sums(pupil, count, mistake):
    for _ in range(count):
        await pupil.flip_until(".keypad")
        numbers = re.findall(r"\d+", await pupil.page.inner_text(".equation"))
        await asyncio.sleep(1)  # as a child would, so that this is not taken for drumming on the pile
        await pupil.page.keyboard.type(str(sum(map(int, numbers)) + mistake))
        await pupil.press("Enter")
        await pupil.see("main:not(:has(.keypad))")
    await pupil.flip_until(".keypad")


async def sign_up(room, card):
    pupil = await room.open(PAGE, SMALL_PHONE | {"reduced_motion": "reduce"})
    await click(pupil, await card.locator("bdi").inner_text())
    for secret_picture in re.findall(r"(\w+) \(\d\)", await card.inner_text()):
        await click(pupil, secret_picture)
    await click(pupil, "Sign up")
    return pupil


async def lesson(room):
    web, host = await room.host()
    await click(host, "Class list", "Add names")
    await host.page.fill("textarea", "\n".join(PUPILS))
    await click(host, "OK", "Add these")
    async with host.page.context.expect_page() as opened:
        await click(host, "Sign-in cards")
    cards = await opened.value
    await cards.set_viewport_size({"width": 800, "height": 520})
    save("lesson-cards", await photograph(cards))
    await host.press("Escape")
    await click(host, "Open a sign-up", "League")
    await host.page.locator("form input").last.fill("3")
    await click(host, "OK", "Adding", "Up to 10")
    projector = await room.open(f"{PAGE}/screen", LAPTOP | {"viewport": {"width": 1024, "height": 640}})
    pupils = [await sign_up(room, card) for card in await cards.locator("article").all()]
    invitation = await photograph(projector.page)
    await click(host, "Start the league")
    await asyncio.gather(*(do_sums(pupil, 5, mistake=pupil is pupils[3]) for pupil in pupils))
    save("lesson-projector", invitation, await photograph(pupils[0].page))
    save("lesson-room", await photograph(host.page))
    await click(host, "Standings")
    async with host.page.expect_download():
        await click(host, "Export the results")
    web.press("\x03").wait()


async def bot(room):
    guide = (HERE.parent / "guides" / "first-bot.md").read_text("utf-8")
    source, contest = (re.search(rf"```{kind}\n(.*?)```", guide, re.DOTALL)[1] for kind in ("python", "sh"))
    (room.folder / "entries").mkdir()
    (room.folder / "entries" / "mybot.py").write_text(dedent(source))
    subprocess.run(shlex.split(contest), cwd=room.folder, check=True)
    results = await room.open((room.folder / "results.html").as_uri(), LAPTOP)
    await results.page.set_viewport_size({"width": 1100, "height": 650})
    save("bot-results", await photograph(results.page))
    you = room.terminal("war-client", "--name", "Ada")
    you.expect("Host a game")
    you.click("Host a game").expect("Pick a card")
    you.click("Pick a card").expect("Tell the others")
    room.terminal("war-bot", "127.0.0.1", "--strategy", room.folder / "entries" / "mybot.py").expect("sat down with")
    you.expect("Press Enter to deal")
    you.press("enter").expect("Round 1")


GUIDES = {"family": family, "terminals": terminals, "lesson": lesson, "bot": bot}


async def follow(names):
    for command in NETWORK:
        subprocess.run(["ip", *command.split()], check=True)
    for name in names:
        async with chromium() as browser:
            with ExitStack() as stack:
                await GUIDES[name](Room(browser, stack))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--inside"]:
        asyncio.run(follow(sys.argv[2:] or GUIDES))
    else:
        os.execvp(
            "unshare", ["unshare", "--net", "--map-root-user", sys.executable, __file__, "--inside", *sys.argv[1:]]
        )
