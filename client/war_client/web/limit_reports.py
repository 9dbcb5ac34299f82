"""Tells the host when a browser meets one of the gateway's limits."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

from war_client.session.host_line import HostLine
from war_protocol import host_commands as h
from war_protocol.limits import Limit, LimitTally
from war_shell import Failure

log = logging.getLogger("war")

REPORT_EVERY = 1
"""Seconds between reports, so that a flood of refusals does not become a flood of commands."""


class LimitReports:
    """Passes each limit on to the server, which tells its host. Without a line to the server, it goes in our log."""

    def __init__(self, line: HostLine | None) -> None:
        self._line = line
        self._times: Counter[Limit] = Counter()  # since the last report
        self._latest_address: dict[Limit, str] = {}
        self._logged = LimitTally()

    def note(self, limit: Limit, address: str) -> None:
        self._times[limit] += 1
        self._latest_address[limit] = address

    async def run(self) -> None:
        """Report until cancelled."""
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(REPORT_EVERY)
            for limit in list(self._times):
                report = h.NoteLimit(limit.name, self._latest_address[limit], self._times.pop(limit))
                if not await self._tell_server(report):
                    self._logged.note(limit, report.address, loop.time(), report.times)
            for met in self._logged.take_news(loop.time()):
                log.warning("%s", met.text)

    async def _tell_server(self, report: h.NoteLimit) -> bool:
        with suppress(Failure):
            if self._line:
                return isinstance(await self._line.send(report), h.Done)
        return False
