import pytest

from chromium import CHROMIUM, PHONE, Tab, chromium
from phones import Phone, Web


@pytest.fixture
def web(spawn, tmp_path):
    return lambda *options, **where: Web(spawn, tmp_path / "web", options, **where)


@pytest.fixture
async def phone():
    opened = []

    async def open_one(*args, **options):
        opened.append(await Phone(*args, **options).open())
        return opened[-1]

    yield open_one
    for each in opened:
        await each.close()


@pytest.fixture
async def tab():
    """Open an address in a browser of its own, or `beside` another tab. No page may complain of anything."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    opened = []

    async def open_one(url, beside=None, **options):
        context = beside.page.context if beside else await browser.new_context(**PHONE | options)
        opened.append(new := Tab(await context.new_page()))
        await new.page.goto(url)
        return new

    async with chromium() as browser:
        yield open_one
        assert [complaint for each in opened for complaint in each.complaints] == []
