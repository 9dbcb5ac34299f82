"""The part that lets two people play at one keyboard or tablet."""

from functools import partial

from msgspec import structs

from war_client.presenter.requests import GaveUp, TicketChanged, ToCompanion
from war_client.presenter.table.gathering import has_free_seat, plays_on_another_device
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.part import Offer, Part
from war_client.presenter.view import ActionId, TableView, Wording
from war_client.session.joins import join_at
from war_client.session.session import SEAT_LOST, Event, Session
from war_client.session.ticket import Ticket
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_words import tr, tr_as

FLIPS: tuple[ActionId, ActionId] = ("flip_first", "flip_second")


def _name_of(second: Session) -> str:
    return second.club.name or (second.ticket.name if second.ticket else tr("Player 2"))


class SecondPlayer(Part):
    """The second player has a session and a seat of their own, and agrees to whatever the first agrees to."""

    def __init__(self, feed: LiveFeed) -> None:
        self.feed = feed
        self.scene = feed.scene
        self.first = feed.session
        self.second: Session | None = None
        self._name_to_follow_as = ""  # set while the first player is on the way to another table

    @property
    def committed(self) -> bool:
        """Whether leaving now would give up a match for either player."""
        return self.first.committed or bool(self.second and self.second.committed)

    @property
    def sessions_in_play(self) -> list[Session]:
        """The sessions of the players at this screen who are still in a match."""
        return [session for session in (self.first, self.second) if session and session.match and session.match.in_play]

    def resign(self) -> None:
        """Have both players go out of the match, the second one first, and stay at the table."""
        for session in reversed(self.sessions_in_play):
            session.resign()

    def seat(self, second: Session, name: str, ticket: Ticket | None = None) -> None:
        """Seat the second player at our table or, with a ticket, back in the seat that they had."""
        self.second = second
        self._name_to_follow_as = ""
        self.scene.is_shared = True
        if self.scene.table and not ticket:
            second.seek(join_at(self.scene.table, name))
        else:
            second.seek(None, ticket)

    def release(self) -> None:
        """Have the second player leave, if there is one."""
        if second := self.second:
            self.second = None
            self.scene.is_shared = False
            second.leave_for_good()
            self._keep_tickets_together()

    def follow(self) -> None:
        """Have the second player leave this table, and sit down wherever the first player goes next."""
        if second := self.second:
            self._name_to_follow_as = _name_of(second)
            second.leave()

    def _keep_tickets_together(self) -> None:
        if self.first.ticket:
            self.first.ticket.companion = self.second.ticket if self.second else None

    def hear(self, event: Event | ToCompanion) -> None:
        """Take in the second player's own news. Everything public is told from the first player's session."""
        if not (isinstance(event, ToCompanion) and self.second):
            return
        match event.event:
            case TicketChanged():
                if ticket := self.second.ticket:
                    ticket.player = self.second.club.player_id or ticket.player
                self._keep_tickets_together()
            case m.Error() as error if error is self.second.club.handled:
                self.scene.story.say(error.text)  # they were not signed in again, which does not cost them the seat
            case m.Error() as error if error.code in SEAT_LOST or self.second.table is None:
                self.scene.story.say(error.text)
                self.release()
            case m.Table() as table if plays_on_another_device(table, self.second.club.player_id):
                name = _name_of(self.second)
                self.scene.story.say(
                    tr("{name} is in a match on another device, and can play here once it is over.", name=name)
                )
                self.release()
            case GaveUp():  # the reason is not shown, since the first player would take its "you" for themselves
                self.scene.story.say(tr("{name} no longer plays at this screen.", name=_name_of(self.second)))
                self.release()
            case m.End() if self.second.match:
                for problem in self.second.match.problems:
                    self.scene.story.say(" ".join([tr("NOT verified for the second player."), problem]))

    def settle(self) -> None:
        if not (second := self.second):
            return
        self._keep_tickets_together()
        if self.scene.table and parse_rules(self.scene.table.rules).has_choices:
            self.scene.story.say(tr("This game has secret choices, so it takes one player on each screen."))
            self.release()
            return
        if self._name_to_follow_as and self.scene.table:
            self.seat(second, self._name_to_follow_as)
        if self.first.consents:
            second.ready()
        theirs = second.match
        if not (self.first.match and theirs):
            return
        if self.scene.auto:
            second.flip(self.scene.flips_ahead_to)
        elif theirs.flipped > theirs.now.n + 1:  # left over from auto-play
            second.pause()

    @property
    def _second_seat(self) -> int | None:
        """The second player's seat in the match, unless there is no second player or it began without them."""
        return self.second.match.you if self.second and self.second.match else None

    def _in_play(self) -> list[tuple[ActionId, Session, str]]:
        """The flip action, session and name of each of the two who is still in the match."""
        names = self.scene.names
        sessions = (self.first, self.second) if self.second else ()
        return [
            (action, session, names[match.you])
            for action, session in zip(FLIPS, sessions, strict=False)
            if (match := session.match) and match.in_play and match.you is not None and match.you < len(names)
        ]

    def _yet_to_flip(self) -> list[tuple[ActionId, str]]:
        return [
            (action, name) for action, session, name in self._in_play() if session.match and not session.match.moved
        ]

    @property
    def each_flips(self) -> bool:
        """Whether each player now has a flip action of their own, in place of the usual one."""
        if self._second_seat is None:
            return False
        scene = self.scene
        by_hand = scene.stage == "playing" and not (scene.outcome or scene.auto or self.feed.is_cut_off)
        return by_hand and bool(self._in_play())

    def awaits_person(self) -> bool | None:
        return self.scene.caught_up and bool(self._yet_to_flip()) if self.each_flips else None

    def prompt(self) -> Wording | None:
        if not (self.each_flips and self.scene.caught_up):
            return None
        calls = [self._call_to_flip(action, name) for action, name in self._yet_to_flip()]
        return Wording("   ".join(calls), " ".join(calls)) if calls else Wording(tr("Waiting for the others."), "")

    def _call_to_flip(self, action: ActionId, name: str) -> str:
        keys = (
            tr("{name}: press Z or ←.", name=name) if action == "flip_first" else tr("{name}: press M or →.", name=name)
        )
        return self.scene.settings.instruction(keys=keys, touch=tr("{name}: tap your pile.", name=name))

    def offers(self) -> list[Offer]:
        scene = self.scene
        table = scene.table
        if self.each_flips and scene.playback:
            flips = [Offer(action, name, partial(self._flip, session)) for action, session, name in self._in_play()]
            return flips if scene.caught_up else [*flips, Offer("flip", tr_as("action", "skip"), scene.playback.hurry)]
        if not table or table.you is None or table.phase != "waiting" or table.tournament or scene.stage == "playing":
            return []
        if self.second:
            return [Offer("share", tr_as("action", "one player here"), self.release, main=False)]
        if has_free_seat(table) and not parse_rules(table.rules).has_choices:
            return [scene.dialog_offer("share", tr_as("action", "two players here"), main=scene.stage == "waiting")]
        return []

    def _flip(self, session: Session) -> None:
        if self.scene.playback and not self.scene.playback.hurry():
            session.flip()

    def add_to(self, view: TableView) -> TableView:
        """Mark each player's pile with the action that flips it."""
        if not (view.felt and self.second):
            return view
        flips = dict(zip((self.scene.you, self._second_seat), FLIPS, strict=True))
        seats = tuple(structs.replace(seat, flip=flips.get(index)) for index, seat in enumerate(view.felt.seats))
        return structs.replace(view, felt=structs.replace(view.felt, seats=seats))
