"""The page's cards, chart and sounds, each called by itself in a browser."""

import pytest


@pytest.fixture
def page(stage):
    return stage.page


async def test_every_card_is_different_and_has_as_many_pips_as_its_rank(page):
    faces = await page.evaluate("""async () => {
        const { cardFace } = await import("/cards.js");
        return Array.from({ length: 58 }, (_, index) => cardFace(4 + index).outerHTML);
    }""")
    in_corners = 2
    pips = [face.count('"art-pip"') - in_corners for face in faces[::4]]
    assert pips == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 0, 0, 1, 0]
    assert (len(set(faces)), [face for face in faces if "undefined" in face]) == (58, [])


async def test_a_number_card_has_only_as_many_suits_as_its_number(page):
    faces = await page.evaluate("""async () => {
        const { cardFace } = await import("/cards.js");
        return Array.from({ length: 12 }, (_, index) => cardFace(4 * (index + 1), true).outerHTML);
    }""")
    assert [face.count('"art-pip"') for face in faces] == list(range(1, 13))
    assert not any("art-figure" in face for face in faces)


async def test_a_line_ends_where_its_seat_went_out_for_good(page):
    lines = await page.evaluate("""async () => {
        const { chart } = await import("/chart.js");
        const samples = [[2, 2, 2], [0, 0, 6], [0, 1, 5], [0, 0, 6]];
        const drawn = chart({ samples, zero_is_out: true, axis: "", title: "" });
        return [...drawn.querySelectorAll("polyline")].map((line) => line.getAttribute("points"));
    }""")
    assert lines == ["0,4 1,6", "0,4 1,6 2,5 3,6", "0,4 1,0 2,1 3,0"]


async def test_no_sound_is_silent_or_clips(page):
    peaks = await page.evaluate("""async () => {
        const peaks = {};
        for (const [name, sound] of Object.entries((await import("/sounds.js")).SOUNDS)) {
            const audio = new OfflineAudioContext(1, 88200, 44100);
            sound(audio, 4);
            const samples = (await audio.startRendering()).getChannelData(0);
            peaks[name] = samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)));
        }
        return peaks;
    }""")
    assert len(peaks) == 9
    assert {name: peak for name, peak in peaks.items() if not 0.03 < peak < 0.9} == {}


async def test_muting_is_remembered(idle_gateway, tab):
    page = (await tab(idle_gateway.url)).page
    await page.evaluate('import("/sounds.js").then((sounds) => sounds.setMuted(true))')
    await page.reload()
    assert await page.evaluate('import("/sounds.js").then((sounds) => sounds.isMuted())')


@pytest.mark.parametrize(("motion", "cards"), [("no-preference", 36), ("reduce", 0)])
async def test_confetti_honours_reduced_motion_and_clears_itself_away(page, motion, cards):
    await page.emulate_media(reduced_motion=motion)
    thrown = await page.evaluate("""async () => {
        (await import("/celebration.js")).celebrate(document.body);
        return document.querySelectorAll(".art-confetti svg").length;
    }""")
    assert thrown == cards
    await page.locator(".art-confetti").wait_for(state="detached")
