"""A person at a presenter, with no terminal and no real clock."""

from functools import partial
from hashlib import sha256

from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.host_menu import HostMenu
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.flows.start import Launcher
from war_client.presenter.flows.walk_in import Venue, walk_in
from war_client.presenter.place import Place
from war_client.presenter.presenter import Presenter
from war_client.presenter.settings import Pace, Settings
from war_client.presenter.view import MenuView, TableView
from war_client.session.profiles import Profile
from war_client.session.session import Session
from war_protocol import messages as m
from war_protocol.host_commands import Export, People
from war_protocol.host_words import SaveSheet
from war_protocol.text import Address
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_shell import Failure
from world import Wire

SERVER = Address("10.0.0.9")
SCREEN = Settings(Pace(pause_to_pass=0, celebration=0))
"""These people act within milliseconds, and mean it."""


def enter_lobby(context, address, name):
    with (yield from connect(context, address)) as connection:
        yield from Lobby(connection, name).run()


def walking_in(name="", rules=None, server=None):
    """The flow of a browser's page that has been opened afresh."""
    venue = Venue(server or r.OwnServer(SERVER, []), m.Join("", bytes(32), rules), link_to=str)
    return partial(walk_in, venue=venue, name=name, place=Place(), code="")


class Person:
    """Does on a World's clock and wires what the runner does. By default the flow starts in the lobby.

    `answers` has, by type, the replies to requests other than for a connection and tickets.
    Two with one `name` are at one device, unless they are given a `secret`.
    """

    def __init__(
        self, world, name="Ada", flow=None, settings=SCREEN, tickets=(), answers=None, server_key=b"", secret=None
    ):
        self.secret = secret or sha256(name.encode()).digest()
        self.world, self.answers, self.server_key = world, answers or {}, server_key
        self.presenter = Presenter(settings, flow or partial(enter_lobby, address=SERVER, name=name))
        self.tickets = {ticket.token: ticket for ticket in tickets}
        self.requests, self.sent = [], []
        self.wires = {}  # by session
        self._inputs = 0
        self._view = self._view_made_after = None
        self.session = self.wake_at = self.exit = None
        self.on_view = lambda view: None  # sees the view after every input
        self.tamper = lambda message: message  # a dishonest server, as this client would meet it
        self._take(self.presenter.wake(world.now))
        world.run()

    # Looking

    @property
    def view(self):
        """It is made again only when something has happened, since a wait looks at it after every event."""
        if self._view_made_after != (happened := (self._inputs, len(self.sent))):
            self._view = self.presenter.view()
            self._view_made_after = happened
        return self._view

    @property
    def menu(self):
        return self.view.find(MenuView)

    @property
    def table(self):
        return self.view.find(TableView)

    @property
    def prompt(self):
        return self.table.prompt.text if self.table else None

    @property
    def story(self):
        return [line.text for line in self.table.story]

    @property
    def labels(self):
        return [item.label for item in self.menu.items]

    @property
    def actions(self):
        return [action.id for action in self.table.actions]

    def asked(self, kind):
        return [request for request in self.requests if isinstance(request, kind)]

    # Acting. Each gives the server a moment to answer.

    def act(self, kind, *fields):
        return self.send(kind(self.view.id, *fields))

    def send(self, intent):
        self.press(intent)
        self.world.run()
        return self

    def press(self, intent):
        """Unlike the rest, this lets no time pass."""
        self._take(self.presenter.act(intent, self.world.now))

    def do(self, *actions):
        for action in actions:
            assert action in self.actions
            self.act(intents.Do, action)
        return self

    def pick(self, *labels):
        """Pick from one menu after another, by how the labels begin."""
        for label in labels:
            self.act(intents.Pick, next(item.id for item in self.menu.items if item.label.startswith(label)))
        return self

    def type(self, text):
        return self.act(intents.Submit, text)

    def until(self, condition, seconds=600):
        assert self.world.run(seconds, condition), self.view
        return self

    def play_to_the_results(self):
        while not self.table.results:
            self.do(self.actions[0])
        return self

    # The world's side

    def hear(self, event):
        self._take(self.presenter.hear(event, self.world.now))

    def _take(self, requests):
        self._inputs += 1
        self.on_view(self.view)
        for request in requests:
            self.requests.append(request)
            self.world.later(0, partial(self._answer, request, self._carry_out(request)))
        if (due := self.presenter.wake_at) != self.wake_at:
            self.wake_at = due
            if due is not None:
                self.world.later(max(0, due - self.world.now), partial(self._wake, due))

    def _answer(self, request, reply):
        self._take(self.presenter.answer(request, reply, self.world.now))

    def _wake(self, due):
        if due == self.wake_at:
            self.wake_at = None
            self._take(self.presenter.wake(max(due, self.world.now)))

    def _carry_out(self, request):
        match request:
            case r.Connect():
                self.session = self._open(self.hear)
                return self.session
            case r.ConnectCompanion():
                return self._open(lambda event: self.hear(r.ToCompanion(event)))
            case r.Disconnect():
                self.session = None
                for wire in filter(None, self.wires.values()):
                    wire.on_data = lambda data: None
                    self.world.later(0.005, wire.cut)  # what has been sent still arrives
                self.wires = {}
            case r.GetSecret() if r.GetSecret not in self.answers:
                return self.secret
            case r.SaveTicket():
                self.tickets[request.ticket.token] = request.ticket
            case r.ListTickets():
                return list(self.tickets.values())[::-1]
            case r.Exit():
                self.exit = request
                if request.error and not isinstance(request.error, Failure):
                    raise request.error
        return self.answers.get(type(request))

    @property
    def wire(self):
        return self.wires.get(self.session)

    def _open(self, tell):
        session = Session(self.world.random.randbytes)
        session.listener, session.on_ticket = tell, lambda: tell(r.TicketChanged())
        self.wires[session] = None
        self.world.later(0.001, partial(self._connect, session))
        return session

    def _connect(self, session):
        if session not in self.wires:
            return
        if not self.world.hub:
            self.world.later(0.1, partial(self._connect, session))
            return
        reader = Reader(m.TO_CLIENT, MAX_REPLY)

        def receive(data):
            for message in map(reader.decode, reader.frames(data)):
                session.receive(self.tamper(message))

        def send(message):
            self.sent.append(message)
            wire.send(encode(message))

        def lost():
            if session in self.wires:
                session.dropped()
                self.world.later(0.1, partial(self._connect, session))

        wire = self.wires[session] = Wire(self.world, receive, lost)
        session.server_key = self.server_key
        session.connected(send)


class Teacher(Person):
    """Orders go to the world's server."""

    def _answer(self, request, reply):
        answer = partial(super()._answer, request)
        if isinstance(request, r.Order):
            command = Export() if isinstance(request.command, SaveSheet) else request.command
            self.world.hub.obey(command, lambda reply: self.world.later(0, partial(answer, reply)))
        else:
            answer(reply)

    def pick(self, *labels):
        for label in labels:
            self.until(partial(self._offered, label), 5)
            super().pick(label)
        return self.until(lambda: self.menu or self.exit)

    def _offered(self, label):
        return self.menu and any(each.startswith(label) for each in self.labels)

    def type(self, text):
        return super().type(text).until(lambda: self.menu)

    def detail(self, label):
        return next(item.detail for item in self.menu.items if item.label == label)


def at_the_hosts_menu(world, settings=SCREEN):
    """A teacher at the hosting client's menu, who is not one of the players."""

    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from HostMenu(connection).run()

    teacher = Teacher(world, flow=flow, settings=settings)
    return teacher.until(lambda: teacher.menu)


def seated(world, name="Ada", rules="classic", players=2, settings=SCREEN, **fields):
    """A person who goes straight to a table, as `war-client HOST --players 2` does."""

    def flow(context):
        join = m.Join(name, bytes(32), rules, players, **fields)
        with (yield from connect(context, SERVER)) as connection:
            yield from connection.sit_or_fail(join, None)

    return Person(world, flow=flow, settings=settings)


def against_the_house(world, rules="classic", players=2, settings=SCREEN):
    person = seated(world, "Ada", rules, players, settings, house=["smart"] * (players - 1), open="private")
    return person.until(lambda: person.table.felt)


def at_the_first_screen(world, *names, seats=()):
    answers = {
        r.FindProfiles: r.FoundProfiles([Profile(name) for name in names], []),
        r.ClaimProfile: names[-1] if names else "",
        r.StartServer: r.OwnServer(SERVER, ["10.0.0.9:7727"]),
        r.Order: People([], False),
        r.ListSeats: seats,
    }
    blank = m.Join("", bytes(32))
    return Person(world, "".join(names), lambda context: Launcher(context, blank, "Login").main_menu(), answers=answers)
