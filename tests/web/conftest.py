import os

import pytest

from chromium import CHROMIUM, PHONE, Tab, chromium
from phones import Phone, Web
from processes import spawning, use_own_home


@pytest.fixture
def web(spawn, tmp_path):
    return lambda *options, **where: Web(spawn, tmp_path / "web", options, **where)


@pytest.fixture(scope="module")
def idle_gateway(tmp_path_factory):
    """One gateway for those of a file's tests that only fetch from it, and give no name."""
    folder = tmp_path_factory.mktemp("gateway")
    with spawning() as spawn:
        with pytest.MonkeyPatch.context() as monkeypatch:
            use_own_home(monkeypatch, folder)
            gateway = Web(spawn, folder / "web")
        yield gateway


@pytest.fixture
async def phone():
    opened = []

    async def open_one(*args, **options):
        opened.append(await Phone(*args, **options).open())
        return opened[-1]

    yield open_one
    for each in opened:
        await each.close()


@pytest.fixture(scope="session")
async def shared_chromium(tmp_path_factory):
    """One Chromium for all of a worker's tests, since starting it costs more than most of them do."""
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    async with chromium(os.environ | {"HOME": str(tmp_path_factory.mktemp("chromium"))}) as browser:
        yield browser


@pytest.fixture
async def tab(shared_chromium):
    """Open an address with cookies and storage of its own, or `beside` another tab. No page may complain."""
    opened = []

    async def open_one(url, beside=None, **options):
        context = beside.page.context if beside else await shared_chromium.new_context(**PHONE | options)
        opened.append(new := Tab(await context.new_page()))
        await new.page.goto(url)
        return new

    yield open_one
    complaints = [complaint for each in opened for complaint in each.complaints]
    for context in shared_chromium.contexts:
        await context.close()
    assert complaints == []
