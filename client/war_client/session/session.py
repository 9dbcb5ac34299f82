"""A client's side of the protocol, without sockets or clocks. People, bots and the fault simulation all use it.

It remembers what its user wants, so that after any drop it can ask for the same again.
"""

from collections.abc import Callable
from textwrap import shorten

from msgspec import Struct, structs

from war_client.session import dealing, following
from war_client.session.joins import join_at, join_in_place_of, watch_at
from war_client.session.membership import News
from war_client.session.newer_rules import are_known
from war_client.session.state import Dropped, Event, SessionState
from war_client.session.ticket import Ticket
from war_client.session.tracker import require
from war_game.errors import BadInput
from war_game.events import Ask, Choice, Reveal
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_protocol.reasons import Reason
from war_words import tr

__all__ = ["SEAT_LOST", "Dropped", "Event", "Session"]

SEAT_LOST = ("no_seat", "unseated", "table_closed")
"""The error codes that mean that we no longer have a seat."""
TURNED_AWAY = ("no_table", "table_full", "other_rules", "variant_off", "too_many_tables", "too_many_watchers")
"""The error codes with which a request to sit or to watch is refused."""


class Session(SessionState):
    """One player at one server. It gets and keeps a seat, and leaves the rest to `dealing` and `following`.

    The user calls methods such as `seek` and `flip`. The connection calls `connected`, `receive` and `dropped`.
    `listener` is told of each message after the state has been updated.
    """

    def __init__(self, random: Callable[[int], bytes]) -> None:
        super().__init__(random)
        self.has_gone = False  # whether the player has left for good, though the connection is still open
        self._first_choice: m.Join | None = None  # a table to try before the wish, until we hear that it has gone
        self._join_key = random(16)  # lets the server recognise a join that we repeat after a drop
        self._only_looking = False  # whether the ticket was given to `look_at`
        self._seat_to_give_up: Ticket | None = None  # we have left it, but the server has not confirmed that
        self._unconfirmed_leaves = 0  # until it is 0, table messages are about a table that we have left

    @property
    def committed(self) -> bool:
        """Whether leaving now would give up a match, including one that we have not yet reconnected to."""
        knocked_out = self.match and self.match.record is None and not self.match.in_play
        is_being_dealt = self.table and self.table.phase == "dealing"  # a seat taken over meanwhile has no commit yet
        return bool(self.ticket and (self.ticket.commit or is_being_dealt) and not knocked_out)

    # What the user does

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
            dealing.send_ready(self)

    def flip(self, upto: int = 0) -> None:
        """Let our cards be turned as far as reveal number `upto`, or for just the next reveal."""
        if match := self.match:
            following.flip(self, match, upto or match.now.n + 1)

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

    def leave_for_good(self) -> None:
        """Leave the table, and stop counting as here. The connection is kept, so that the server is sure to hear."""
        self.leave()
        self.has_gone = True
        self.send(m.Away(True))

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
        self.abandoned_deals = []  # the server may have crashed and forgotten them, which is not cheating
        if was_online:
            if match := self.match:
                match.reconnects += 1
                match.evidence.doubtful.add(match.now.n + 1)
            self.listener(Dropped())

    def receive(self, message: m.Reply) -> None:
        """Take in a message, then tell the listener. Raises BadInput if the server makes no sense."""
        if isinstance(message, Reveal) and self.match and not self._unconfirmed_leaves:
            require(message.n == self.match.now.n + 1, "reveal")
            following.take_reveal(self, self.match, message)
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
            case m.Error(code="shutdown"):
                self.server_has_stopped = True
            case m.Left():
                self._unconfirmed_leaves = max(0, self._unconfirmed_leaves - 1)
                self._seat_to_give_up = None
            case _ if self._unconfirmed_leaves and not isinstance(message, News | m.Error):
                return
            case m.Error() if self._unconfirmed_leaves and message.code in TURNED_AWAY:  # we had already given it up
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
                self.abandoned_deals = []
            case m.Table():
                self._take_table(message)
            case Commit():
                dealing.answer_commit(self, message)
            case m.Redeal() if self.ticket:
                dealing.deal_again(self)
            case m.Snapshot():
                following.take_snapshot(self, message)
                return
            case m.End():
                if self.match and self.match.record is None:
                    following.take_end(self, self.match, message)
                return
            case Ask() | m.Waiting() | m.Defaulted():
                if not (self.match and self.match.record is None and following.take_prompt(self, self.match, message)):
                    return
        self.listener(message)

    # Getting and losing a seat

    def _take_welcome(self, welcome: m.Welcome) -> None:
        if welcome.version not in m.VERSIONS:
            raise BadInput(tr("It chose protocol version {version}, which we did not offer.", version=welcome.version))
        self.welcome = welcome
        self.online = True
        self.server_has_stopped = False
        self.club.welcomed()
        if self.has_gone:
            self.send(m.Away(True))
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
            self.resuming = True
            self.send(
                m.Resume(ticket.token, ticket.commit.id if ticket.commit else "", ticket.seen, self._only_looking)
            )
        elif isinstance(self.wish, m.Join):
            self.consents = False
            join = self._first_choice or self.wish
            self.send(structs.replace(join, hash=self.secret.fresh_hash(), key=self._join_key, ask_again=True))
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
        self.store_commit(None)
        self.ticket = self.table = self.match = None
        self.consents = self.resuming = False

    def _take_table(self, table: m.Table) -> None:
        require(table.you is None or table.you < len(table.seats), "table")
        if dealing.withdraws_consent(self, table):
            self.consents = False
        self.table = table
        if self.match:
            self.match.note_players(table)
        if self.ticket and table.you is None:  # the others have gone on without us, and we are watching
            self.store_commit(None)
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
        back_between_matches = self.resuming and table.phase == "waiting"
        self.resuming = False
        if back_between_matches and self.match and self.match.record is None:
            self.leave()
            self.listener(m.Error("no_seat", tr("The server has no record of our match. It may have lost power.")))
        elif back_between_matches:
            self.store_commit(None)  # any deal that had begun was abandoned
            if self.consents:  # the server marks a resumed seat as not ready
                dealing.send_ready(self)
