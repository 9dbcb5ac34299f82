"""The projector's page: it fits, can be read, and passes axe-core with any number of players."""

from functools import partial
from io import BytesIO
from subprocess import PIPE

import pytest
import zxingcpp
from PIL import Image

from lesson import Lesson, is_live
from looks import faults
from processes import Server
from stage import Stage
from war_client.presenter.boards import on_hold
from war_protocol.messages import Away

PROJECTOR = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
SIZES = (1024, 768), (1920, 1080), (1280, 720)
KIND_SHOWN = "() => document.querySelector('[data-screen]').dataset.screen"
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


async def show(screen, view):
    """Show a view, and wait for it, since the projector's own code is fetched late."""
    await screen.show(view)
    await screen.see(f'[data-screen="{view.top.kind}"]')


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
    screen = await tab(f"{idle_gateway.url}/screen", kind=Stage, **PROJECTOR)
    await show(screen, views[0])
    named = {f"{number}, {view.top.kind}": view for number, view in enumerate(views)}
    for size in SIZES:
        await screen.set_up(size)
        assert await screen.measure(named, UNREADABLE) == {}, size
        assert await screen.measure(named, KIND_SHOWN) == {name: view.top.kind for name, view in named.items()}
    if players == 28:
        for view in views:
            await show(screen, view)
            assert await faults(screen) == [], view.top.kind


@pytest.mark.parametrize(("motion", "fountains"), [("reduce", 0), ("no-preference", 1)])
async def test_pages_turn_by_themselves_and_a_champion_is_cheered(idle_gateway, tab, motion, fountains):
    *_, podium = stages("knockout", 50)
    screen = await tab("about:blank", kind=Stage, reduced_motion=motion, **PROJECTOR)
    await screen.page.clock.install(time=0)
    await screen.page.clock.pause_at(60)
    await screen.load(f"{idle_gateway.url}/screen")
    await show(screen, podium)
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
