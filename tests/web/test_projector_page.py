"""The projector's page: it fits, can be read, and passes axe-core with any number of players."""

from functools import partial
from io import BytesIO
from subprocess import PIPE

import pytest
import zxingcpp
from msgspec import json
from PIL import Image

from lesson import Lesson, is_live
from looks import SETTLED, faults
from processes import Server
from war_client.presenter.boards import on_hold
from war_client.web.tab import Update
from war_protocol.messages import Away

PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
SIZES = (1024, 768), (1920, 1080), (1280, 720)
UNREADABLE = """() => {
    const found = [], outside = (inner, outer) => {
        const a = inner.getBoundingClientRect(), b = outer.getBoundingClientRect();
        return Math.min(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) < -3;
    };
    for (const part of document.querySelectorAll(".screen :not(:has(*), :empty), .screen img")) {
        if (outside(part, document.body)) found.push(`off the screen: ${part.outerHTML}`);
        if (parseFloat(getComputedStyle(part).fontSize) < innerHeight / 50) found.push(`small: ${part.outerHTML}`);
        for (const holder of [".player", ".podium-step", ".screen-body"].map(each => part.closest(each)))
            if (holder && outside(part, holder)) found.push(`outside ${holder.className}: ${part.outerHTML}`);
    }
    return found;
}"""


def stages(tournament, players):
    lesson = Lesson(f"{tournament} quick max-rounds=6", players, idle=1)
    lesson.idlers[0].wire.cut()
    yield lesson.projector.view
    lesson.start()
    if players > 3:
        lesson.until(is_live)
    yield lesson.projector.view
    lesson.finish()
    yield lesson.projector.view


async def stand_in_gateway(screen, gateway):
    """Return a way to show the page views that were made on the virtual clock."""
    sockets = []

    def accept(socket):
        sockets.append(socket)
        socket.on_message(lambda ping: socket.send("{}"))
        socket.send("{}")

    async def show(view):
        sockets[-1].send(json.encode(Update(view)).decode())
        await screen.see(f'[data-screen="{view.top.kind}"]')

    await screen.page.route_web_socket("**/socket*", accept)
    await screen.page.goto(f"{gateway.url}/screen")
    await screen.see('body[data-live="yes"]')
    return show


def hold_and_invitation():
    """The views of a tournament whose players are away, and then of the invitation to a room that has scores."""
    lesson = Lesson("league 2 quick max-rounds=6", 28, idle=20)
    lesson.start()
    lesson.until(lambda screen: lesson.projector.session.club.standings.today)
    for idler in lesson.idlers:
        idler.send(Away(True))
    lesson.until(lambda screen: screen.about == on_hold())
    yield lesson.projector.view
    for idler in lesson.idlers:
        idler.send(Away(False))
    lesson.world.console("cancel")
    lesson.until(lambda screen: screen.kind == "invitation" and len(screen.slides[0].columns) == 2)
    yield lesson.projector.view


@pytest.mark.parametrize("players", [3, 28, 256])
async def test_every_stage_fits_and_passes_axe(idle_gateway, tab, players):
    views = [*stages("knockout", players), *stages("league 2", players)]
    if players == 28:
        views += hold_and_invitation()
    screen, found = await tab("about:blank", reduced_motion="reduce", **PROJECTOR), []
    show = await stand_in_gateway(screen, idle_gateway)
    for view in views:
        await show(view)
        for width, height in SIZES:
            await screen.page.set_viewport_size({"width": width, "height": height})
            await screen.page.evaluate(SETTLED)
            found += [f"{view.top.kind} at {width}: {each}" for each in await screen.page.evaluate(UNREADABLE)]
        if players == 28:
            found += await faults(screen)
    assert found == []


@pytest.mark.parametrize(("motion", "fountains"), [("reduce", 0), ("no-preference", 1)])
async def test_pages_turn_by_themselves_and_a_champion_is_cheered(idle_gateway, tab, motion, fountains):
    *_, podium = stages("knockout", 50)
    screen = await tab("about:blank", reduced_motion=motion, **PROJECTOR)
    await screen.page.clock.install(time=0)
    await screen.page.clock.pause_at(60)
    await (await stand_in_gateway(screen, idle_gateway))(podium)
    await screen.see("text=Page 1 of 2")
    await screen.page.clock.run_for(2500)
    assert await screen.page.locator("#effects > *").count() == fountains
    await screen.page.clock.fast_forward(5000)
    await screen.see("text=Page 2 of 2")


async def test_a_real_knockout_goes_from_a_code_that_scans_to_the_podium(web, spawn, tab, tmp_path):
    server = Server(partial(spawn, stdin=PIPE), tmp_path / "server", ["--exit-with-stdin"])
    gateway = web(server.address)
    screen = await tab(f"{gateway.url}/screen", **PROJECTOR)
    print("tournament knockout quick max-rounds=3", file=server.process.stdin, flush=True)
    spawn("war-bot", server.address, "--tournament", "--count", 4)
    await screen.see('.figure b:text-is("4")')
    await screen.page.locator("img[data-qr]").evaluate("image => image.decode()")
    picture = Image.open(BytesIO(await screen.page.screenshot(animations="disabled")))
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [f"{gateway.url}/"]
    print("start", file=server.process.stdin, flush=True)
    await screen.see('[data-place="1"]')
    server.kill()
    await screen.see('#banner:has-text("Reconnecting")')


async def test_a_phone_fetches_none_of_it(idle_gateway, tab):
    ada = await tab(idle_gateway.url)
    await ada.see("input")
    fetched = await ada.page.evaluate("performance.getEntriesByType('resource').map(each => each.name).join(' ')")
    assert "/main.js" in fetched
    assert "/screen" not in fetched
