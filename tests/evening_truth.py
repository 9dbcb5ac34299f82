"""Checks that every screen of an evening tells the truth, and the same truth as every other."""

import csv
import re
from collections import Counter

from msgspec import json

from evening_checks import Check
from war_client.presenter import verdict
from war_client.presenter.screen_view import ScreenView
from war_client.presenter.view import MenuView, TableView
from war_server.club.export import export
from war_words import tr

LONGEST_LAG = 8
"""Seconds for which a screen may be behind the server, or may show a match standing still without saying why."""
OPTION = re.compile(r"(?<![?\w-])[a-z][a-z-]*=\w+")
"""A rule as it is typed, such as `max-rounds=3`. A link's `?table=` is not one."""


def table_on(view):
    """The table that is on top of a person's screen or the projector's, or None."""
    page = view.top
    if isinstance(page, ScreenView):
        return page.table
    return page if isinstance(page, TableView) else None


def all_text(view):
    """A view as JSON, less the ids of its items, which nobody is shown."""
    return re.sub(r'"id":"[^"]*"', "", json.encode(view).decode())


class EveryScreen(Check):
    """Looks at each live screen once a second, and fails if `fault_in` finds a fault in one for too long."""

    def __init__(self, evening):
        super().__init__(evening)
        self.wrong_for = Counter()

    def fault_in(self, viewer, view):
        """Say what is wrong with this view, or return None."""
        raise NotImplementedError

    def each_second(self):
        for viewer, view in self.evening.screens():
            fault = self.fault_in(viewer, view) if view and self.evening.is_well else None
            self.wrong_for[viewer] = self.wrong_for[viewer] + 1 if fault else 0
            if self.wrong_for[viewer] > LONGEST_LAG:
                self.fail(f"{viewer.name}: {fault}", viewer)


class ResultsAgree(Check):
    """Whoever is shown a match's results, as a player, a watcher or the projector, sees the stored places."""

    def __init__(self, evening):
        super().__init__(evening)
        self.places = {}  # of each finished match, by the code on its results

    def each_second(self):
        for viewer, view in self.evening.screens():
            if view and (table := table_on(view)) and table.results:
                self._check(viewer, table.results)

    def _check(self, viewer, results):
        if results.code not in self.places:
            records = [match.record for match in self.ledger.finished().values()]
            self.places = {verdict.record_code(record): record.result.places for record in records}
        by_seat = sorted(results.placings, key=lambda placing: placing.seat)
        shown = [int(re.search(r"\d+", placing.place)[0]) if placing.place else None for placing in by_seat]
        stored = self.places.get(results.code)
        if viewer is self.evening.projector and stored:  # it shows only who came first
            stored = [place if place == 1 else None for place in stored]
        self.evening.counts["results_compared"] += 1
        if shown != stored:
            self.fail(f"{viewer.name} is shown the places {shown}, not {stored}", viewer)


class PlacesAgree(EveryScreen):
    """The standings, a tournament's places and its champion are the same on every screen as in the host's export.

    There is one champion at most, and nobody is first without having won one of the tournament's matches.
    """

    def __init__(self, evening):
        super().__init__(evening)
        self.exported = None  # the records from which `rows` were made
        self.rows = {}  # of the export, by name

    @property
    def is_over(self):
        tournament = self.ledger.records.tournament
        return tournament and tournament.stage == "over"

    def each_second(self):
        if self.exported is not self.ledger.records:
            self.exported = self.ledger.records
            sheet = export(self.exported, self.evening.world.today)
            self.rows = {row["name"]: row for row in csv.DictReader(sheet.csv.decode("utf-8-sig").splitlines())}
            self._check_the_winners()
        super().each_second()

    def _first_placed(self):
        return [name for name, row in self.rows.items() if row["tournament_place"] == "1"] if self.is_over else []

    def _check_the_winners(self):
        winners = {
            match.players.get(match.record.result.winner)
            for match in self.ledger.finished().values()
            if match.is_a_tournaments and match.record.result.rounds
        }
        for name in set(self._first_placed()) - set(map(self.ledger.records.name_of, winners - {None})):
            self.fail(f"{name} is placed first, and has won no match")

    def fault_in(self, viewer, view):
        if tr("You are the champion!") in all_text(view.top) and self.is_over and isinstance(view.top, MenuView):
            self.evening.counts["champions_compared"] += 1
            if view.player and self._first_placed() != [view.player.name]:
                return f"is called the champion, and the export has {self._first_placed()} first"
        for name, column, shown in self._figures_on(view.top):
            self.evening.counts["figures_compared"] += 1
            if name in self.rows and shown.strip("-") != (exported := self.rows[name][column]):
                return f"shows {name}'s {column} as {shown}, and the export has {exported}"
        return None

    def _figures_on(self, page):
        """Yield a name, a column of the export, and what the page shows for that."""
        for board in page.boards if isinstance(page, MenuView) else ():
            for row in board.rows:
                if board.caption == tr("All time"):
                    yield row[1], "won", row[2]
                    yield row[1], "played", row[3]
                elif board.caption in (tr("League table"), tr("Final places")):
                    yield row[1], "tournament_place", row[0]
                if board.caption == tr("League table"):
                    yield row[1], "tournament_points", row[2]
        if isinstance(page, ScreenView) and page.kind == "podium":
            on_steps = [(label, str(step.place)) for step in page.podium for label in step.names]
            columns = [column for slide in page.slides for column in slide.columns]
            for label, place in [*on_steps, *((line.name, line.place) for each in columns for line in each.lines)]:
                if place:
                    yield label.partition(" ")[2], "tournament_place", place  # the animal comes first


class RulesAreInWords(Check):
    """No screen shows a rule as it is typed."""

    def each_second(self):
        for viewer, view in self.evening.screens():
            if view and "=" in (text := all_text(view)) and (option := OPTION.search(text)):
                self.fail(f"{viewer.name} is shown '{option[0]}'", viewer)


class OldNamesAreGone(EveryScreen):
    """Once the host has renamed a player, the old name is on no screen, unless some player has it too."""

    def __init__(self, evening):
        super().__init__(evening)
        self.old_names = set()

    def renamed(self, old_name):
        self.old_names.add(old_name)

    def each_second(self):
        in_use = " ".join(player.name for player in self.ledger.records.players.values())
        self.old_names = {name for name in self.old_names if name not in in_use}
        super().each_second()

    def fault_in(self, viewer, view):
        texts = all_text(view).split('"') if self.old_names else []
        for name in self.old_names:
            for text in texts:
                if name in text and re.search(rf"\b{name}\b", text):
                    return f"still shows an old name, in '{text}'"
        return None


class HoldupsAreNamed(EveryScreen):
    """While a match stands still, each screen that can only wait names a player or a break as the cause."""

    def __init__(self, evening):
        super().__init__(evening)
        self.positions = {}  # by viewer: how their match stood a second ago

    def fault_in(self, viewer, view):
        table = table_on(view)
        if not (table and table.felt):
            return None
        before = self.positions.get(viewer)
        self.positions[viewer] = table.felt.round, [seat.count for seat in table.felt.seats]
        if self.positions[viewer] != before or table.awaits_you or table.alert:
            return None
        said = f"{table.holdup} {table.prompt.text}"
        if viewer is self.evening.projector and tr("The players are thinking.") in said:  # it calls nobody slow
            return None
        if tr("You are taking a break.") in said or any(seat.name in said for seat in table.felt.seats):
            self.evening.counts["holdups_named"] += 1
            return None
        return f"the match stands still, and the screen says only '{said.strip()}'"


CHECKS = [ResultsAgree, PlacesAgree, RulesAreInWords, OldNamesAreGone, HoldupsAreNamed]
