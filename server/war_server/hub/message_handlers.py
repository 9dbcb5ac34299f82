"""What each message from a client does. Most become a command for its table or for the club."""

from collections.abc import Callable
from hmac import compare_digest

from war_game.rules import VARIANTS, Rules, parse_rules
from war_protocol import club
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_protocol.text import MAX_CHAT, clean, code_key, fold, table_code
from war_server.club import admission
from war_server.club.commands import FromMember, Order, Presence
from war_server.club.state import ClubState
from war_server.hub.peers import Peer, Peers
from war_server.hub.router import Router
from war_server.hub.seating import Seating
from war_server.lobby.directory import Directory
from war_server.settings import MAX_RULES, Settings
from war_server.table import commands as c
from war_server.table.table import Table

_PHRASES = {fold(phrase): phrase for phrase in m.PHRASES}


class MessageHandlers:
    def __init__(
        self,
        router: Router,
        seating: Seating,
        peers: Peers,
        directory: Directory,
        club: ClubState,
        settings: Settings,
        server_id: str,
        now: Callable[[], float],
    ) -> None:
        self._router, self._seating, self._peers, self._directory = router, seating, peers, directory
        self._club, self._settings, self._server_id, self._now = club, settings, server_id, now

    def handle(self, peer: Peer, message: m.Request) -> bool:
        """Carry out a message. Return whether it advanced a match, since those do not count against the rate limit."""
        match message:
            case m.Flip() | m.Choose() | m.Ready() | m.Open() | m.Pause() | m.Resign():
                return self._router.tell(_table_of(peer), c.FromSeat(peer.id, message))
            case m.Clocks() | m.Finish() | m.Start() | m.Invite() | m.Dismiss():
                self._router.tell(_table_of(peer), c.FromSeat(peer.id, message))
            case m.Change():
                self._settings.check_allowed(_read_rules(message.rules))
                self._router.tell(_table_of(peer), c.FromSeat(peer.id, message))
            case m.Away():
                self._router.tell_club(Presence(peer.id, message.away))
                peer.away = message.away
                if peer.table:
                    self._router.tell(peer.table, c.Doze(peer.id, message.away))
            case _ if isinstance(message, club.ToClub):
                self._router.tell_club(FromMember(peer.id, message))
            case m.Ping():
                self._peers.send(peer, m.Pong())
            case m.Pong():
                pass  # having been heard is all it takes
            case m.Hello():
                self._hello(peer, message)
            case m.Say():
                self._say(peer, message)
            case m.Host():
                self._obey(peer, message)
            case m.Leave() if peer.table:
                peer.leaving = True
                self._router.tell(peer.table, c.Leave(peer.id))
            case m.Leave():
                self._peers.send(peer, m.Left())
            case m.Join() if peer.table and _asks_for_a_seat_here(peer, peer.table, message):
                self._seating.queue_here(peer, peer.table, message)
            case _ if peer.table:
                raise Refusal(Reason.leave_first)
            case m.Browse() if not peer.is_browsing:
                self.show_tables(peer)
            case m.Browse():
                peer.listing = b""  # so the list comes again, but no oftener than once a second
            case m.Join():
                _read_rules(message.rules or "")
                self._seating.join(peer, message)
            case m.Resume():
                self._seating.resume(peer, message)
            case m.Watch():
                self._seating.watch(peer, message)
        return False

    def show_tables(self, peer: Peer) -> None:
        """Send the list of public tables, if it differs from what this peer has."""
        listing = self._directory.listing()
        if peer.listing != listing:
            self._peers.post(peer, listing)
        peer.listing = listing

    def _hello(self, peer: Peer, hello: m.Hello) -> None:
        if peer.greeted:
            raise Refusal(Reason.hello_twice)
        if peer.no_room and not self._is_hosts_secret(hello.secret):
            raise Refusal(peer.no_room)
        variants = [name for name in VARIANTS if name not in self._settings.variants_off]
        self._peers.send(peer, m.Welcome(m.negotiate(hello), self._server_id, variants, self._settings.free_chat))
        peer.greeted = True

    def _obey(self, peer: Peer, message: m.Host) -> None:
        """Pass on a command that has the host's secret. No address is trusted, as browsers come from loopback too."""
        if not self._is_hosts_secret(message.secret):
            raise Refusal(Reason.not_the_host)
        order = Order(message.command, lambda answer: self._peers.send(peer, m.Answered(answer), bulky=True))
        self._router.tell_club(order)

    def _is_hosts_secret(self, given: str) -> bool:
        secret = self._settings.host_secret
        return bool(secret) and compare_digest(secret.encode(), given.encode())

    def _say(self, peer: Peer, say: m.Say) -> None:
        table = _table_of(peer)
        admission.check_lock(self._club, peer.id)
        text = clean(say.text, MAX_CHAT)
        if not self._settings.free_chat or peer.id in table.roster.watchers:
            text = _PHRASES.get(fold(text), "")
        if not text:
            raise Refusal(Reason.only_set_phrases, phrases=" ".join(m.PHRASES))
        player, now = self._club.player_at(peer.id), self._now()
        own_allowance = self._peers.chat.of(player.id if player else peer.address, now)
        if not (own_allowance.spend(now) and peer.origin.chat.spend(now)):
            raise Refusal(Reason.chat_too_fast)
        self._router.tell(table, c.Say(peer.id, text, player.animal if player else ""))


def _table_of(peer: Peer) -> Table:
    if not peer.table:
        raise Refusal(Reason.not_seated)
    return peer.table


def _read_rules(text: str) -> Rules:
    if len(text) > MAX_RULES:
        raise Refusal(Reason.rules_too_long, limit=MAX_RULES)
    return parse_rules(text)


def _asks_for_a_seat_here(peer: Peer, table: Table, join: m.Join) -> bool:
    has_its_code = join.code is not None and code_key(table_code(join.code)) == code_key(table.setup.code)
    named = join.table == table.setup.id or has_its_code
    return join.wait and named and peer.id in table.roster.watchers
