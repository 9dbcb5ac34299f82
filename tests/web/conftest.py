import pytest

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
