"""Two people at one keyboard or tablet. The second has a session and a seat of their own, and follows the first."""

from functools import partial

from msgspec import structs

from war_client.presenter.requests import TicketChanged, ToCompanion
from war_client.presenter.table.base import Offer
from war_client.presenter.table.live import LiveTable
from war_client.presenter.view import ActionId, TableView, Wording
from war_client.session.session import SEAT_LOST, Event, Session, join_at
from war_client.session.ticket import Ticket
from war_game.rules import parse_rules
from war_protocol import messages as m

FLIPS: tuple[ActionId, ActionId] = ("flip_first", "flip_second")


class SharedTable(LiveTable):
    """Until it has a companion, this is an ordinary live table."""

    companion: Session | None = None

    @property
    def committed(self) -> bool:
        return self.session.committed or bool(self.companion and self.companion.committed)

    def seat_companion(self, companion: Session, name: str, ticket: Ticket | None = None) -> None:
        """At our table, or with `ticket` back in their seat."""
        self.companion, table = companion, self.table
        if table and not ticket:
            companion.seek(join_at(table, name))
        else:
            companion.seek(None, ticket)

    def release_companion(self) -> None:
        if companion := self.companion:
            self.companion = None
            companion.leave()
            self.keep_tickets_together()

    def keep_tickets_together(self) -> None:
        if self.session.ticket:
            self.session.ticket.companion = self.companion.ticket if self.companion else None

    # Events

    def hear(self, event: Event | ToCompanion) -> None:
        if not isinstance(event, ToCompanion):
            super().hear(event)
        elif isinstance(event.event, TicketChanged):
            self.keep_tickets_together()
        else:
            self.hear_companion(event.event)

    def hear_companion(self, event: Event) -> None:
        """All that is public is told from the first player's session."""
        if not (companion := self.companion):
            return
        if isinstance(event, m.Error) and (event.code in SEAT_LOST or companion.table is None):
            self.story.say(event.message)
            self.release_companion()
            return
        if isinstance(event, m.End) and companion.match:
            for problem in companion.match.problems:
                self.story.say(f"NOT verified for the second player. {problem}")

    def _follow(self, companion: Session) -> None:
        self.keep_tickets_together()
        table, ours, theirs = self.table, self.session.match, companion.match
        if table and parse_rules(table.rules).has_choices:
            self.story.say("This game has secret choices, so it takes one player on each screen.")
            self.release_companion()
            return
        if self.session.consents:
            companion.ready()
        if not (ours and theirs):
            return
        if ours.would_finish != theirs.would_finish:
            companion.agree_to_finish(ours.would_finish)
        if self.auto:
            companion.flip(ours.flipped)
        elif theirs.flipped > theirs.now.n + 1:  # left over from auto-play
            companion.pause()

    def settle(self) -> None:
        super().settle()
        if self.companion:
            self._follow(self.companion)

    # What is shown, and what can be done

    @property
    def addressed(self) -> int | None:
        return None if self.companion else self.you

    def _players(self) -> list[tuple[ActionId, Session, str]]:
        """Those of the two who are in the match: their action, session and name."""
        sessions = (self.session, self.companion) if self.companion else ()
        return [
            (action, session, self.names[session.match.you])
            for action, session in zip(FLIPS, sessions, strict=False)
            if session.match
            and session.match.you is not None
            and session.match.in_play
            and session.match.you < len(self.names)
        ]

    def view(self) -> TableView:
        view, match = super().view(), self.companion.match if self.companion else None
        if not (view.felt and match and match.you is not None):
            return view
        flips = dict(zip((self.you, match.you), FLIPS, strict=True))
        seats = [
            structs.replace(seat, flip=flips[index]) if index in flips else seat
            for index, seat in enumerate(view.felt.seats)
        ]
        return structs.replace(view, felt=structs.replace(view.felt, seats=tuple(seats)))

    def _can_flip(self) -> bool:
        return self.stage == "playing" and not (self.ending or self.alert or self.auto) and bool(self._players())

    def awaits_key(self) -> bool:
        if not self._can_flip():
            return super().awaits_key()
        return self.caught_up and any(session.match and not session.match.moved for _, session, _ in self._players())

    def prompt(self) -> Wording:
        if not (self._can_flip() and self.caught_up):
            return super().prompt()
        calls = [
            f"{name}: {self.settings.to_flip_shared[FLIPS.index(action)]}."
            for action, session, name in self._players()
            if session.match and not session.match.moved
        ]
        return Wording("   ".join(calls), " ".join(calls)) if calls else Wording("Waiting for the others.", "")

    def offers(self) -> list[Offer]:
        offers, table = super().offers(), self.table
        if self._can_flip():
            assert self.playback
            flips = [Offer(action, name, partial(self._flip_for, session)) for action, session, name in self._players()]
            skip = [] if self.caught_up else [Offer("flip", "skip", self.playback.hurry)]
            return [*flips, *skip, *(offer for offer in offers if offer.id != "flip")]
        if table and table.you is not None and table.phase == "waiting" and self.stage != "playing":
            place = [offer.id for offer in offers].index("help")
            if self.companion:
                offers.insert(place, Offer("share", "one player here", self.release_companion, main=False))
            elif len(table.seats) < table.size and not parse_rules(table.rules).has_choices:
                offers.insert(place, self.dialog_offer("share", "two players here", main=self.stage == "waiting"))
        return offers

    def _flip_for(self, session: Session) -> None:
        """A flip also takes a seat back from a stand-in."""
        if self.playback and not self.playback.hurry():
            session.flip()
