"""The same storm, while a host runs one tournament after another."""

from copy import copy

from storm import FAULTS, Storm
from war_game.bots import HOUSE_STRATEGIES
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol.wire import unpack
from war_server.club.records import Records, decode_rows
from war_server.table.saving import SavedTable
from world import entrants

NO_TICKET = "The match was dealt without a commitment that held our randomness."


def players_in(round):
    return {player for pairing in round for player in pairing.sides}


def matches_in(round):
    return [pairing for pairing in round if len(pairing.sides) == 2]


class TournamentStorm(Storm):
    faults = FAULTS | {"crash": 6, "call time": 1, "new device": 1}

    def gather(self, rules):
        world, random = self.world, self.random
        self.rules, self.code = rules, None
        self.results = {}  # by table: as stored
        self.counted = set()  # the tables whose matches had a card turned, and were finished or deserted
        self.rounds = []  # of the stored tournament
        self.tables = set()  # of every pairing that has been stored
        self.dealt = set()  # the tables that have been stored
        self.tournaments = 0
        self.commit, world.store.commit = world.store.commit, self.check_commit
        strategy, pace = random.choice(list(HOUSE_STRATEGIES.values())), random.choice([0.03, 0.1, 0.3])
        self.robots = entrants(world, random.randint(3, 7), strategy=strategy, pace=pace)
        world.later(0.5, self.host)

    def host(self):
        """Does the next thing, again and again, since a crash may swallow any command."""
        world = self.world
        world.later(0.5, self.host)
        if not (world.hub and world.listening) or world.now < world.stalled_until:
            return
        tournament = world.hub.club.state.saving.on_disk.tournament
        if not tournament or (tournament.stage == "over" and not any(robot.bot.games for robot in self.robots)):
            kind = self.random.choice(["knockout", "league"])
            world.hub.obey(h.OpenSignUp(kind, self.rules.text, 3), lambda answer: None)
        elif tournament.stage == "signing_up":
            for robot in self.robots:
                if not robot.bot.games:
                    robot.launch()
            if len(tournament.entrants) == len(self.robots):
                world.hub.obey(h.Start(), lambda answer: None)

    # What must always hold

    def check_commit(self, rows, deleted, now, records):
        self.commit(rows, deleted, now, records)
        for row in rows:
            self.dealt.add(row.id)
            if row.state and (record := unpack(row.state, SavedTable).record).result:
                assert self.results.setdefault(row.id, record) == record, "one table had two results"
        stored = Records(decode_rows(self.world.store.records())[0])
        played = sum(player.ever.tally.played for player in stored.players.values())
        pairings = stored.tournament.pairings() if stored.tournament else []
        self.counted |= {each.table for each in pairings if each.was_played and each.table in deleted}
        self.counted |= {table for table, record in self.results.items() if record.result.rounds}
        assert played == 2 * len(self.counted), "a match was not recorded once, in the commit that ended it"
        if stored.tournament:
            self.check_tournament(stored)

    def check_tournament(self, stored):
        tournament = stored.tournament
        if tournament.stage == "signing_up":
            self.tournaments, self.rounds = self.tournaments + bool(self.rounds), []
        assert len(tournament.history) >= len(self.rounds), "a round was taken back"
        for then, now in zip(self.rounds, tournament.history, strict=False):
            assert players_in(then) <= players_in(now), "a player was dropped from a round"
            assert len(matches_in(then)) <= len(matches_in(now)), "a match was taken back"
            for old in matches_in(then):
                new = next((each for each in matches_in(now) if each.sides == old.sides), None)
                may_be_paired_again = tournament.kind == "league" and old.table not in self.dealt  # for a returner
                assert old == new or (not old.decision and (new or may_be_paired_again)), f"{old} became {new}"
        self.rounds = tournament.history
        for pairing in tournament.pairings():
            self.tables.add(pairing.table)
            record = self.results.get(pairing.table)
            assert pairing.decision or not record, "a result did not reach the tournament"
            if pairing.decision == "played" and pairing.winner:
                assert record.names[record.result.winner] == stored.name_of(pairing.winner), "the wrong side won"

    def overhear(self, robot, message):
        if isinstance(message, club.Entry) and message.table:
            assert message.table in self.tables, "a pairing was announced before it was stored"
        return None if getattr(message, "code", "") == "replaced" else message

    # Faults

    def strike(self, kind, robot):
        if kind == "call time" and self.world.hub and self.world.listening:
            self.world.hub.obey(h.FinishRound(), lambda answer: None)
        elif kind in ("relaunch", "new device"):
            if not robot.bot.games:
                return False
            signed_up = robot.bot.signed_up
            robot.launch(copy(robot.session.ticket) if kind == "relaunch" else None)
            robot.bot.signed_up = signed_up
        else:
            return super().strike(kind, robot)
        return True

    def calm_down(self):
        goal = self.tournaments + 2
        assert self.world.run(1200, lambda: self.tournaments >= goal), "a tournament did not end"
        for robot in self.robots:
            assert not robot.bot.turned_away
            for match in robot.matches:
                assert NO_TICKET in match.problems or not match.problems, match.problems
