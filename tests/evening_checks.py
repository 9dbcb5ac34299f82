"""What must hold throughout an evening. To add a check, subclass `Check` and list it in a `CHECKS`.

People know only their screens, but a check may look anywhere: at a device's sessions, the server, or the ledger.
"""

import logging
from collections import Counter, defaultdict

from evening_screens import has_way_on, is_waiting_for_the_host, own_seat
from war_client.presenter import endings, intents, verdict
from war_client.presenter.view import PicturesView, TableView

LONGEST_BLANK = 15
"""Seconds for which a screen may offer nothing, such as "Connecting...", while the server and the gateway are well."""
LONGEST_STILL = 180
"""Seconds for which a match may stand still. An absent player's seat is held for a minute, and then another's."""


class Broken(AssertionError):
    """Something that must hold did not. The steps and screens of `people` are printed with it."""

    def __init__(self, message, *people):
        super().__init__(message)
        self.people = people


class Check:
    """Is told what happens, and calls `fail` if that is wrong."""

    def __init__(self, evening):
        self.evening = evening
        self.ledger = evening.ledger

    def fail(self, message, *people):
        self.evening.fail(Broken(message, *people))

    def shown(self, person, view):
        """The person's screen has changed."""

    def tapped(self, person, intent):
        """The person is about to send this."""

    def interrupted(self, person):
        """The person has stopped looking at this screen, or has made it start again."""

    def let_in(self, name):
        """The host has let in someone who asked to be this player."""

    def renamed(self, old_name):
        """The host has renamed the player who had this name."""

    def each_second(self):
        pass

    def at_the_end(self):
        """The faults are long over, and nobody is in a match that was dealt during them."""


class NoDeadEnds(Check):
    """Every screen has something to tap, or gives way to one that has.

    A screen whose buttons lead nowhere is found by `evening_calm.py`.
    """

    def __init__(self, evening):
        super().__init__(evening)
        self.blank_for = Counter()

    def each_second(self):
        for person in self.evening.people:
            is_blank = person.is_here and self.evening.is_well and not has_way_on(person.device.view)
            self.blank_for[person] = self.blank_for[person] + 1 if is_blank else 0
            if self.blank_for[person] > LONGEST_BLANK:
                self.fail("a screen offers nothing to do", person)


class MatchesMove(Check):
    """Once the faults stop, a match that is on somebody's screen keeps moving."""

    def __init__(self, evening):
        super().__init__(evening)
        self.last_change = {}  # by person: how their match stood, and since when

    def each_second(self):
        now = self.evening.world.now
        for person in self.evening.people:
            table = person.is_here and person.device.view and person.device.view.find(TableView)
            felt = table.felt if table and not self.evening.is_stormy else None
            position = (felt.round, [seat.count for seat in felt.seats]) if felt else None
            before, since = self.last_change.get(person, (None, now))
            if position is None or position != before:
                self.last_change[person] = position, now
            elif now - since > LONGEST_STILL:
                self.fail("a match stands still", person)


class NothingUnchosen(Check):
    """Nobody resigns or withdraws unless that was picked on a screen of theirs.

    Whoever signs up for a tournament has also chosen to leave a casual match when it calls them.
    """

    def __init__(self, evening):
        super().__init__(evening)
        self.may_resign = set()  # of a player and a match
        self.unexplained = set()  # the same, for the resignations that had no excuse a second ago
        self.may_withdraw = set()
        self.entrants = set()

    def tapped(self, person, intent):
        picked = intent.item if isinstance(intent, intents.Pick) else ""
        for session in person.device.sessions:
            if picked == "resign" and (match := (session.ticket and session.ticket.commit) or session.match):
                self.may_resign.add((session.club.player_id, match.id))
            elif picked == "withdraw":
                self.may_withdraw.add(session.club.player_id)

    def shown(self, person, view):
        self._notice_a_call(person)

    def _notice_a_call(self, person):
        sessions = person.device.sessions
        if sessions and sessions[0].club.entry.state == "playing":
            for id, match in self.ledger.matches.items():
                if match.table != sessions[0].club.entry.table:
                    self.may_resign |= {(session.club.player_id, id) for session in sessions}

    def each_second(self):
        for person in self.evening.people:  # a phone that has just fallen asleep is called, but shows nothing
            self._notice_a_call(person)
        self._check_resignations()
        self._check_withdrawals()

    def _check_resignations(self):
        """Each is judged a second late, since the server may store it before a screen shows the tournament's call."""
        resigned = {
            (match.players[move.seat], id)
            for id, match in self.ledger.matches.items()
            for move in match.record.moves
            if move.why == "resigned" and move.seat in match.players
        }
        for player, _ in self.unexplained - self.may_resign:
            self.fail(f"{self.ledger.records.name_of(player)} resigned unasked", *self.evening.who_has_been(player))
        self.unexplained = resigned - self.may_resign

    def _check_withdrawals(self):
        tournament = self.ledger.records.tournament
        entrants = set(tournament.entrants) - set(tournament.withdrawn) if tournament else set()
        if tournament and tournament.stage != "over":
            for player in self.entrants - entrants - self.may_withdraw:
                name = self.ledger.records.name_of(player)
                self.fail(f"{name} withdrew unasked", *self.evening.who_has_been(player))
        self.entrants = entrants if tournament and tournament.stage != "over" else set()


class NoRecordLost(Check):
    """No player who has played is erased, or loses a match from their record. This host never asks for that."""

    def __init__(self, evening):
        super().__init__(evening)
        self.before = {}

    def each_second(self):
        players = self.ledger.records.players
        for id, old in self.before.items():
            played = players[id].ever.tally.played if id in players else 0
            if played < old.ever.tally.played:
                self.fail(f"{old.name} lost their record", *self.evening.who_has_been(id))
        self.before = players


class ResultsAreShown(Check):
    """Whoever plays a match is shown its results, and those are what the server stored.

    Someone who is away when it ends may never see them. They are away if, since they last saw its cards, they have
    slept, reloaded, closed the page, left, or been called by a tournament. A crash of the server or the gateway is no
    excuse.
    """

    def __init__(self, evening):
        super().__init__(evening)
        self.on_screen = {}  # by person: the id of the match whose cards they see, if they play in it
        self.owed = defaultdict(dict)  # by person, then by match: their player, if they have not looked away since
        self.overdue_for = Counter()
        self.stored = {}  # the id of each finished match, by the code on its results

    def shown(self, person, view):
        table = view.find(TableView)
        sessions = person.device.sessions
        self.on_screen[person] = None
        if table and table.results:
            self._take_results(person, table.results)
        elif own_seat(view) is not None and sessions and (match := sessions[0].match) and match.you is not None:
            self.on_screen[person] = match.id
            if view.ready:  # if not, it may be the last that is drawn as they leave
                self.owed[person][match.id] = sessions[0].club.player_id
        if sessions and (entry := sessions[0].club.entry).state == "playing":
            owed = self.owed[person]
            self.owed[person] = {id: owed[id] for id in owed if self.ledger.matches[id].table == entry.table}

    def _take_results(self, person, results):
        if results.code not in self.stored:
            self.stored = {verdict.record_code(each.record): id for id, each in self.ledger.finished().items()}
        if results.code not in self.stored:
            self.fail("results were shown that the server has not stored", person)
            return
        id = self.stored[results.code]
        if player := self.owed[person].pop(id, None):
            self._check_headline(person, results, player, id)

    def _check_headline(self, person, results, player, id):
        """The headline says "You win!" to the player whom the server takes for the winner, and to nobody else."""
        match = self.ledger.matches[id]
        names = [each.name for each in sorted(results.placings, key=lambda each: each.seat)]
        readers = match.seats_of(player)
        if len(person.device.sessions) > 1:  # two who share a screen are both named
            readers.append(None)
        if results.headline not in [endings.headline(match.record.result, names, you) for you in readers]:
            self.fail(f"'{results.headline}' is not the stored result, {match.record.result}", person)

    def tapped(self, person, intent):
        if person.is_leaving(intent):
            self.interrupted(person)

    def interrupted(self, person):
        self.owed[person].clear()

    def each_second(self):
        finished = self.ledger.finished()
        for person, owed in self.owed.items():
            overdue = [finished[id] for id in owed if id in finished and id != self.on_screen.get(person)]
            self.overdue_for[person] = self.overdue_for[person] + 1 if overdue and self.evening.is_well else 0
            if self.overdue_for[person] > LONGEST_BLANK:
                self.fail(f"the results of {overdue[0].record.names} were not shown to {person.name}", person)


class BecomesOwnPlayer(Check):
    """Whoever taps their player's secret pictures, or is let in by the host while they wait, becomes that player.

    They are let off if they tap something else or look away first, if the server or the gateway fails meanwhile, or if
    their device has been stopped for guessing.
    """

    def __init__(self, evening):
        super().__init__(evening)
        self.pictures = defaultdict(list)  # by person: those that they have tapped so far
        self.due = {}  # by person: the id of the player that they should become, and since when

    def _expect(self, person):
        self.due[person] = self._player_of(person).id, self.evening.world.now

    def _player_of(self, person):
        return next((each for each in self.ledger.records.players.values() if each.name == person.name), None)

    def tapped(self, person, intent):
        self.due.pop(person, None)
        view = person.device.view
        picked = intent.item if isinstance(intent, intents.Pick) else ""
        if view.player or not (isinstance(view.top, PicturesView) and view.top.title == person.name):
            return
        if picked.isdigit():
            tapped = self.pictures[person] = [*self.pictures[person][: view.top.taps], int(picked)]
            player = self._player_of(person)
            if player and view.top.taps == 2 and tuple(tapped) == tuple(player.pictures):
                self._expect(person)

    def let_in(self, name):
        askers = [each for each in self.evening.people if each.is_here and self._waits_to_be(each, name)]
        if [each.name for each in askers] == [name]:
            self._expect(askers[0])

    def _waits_to_be(self, person, name):
        view = person.device.view
        is_asking = view and not view.player and is_waiting_for_the_host(view)
        return is_asking and any(f" {name}." in line for line in view.top.text)

    def interrupted(self, person):
        self.due.pop(person, None)

    def shown(self, person, view):
        if person not in self.due or not person.device.sessions:
            return
        membership = person.device.sessions[0].club
        refusal = getattr(membership.reply, "reason", "")
        if membership.player_id == self.due[person][0]:
            self.evening.counts["proved_who_they_are"] += 1
            del self.due[person]
        elif refusal == "too_many_guesses":
            del self.due[person]
        elif view.player or (refusal == "wrong_pictures" and getattr(view.top, "taps", None) == 0):
            self.fail(f"{person.name} showed who they are, and was not let be that player", person)

    def each_second(self):
        if not self.evening.is_well:
            self.due.clear()
        for person, (_, since) in self.due.items():
            if self.evening.world.now - since > LONGEST_BLANK:
                self.fail(f"{person.name} showed who they are, and is still not signed in", person)


class NoBugs(logging.Handler):
    """The hub and the gateway survive a bug, and log it. Here it fails the evening."""

    def __init__(self, evening):
        super().__init__()
        self.evening = evening

    def emit(self, record):
        if record.exc_info:
            self.evening.fail(record.exc_info[1])
        elif "damaged" in record.getMessage():
            self.evening.fail(Broken(record.getMessage()))


CHECKS = [NoDeadEnds, MatchesMove, NothingUnchosen, NoRecordLost, ResultsAreShown, BecomesOwnPlayer]
