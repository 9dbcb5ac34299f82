"""Runs the tournament against the tables and the clock: opening rounds, hearing results, and forfeiting the absent."""

import logging
from collections.abc import Callable
from math import ceil

from war_game.rules import make_rules, parse_rules
from war_protocol.errors import Refusal
from war_protocol.host_commands import OpenSignUp
from war_protocol.reasons import Reason
from war_server.hub.committer import Committer
from war_server.hub.dispatcher import Dispatcher, Write
from war_server.lobby.matchmaking import Matchmaker
from war_server.lobby.records import TOURNAMENT
from war_server.lobby.tournament import Pairing, Tournament
from war_server.settings import ROUND_BREAK, TOURNAMENT_GAME, TOURNAMENT_ROUND_LIMIT
from war_server.table import commands as c
from war_server.table.effects import Decided
from war_server.table.setup import Setup
from war_server.table.table import Table

log = logging.getLogger("war")


class Director:
    """A pairing's table opens only once the pairing is on the disk, so a crash never takes a pairing back."""

    def __init__(
        self, dispatcher: Dispatcher, committer: Committer, matchmaker: Matchmaker, today: Callable[[], str]
    ) -> None:
        self.dispatcher, self.committer, self.matchmaker, self.today = dispatcher, committer, matchmaker, today
        self.records, self.random = dispatcher.records, matchmaker.random
        self.grace = matchmaker.settings.for_tournament().grace
        # By table. After a restart there is no break, and everyone has the whole grace again.
        stored = self.records.tournament.open_pairings if self.records.tournament else []
        self._opens_at = {pairing.table: dispatcher.now() for pairing in stored}
        self._deserted_since: dict[str, float] = {}
        self._scheduled: Tournament | None = None

    @property
    def tournament(self) -> Tournament:
        if not self.records.tournament or self.records.tournament.stage == "over":
            raise Refusal(Reason.no_tournament)
        return self.records.tournament

    def _save(self) -> None:
        self.records.changed.add(TOURNAMENT)

    def seconds_until(self, table_id: str) -> int | None:
        """Until that table opens, once its pairing is stored."""
        self._schedule()
        opens_at = self._opens_at.get(table_id)
        return None if opens_at is None else max(0, ceil(opens_at - self.dispatcher.now()))

    # What the host and the players ask

    def open_sign_up(self, command: OpenSignUp) -> Tournament:
        """Until it starts, it can be opened again as another kind or game, with everyone still signed up."""
        old = self.records.tournament
        if old and old.stage == "playing":
            raise Refusal(Reason.tournament_under_way)
        variant, *settings = command.rules.replace(",", " ").split() or [TOURNAMENT_GAME]
        if "=" in variant:
            variant, settings = TOURNAMENT_GAME, [variant, *settings]
        rules = make_rules(variant, settings)
        self.matchmaker.settings.check_allowed(rules)
        if not rules.max_rounds and rules.winnings != "scored":
            rules = make_rules(variant, [f"max-rounds={TOURNAMENT_ROUND_LIMIT}", *settings])
        entrants = old.entrants if old and old.stage == "signing_up" else []
        self.records.tournament = Tournament(command.kind, rules.text, command.rounds, entrants=entrants)
        self._save()
        log.info("The sign-up is open for a %s of %s", command.kind, rules.title)
        return self.tournament

    def enter(self, player_id: str) -> None:
        self.tournament.enter(player_id)
        self._save()

    def start(self) -> Tournament:
        self.tournament.start(self.random)
        self._save()
        log.info("The %s starts, with %d players", self.tournament.kind, len(self.tournament.entrants))
        return self.tournament

    def finish_round(self) -> bool:
        """Call time on the matches under way, and forfeit whoever is not at one. Return whether that did anything."""
        tournament = self.tournament
        self._move_on(tournament)
        if tournament.stage == "playing" and not tournament.open_pairings:  # too few are here for another round
            tournament.end(self.today())
            self._save()
            return True
        begun = [each for each in tournament.open_pairings if self.seconds_until(each.table) == 0]
        for pairing in begun:
            pairing.hurried = True
            self._look_at(pairing, grace=0)
        self._save()
        return bool(begun)

    def call_off(self) -> None:
        """It also takes a finished tournament off the screens."""
        tournament = self.records.tournament or self.tournament
        self.records.tournament = None
        for pairing in tournament.open_pairings:
            self._close(pairing.table, Refusal(Reason.tournament_called_off))
        self._save()

    # Tables

    def setup_for(self, table_id: str, player_id: str) -> Setup | None:
        """If that is an open pairing's table. Only its two players may sit there."""
        tournament = self.records.tournament
        if not (tournament and (pairing := tournament.pairing_at(table_id))):
            return None
        if player_id not in pairing.sides or self.seconds_until(table_id) != 0:
            raise Refusal(Reason.table_reserved)
        return Setup(table_id, tournament.rules_for(pairing), 2, True, "", False, "127.0.0.1", tournament=True)

    def note_result(self, table: Table, decided: Decided) -> None:
        tournament = self.records.tournament
        if not (tournament and (pairing := tournament.pairing_at(table.setup.id))):
            return
        result, seats = decided.result, {player: seat for seat, player in decided.players.items()}
        winner = "" if result.winner is None else decided.players[result.winner]
        counts = [result.counts[seats[player]] for player in pairing.sides]
        tournament.note_match(pairing, winner, counts, result.reason in ("resigned", "forfeited"), self.random)
        self._save()

    def _close(self, table_id: str, why: Refusal) -> None:
        write = self.committer.pending(table_id)
        if table := self.dispatcher.directory.tables.get(table_id) or (write and write.table):
            self.dispatcher.tell(table, c.Close(why))
        else:
            self.dispatcher.write(table_id, Write(None, None))

    # Time

    def tick(self) -> None:
        tournament = self.records.tournament
        if not tournament or tournament.stage != "playing":
            return
        now, here = self.dispatcher.now(), self.dispatcher.peers.by_player
        room_is_empty = here.keys().isdisjoint(tournament.entrants)  # the network is down, or the lesson is over
        for pairing in tournament.open_pairings:
            if room_is_empty:
                self._deserted_since[pairing.table] = now
            elif self.seconds_until(pairing.table) == 0:
                self._look_at(pairing, self.grace)
        if not room_is_empty or len(tournament.history) >= tournament.rounds:
            self._move_on(tournament)

    def _move_on(self, tournament: Tournament) -> None:
        if tournament.move_on(self.dispatcher.peers.by_player, self.today(), self.random):
            self._save()
            if tournament.stage == "over":
                log.info("The %s is over", tournament.kind)
            else:
                log.info("Round %d of the %s is paired", len(tournament.history), tournament.kind)

    def _schedule(self) -> None:
        stored = self.committer.stored.tournament
        if stored is self._scheduled:
            return
        self._scheduled = stored
        tables = [pairing.table for pairing in stored.open_pairings] if stored else []
        if stored and self._opens_at.keys() != set(tables):
            players = self.records.players
            has_people = any(player in players and not players[player].bot for player in stored.still_in())
            opens_at = self.dispatcher.now() + (ROUND_BREAK if has_people else 0)
            self._opens_at = {table: self._opens_at.get(table, opens_at) for table in tables}
            self._deserted_since = {table: at for table, at in self._deserted_since.items() if table in tables}

    def _look_at(self, pairing: Pairing, grace: float) -> None:
        """A match that someone is at has its own clocks. This is for one that was never dealt, or that both left."""
        now, table = self.dispatcher.now(), self.dispatcher.directory.tables.get(pairing.table)
        seated = [seat.player for seat in table.roster.seats if seat.here] if table else []
        if table and table.play and (seated or table.play.decided):
            self._deserted_since[pairing.table] = now
            if pairing.hurried and not table.play.time_is_up:
                self.dispatcher.tell(table, c.CallTime())
            return
        staying = [player for player in pairing.sides if player not in self.tournament.withdrawn]
        since = max(self._opens_at[pairing.table], self._deserted_since.get(pairing.table, 0))
        if len(staying) < 2:
            self._walk_over(pairing, staying)
        elif len(seated) < 2 and now >= since + grace:
            self._walk_over(pairing, seated)

    def _walk_over(self, pairing: Pairing, winners: list[str]) -> None:
        self.tournament.note_forfeit(pairing, winners[0] if winners else "")
        self._save()
        first, second = map(self.records.name_of, sorted(pairing.sides, key=lambda side: side in winners))
        if winners:
            news = f"{first} is not here, and forfeits to {second}"
        else:
            news = f"Neither {first} nor {second} is here, so both forfeit"
        log.info("Table %s: %s", pairing.table, news)
        self._close(
            pairing.table,
            Refusal(Reason.one_forfeits, absent=first, winner=second)
            if winners
            else Refusal(Reason.both_forfeit, first=first, second=second),
        )


def title(tournament: Tournament) -> str:
    return f"{tournament.kind} of {parse_rules(tournament.rules).title}"
