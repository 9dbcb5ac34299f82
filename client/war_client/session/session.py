"""A client's side of the protocol, without sockets or clocks. People, bots and the fault simulation all use it.

It remembers what its user wants, so that after any drop it can ask for the same again.
"""

from collections.abc import Callable
from textwrap import shorten

from msgspec import Struct, structs

from war_client.session.joins import join_at, join_in_place_of, watch_at
from war_client.session.membership import Membership, News
from war_client.session.newer_rules import are_known
from war_client.session.shuffle import ShuffleSecret
from war_client.session.ticket import Ticket
from war_client.session.tracker import MatchTracker, require
from war_game.errors import BadInput
from war_game.events import Ask, Choice, Reveal
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_protocol.reasons import Reason
from war_protocol.verify import Evidence
from war_words import tr

SEAT_LOST = ("no_seat", "unseated", "table_closed")
"""The error codes that mean that we no longer have a seat."""


class Dropped(Struct):
    """The event that a session's listener is given when the connection is lost."""


Event = m.Reply | Dropped


class Session:
    """One player's state on one server: their seat, their table and their match.

    The user calls methods such as `seek` and `flip`. The connection calls `connected`, `receive` and `dropped`.
    `listener` is told of each message after the state has been updated.
    """

    def __init__(self, random: Callable[[int], bytes]) -> None:
        self.random = random
        self.listener: Callable[[Event], None] = lambda event: None
        self.on_ticket: Callable[[], None] = lambda: None  # must save the ticket, or `hold` until it is saved
        self.online = False
        self.club = Membership(self.send)
        self.welcome: m.Welcome | None = None
        self.server_key = b""  # the connection sets it, and makes sure that it never changes
        self.wish: m.Join | m.Watch | m.Browse | None = None  # what to ask for whenever we hold no ticket
        self._first_choice: m.Join | None = None  # a table to try before the wish, until we hear that it has gone
        self.ticket: Ticket | None = None
        self.tables: m.Tables | None = None
        self.table: m.Table | None = None
        self.match: MatchTracker | None = None
        self.consents = False  # whether the player has agreed to the next deal
        self._write: Callable[[Struct], None] | None = None
        self._holds = 0  # calls of `hold` that are not yet released
        self._unsent: list[Struct] = []  # what was sent during a hold
        self._join_key = random(16)  # lets the server recognise a join that we repeat after a drop
        self._secret = ShuffleSecret(random)
        self._abandoned_deals: list[str] = []  # ids of the deals that were restarted, which the record must list
        self._only_looking = False  # whether the ticket was given to `look_at`
        self._resuming = False  # from sending a resume until its table arrives
        self._seat_to_give_up: Ticket | None = None  # we have left it, but the server has not confirmed that
        self._unconfirmed_leaves = 0  # until it is 0, table messages are about a table that we have left

    @property
    def committed(self) -> bool:
        """Whether leaving now would give up a match, including one that we have not yet reconnected to."""
        knocked_out = self.match and self.match.record is None and not self.match.in_play
        return bool(self.ticket and self.ticket.commit and not knocked_out)

    # What the user does

    def send(self, message: Struct) -> None:
        """Send a message to the server. While we are offline, it is discarded."""
        if self.online and self._holds:
            self._unsent.append(message)
        elif self.online and self._write:
            self._write(message)

    def hold(self) -> None:
        """Queue outgoing messages until `release`, so that a ticket can be saved in the background first."""
        self._holds += 1

    def release(self) -> None:
        """End one `hold`. After the last, the queued messages are sent."""
        self._holds -= 1
        unsent, self._unsent = self._unsent, []
        for message in unsent:
            self.send(message)

    def seek(
        self, wish: m.Join | m.Watch | m.Browse | None, ticket: Ticket | None = None, first_choice: m.Join | None = None
    ) -> None:
        """Ask for the first of these places that still exists: the ticket's seat, `first_choice`, and `wish`."""
        self.wish = wish
        self.ticket = ticket
        self._first_choice = first_choice
        self._only_looking = False
        self._ask_for_our_place()

    def look_at(self, ticket: Ticket) -> None:
        """Find out how a ticket's seat stands, without counting as here at its table."""
        self.wish = self._first_choice = None
        self.ticket = ticket
        self._only_looking = True
        self._ask_for_our_place()

    def stay_at_this_table(self) -> None:
        """Ask for this table again if a drop costs us our seat or our place in line, or for one like it if it has gone.

        People want this, since their friends are here. A bot goes on asking for what it was told to play.
        """
        table = self.table
        if table and table.you is not None:
            name = table.seats[table.you].name
        elif table and isinstance(self.wish, m.Join):
            name = self.wish.name
        else:
            return
        house = self.wish.house if isinstance(self.wish, m.Join) else []
        self._first_choice = join_at(table, name)
        self.wish = structs.replace(join_in_place_of(table, name), house=house[: table.size - 1])

    def ready(self) -> None:
        """Agree to the next deal."""
        if self.table and self.table.you is not None and self.table.phase == "waiting" and not self.consents:
            self._send_ready()

    def flip(self, upto: int = 0) -> None:
        """Let our cards be turned as far as reveal number `upto`, or for just the next reveal."""
        match = self.match
        if not match or match.record:
            return
        upto = upto or match.now.n + 1
        if upto > match.flipped:
            match.flipped = upto
            self.send(m.Flip(upto))

    def pause(self) -> None:
        """Withdraw unused flips. This also takes the seat back from a stand-in."""
        if match := self.match:
            match.flipped = match.now.n
            self.send(m.Pause())

    def choose(self, choice: Choice) -> None:
        """Answer the open question. Raises BadInput if the rules do not allow that choice."""
        if (match := self.match) and (ask := match.ask):
            ask.check(choice)
            match.evidence.choices[ask.n] = choice
            match.ask = None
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
        """Save in the ticket that we resigned, so that verification will expect it in the record."""
        if self.ticket and self.committed:
            self.ticket.resigned = True
            self.on_ticket()

    def leave(self) -> None:
        """Leave the table, resigning any match. If we are offline, the server is told when we reconnect."""
        self._note_resignation()
        if self.online:
            self._unconfirmed_leaves += 1
        self.send(m.Leave())
        self.wish = self._first_choice = None
        self._seat_to_give_up = self.ticket or self._seat_to_give_up
        self._forget_seat()

    # What the connection does

    def connected(self, write: Callable[[Struct], None]) -> None:
        """Greet the server on a new connection, which `write` sends messages on."""
        self._write = write
        self._unconfirmed_leaves = 0
        write(m.Hello(m.VERSIONS[0], m.VERSIONS[-1]))

    def dropped(self) -> None:
        """Note that the connection has ended."""
        self._unsent = []
        was_online = self.online
        self.online = False
        self._write = None
        self._abandoned_deals = []  # the server may have crashed and forgotten them, which is not cheating
        if was_online:
            if match := self.match:
                match.reconnects += 1
                match.evidence.doubtful.add(match.now.n + 1)
            self.listener(Dropped())

    def receive(self, message: m.Reply) -> None:
        """Take in a message, then tell the listener. Raises BadInput if the server makes no sense."""
        if isinstance(message, Reveal) and self.match and not self._unconfirmed_leaves:
            require(message.n == self.match.now.n + 1, "reveal")
            self._take_reveal(self.match, message)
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
                self._take_welcome(message)
            case m.Left():
                self._unconfirmed_leaves = max(0, self._unconfirmed_leaves - 1)
                self._seat_to_give_up = None
            case _ if self._unconfirmed_leaves and not isinstance(message, News | m.Error):
                return
            case m.Error(code="out_of_turn"):  # the table changed while our message was on its way, which is harmless
                return
            case m.Error() if message.code in SEAT_LOST:
                if not self._unconfirmed_leaves:
                    self._lose_seat(message)
                return
            case m.Error(code="no_table") if not self.ticket:
                self.table = self.match = None
                if self._first_choice:
                    self.seek(self.wish)
                    return
            case m.Table() | m.Snapshot() if not are_known(message.rules):
                self._refuse_unknown_rules(message.rules)
                return
            case m.Tables():
                self.tables = message
            case m.Seated() if self.welcome:
                self.ticket = Ticket(self.welcome.server, message.token)
                self.match = None
                self._abandoned_deals = []
            case m.Table():
                self._take_table(message)
            case Commit():
                self._answer_commit(message)
            case m.Redeal() if self.ticket:
                if self.ticket.commit:
                    self._abandoned_deals.append(self.ticket.commit.id)
                self._store_commit(None)
                self._send_ready()
            case m.Snapshot():
                self._take_snapshot(message)
                return
            case m.End():
                if self.match and self.match.record is None:
                    self._take_end(self.match, message)
                return
            case Ask() | m.Waiting() | m.Defaulted():
                if not (self.match and self.match.record is None and self._take_prompt(self.match, message)):
                    return
        self.listener(message)

    # Getting and losing a seat

    def _take_welcome(self, welcome: m.Welcome) -> None:
        if welcome.version not in m.VERSIONS:
            raise BadInput(tr("It chose protocol version {version}, which we did not offer.", version=welcome.version))
        self.welcome = welcome
        self.online = True
        self.club.welcomed()
        if self._seat_to_give_up and self._seat_to_give_up.server == welcome.server:
            self.send(m.Resume(self._seat_to_give_up.token, away=True))
            self.send(m.Leave())
            self._unconfirmed_leaves = 1
        self._ask_for_our_place()

    def _ask_for_our_place(self) -> None:
        """Resume the ticket's seat if we hold one, or else send the wish."""
        if not self.online or not self.welcome:
            return
        if (ticket := self.ticket) and ticket.server != self.welcome.server:
            self._lose_seat(m.Error("no_seat", tr("Another server now answers at this address, without our match.")))
        elif ticket:
            self._resuming = True
            self.send(
                m.Resume(ticket.token, ticket.commit.id if ticket.commit else "", ticket.seen, self._only_looking)
            )
        elif isinstance(self.wish, m.Join):
            self.consents = False
            join = self._first_choice or self.wish
            self.send(structs.replace(join, hash=self._secret.fresh_hash(), key=self._join_key, ask_again=True))
        elif self.wish:
            self.send(self.wish)

    def _lose_seat(self, error: m.Error) -> None:
        """Handle the news that our seat has gone. If no match was under way, ask again and report nothing."""
        harmless = error.code == "no_seat" and self.wish and (self.match is None or self.match.record)
        table = self.table
        self._forget_seat()
        if harmless and table and isinstance(self.wish, m.Join) and self._gave_way(error):
            self.seek(watch_at(table, self.wish.name))  # to sit down again unasked could deal in someone who is asleep
            self.listener(error)
        elif harmless:
            self._ask_for_our_place()
        else:
            self.listener(error)

    def _gave_way(self, error: m.Error) -> bool:
        """Whether a person's seat went to someone who was waiting."""
        return error.reason == Reason.seat_given_up.name and self._first_choice is not None

    def _refuse_unknown_rules(self, rules: str) -> None:
        """Leave a table whose rules only a newer release knows, and tell the player so."""
        self.leave()
        rules = shorten(rules, 80, placeholder="...")
        reason = tr("That game needs a newer release of War: this one does not know the rules '{rules}'.", rules=rules)
        self.listener(m.Error("newer_rules", reason))

    def _forget_seat(self) -> None:
        self._store_commit(None)
        self.ticket = self.table = self.match = None
        self.consents = self._resuming = False

    def _take_table(self, table: m.Table) -> None:
        require(table.you is None or table.you < len(table.seats), "table")
        if self._withdraws_consent(table):
            self.consents = False
        self.table = table
        if self.match:
            self.match.note_players(table)
        if self.ticket and table.you is None:  # the others have gone on without us, and we are watching
            self._store_commit(None)
            name = self.ticket.name
            self.wish = join_at(table, name) if table.in_line else watch_at(table, name)
            self.ticket = None
            self.consents = False
        if table.you is None and table.phase == "waiting" and self.match and self.match.record is None:
            self.match = None  # the match that we were watching ended while we were cut off
        if self.ticket and table.you is not None:
            is_new = not self.ticket.name
            self.ticket.name = table.seats[table.you].name
            self.ticket.code = table.code
            if is_new:  # saved now, so that even a seat that was never dealt in can be resumed
                self.on_ticket()
            if self.match and table.seats[table.you].state == "stand_in":
                self.match.evidence.stood_in = True
            if table.seats[table.you].ready and table.phase == "waiting":
                self.consents = True
        back_between_matches = self._resuming and table.phase == "waiting"
        self._resuming = False
        if back_between_matches and self.match and self.match.record is None:
            self.leave()
            self.listener(m.Error("no_seat", tr("The server has no record of our match. It may have lost power.")))
        elif back_between_matches:
            self._store_commit(None)  # any deal that had begun was abandoned
            if self.consents:  # the server marks a resumed seat as not ready
                self._send_ready()

    def _withdraws_consent(self, table: m.Table) -> bool:
        """Whether this news means that our agreement to the next deal no longer stands, as when the game is changed."""
        old = self.table
        if not old or old.you is None or table.you is None or table.phase != "waiting" or table.seats[table.you].ready:
            return False
        was_ready = old.phase == "waiting" and old.seats[old.you].ready
        return table.rules != old.rules or (was_ready and not self._resuming)

    # The fair shuffle

    def _send_ready(self) -> None:
        """Tell the server that we agree to a deal, with the hash of a new secret for its shuffle."""
        self.consents = True
        self.send(m.Ready(self._secret.fresh_hash()))

    def _answer_commit(self, commit: Commit) -> None:
        """Open our secret to the server, if its commitment includes that secret's hash."""
        table, ticket = self.table, self.ticket
        if not (table and ticket and table.you is not None):
            return
        if commit == ticket.commit:  # it is repeated after a drop, so our answer may have been lost
            if self._secret.opened:
                self.send(m.Open(self._secret.opened))
        elif self._secret.is_in(commit, table.you):
            require(commit.rules == table.rules and len(commit.names) == len(commit.hashes), "commit")
            self._secret.open()
            self.consents = True
            self._store_commit(commit)
            self.send(m.Open(self._secret.opened))
        else:
            self.listener(
                m.Error("unfair", tr("The server's commitment lacks our fresh randomness, so we did not open."))
            )

    def _store_commit(self, commit: Commit | None, taken_over: bool = False) -> None:
        """Save the commitment of a new match in the ticket, or with None, that no match is under way."""
        if self.ticket and (commit or self.ticket.commit):
            self.ticket.commit = commit
            self.ticket.taken_over = taken_over
            self.ticket.seen = 0
            self.ticket.resigned = self.ticket.agreed_to_finish = False
            self.on_ticket()

    # The match

    def _take_snapshot(self, snapshot: m.Snapshot) -> None:
        """Start following a match, or catch up with ours after a drop."""
        match, reveals = self.match, snapshot.reveals
        if match and match.id == snapshot.match and match.record:
            return
        if not match or match.id != snapshot.match:
            self._take_over(snapshot)
            commit = self.ticket.commit if self.ticket else None
            match = MatchTracker(snapshot, Evidence(snapshot.match, snapshot.you, commit, self._abandoned_deals))
            self.match = match
            if self.table:
                match.note_players(self.table)
            self._abandoned_deals = []
            self.consents = False
        elif reveals[0].n <= match.now.n + 1 <= reveals[-1].n + 1:  # we can go on from where we were
            match.ask = None
            match.present = reveals[-1].n
            self._carry_on(match, [reveal for reveal in reveals if reveal.n > match.now.n])
            return
        match.present = reveals[-1].n
        match.see(reveals[0])
        self._note_seen(reveals[0].n)
        self.listener(snapshot)
        self._carry_on(match, reveals[1:])

    def _take_over(self, snapshot: m.Snapshot) -> None:
        """Make a match ours if it was dealt to our player on another device. A bot trusts only a deal that it saw."""
        is_bot = isinstance(self.wish, m.Join) and self.wish.bot
        saw_the_deal = self.table is not None and self.table.you is not None and self.table.phase == "dealing"
        if snapshot.commit and self.ticket and not (self.ticket.commit or is_bot or saw_the_deal):
            require(snapshot.commit.id == snapshot.match, "snapshot")
            self._store_commit(snapshot.commit, taken_over=True)

    def _carry_on(self, match: MatchTracker, reveals: list[Reveal]) -> None:
        """Take the reveals that we missed, and send again whatever a drop may have lost."""
        match.evidence.stood_in |= self._resuming
        for reveal in reveals:
            require(reveal.n == match.now.n + 1, "snapshot")
            self._take_reveal(match, reveal)
        if match.reconnects and match.flipped > match.now.n:  # the server discards unused flips at a drop
            self.send(m.Flip(match.flipped))
        if self.ticket and self.ticket.resigned and match.in_play:  # our resignation may have been lost in the drop
            self.send(m.Resign())
        if match.would_finish and match.in_play:  # a server that crashed has forgotten our offer
            self.send(m.Finish(True))

    def _take_reveal(self, match: MatchTracker, reveal: Reveal) -> None:
        match.see(reveal)
        self._note_seen(reveal.n)
        # A reveal without cards, such as a resignation, may have used up our flip.
        if not reveal.cards and match.flipped == reveal.n:
            self.flip()
        self.listener(reveal)

    def _note_seen(self, n: int) -> None:
        if self.ticket:
            self.ticket.seen = n

    def _take_end(self, match: MatchTracker, end: m.End) -> None:
        match.evidence.resigned = bool(self.ticket and self.ticket.resigned)
        match.evidence.agreed_to_finish = bool(self.ticket and self.ticket.agreed_to_finish)
        match.evidence.taken_over = bool(self.ticket and self.ticket.taken_over)
        match.end(end.record)
        self.listener(end)  # first, so that the replay is saved before the ticket is given up
        if self.match is match:  # the listener may have left the table
            self._store_commit(None)

    def _take_prompt(self, match: MatchTracker, message: Ask | m.Waiting | m.Defaulted) -> bool:
        """Take a question or a notice about the next reveal. Return whether the listener should hear of it."""
        if isinstance(message, Ask) and match.has_answered(message):
            self.send(m.Choose(message.n, match.evidence.choices[message.n]))  # our answer was lost on the way
            return False
        match.hear(message)
        return True
