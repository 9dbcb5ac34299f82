"""What each message from a client does. Those that need a seat are passed to its table."""

from hmac import compare_digest

from war_game.bots import STRATEGIES
from war_game.errors import pick
from war_game.rules import VARIANTS, Rules, parse_rules
from war_protocol import club
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.names import clean_name
from war_protocol.reasons import Reason
from war_protocol.text import MAX_CHAT, clean, fold, table_code
from war_server.hub.archive import Archive
from war_server.hub.host_handlers import HostHandlers
from war_server.hub.peers import Peer, Told
from war_server.lobby.matchmaking import Matchmaker
from war_server.origin import is_loopback
from war_server.settings import MAX_RULES, Settings
from war_server.table import commands as c
from war_server.table.setup import Setup
from war_server.table.table import Table

_PHRASES = {fold(phrase): phrase for phrase in m.PHRASES}


class MessageHandlers:
    def __init__(self, matchmaker: Matchmaker, archive: Archive, host: HostHandlers, settings: Settings):
        self.dispatcher, self.matchmaker, self.archive, self.settings = host.dispatcher, matchmaker, archive, settings
        self.host, self.reception, self.director, self.board = host, host.reception, host.director, host.board
        self.peers, self.directory = self.dispatcher.peers, self.dispatcher.directory

    def handle(self, peer: Peer, message: m.Request) -> bool:
        """Return whether the message advanced a match, and so escapes the rate limit."""
        match message:
            case m.Flip() | m.Choose() | m.Ready() | m.Open() | m.Pause() | m.Resign():
                return self.dispatcher.tell(_table_of(peer), c.FromSeat(peer.id, message))
            case m.Clocks() | m.Finish() | m.Start() | m.Away() | m.Invite() | m.Dismiss():
                self.dispatcher.tell(_table_of(peer), c.FromSeat(peer.id, message))
            case m.Change():
                self.matchmaker.settings.check_allowed(_rules(message.rules))
                self.dispatcher.tell(_table_of(peer), c.FromSeat(peer.id, message))
            case m.Ping():
                self.peers.send(peer, m.Pong())
            case m.Pong():
                pass  # having been heard is all it takes
            case m.Hello():
                self._hello(peer, message)
            case m.Say():
                self._say(peer, message)
            case club.Identify():
                self.reception.identify(peer, message)
                self.board.tell(peer)
            case club.Follow():
                peer.told = peer.told or Told()
                peer.told.following = message
                self.board.tell(peer)
            case club.Enter():
                self._enter_tournament(peer, message.enter)
            case m.Host():
                self._obey(peer, message)
            case m.Leave() if peer.table:
                peer.leaving = True
                self.dispatcher.tell(peer.table, c.Leave(peer.id))
            case m.Leave():
                self.peers.send(peer, m.Left())
            case m.Join() if peer.table and _asks_for_a_seat_here(peer, peer.table, message):
                self.dispatcher.tell(peer.table, c.Queue(self._newcomer(peer, peer.table, message)))
            case _ if peer.table:
                raise Refusal(Reason.leave_first)
            case m.Browse() if peer.listing is None:
                self.show_tables(peer)
            case m.Browse():
                peer.listing = b""  # asked again, so it comes again, but no oftener than once a second
            case m.Join():
                self._join(peer, message)
            case m.Resume():
                self._resume(peer, message)
            case m.Watch():
                table = self.matchmaker.find(message.table, message.code, peer.origin, self.dispatcher.now())
                named = peer.player or clean_name(message.name)
                name = self.reception.name_at_table(peer, message.name) if named else ""
                self.dispatcher.tell(table, c.Watch(peer.id, name))
        return False

    def _hello(self, peer: Peer, hello: m.Hello) -> None:
        if peer.greeted:
            raise Refusal(Reason.hello_twice)
        variants = [name for name in VARIANTS if name not in self.settings.variants_off]
        server_id = self.archive.store.server_id
        self.peers.send(peer, m.Welcome(m.negotiate(hello), server_id, variants, self.settings.free_chat))
        peer.greeted = True

    def show_tables(self, peer: Peer) -> None:
        """Send the list of public tables, if it differs from what this peer has."""
        listing = self.directory.listing()
        if peer.listing != listing:
            self.peers.post(peer, listing)
        peer.listing = listing

    def _enter_tournament(self, peer: Peer, enter: bool) -> None:
        if not peer.player:
            raise Refusal(Reason.guest_cannot_enter)
        if enter:
            self.director.enter(peer.player)
        else:
            self.dispatcher.withdraw(peer.player)

    def _obey(self, peer: Peer, message: m.Host) -> None:
        """Whoever has the secret is the host. No address is trusted: tunnels and browsers come from loopback too."""
        secret = self.settings.host_secret
        if not (secret and compare_digest(secret.encode(), message.secret.encode())):
            raise Refusal(Reason.not_the_host)
        self.host.obey(message.command, lambda answer: self.peers.send_bulky(peer, m.Answered(answer)))

    def _resume(self, peer: Peer, resume: m.Resume) -> None:
        table, proof = self.archive.table_for(resume), hashed(resume.token)
        seat = table.roster.holder_of(proof)
        assert seat
        self.reception.check_seat(peer, seat)
        self._enter(peer, table, c.Resume(peer.id, proof, resume.match, resume.seen))
        if (player := self.reception.player_of(peer)) and player.id == seat.player and player.name != seat.name:
            self.dispatcher.tell(table, c.RenameSeat(seat.id, player.name))

    def _join_pairing(self, peer: Peer, join: m.Join, setup: Setup) -> None:
        """A player has one seat there, which goes to their newest connection."""
        table = self.archive.table_of_pairing(setup.id, peer.player)
        if table and table.play:
            self._enter(peer, table, c.Reclaim(peer.id, peer.player))
            return
        for other in list(self.peers.by_player[peer.player]):
            if table and other.table is table:
                self.dispatcher.hang_up(other, Refusal(Reason.joined_again))
        if not table or table.life == "closed":
            table = Table(setup, self.settings, self.matchmaker.random, self.dispatcher.now())
        name = self.reception.name_at_table(peer, join.name)
        self._enter(peer, table, c.Queue(c.Newcomer(name, peer.id, join.hash, True, join.bot, player=peer.player)))

    def _join(self, peer: Peer, join: m.Join) -> None:
        _rules(join.rules or "")
        self.peers.set_key(peer, None)
        if ghost := self.peers.by_key.get(join.key):  # the same client, over a link that died before its token arrived
            self.dispatcher.hang_up(ghost, Refusal(Reason.joined_again))
        self.peers.set_key(peer, join.key)
        if join.table and (setup := self.director.setup_for(join.table, peer.player)):
            self._join_pairing(peer, join, setup)
            return
        house = [pick("house bot", strategy, STRATEGIES) for strategy in join.house]
        table = self.matchmaker.table_for(join, peer.origin, self.dispatcher.now())
        player = self._newcomer(peer, table, join)
        if join.wait and table.roster.seats:
            self._enter(peer, table, c.Queue(player))
        elif table.barred_until is not None:
            raise Refusal(Reason.dealing_again)
        else:
            self._enter(peer, table, c.Sit([player], [] if table.roster.seats else house))

    def _enter(self, peer: Peer, table: Table, command: c.Sit | c.Queue | c.Resume | c.Reclaim) -> None:
        """A table that is new or asleep needs room in memory, which a deserted one gives up."""
        directory, most = self.directory, self.settings.max_tables
        has_its_share = not is_loopback(peer.address) and len(peer.origin.tables) >= self.settings.share(most)
        if has_its_share and table.roster.unattended_since is not None:
            raise Refusal(Reason.address_has_too_many_tables)
        if table.setup.id not in directory.tables:
            if len(directory.tables) >= most:
                if not directory.unattended:
                    raise Refusal(Reason.server_has_too_many_tables, count=most)
                self.dispatcher.tell(next(iter(directory.unattended)), c.Sleep(Refusal(Reason.table_deserted)))
            if not table.play:
                self.archive.check_room()
        self.dispatcher.tell(table, command)

    def _newcomer(self, peer: Peer, table: Table, join: m.Join) -> c.Newcomer:
        """Whoever sits down between matches on purpose has come to play the next."""
        if table.setup.tournament:
            raise Refusal(Reason.table_is_a_pairings)
        ready = table.setup.fixed or join.bot or (join.wait and table.play is not None)
        name = self.reception.name_at_table(peer, join.name, join.bot)
        return c.Newcomer(name, peer.id, join.hash, ready, join.bot, join.host, peer.player)

    def _say(self, peer: Peer, say: m.Say) -> None:
        table = _table_of(peer)
        self.reception.check_lock(peer)
        text = clean(say.text, MAX_CHAT)
        if not self.settings.free_chat or peer.id in table.roster.watchers:
            text = _PHRASES.get(fold(text), "")
        if not text:
            raise Refusal(Reason.only_set_phrases, phrases=" ".join(m.PHRASES))
        if not peer.origin.chat.spend(self.dispatcher.now()):
            raise Refusal(Reason.chat_too_fast)
        self.dispatcher.tell(table, c.Say(peer.id, text))


def _table_of(peer: Peer) -> Table:
    if not peer.table:
        raise Refusal(Reason.not_seated)
    return peer.table


def _rules(text: str) -> Rules:
    if len(text) > MAX_RULES:
        raise Refusal(Reason.rules_too_long, limit=MAX_RULES)
    return parse_rules(text)


def _asks_for_a_seat_here(peer: Peer, table: Table, join: m.Join) -> bool:
    named = join.table == table.setup.id or (join.code is not None and table_code(join.code) == table.setup.code)
    return join.wait and named and peer.id in table.roster.watchers
