"""The part that says who else is here, away from this table, and offers the ways to another table."""

from msgspec import structs

from war_client.presenter import neighbours
from war_client.presenter.neighbours import Group
from war_client.presenter.requests import ToCompanion
from war_client.presenter.table import gathering
from war_client.presenter.table.live_feed import LiveFeed
from war_client.presenter.table.part import Offer, Part
from war_client.presenter.view import ActionId, TableView
from war_client.session.session import Event
from war_game.rules import MAX_SEATS
from war_protocol import club
from war_protocol import messages as m
from war_words import current_catalogue, listed, tr, tr_as

TIME_TO_COME_BACK = 5.0
"""Seconds for which a table's last player may be away, as for a reload, before its line is led elsewhere."""


class Elsewhere(Part):
    """Keeps anyone from being stranded: alone while others wait, or in line for a seat that will not come."""

    def __init__(self, feed: LiveFeed, may_move: bool) -> None:
        """Without `may_move`, it only says who is here."""
        self.feed = feed
        self.scene = feed.scene
        self.session = feed.session
        self.may_move = may_move
        self._name = ""  # ours at this table, which a guest needs in order to sit at another
        self._in_tournament = False  # it stays set when a tournament's table has closed
        self._passed_over: set[str] = set()  # tables whose line we left, and are not led back to before a match
        self._sizes: dict[str, int] = {}  # of the tables that we have been at, by id
        self._last_table: m.Table | None = None
        self._waits_until = 0.0  # for the players to come back, after the last of them went away
        self._description = ""
        self._described_from: object = None
        self._names_seen = {person.name for person in self.people}

    def hear(self, event: Event | ToCompanion) -> None:
        if isinstance(event, m.Table):
            self._in_tournament = event.tournament
            self._sizes[event.table] = event.size
            self._notice_an_absence(event)
            if isinstance(self.session.wish, m.Join | m.Watch):
                self._name = self.session.wish.name
        elif isinstance(event, m.End):
            self._passed_over.clear()
        elif isinstance(event, club.Here):
            self._tell_arrivals()
            self._names_seen |= {person.name for person in event.people}

    def _notice_an_absence(self, table: m.Table) -> None:
        """Start a short wait when the seat that we were in line for is put in doubt by its players being away."""
        before = self._last_table
        self._last_table = table
        if gathering.companions(table) or not any(seat.state == "away" for seat in table.seats):
            self._waits_until = 0.0
        elif before and before.table == table.table and before.in_line and gathering.seat_is_coming(before):
            self._waits_until = self.scene.clock.now + TIME_TO_COME_BACK

    def wake_at(self) -> float | None:
        return self._waits_until if self._is_waiting else None

    @property
    def _is_waiting(self) -> bool:
        return self._waits_until > self.scene.clock.now

    def _tell_arrivals(self) -> None:
        """Tell someone who has no company about each person who comes to the server."""
        if self._is_alone and not self.scene.settings.scripted:
            for person in self.people:
                if person.name not in self._names_seen:
                    self.scene.story.say(tr("{name} has arrived.", name=person.name))

    # Who is where

    @property
    def people(self) -> list[club.Neighbour]:
        """Those who are here, but not at this table."""
        if not (table := self.scene.table):
            return neighbours.neighbours(self.session.club)
        with_us = [*(seat.name for seat in table.seats), *table.next]
        return [person for person in neighbours.neighbours(self.session.club, with_us) if person.table != table.table]

    @property
    def _is_alone(self) -> bool:
        """Whether we have a seat, and no other person or program who is here has one."""
        table = self.scene.table
        return table is not None and table.you is not None and not gathering.companions(table)

    def _may_have_room(self, group: Group, newcomers: int = 1) -> bool:
        size = self._sizes.get(group.table, MAX_SEATS)
        return len(group.names) + newcomers <= size and group.table not in self._passed_over

    @property
    def _best_group(self) -> Group | None:
        """The people to join: those with room come first, then those who are not playing yet, then the most."""
        return max(
            neighbours.groups(self.people),
            key=lambda group: (self._may_have_room(group), not group.is_playing, len(group.names)),
            default=None,
        )

    # What can be done

    @property
    def _can_move(self) -> bool:
        """Whether we could go to another table without spoiling a match for anyone but the house."""
        if not self.may_move or self._in_tournament or self.feed.is_cut_off:
            return False
        table = self.scene.table
        if table is None:
            return self.scene.results_up
        if table.you is None:
            return True
        is_busy = table.phase != "waiting" or self.scene.stage == "playing"
        return not (is_busy and gathering.has_company(table))

    @property
    def _leading_action(self) -> ActionId | None:
        """The move that would have this person playing with others soonest, if staying here would not."""
        table = self.scene.table
        if not self._can_move or self.scene.settings.scripted:
            return None
        if table is None or table.you is None:
            is_stranded = table is None or (table.in_line and not (gathering.seat_is_coming(table) or self._is_waiting))
            return self._way_out() if is_stranded else None
        group = self._best_group
        if table.code or not (group and self._should_join(table, group)):
            return None
        if table.phase != "waiting" or self.scene.stage == "playing":
            return None
        return "join_others"

    def _should_join(self, table: m.Table, group: Group) -> bool:
        """Whether we are alone, or are the smaller of two public groups that would fit at one table."""
        if self._is_alone:
            return self._may_have_room(group)
        ours = len(gathering.companions(table)) + 1
        we_are_fewer = (ours, table.table) < (len(group.names), group.table)  # the ids break a tie
        return we_are_fewer and self._may_have_room(group, ours)

    def _way_out(self) -> ActionId:
        group = self._best_group
        return "join_others" if group and self._may_have_room(group) and not group.is_playing else "own_table"

    def offers(self) -> list[Offer]:
        if not self._can_move:
            return []
        scene = self.scene
        leading = self._leading_action
        offers = []
        if self._best_group or any(person.doing == "lobby" for person in self.people):
            in_sight = self._best_group is not None and (self._is_alone or scene.table is None)
            offers.append(scene.dialog_offer("join_others", tr_as("action", "join the others"), main=in_sight))
        if scene.table is None or scene.table.in_line:
            in_sight = scene.table is None or not gathering.seat_is_coming(scene.table)
            offers.append(scene.dialog_offer("own_table", tr_as("action", "start another table"), main=in_sight))
        return [offer.leading() if offer.id == leading else offer for offer in offers]

    def join_others(self) -> None:
        """Ask for a seat with the best group, or a place in its line. If it has gone, the server finds the people."""
        group = self._best_group
        anywhere = m.Join(self._name, b"", self.scene.rules.text, host=True, wait=True, others=True)
        self._move(anywhere, m.Join(self._name, b"", table=group.table, wait=True) if group else None)

    def start_another_table(self) -> None:
        """Ask for a quick match of this table's game, so that all who leave its line meet at one table."""
        table = self.scene.table
        self._move(m.Join(self._name, b"", table.rules if table else self.scene.rules.text, host=True))

    def _move(self, wish: m.Join, first_choice: m.Join | None = None) -> None:
        if self.scene.table and self.scene.table.in_line:
            self._passed_over.add(self.scene.table.table)
        self.session.leave()
        self.feed.clear()
        self.session.seek(wish, first_choice=first_choice)

    # What is shown

    def advice(self) -> str:
        """Say how to take the leading action, if this part has it."""
        instruction = self.scene.settings.instruction
        if self.scene.results_are_fresh:
            return ""
        if self._leading_action == "own_table":
            return instruction(
                keys=tr("Press Enter to start another table."), touch=tr("Tap the gold button to start another table.")
            )
        if self._leading_action == "join_others" and (group := self._best_group):
            names = listed(group.names)
            return instruction(
                keys=tr("Press Enter to join {names}.", names=names),
                touch=tr("Tap the gold button to join {names}.", names=names),
            )
        return ""

    def add_to(self, view: TableView) -> TableView:
        if self._in_tournament or self.feed.is_cut_off:
            return view
        sources = self.session.club.here, self.session.club.name, self.scene.table, current_catalogue()
        if sources != self._described_from:  # a whole class is too many to go through for every view
            self._described_from = sources
            self._description = neighbours.describe(self.people, from_a_table=True)
        return structs.replace(view, elsewhere=self._description)
