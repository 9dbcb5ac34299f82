"""The standings and the tournament, as messages. They are made from what is on the disk, and kept until it changes."""

from collections.abc import Callable
from heapq import nlargest

from msgspec import structs

from war_protocol import club as messages
from war_protocol.wire import encode
from war_server.club.places import named
from war_server.club.players import Player
from war_server.club.ranking import rank
from war_server.club.state import ClubState
from war_server.club.tournament import Pairing, Tournament

MAX_SHOWN = 40
"""The most players in each list of the standings."""
FRESH_FOR = 0.25
"""Seconds for which one `tournament` frame serves every reader, although people come and go and cards are turned."""


class Noticeboard:
    def __init__(self, club: ClubState) -> None:
        self._club, self._on_disk = club, club.saving.on_disk
        self.edition = 0  # goes up whenever the records or the date change
        self._day = ""
        self._standings: messages.Standings | None = None
        self._frames: dict[bool, tuple[float, bytes]] = {}  # by whether it is live: when it was made, and the frame
        self._tournament: Tournament | None = None
        self.entrants: dict[str, messages.Entrant] = {}  # by player, best first
        self._still_in: set[str] = set()
        self._open_pairings: dict[str, Pairing] = {}  # by player
        self.note_change()

    def check_the_date(self) -> None:
        if self._day != self._club.today():
            self.note_change()

    def note_change(self) -> None:
        self.edition += 1
        self._day = self._club.today()
        self._standings = None
        self._frames = {}
        tournament = self._on_disk.tournament
        if tournament and tournament.ended_on not in ("", self._day):  # yesterday's podium gives way to today's games
            tournament = None
        if tournament is not self._tournament:
            self._tournament = tournament
            self.entrants = rank(tournament) if tournament else {}
            self._still_in = tournament.still_in() if tournament else set()
            open_pairings = tournament.open_pairings if tournament else []
            self._open_pairings = {player: pairing for pairing in open_pairings for player in pairing.sides}

    # Standings

    def standings(self) -> messages.Standings:
        self.check_the_date()
        if not self._standings:
            ever = [each for each in self._on_disk.players.values() if each.ever.tally.played and not each.banned]
            today = [player for player in ever if player.day == self._day]
            self._standings = messages.Standings(
                today=self._best(today, lambda player: player.on_that_day.tally),
                ever=self._best(ever, lambda player: player.ever.tally),
                total=len(ever),
                shut=self._on_disk.door.is_shut,
            )
        return structs.replace(self._standings, requests=len(self._club.requests), stopped=self._club.guesses.stopped)

    def rows_of(self, player_ids: list[str]) -> list[messages.Standing]:
        players = self._on_disk.players
        return [players[each].standing(self._day) for each in player_ids if each in players]

    def _best(self, players: list[Player], tally: Callable[[Player], messages.Tally]) -> list[messages.Standing]:
        """The leaders: most wins first, and then whoever needed fewer matches. Equals share a place."""

        def merit(player: Player) -> tuple[int, int]:
            return tally(player).won, -tally(player).played

        best = nlargest(MAX_SHOWN, players, key=merit)
        merits = list(map(merit, best))
        return [player.standing(self._day, place=merits.index(merit(player)) + 1) for player in best]

    # The tournament

    def countdowns(self, now: float) -> list[int]:
        """For each of the round's undecided pairings, the seconds until its table opens."""
        pairings = self._tournament.open_pairings if self._tournament else []
        return [self._club.timetable.seconds_until(pairing.table, now) or 0 for pairing in pairings]

    def entry(self, player_id: str, now: float) -> messages.Entry:
        """Where one player stands in the tournament."""
        tournament, entrant = self._tournament, self.entrants.get(player_id)
        if not tournament:
            return messages.Entry()
        if tournament.stage == "over":
            return messages.Entry("over", place=entrant.place, shared=entrant.shared) if entrant else messages.Entry()
        if player_id not in self._still_in:
            if tournament.takes_newcomers:
                return messages.Entry("open")
            return messages.Entry("out" if entrant else "closed")
        if not (pairing := self._open_pairings.get(player_id)):
            return messages.Entry("waiting")
        rival = self._on_disk.name_of(next(side for side in pairing.sides if side != player_id))
        seconds = self._club.timetable.seconds_until(pairing.table, now)
        if seconds == 0:
            return messages.Entry("playing", pairing.table, rival)
        return messages.Entry("waiting", rival=rival, seconds=seconds or 0)

    def tournament_frame(self, now: float, live: bool) -> bytes:
        made = self._frames.get(live)
        if not made or now - made[0] > FRESH_FOR:
            made = self._frames[live] = now, encode(self.tournament(now, live))
        return made[1]

    def tournament(self, now: float, live: bool) -> messages.Tournament:
        """The whole tournament, but of a league only the last two rounds. If `live`, it counts the cards in play."""
        self.check_the_date()
        if not (tournament := self._tournament):
            return messages.Tournament()
        indexes = {player: index for index, player in enumerate(self.entrants)}
        rounds = list(enumerate(tournament.history, 1))
        pairings = [
            self._pairing(pairing, number, indexes, live)
            for number, round in (rounds[-2:] if tournament.kind == "league" else rounds)
            for pairing in round
        ]
        return messages.Tournament(
            stage=tournament.stage,
            kind=tournament.kind,
            rules=tournament.rules,
            round=len(rounds),
            rounds=tournament.rounds,
            seconds=min(self.countdowns(now), default=0),
            entrants=[self._named(entrant) for entrant in self.entrants.values()],
            pairings=pairings,
            locked=self._on_disk.door.locked,
            on_hold=tournament.is_on_hold(self._club.is_here),
            id=tournament.id,
            ended_on=tournament.ended_on,
        )

    def _named(self, entrant: messages.Entrant) -> messages.Entrant:
        return structs.replace(named(self._on_disk, entrant), here=self._club.is_here(entrant.id))

    def _pairing(self, pairing: Pairing, round: int, indexes: dict[str, int], live: bool) -> messages.Pairing:
        sides, winner = [indexes[side] for side in pairing.sides], indexes.get(pairing.winner)
        shown = messages.Pairing(round, sides, pairing.decision, winner, "", pairing.counts, pairing.draws)
        table = None if pairing.decision else self._club.tables.get(pairing.table)
        if table and (play := table.play) and play.stage != "dealt":
            shown.table = pairing.table
            if live:
                now = play.feed.recent(play.feed.shown)[-1]
                shown.match_round = now.round
                counts = now.points or now.counts
                by_player = {seat.player: counts[index] for index, seat in play.seats.items()}
                shown.counts = [by_player[side] for side in pairing.sides]
        return shown
