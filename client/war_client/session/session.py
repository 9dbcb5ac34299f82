"""A client's side of the protocol, without sockets or clocks. People, bots and the fault simulation all use it.

It remembers what its user wants, so that after any drop it can ask for the same again.
"""

from collections.abc import Callable

from msgspec import Struct, structs

from war_client.session.membership import Membership, News
from war_client.session.newer_rules import are_known, needs_newer_release
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker, require
from war_game.errors import BadInput
from war_game.events import Ask, Choice, Reveal
from war_protocol import messages as m
from war_protocol.fairness import SECRET_SIZE, Commit, hashed
from war_protocol.verify import Evidence
from war_words import tr

SEAT_LOST = ("no_seat", "unseated", "table_closed")


class Dropped(Struct):
    """Told to listeners, like a message, when the connection is lost."""


Event = m.Reply | Dropped


def join_at(table: m.Table, name: str) -> m.Join:
    """Asks for the next seat that is free there."""
    return m.Join(name, b"", table=None if table.code else table.table, code=table.code or None, wait=True)


class Session:
    def __init__(self, random: Callable[[int], bytes]) -> None:
        self.random = random
        self.listener: Callable[[Event], None] = lambda event: None
        self.on_ticket: Callable[[], None] = lambda: None  # must store the ticket before it returns
        self._unsent: list[Struct] = []  # while `hold` is in force
        self._holds = 0
        self._write: Callable[[Struct], None] | None = None
        self.online = False
        self.club = Membership(self.send)
        self.welcome: m.Welcome | None = None
        self.server_key = b""  # the connection sets it, and sees that it never changes
        self.wish: m.Join | m.Watch | m.Browse | None = None
        self.ticket: Ticket | None = None
        self.tables: m.Tables | None = None
        self.table: m.Table | None = None
        self.match: MatchTracker | None = None
        self.consents = False  # to the next deal
        self._key = random(16)
        self._secret = self._opened = b""
        self._abandoned: list[str] = []
        self._resuming = False
        self._abandoning: Ticket | None = None  # a seat that the server has yet to hear that we left
        self._leaving = 0  # leaves not yet confirmed; until then, what arrives is about a table that we have left

    @property
    def committed(self) -> bool:
        """Whether leaving now would give up a match, perhaps one that we are only on our way back to."""
        knocked_out = self.match and self.match.record is None and not self.match.in_play
        return bool(self.ticket and self.ticket.commit and not knocked_out)

    # What the user does

    def send(self, message: Struct) -> None:
        if self.online and self._holds:
            self._unsent.append(message)
        elif self.online and self._write:
            self._write(message)

    def hold(self) -> None:
        """Send nothing until `release`: the way to store a ticket without making `on_ticket` wait."""
        self._holds += 1

    def release(self) -> None:
        self._holds -= 1
        unsent, self._unsent = self._unsent, []
        for message in unsent:
            self.send(message)

    def seek(self, wish: m.Join | m.Watch | m.Browse | None, ticket: Ticket | None = None) -> None:
        """Go back to the ticket's seat if it is still held, or else where the wish says."""
        self.wish, self.ticket = wish, ticket
        self._pursue()

    def ready(self) -> None:
        if self.table and self.table.you is not None and self.table.phase == "waiting" and not self.consents:
            self.consents = True
            self._offer()

    def flip(self, upto: int = 0) -> None:
        if (match := self.match) and match.record is None and (upto := upto or match.now.n + 1) > match.flipped:
            match.flipped = upto
            self.send(m.Flip(upto))

    def pause(self) -> None:
        """Withdraw unused flips. This also takes the seat back from a stand-in."""
        if match := self.match:
            match.flipped = match.now.n
            self.send(m.Pause())

    def choose(self, choice: Choice) -> None:
        if (match := self.match) and (ask := match.ask):
            ask.check(choice)
            match.evidence.choices[ask.n], match.ask = choice, None
            self.send(m.Choose(ask.n, choice))

    def resign(self) -> None:
        """Go out of the match, but stay at the table."""
        if self.match and self.match.in_play:
            self._note_resignation()
            self.send(m.Resign())

    def agree_to_finish(self, agree: bool) -> None:
        """Offer to end the match after the round in progress, or take the offer back."""
        if self.match and self.match.in_play and self.ticket:
            self.match.would_finish = agree
            if agree and not self.ticket.agreed_to_finish:
                self.ticket.agreed_to_finish = True
                self.on_ticket()
            self.send(m.Finish(agree))

    def take_a_seat(self, name: str) -> None:
        """As a watcher, ask for the next seat that is free between matches."""
        if (table := self.table) and table.you is None:
            self.seek(join_at(table, name))

    def _note_resignation(self) -> None:
        if self.ticket and self.committed:
            self.ticket.resigned = True
            self.on_ticket()

    def leave(self) -> None:
        self._note_resignation()
        if self.online:
            self._leaving += 1
        self.send(m.Leave())
        self.wish, self._abandoning = None, self.ticket or self._abandoning
        self._forget_seat()

    # What the connection does

    def connected(self, write: Callable[[Struct], None]) -> None:
        self._write, self._leaving = write, 0
        write(m.Hello(m.VERSIONS[0], m.VERSIONS[-1]))

    def dropped(self) -> None:
        self._unsent = []
        was_online, self.online, self._write = self.online, False, None
        self._abandoned = []  # a server that crashed has forgotten them, honestly
        if was_online:
            if match := self.match:
                match.reconnects += 1
                match.evidence.doubtful.add(match.now.n + 1)
            self.listener(Dropped())

    def receive(self, message: m.Reply) -> None:
        """Take in a message, then tell the listener. Raises BadInput if the server makes no sense."""
        if isinstance(message, Reveal) and self.match and not self._leaving:
            require(message.n == self.match.now.n + 1, "reveal")
            self._see(self.match, message)
            return
        if isinstance(message, News | m.Error):
            self.club.hear(message)
        match message:
            case m.Ping():
                self.send(m.Pong())
                return
            case m.Pong():
                return
            case m.Welcome():
                if message.version not in m.VERSIONS:
                    raise BadInput(
                        tr("It chose protocol version {version}, which we did not offer.", version=message.version)
                    )
                self.welcome, self.online = message, True
                self.club.welcomed()
                if self._abandoning and self._abandoning.server == message.server:
                    self.send(m.Resume(self._abandoning.token))
                    self.send(m.Leave())
                    self._leaving = 1
                self._pursue()
            case m.Left():
                self._leaving, self._abandoning = max(0, self._leaving - 1), None
            case _ if self._leaving and not isinstance(message, News | m.Error):
                return
            case m.Error(code="out_of_turn"):  # it crossed a change at the table on the wire, and we have heard of that
                return
            case m.Error() if message.code in SEAT_LOST:
                if not self._leaving:
                    self._lose_seat(message)
                return
            case m.Table() | m.Snapshot() if not are_known(message.rules):
                self.leave()
                self.listener(needs_newer_release(message.rules))
                return
            case m.Tables():
                self.tables = message
            case m.Seated() if self.welcome:
                self.ticket, self.match, self._abandoned = Ticket(self.welcome.server, message.token), None, []
            case m.Table():
                self._take_table(message)
            case Commit():
                self._open(message)
            case m.Redeal() if self.ticket:
                self._abandoned += [self.ticket.commit.id] if self.ticket.commit else []
                self._promise(None)
                self._offer()
            case m.Snapshot():
                self._catch_up(message)
                return
            case m.End():
                if self.match and self.match.record is None:
                    self._end(self.match, message)
                return
            case Ask() | m.Waiting() | m.Defaulted():
                if not (self.match and self.match.record is None and self._follow(self.match, message)):
                    return
        self.listener(message)

    def _pursue(self) -> None:
        if not self.online or not self.welcome:
            return
        if (ticket := self.ticket) and ticket.server != self.welcome.server:
            self._lose_seat(m.Error("no_seat", tr("Another server now answers at this address, without our match.")))
        elif ticket:
            self._resuming = True
            self.send(m.Resume(ticket.token, ticket.commit.id if ticket.commit else "", ticket.seen))
        elif isinstance(self.wish, m.Join):
            self.consents = False
            self.send(structs.replace(self.wish, hash=self._fresh_hash(), key=self._key))
        elif self.wish:
            self.send(self.wish)

    def _lose_seat(self, error: m.Error) -> None:
        """A seat is not held before its first match, so losing it then only means asking again."""
        harmless = error.code == "no_seat" and self.wish and (self.match is None or self.match.record)
        self._forget_seat()
        if harmless:
            self._pursue()
        else:
            self.listener(error)

    def _forget_seat(self) -> None:
        self._promise(None)
        self.ticket = self.table = self.match = None
        self.consents = self._resuming = False

    def _take_table(self, table: m.Table) -> None:
        require(table.you is None or table.you < len(table.seats), "table")
        self.table = table
        if self.ticket and table.you is None:  # the others have started without us, and we are watching
            self._promise(None)
            self.wish = m.Watch(None if table.code else table.table, table.code or None, self.ticket.name)
            self.ticket, self.consents = None, False
        if table.you is None and table.phase == "waiting" and self.match and self.match.record is None:
            self.match = None  # it ended while we, who only watch, were cut off
        if self.ticket and table.you is not None:
            self.ticket.name, self.ticket.code = table.seats[table.you].name, table.code
            if table.seats[table.you].ready and table.phase == "waiting":
                self.consents = True
        resumed, self._resuming = self._resuming and table.phase == "waiting", False
        if resumed and self.match and self.match.record is None:
            self.leave()
            self.listener(m.Error("no_seat", tr("The server has no record of our match. It may have lost power.")))
        elif resumed:
            self._promise(None)  # any deal that we had opened came to nothing
            if self.consents:  # the resume took our consent away
                self._offer()

    # The fair shuffle

    def _fresh_hash(self) -> bytes:
        self._secret = self.random(SECRET_SIZE)
        return hashed(self._secret)

    def _offer(self) -> None:
        self.consents = True
        self.send(m.Ready(self._fresh_hash()))

    def _open(self, commit: Commit) -> None:
        """Open our randomness, if this commitment holds its hash and it has been opened under no other."""
        table, ticket = self.table, self.ticket
        if not (table and ticket and table.you is not None):
            return
        if commit == ticket.commit:
            if self._opened:
                self.send(m.Open(self._opened))
        elif self._secret and commit.hashes[table.you : table.you + 1] == [hashed(self._secret)]:
            require(commit.rules == table.rules and len(commit.names) == len(commit.hashes), "commit")
            self._opened, self._secret, self.consents = self._secret, b"", True
            self._promise(commit)
            self.send(m.Open(self._opened))
        else:
            self.listener(
                m.Error("unfair", tr("The server's commitment lacks our fresh randomness, so we did not open."))
            )

    def _promise(self, commit: Commit | None) -> None:
        if self.ticket and (commit or self.ticket.commit):
            self.ticket.commit, self.ticket.seen = commit, 0
            self.ticket.resigned = self.ticket.agreed_to_finish = False
            self.on_ticket()

    # The match

    def _catch_up(self, snapshot: m.Snapshot) -> None:
        match, reveals = self.match, snapshot.reveals
        if match and match.id == snapshot.match and match.record:
            return
        if not match or match.id != snapshot.match:
            commit = self.ticket.commit if self.ticket else None
            match = MatchTracker(snapshot, Evidence(snapshot.match, snapshot.you, commit, self._abandoned))
            self.match, self._abandoned, self.consents = match, [], False
        elif reveals[0].n <= match.now.n + 1 <= reveals[-1].n + 1:  # we can go on from where we were
            match.ask = None
            self._carry_on(match, [reveal for reveal in reveals if reveal.n > match.now.n])
            return
        match.see(reveals[0])
        self._note_seen(reveals[0].n)
        self.listener(snapshot)
        self._carry_on(match, reveals[1:])

    def _carry_on(self, match: MatchTracker, reveals: list[Reveal]) -> None:
        for reveal in reveals:
            require(reveal.n == match.now.n + 1, "snapshot")
            self._see(match, reveal)
        if match.reconnects and match.flipped > match.now.n:  # the drop withdrew it
            self.send(m.Flip(match.flipped))
        if self.ticket and self.ticket.resigned and match.in_play:  # it may have been lost on the way
            self.send(m.Resign())
        if match.would_finish and match.in_play:  # a server that crashed has forgotten it
            self.send(m.Finish(True))

    def _see(self, match: MatchTracker, reveal: Reveal) -> None:
        match.see(reveal)
        self._note_seen(reveal.n)
        if not reveal.cards and match.flipped == reveal.n:  # that flip was meant for cards
            self.flip()
        self.listener(reveal)

    def _note_seen(self, n: int) -> None:
        if self.ticket:
            self.ticket.seen = n

    def _end(self, match: MatchTracker, end: m.End) -> None:
        match.evidence.resigned = bool(self.ticket and self.ticket.resigned)
        match.evidence.agreed_to_finish = bool(self.ticket and self.ticket.agreed_to_finish)
        match.end(end.record)
        self.listener(end)  # first, so that the replay is saved before the ticket is given up
        if self.match is match:  # the listener may have left the table
            self._promise(None)

    def _follow(self, match: MatchTracker, message: Ask | m.Waiting | m.Defaulted) -> bool:
        """Return whether the listener should hear of it."""
        if isinstance(message, Ask) and match.has_answered(message):
            self.send(m.Choose(message.n, match.evidence.choices[message.n]))  # our answer was lost on the way
            return False
        match.hear(message)
        return True
