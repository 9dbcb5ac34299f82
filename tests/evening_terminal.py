"""A laptop on which someone runs `war-client HOST`. It has the same controls as a phone in `evening_phone.py`."""

from copy import deepcopy

from person import SERVER, Person
from war_client.presenter import requests as r
from war_client.presenter.flows.start import Launcher
from war_client.presenter.settings import Settings
from war_client.session.connection import FINAL_ERRORS
from war_client.session.profiles import Profile
from war_protocol import messages as m


class Client(Person):
    """One run of the program. The laptop's profile outlives it."""

    def __init__(self, laptop):
        self.laptop = laptop
        self.is_frozen = False

        def flow(context):
            return Launcher(context, m.Join("", bytes(32)), "login").guest(SERVER, straight=False)

        answers = {r.ListReplays: r.SavedReplays("", [])}
        tickets = deepcopy(list(laptop.tickets.values()))
        super().__init__(
            laptop.world, flow=flow, settings=Settings(), tickets=tickets, answers=answers, secret=laptop.secret
        )
        self._beat()

    def _carry_out(self, request):
        laptop = self.laptop
        match request:
            case r.FindProfiles():
                return r.FoundProfiles([Profile(laptop.name)] if laptop.name else [], [])
            case r.ClaimProfile():
                return laptop.name
            case r.SaveName():
                laptop.name = request.name
            case r.SaveTicket():
                laptop.tickets[request.ticket.token] = deepcopy(request.ticket)
        return super()._carry_out(request)

    def hear(self, event):
        """Give up where `session/connection.py` does, or two devices would take one seat from each other for ever."""
        if isinstance(event, m.Error) and event.code in FINAL_ERRORS:
            self.session.club.is_replaced = event.code == "replaced"
            event = r.GaveUp(event.text)
        super().hear(event)

    def _connect(self, session):
        if self.is_frozen:
            self.world.later(0.1, lambda: self._connect(session))
        else:
            super()._connect(session)

    def _beat(self):
        """Ping as `session/connection.py` does on a quiet link."""
        if self.exit:
            return
        self.world.later(m.PING_AFTER, self._beat)
        for session in self.wires:
            session.send(m.Ping())

    def freeze(self):
        self.is_frozen = True
        for wire in filter(None, self.wires.values()):
            wire.swallows = True

    def thaw(self):
        self.is_frozen = False
        for wire in filter(None, list(self.wires.values())):
            wire.swallows = False
            wire.cut()

    def end(self):
        """As when the terminal's window is closed."""
        self.thaw()
        self._take(self.presenter.close(self.world.now))
        self.exit = r.Exit()


class Laptop:
    is_refused = False  # the program ends instead

    def __init__(self, world):
        self.world = world
        self.client = None
        self.drawn = None  # the latest view
        self.on_view = lambda view: None
        self.wipe()

    def __str__(self):
        return "a terminal"

    @property
    def is_open(self):
        return bool(self.client) and not self.client.exit

    @property
    def is_asleep(self):
        return self.client.is_frozen

    @property
    def view(self):
        return self.drawn if self.is_open else None

    @property
    def sessions(self):
        return list(self.client.wires) if self.is_open else []

    def send(self, intent):
        self.client.send(intent)

    def open(self):
        self.client = Client(self)
        self.client.on_view = self._draw_soon
        self._draw_soon(self.client.view)

    def _draw_soon(self, view):
        """Draw once the input has been dealt with, as a terminal does, so that no half-changed view is ever seen."""
        self.drawn = view
        self.world.later(0, self._draw)

    def _draw(self):
        if self.is_open:
            self.on_view(self.drawn)

    def close(self):
        if self.is_open:
            self.client.on_view = lambda view: None
            self.client.end()

    def reload(self):
        self.close()
        self.open()

    def sleep(self):
        self.client.freeze()

    def wake(self):
        self.client.thaw()

    def change_address(self):
        self.sleep()
        self.wake()

    def wipe(self):
        self.close()
        self.name = ""
        self.secret = self.world.random.randbytes(32)
        self.tickets = {}
