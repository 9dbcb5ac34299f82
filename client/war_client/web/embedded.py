"""A gateway inside `war-client`, for the server that it hosts."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from war_client.session.destination import Destination
from war_client.session.host_line import HostLine
from war_client.session.server_log import ServerLog
from war_client.web import limits
from war_client.web.gateway import DEFAULT_WEB_PORT, Gateway
from war_protocol.fairness import SECRET_SIZE
from war_protocol.messages import Join
from war_protocol.text import Address
from war_shell.file_limit import raise_file_limit
from war_shell.listening import listen_preferably


@asynccontextmanager
async def serving_browsers(server: Destination, folder: Path) -> AsyncIterator[int]:
    """Run a gateway on every interface for the length of the block, and yield its port."""
    raise_file_limit(limits.OPEN_FILES)
    with _logging_to(folder / "browsers.log"), listen_preferably(None, DEFAULT_WEB_PORT) as listener:
        bound = Address("0.0.0.0", listener.getsockname()[1])
        gateway = Gateway(server, folder, Join("", bytes(SECRET_SIZE)), bound, "", HostLine(folder / "hosted"))
        async with gateway.serving(listener):
            yield bound.port


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """Send the log to a file. Otherwise Python would print it on the terminal, over the game."""
    handler = ServerLog(path)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.close()
