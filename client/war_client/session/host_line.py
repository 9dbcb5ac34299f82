"""Sends the host's commands to a server on this computer, using the secret in the server's data folder."""

import asyncio
from pathlib import Path
from typing import TypeVar, cast

from war_client.session.destination import Destination, TurnedAway, Unreachable
from war_client.session.own_browser import open_in_browser
from war_client.session.web_address import find_web_address
from war_game.errors import BadInput
from war_host import errands
from war_protocol import host_commands as h
from war_protocol import host_words
from war_protocol import messages as m
from war_protocol.encryption import fingerprint
from war_protocol.errors import Refusal
from war_protocol.text import parse_address
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_shell import Failure, host_access
from war_words import tr

T = TypeVar("T")

ANSWER_TIME = 20
PAGE_FILE = "host.html"


class NotRunning(Failure):
    """The server that uses this data folder is not running."""


class HostLine:
    """The host's access to one server.

    Each command reads the data folder again and opens its own connection, so the server may restart between commands.
    """

    def __init__(self, folder: Path, web_folder: Path | None = None) -> None:
        """`folder` is the server's data folder, and `web_folder` is the gateway's.

        By default the gateway's is the parent folder, since a gateway that starts a server keeps its data there.
        """
        self.folder = folder
        self.page_file = (web_folder or folder.parent).absolute() / PAGE_FILE

    async def ask(self, errand: host_words.Errand) -> h.Answer:
        """Carry out something that the host asked for. A failure is returned as a `Done` that is not ok."""
        try:
            if isinstance(errand, host_words.OpenPage):
                return open_host_page(self.page_file.parent)
            return await self.follow(errands.steps_of(errand, self._players_address))
        except (Failure, BadInput) as error:
            return h.Done(str(error), ok=False)

    async def follow(self, steps: errands.Steps[T]) -> T:
        """Take an errand's steps, with the slow ones in a thread, and return its result."""
        result: object = None
        while True:
            try:
                step = steps.send(result)
            except StopIteration as end:
                return cast(T, end.value)
            result = await (asyncio.to_thread(step) if callable(step) else self.send(step))

    def _players_address(self) -> str:
        """The link that players open or, if no gateway is running, what they type in a terminal."""
        if web_address := find_web_address(self.page_file.parent):
            return web_address.urls()[0]
        whereabouts, _ = host_access.read(self.folder)
        return whereabouts.invitation()

    async def send(self, command: h.Command) -> h.Answer:
        """Send one command, and return the server's answer. Raises Failure if there is none."""
        whereabouts, secret = host_access.read(self.folder)
        destination = Destination(parse_address(whereabouts.address))
        reader = _AnswerReader()
        try:
            transports = await destination.reach(reader)
        except TurnedAway as error:
            raise Failure(str(error)) from None
        except Unreachable as error:
            raise NotRunning(tr("No server answers for {folder}. {reason}", folder=self.folder, reason=error)) from None
        try:
            if fingerprint(destination.key) != whereabouts.fingerprint:
                raise NotRunning(
                    tr(
                        "No server answers for {folder}. Another has its port, and was told nothing.",
                        folder=self.folder,
                    )
                )
            hello = m.Hello(m.VERSIONS[0], m.VERSIONS[-1], secret)
            transports.tls.write(encode(hello) + encode(m.Host(secret, command)))
            await asyncio.wait([reader.outcome], timeout=ANSWER_TIME)
        finally:
            transports.tcp.abort()
        if not reader.outcome.done():
            raise Failure(tr("The server has not answered. It may yet do as you asked."))
        if isinstance(outcome := reader.outcome.result(), str):
            raise Failure(outcome)
        return outcome


def open_host_page(web_folder: Path) -> h.Done:
    """Open the host's page of the gateway that uses this data folder. Raises Failure if there is none."""
    if not (web_address := find_web_address(web_folder)):
        raise Failure(tr("The host's page is served by war-web, and there is none in {folder}.", folder=web_folder))
    link = web_address.new_host_link()
    open_in_browser(link)
    return h.Done(tr("If no browser comes up, open this link in one on this computer: {link}", link=link))


class _AnswerReader(asyncio.Protocol):
    """Waits for the answer to one command. `outcome` is that answer, or a sentence on why there is none."""

    def __init__(self) -> None:
        self.reader = Reader(m.TO_CLIENT, MAX_REPLY)
        self.outcome: asyncio.Future[h.Answer | str] = asyncio.get_running_loop().create_future()

    def data_received(self, data: bytes) -> None:
        try:
            for message in map(self.reader.decode, self.reader.frames(data)):
                if isinstance(message, m.Answered):
                    self._end(message.answer)
                elif isinstance(message, m.Error):
                    self._end(message.text)
        except Refusal as error:
            self._end(tr("The server's answer makes no sense. {reason}", reason=error))

    def connection_lost(self, exc: Exception | None) -> None:
        self._end(tr("The server stopped before it answered."))

    def _end(self, outcome: h.Answer | str) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)
