"""What each message from a client does. Those that need a seat are passed to its table."""

from war_game.bots import STRATEGIES
from war_game.errors import pick
from war_game.rules import VARIANTS, Rules, parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.names import clean_name
from war_protocol.text import MAX_CHAT, clean, fold, table_code
from war_server.hub.archive import Archive
from war_server.hub.dispatcher import Dispatcher
from war_server.hub.peers import Peer
from war_server.lobby.matchmaking import Matchmaker
from war_server.origin import is_loopback
from war_server.settings import MAX_RULES, Settings
from war_server.table import commands as c
from war_server.table.table import Table

_PHRASES = {fold(phrase): phrase for phrase in m.PHRASES}


class MessageHandlers:
    def __init__(self, dispatcher: Dispatcher, matchmaker: Matchmaker, archive: Archive, settings: Settings):
        self.dispatcher, self.matchmaker, self.archive = dispatcher, matchmaker, archive
        self.peers, self.directory, self.settings = dispatcher.peers, dispatcher.directory, settings

    def handle(self, peer: Peer, message: m.Request) -> bool:
        """Return whether the message advanced a match, and so escapes the rate limit."""
        match message:
            case m.Flip() | m.Choose() | m.Ready() | m.Open() | m.Pause() | m.Resign():
                return self.dispatcher.tell(_table_of(peer), c.Request(peer.id, message))
            case m.Clocks() | m.Finish() | m.Start() | m.Away() | m.Invite() | m.Dismiss():
                self.dispatcher.tell(_table_of(peer), c.Request(peer.id, message))
            case m.Change():
                self.matchmaker.check_allowed(_rules(message.rules))
                self.dispatcher.tell(_table_of(peer), c.Request(peer.id, message))
            case m.Ping():
                self.peers.send(peer, m.Pong())
            case m.Pong():
                pass  # having been heard is all it takes
            case m.Hello():
                self._hello(peer, message)
            case m.Say():
                self._say(peer, message)
            case m.Leave() if peer.table:
                peer.leaving = True
                self.dispatcher.tell(peer.table, c.Leave(peer.id))
            case m.Leave():
                self.peers.send(peer, m.Left())
            case m.Join() if peer.table and _asks_for_a_seat_here(peer, peer.table, message):
                self.dispatcher.tell(peer.table, c.Queue(_newcomer(peer, peer.table, message)))
            case _ if peer.table:
                raise Refusal("out_of_turn", "Leave your table first.")
            case m.Browse() if peer.listing is None:
                self.show_tables(peer)
            case m.Browse():
                peer.listing = b""  # asked again, so it comes again, but no oftener than once a second
            case m.Join():
                self._join(peer, message)
            case m.Resume():
                table = self.archive.table_for(message)
                self._enter(peer, table, c.Resume(peer.id, hashed(message.token), message.match, message.seen))
            case m.Watch():
                table = self.matchmaker.find(message.table, message.code, peer.origin, self.dispatcher.now())
                self.dispatcher.tell(table, c.Watch(peer.id, clean_name(message.name)))
        return False

    def _hello(self, peer: Peer, hello: m.Hello) -> None:
        if peer.greeted:
            raise Refusal("out_of_turn", "You have already said hello.")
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

    def _join(self, peer: Peer, join: m.Join) -> None:
        _rules(join.rules or "")
        self.peers.set_key(peer, None)
        if ghost := self.peers.by_key.get(join.key):  # the same client, over a link that died before its token arrived
            self.dispatcher.hang_up(ghost, Refusal("replaced", "You have joined again over another connection."))
        self.peers.set_key(peer, join.key)
        house = [pick("house bot", strategy, STRATEGIES) for strategy in join.house]
        table = self.matchmaker.table_for(join, peer.origin, self.dispatcher.now())
        player = _newcomer(peer, table, join)
        if join.wait and table.roster.seats:
            self._enter(peer, table, c.Queue(player))
        elif table.barred_until is not None:
            raise Refusal("table_full", "That table is dealing again. Try in a few seconds.")
        else:
            self._enter(peer, table, c.Sit([player], [] if table.roster.seats else house))

    def _enter(self, peer: Peer, table: Table, command: c.Sit | c.Queue | c.Resume) -> None:
        """A table that is new or asleep needs room in memory, which a deserted one gives up."""
        directory, most = self.directory, self.settings.max_tables
        has_its_share = not is_loopback(peer.address) and len(peer.origin.tables) >= self.settings.share(most)
        if has_its_share and table.roster.unattended_since is not None:
            raise Refusal("too_many_tables", "Your address is at too many tables. Leave one first.")
        if table.setup.id not in directory.tables:
            if len(directory.tables) >= most:
                if not directory.unattended:
                    raise Refusal("too_many_tables", f"The server already has {most} tables. Try again later.")
                self.dispatcher.tell(next(iter(directory.unattended)), c.Sleep("Nobody is at this table."))
            if not table.play:
                self.archive.make_room(peer.address)
        self.dispatcher.tell(table, command)

    def _say(self, peer: Peer, say: m.Say) -> None:
        table = _table_of(peer)
        text = clean(say.text, MAX_CHAT)
        if not self.settings.free_chat or peer.id in table.roster.watchers:
            text = _PHRASES.get(fold(text), "")
        if not text:
            raise Refusal("not_allowed", f"Say one of these: {' '.join(m.PHRASES)}")
        if not peer.origin.chat.spend(self.dispatcher.now()):
            raise Refusal("slow_down", "Wait a moment before you say more.")
        self.dispatcher.tell(table, c.Say(peer.id, text))


def _table_of(peer: Peer) -> Table:
    if not peer.table:
        raise Refusal("out_of_turn", "You have no seat.")
    return peer.table


def _rules(text: str) -> Rules:
    if len(text) > MAX_RULES:
        raise Refusal("bad_request", f"Rules take at most {MAX_RULES} characters.")
    return parse_rules(text)


def _newcomer(peer: Peer, table: Table, join: m.Join) -> c.Newcomer:
    """Whoever sits down between matches on purpose has come to play the next."""
    ready = table.setup.fixed or join.bot or (join.wait and table.play is not None)
    return c.Newcomer(clean_name(join.name) or "Player", peer.id, join.hash, ready, join.bot, join.host)


def _asks_for_a_seat_here(peer: Peer, table: Table, join: m.Join) -> bool:
    named = join.table == table.setup.id or (join.code is not None and table_code(join.code) == table.setup.code)
    return join.wait and named and peer.id in table.roster.watchers
