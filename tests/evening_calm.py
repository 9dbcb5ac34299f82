"""What must come about once the faults stop: everyone who is here gets to play, and together if they fit.

Everyone takes only the main action. The calm is over when each has been dealt into a new match. Until then:

- Nobody may spend more than a minute on end outside a match.
- That minute stands still for someone who watches a running match, since they are in line for the next. It does not
  if that match was dealt without them during the calm.
- It stands still for an entrant while a tournament goes on, since rounds and absent rivals have their own clocks.
- It stands still while all the others are in a tournament, or in matches at tables that are private or full. Once
  those others have all been dealt in again, the odd one out is let off.

Whoever opened the page afresh during the calm chose no table, so such people must not play apart from a public table
that has room for them all, once a minute has passed. People who chose their tables during the faults may stay apart.
"""

from collections import Counter

from evening_checks import Broken
from evening_screens import own_seat
from war_client.presenter.view import TableView

A_MINUTE = 60
LONGEST_CALM = 3600


class Calm:
    def __init__(self, evening, newcomers=()):
        self.evening = evening
        self.people = [person for person in evening.people if person.is_here]
        self.newcomers = list(newcomers)
        self.old_matches = set(evening.ledger.matches)
        self.dealt_in = set()
        self.idle_for = Counter()
        self.passed_over = set()  # those who have seen a match dealt without them at their own table
        self.waited_at = {}  # by person: the table at which they last were between matches
        self.seconds = 0

    def is_over(self):
        """Take note of one more second, and return whether everyone has got to play."""
        self.seconds += 1
        for person in self.people:
            self._follow(person)
        waiting = [each for each in self.people if each not in self.dealt_in and not self._has_nobody(each)]
        for person in waiting:
            if self.idle_for[person] > A_MINUTE:
                raise Broken("not playing after a minute", person, *self.people)
        if waiting and self.seconds > LONGEST_CALM:
            raise Broken("not playing after an hour", *waiting)
        if waiting:
            return False
        apart = self._playing_apart()
        if apart and self.seconds > A_MINUTE:
            raise Broken("people who would fit at one table play apart", *apart, *self.people)
        return not apart

    def _follow(self, person):
        view = person.device.view
        table = view.find(TableView) if view else None
        felt = table.felt if table else None
        session = _session_of(person)
        is_live = bool(felt and session and session.match)
        is_new = is_live and session.match.id not in self.old_matches
        if is_live and own_seat(view) is not None:
            self.idle_for[person] = 0
            if is_new:
                self.dealt_in.add(person)
            elif person in self.newcomers:  # they had a match to finish, which chose their table
                self.newcomers.remove(person)
        elif not (self._is_in_line(person, is_live, is_new) or self._is_entrant(person) or self._all_are_busy(person)):
            self.idle_for[person] += 1

    def _is_in_line(self, person, is_watching, is_new):
        table = _table_of(person)
        if not is_watching:
            self.waited_at[person] = table.table if table and table.phase != "playing" else None
        elif table and self.waited_at.get(person) != table.table:  # whoever goes and comes back is a latecomer
            self.waited_at[person] = None
        elif is_new and table:
            self.passed_over.add(person)
        return is_watching and person not in self.passed_over

    def _is_entrant(self, person):
        session = _session_of(person)
        return bool(session) and session.club.player_id in self.evening.ledger.entrants

    def _all_are_busy(self, person):
        """Whether this person is at a table, and everyone else is in a tournament or a match that has no room."""

        def is_busy(other):
            table = _table_of(other)
            return self._is_entrant(other) or (table and table.phase == "playing" and not _room_at(table))

        return _table_of(person) and all(is_busy(each) for each in self.people if each is not person)

    def _has_nobody(self, person):
        """Whether this person is at a table, and everyone else is playing where there is no room for them."""
        others = [each for each in self.people if each is not person]
        if _table_of(person) is None or not self.dealt_in.issuperset(others):
            return False
        return not any(_room_at(_table_of(each)) for each in others)

    def _playing_apart(self):
        """The newcomers at some table who would all fit at another."""
        tables = {table.table: table for person in self.people if (table := _table_of(person))}
        for id, table in tables.items():
            there = [each for each in self.people if (at := _table_of(each)) and at.table == id]
            if table.tournament or table.code or not set(self.newcomers).issuperset(there):
                continue
            if table.phase == "playing" and any(sitter.state in ("away", "stand_in", "gone") for sitter in table.seats):
                continue  # they were dealt in with someone who has since gone
            if any(_room_at(other) >= len(there) for other in tables.values() if other is not table):
                return there
        return []


def _session_of(person):
    return next(iter(person.device.sessions), None)


def _table_of(person):
    session = _session_of(person)
    return session.table if session else None


def _room_at(table):
    """How many more people could sit at a table without being told its code. Bots and the absent give way."""
    if table is None or table.code or table.tournament:
        return 0
    return table.size - sum(sitter.state == "here" for sitter in table.seats)
