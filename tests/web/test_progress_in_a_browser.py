"""A player's progress in a real browser, at its largest: on the smallest phone, and on paper."""

import re
from pathlib import Path

from looks import faults
from school_year import store_pupils
from war_protocol.progress import MOST_DAYS
from war_server.storage.folder import open_store

NAME = "Wilhelmina Woodward"
UNREADABLE = (Path(__file__).parents[1] / "unreadable.js").read_text("utf-8")
BYTES_SENT = "performance.getEntries().reduce((bytes, each) => bytes + (each.transferSize ?? 0), 0)"
FETCHED = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('progress')).length"


async def test_it_is_fetched_when_opened_fits_a_phone_and_prints_on_one_page(web, tab, tmp_path):
    with open_store(tmp_path / "web" / "server") as store:
        store_pupils(store, [NAME], MOST_DAYS)
    child = await tab(web().url)
    await child.type(NAME)
    await child.tap('[data-item="yes"]')
    await child.see("[data-seat]")
    await child.tap('[data-intent="me"]')
    assert await child.page.evaluate(FETCHED) == 0
    assert await child.page.evaluate(BYTES_SENT) < 100_000
    await child.tap('[data-item="progress"]')
    await child.see(".fact-grid")
    await child.page.set_viewport_size({"width": 320, "height": 568})
    assert await child.page.evaluate(UNREADABLE) == []
    assert await faults(child) == []

    await child.page.evaluate("() => { window.print = () => document.body.classList.add('printed'); }")
    await child.tap(".print")
    await child.see("body.printed")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", await child.page.pdf(format=paper))) == 1

    await child.press("Escape")
    await child.see("main:not(:has(.progress))")
