import os
from contextlib import AsyncExitStack, contextmanager

import pytest

from chromium import CHROMIUM, PHONE, Tab, chromium
from other_browsers import dead_port, firefox, webkit
from phones import Phone, Web
from processes import spawning, use_own_home
from stage import Stage

STILL_PHONE = PHONE | {"reduced_motion": "reduce"}
"""With no GPU, painting movement costs more than the rest of a test. A test that needs it asks for `MOVING`."""


@contextmanager
def own_home(folder):
    """Give a home folder to the processes that the block starts, which several tests will share."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        use_own_home(monkeypatch, folder)
        yield


@pytest.fixture
def web(spawn, tmp_path):
    return lambda *options, **where: Web(spawn, tmp_path / "web", options, **where)


@pytest.fixture(scope="session")
def idle_gateway(tmp_path_factory):
    """One gateway for those of a worker's tests that give no name, and leave nothing in its log."""
    folder = tmp_path_factory.mktemp("gateway")
    with spawning() as spawn:
        with own_home(folder):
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


@pytest.fixture(scope="module", params=[firefox, webkit])
async def browser(request, tmp_path_factory):
    """Firefox and then WebKit, each for all of a file's tests, since starting one costs more than they do."""
    folder = tmp_path_factory.mktemp("browser")
    async with AsyncExitStack() as stack:
        with own_home(folder):
            opened = await stack.enter_async_context(request.param(folder, stack.enter_context(dead_port())))
        yield opened


@pytest.fixture
async def tab(shared_chromium):
    """Open an address with cookies and storage of its own, or `beside` another tab. No page may complain."""
    opened = []

    async def open_one(url, beside=None, kind=Tab, **options):
        context = beside.page.context if beside else await shared_chromium.new_context(**STILL_PHONE | options)
        opened.append(new := kind(await context.new_page()))
        return await new.load(url)

    yield open_one
    complaints = [complaint for each in opened for complaint in each.complaints]
    for context in {each.page.context for each in opened}:
        await context.close()
    assert complaints == []


@pytest.fixture(scope="session")
async def shared_stage(shared_chromium, idle_gateway):
    return await Stage(await shared_chromium.new_page(**STILL_PHONE)).load(idle_gateway.url)


@pytest.fixture
async def stage(shared_stage):
    """One page for those of a worker's tests that only show it views and look, since loading it costs more."""
    await shared_stage.clear()
    yield shared_stage
    complaints = shared_stage.complaints.copy()
    shared_stage.complaints.clear()
    assert complaints == []


@pytest.fixture
async def own_stage(tab, idle_gateway):
    """A page for a test that alters it, or that depends on what it has been shown before."""
    return await tab(idle_gateway.url, kind=Stage, bypass_csp=True)  # or the page would refuse a test's styles
