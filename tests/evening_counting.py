"""The check that a match is on a player's record exactly when the rules say that it counts.

A match counts if a card was turned while the player was in it, unless a tournament called them away from it, or
called away the last rival that they had.
"""

import math

from evening_checks import Check
from war_client.presenter import intents


def first_card(record):
    """The number of the first reveal that turns a card, or infinity if none does."""
    return next((reveal.n for reveal in record.deal().replay(record.moves) if reveal.cards), math.inf)


def counts_for(record, seat):
    """Whether a finished match counts for this seat."""
    departures = [move for move in record.moves if move.seat is not None]
    if own := next((move for move in departures if move.seat == seat), None):
        return first_card(record) < own.n and not own.called_away
    is_a_walkover = record.result.by_departure and record.result.winner == seat
    return first_card(record) < math.inf and not (is_a_walkover and departures[-1].called_away)


class RecordsFollowTheRules(Check):
    """Each player's record is the sum of the matches that count for them.

    A match that everyone left is deleted with no result, so for that there are only bounds: it counts for someone who
    resigned after seeing a card turned, and it may count for anyone else who was in it.
    """

    def __init__(self, evening):
        super().__init__(evening)
        self.chose_to_resign = set()  # each of these sets holds pairs of a player and a match
        self.resigned_after_a_card = set()

    def tapped(self, person, intent):
        if not (isinstance(intent, intents.Pick) and intent.item == "resign"):
            return
        for session in person.device.sessions:
            if match := (session.ticket and session.ticket.commit) or session.match:
                self.chose_to_resign.add((session.club.player_id, match.id))
            if session.online and session.match and session.match.in_play and session.match.now.cards:
                self.resigned_after_a_card.add((session.club.player_id, session.match.id))

    def at_the_end(self):
        for id, match in self.ledger.finished().items():
            self._check_departures(id, match)
        for player in self.ledger.records.players.values():
            self._check_record(player)

    def _check_departures(self, id, match):
        """A resignation that nobody chose is marked as a tournament's call. Only an entrant's match has the mark."""
        for move in match.record.moves:
            if not (player := match.players.get(move.seat)):
                continue
            name = match.record.names[move.seat]
            if move.called_away and not match.entrants:
                self.fail(
                    f"{name} was let off a match, though no tournament called", *self.evening.who_has_been(player)
                )
            if move.why == "resigned" and not move.called_away and (player, id) not in self.chose_to_resign:
                self.fail(f"{name} was called from a match, and it counts", *self.evening.who_has_been(player))

    def _check_record(self, player):
        played = won = in_doubt = 0
        for id, match in self.ledger.matches.items():
            record = match.record
            seats = match.seats_of(player.id)
            if record.result:
                seats = [seat for seat in seats if counts_for(record, seat)]
                played += bool(seats)
                won += record.result.winner in seats
            elif seats and self._surely_lost(player.id, id, match):
                played += 1
            elif seats:
                in_doubt += 1
        tally = player.ever.tally
        if not (played <= tally.played <= played + in_doubt and won <= tally.won <= won + in_doubt):
            told = f"{player.name} won {won} of {played}, with {in_doubt} in doubt, and has the record {tally}"
            self.fail(told, *self.evening.who_has_been(player.id))

    def _surely_lost(self, player, id, match):
        """Whether the player resigned a match against the house, which was then deleted."""
        is_alone = len(match.players) == 1 and id in self.ledger.deleted
        return is_alone and (player, id) in self.resigned_after_a_card and player not in match.entrants
