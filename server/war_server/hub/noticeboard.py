"""Telling players the standings and the tournament. It shows only what is on the disk."""

from collections.abc import Callable
from heapq import nlargest
from itertools import chain

from msgspec import structs

from war_protocol import club
from war_protocol.wire import encode
from war_server.hub.committer import Committer
from war_server.hub.director import Director
from war_server.hub.peers import Peer
from war_server.lobby.players import Player
from war_server.lobby.ranking import rank
from war_server.lobby.tournament import Pairing, Tournament

MAX_SHOWN = 40
FRESH_FOR = 0.25
"""Seconds for which one `tournament` frame serves every reader, though people come and go and cards are turned."""


class Noticeboard:
    def __init__(self, committer: Committer, director: Director, today: Callable[[], str]) -> None:
        self.dispatcher, self.stored, self.director, self.today = (
            committer.dispatcher,
            committer.stored,
            director,
            today,
        )
        self._version = -1
        self._day = ""
        self._leaders: club.Standings | None = None
        self._frames: dict[bool, tuple[float, bytes]] = {}  # by whether it is live: when it was made, and the frame
        self._tournament: Tournament | None = None
        self._entrants: dict[str, club.Entrant] = {}
        self._pairings: dict[str, Pairing] = {}  # the open one of each player
        self._still_in: set[str] = set()
        self._entries_told: object = None

    def _refresh(self) -> None:
        if (self._version, self._day) == (self.stored.version, day := self.today()):
            return
        self._version, self._day, self._leaders, self._frames = self.stored.version, day, None, {}
        tournament = self.stored.tournament
        if tournament and tournament.ended_on not in ("", day):  # yesterday's podium gives way to today's games
            tournament = None
        if tournament is not self._tournament:
            self._tournament = tournament
            self._entrants = rank(tournament) if tournament else {}
            self._still_in = tournament.still_in() if tournament else set()
            open_pairings = tournament.open_pairings if tournament else []
            self._pairings = {player: pairing for pairing in open_pairings for player in pairing.sides}

    # Telling

    def tell(self, peer: Peer) -> None:
        """Send whatever this peer wants and does not have."""
        self._refresh()
        told, peers = peer.told, self.dispatcher.peers
        if told and told.following:
            near = self._near(peer)
            if (standings := (self._version, self._day, near)) != told.standings:
                told.standings = standings
                rows = [self.stored.players[each].standing(self._day) for each in near if each in self.stored.players]
                peers.send(peer, structs.replace(self.standings(), near=rows))
            if (frame := self._frame(told.following.live)) != told.tournament:
                told.tournament = frame
                peers.post(peer, frame)
        self._tell_entry(peer)

    def _tell_entry(self, peer: Peer) -> None:
        if peer.told and peer.player and (entry := self._entry(peer.player)) != peer.told.entry:
            peer.told.entry = entry
            self.dispatcher.peers.send(peer, entry)

    def tick(self) -> None:
        """Entrants hear at once that their table is open. All else can wait for the peer's visit, within a second."""
        if not self.stored.tournament and not self._tournament:
            return
        entrants = self._entrants
        self._refresh()
        countdowns = [self.director.seconds_until(pairing.table) for pairing in self._pairings.values()]
        if self._entries_told != (state := (self._version, countdowns)):
            self._entries_told = state
            for player in entrants | self._entrants:
                for peer in self.dispatcher.peers.by_player.get(player, ()):
                    self._tell_entry(peer)

    # Standings

    def _near(self, peer: Peer) -> list[str]:
        table = peer.table
        seats = chain(table.roster.seats, table.play.seats.values() if table.play else ()) if table else ()
        return list(filter(None, dict.fromkeys([peer.player, *(seat.player for seat in seats)])))

    def standings(self) -> club.Standings:
        self._refresh()
        if not self._leaders:
            day = self._day
            ever = [player for player in self.stored.players.values() if player.ever.tally.played and not player.banned]
            today = [player for player in ever if player.day == day]
            self._leaders = club.Standings(
                _best(today, lambda player: player.on_that_day.tally, day),
                _best(ever, lambda player: player.ever.tally, day),
                len(ever),
            )
        return self._leaders

    # The tournament

    def _entry(self, player: str) -> club.Entry:
        tournament, entrant = self._tournament, self._entrants.get(player)
        if not tournament:
            return club.Entry()
        if tournament.stage == "over":
            return club.Entry("over", place=entrant.place) if entrant else club.Entry()
        if player not in self._still_in:
            if tournament.takes_newcomers:
                return club.Entry("open")
            return club.Entry("out" if entrant else "closed")
        if not (pairing := self._pairings.get(player)):
            return club.Entry("waiting")
        rival = self.stored.name_of(next(side for side in pairing.sides if side != player))
        if (seconds := self.director.seconds_until(pairing.table)) == 0:
            return club.Entry("playing", pairing.table, rival)
        return club.Entry("waiting", rival=rival, seconds=seconds or 0)

    def _frame(self, live: bool) -> bytes:
        now, made = self.dispatcher.now(), self._frames.get(live)
        if not made or now - made[0] > FRESH_FOR:
            made = self._frames[live] = now, encode(self.tournament(live))
        return made[1]

    def tournament(self, live: bool) -> club.Tournament:
        """A league's message has only its last two rounds."""
        self._refresh()
        if not (tournament := self._tournament):
            return club.Tournament()
        indexes = {player: index for index, player in enumerate(self._entrants)}
        rounds = list(enumerate(tournament.history, 1))
        pairings = [
            self._pairing(pairing, number, indexes, live)
            for number, round in (rounds[-2:] if tournament.kind == "league" else rounds)
            for pairing in round
        ]
        waits = [self.director.seconds_until(pairing.table) or 0 for pairing in tournament.open_pairings]
        entrants = [self._entrant(player, entrant) for player, entrant in self._entrants.items()]
        about = tournament.stage, tournament.kind, tournament.rules, len(rounds), tournament.rounds
        return club.Tournament(*about, min(waits, default=0), entrants, pairings, self.stored.door.locked)

    def _entrant(self, player_id: str, entrant: club.Entrant) -> club.Entrant:
        """A banned name may be a rude one, so it is not shown."""
        player, here = self.stored.players.get(player_id), player_id in self.dispatcher.peers.by_player
        name = player.name if player and not player.banned else "Someone"
        return structs.replace(entrant, name=name, bot=bool(player and player.bot), here=here)

    def _pairing(self, pairing: Pairing, round: int, indexes: dict[str, int], live: bool) -> club.Pairing:
        sides, winner = [indexes[side] for side in pairing.sides], indexes.get(pairing.winner)
        shown = club.Pairing(round, sides, pairing.decision, winner, "", pairing.counts, pairing.draws)
        table = None if pairing.decision else self.dispatcher.directory.tables.get(pairing.table)
        if table and (play := table.play) and play.stage != "dealt":
            shown.table = pairing.table
            if live:
                counts = play.feed.recent(play.feed.shown)[-1].counts
                by_player = {seat.player: counts[index] for index, seat in play.seats.items()}
                shown.counts = [by_player[side] for side in pairing.sides]
        return shown


def _best(players: list[Player], tally: Callable[[Player], club.Tally], day: str) -> list[club.Standing]:
    """Most wins first, and of equals, whoever needed fewer matches."""
    best = nlargest(MAX_SHOWN, players, key=lambda player: (tally(player).won, -tally(player).played))
    scores = [(tally(player).won, tally(player).played) for player in best]
    return [player.standing(day, scores.index(score) + 1) for player, score in zip(best, scores, strict=True)]
