"""A simulated evening in the pseudo-language shows no English on any phone, terminal, projector or host's page."""

import re
from functools import partial
from typing import get_args

from msgspec import to_builtins

from evening import NAMES, Evening
from evening_checks import Check
from evening_host import NEW_NAMES
from evening_people import TYPED
from evening_terminal import Laptop
from person import SERVER, Teacher
from pseudo_language import Marking, texts
from war_client.plain.narrator import Narrator
from war_client.presenter.dashboard_view import Filter
from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.progress_view import Cell
from war_client.presenter.requests import OwnServer
from war_client.presenter.settings import TOUCH
from war_client.terminal import screen
from war_server.table.handlers import HOUSE_NAMES
from war_words import speaking

ALL_NAMES = [
    *NAMES,
    *NEW_NAMES,
    *filter(None, TYPED),
    *(name for names in HOUSE_NAMES.values() for name in names),
    "Bot",
    "login",
]
IDS = [f"^{id}$" for id in (*get_args(Filter), *get_args(Cell))]
ADDRESSES_AND_CODES = [r"(http://)?gateway\S*", "/export", r"\b[0-9a-f]{4,}\b"]
CUT_SHORT = r"\w+…"
SQLITES_OWN = "attempt to write a readonly database"  # the cause, which the host is shown when a save fails
NOT_WORDS = re.compile("|".join([*ALL_NAMES, *IDS, *ADDRESSES_AND_CODES, CUT_SHORT, SQLITES_OWN]))


class HostsPage(Teacher):
    """The host's page, left open all evening."""

    def __init__(self, world):
        flow = partial(
            host_page,
            server=OwnServer(SERVER, []),
            urls=lambda: ["http://gateway/"],
            download="/export",
            may_stop=False,
        )
        super().__init__(world, flow=flow, settings=TOUCH)

    def _answer(self, request, reply):
        if self.world.hub:
            super()._answer(request, reply)


class Reading(Check):
    """Collects the texts on each kind of screen."""

    def __init__(self, evening):
        super().__init__(evening)
        self.seen = {kind: set() for kind in ("phone", "terminal", "plain", "projector", "host")}
        self.hosts_page = None
        self.narrator = Narrator(self.seen["plain"].add)

    def each_second(self):
        self.hosts_page = self.hosts_page or HostsPage(self.evening.world)
        self.seen["host"].update(texts(to_builtins(self.hosts_page.view)))
        self.seen["projector"].update(texts(to_builtins(self.evening.projector.view)))
        for person in self.evening.people:
            if not (view := person.device.view):
                continue
            if not isinstance(person.device, Laptop):
                self.seen["phone"].update(texts(to_builtins(view)))
                continue
            self.narrator.tell_story(view)
            self.narrator.tell_prompt(view)
            if self.evening.steps % 50 == 0:  # drawing is slow
                self.seen["terminal"].update(map("".join, screen.draw(view, 80, 24).text))


def test_an_evening_shows_no_english():
    with speaking(Marking()):
        evening = Evening(11)  # a class, with a tournament
        evening.checks = [reading := Reading(evening)]
        evening.play()
    for kind, seen in reading.seen.items():
        assert len(seen) > 20, kind
    shown = set().union(*reading.seen.values())
    leaks = sorted(text for text in shown if re.search("[A-Za-z][a-z]", NOT_WORDS.sub("", text)))
    assert not leaks, "\n".join(leaks)
