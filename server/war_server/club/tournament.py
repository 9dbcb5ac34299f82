"""A tournament as it is stored, and how it moves from round to round. It knows nothing of tables or time."""

from collections import Counter
from collections.abc import Callable, Container, Iterator
from copy import copy
from itertools import chain
from random import Random as Lots

from msgspec import Struct

from war_game.events import Count
from war_game.rules import Rules, make_rules, parse_rules
from war_protocol.club import MAX_ENTRANTS, MIN_ENTRANTS, Decision, Kind, Stage
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_protocol.text import Text
from war_server.club import pairing as pairings
from war_server.table.setup import ID_SIZE
from war_server.table.state import Random

MAX_DRAWS = 10
"""Drawn matches in one knockout pairing after which lots are drawn, since the game may have no other end."""


class Pairing(Struct, array_like=True):
    """Two players who meet in one round, or one who has a bye."""

    sides: list[str]
    table: Text = ""
    """The id of its table. A match that is played again gets a new one."""
    decision: Decision = ""
    winner: str = ""
    counts: list[Count] = []
    """The cards that each side ended with. It is empty if no card was turned."""
    draws: Count = 0
    hurried: bool = False
    """Whether the host has called time on its match."""
    sudden_death: bool = False
    """Whether a hurried match was drawn, so that the next has only one round."""
    before_forfeit: list[Count] = []
    """The cards that each side held when its match was resigned or forfeited. Release 0.2.0 did not keep them."""

    def __post_init__(self) -> None:
        """Check that the parts fit together, as `Tournament` does."""
        if self.decision != "bye" and len(set(self.sides)) != 2:
            raise ValueError("a match lacks its two players")
        if not self.decision and len(bytes.fromhex(self.table)) != ID_SIZE:
            raise ValueError("a match lacks its table")
        if self.winner not in ("", *self.sides) or not {len(self.counts), len(self.before_forfeit)} <= {0, 2}:
            raise ValueError("a result does not fit its players")

    @property
    def was_played(self) -> bool:
        """Whether it was decided by a match in which a card was turned."""
        return bool(self.counts) and self.decision in ("played", "forfeit")


class Tournament(Struct):
    """A knockout or a league. Players are their ids."""

    kind: Kind
    rules: Text
    rounds: Count
    stage: Stage = "signing_up"
    entrants: list[str] = []
    """In the order that they signed up, until the start shuffles them."""
    withdrawn: list[str] = []
    absent: list[str] = []
    """Those who forfeited their last match. A league pairs them again only when they are back."""
    history: list[list[Pairing]] = []
    ended_on: str = ""
    id: Text = ""

    def __post_init__(self) -> None:
        """Check that the parts fit together, so that a damaged record is left out when it is read."""
        parse_rules(self.rules)
        paired = {player for pairing in self.pairings() for player in pairing.sides}
        if not (self.rules.strip() and paired.issubset(self.entrants)) or (
            self.stage == "playing" and not self.history
        ):
            raise ValueError("its rules, rounds and entrants do not fit together")

    def __deepcopy__(self, memo: object) -> "Tournament":
        """Copy all that can still change. Finished rounds are shared, since a long league is copied at every result."""
        other = copy(self)
        other.entrants = self.entrants.copy()
        other.withdrawn = self.withdrawn.copy()
        other.absent = self.absent.copy()
        other.history = self.history[:-1] + [list(map(copy, round)) for round in self.history[-1:]]
        return other

    @property
    def open_pairings(self) -> list[Pairing]:
        return [each for each in self.history[-1] if not each.decision] if self.stage == "playing" else []

    def pairing_at(self, table_id: str) -> Pairing | None:
        return next((each for each in self.open_pairings if each.table == table_id), None)

    def rules_for(self, pairing: Pairing) -> Rules:
        variant, *settings = self.rules.split()
        return make_rules(variant, [*settings, "max-rounds=1"]) if pairing.sudden_death else parse_rules(self.rules)

    def is_on_hold(self, is_here: Callable[[str], bool]) -> bool:
        """Whether more than half of those in undecided matches are away, as when the network is down."""
        due = [player for each in self.open_pairings for player in each.sides if player not in self.withdrawn]
        away = [player for player in due if not is_here(player)]
        return 2 * len(away) > len(due)

    def still_in(self) -> set[str]:
        if self.stage == "over":
            return set()
        if self.kind == "league" or not self.history:
            return set(self.entrants).difference(self.withdrawn)
        through = [[each.winner] if each.decision else each.sides for each in self.history[-1]]
        return {player for players in through for player in players if player}.difference(self.withdrawn)

    # Signing up

    @property
    def takes_newcomers(self) -> bool:
        has_rounds_left = self.kind == "league" and self.stage == "playing" and len(self.history) < self.rounds
        return self.stage == "signing_up" or has_rounds_left

    def enter(self, player: str) -> None:
        if player in self.still_in():
            return
        if not self.takes_newcomers:
            raise Refusal(Reason.too_late_to_enter)
        if player in self.withdrawn:
            self.withdrawn.remove(player)
        elif len(self.entrants) >= MAX_ENTRANTS:
            raise Refusal(Reason.tournament_full, count=MAX_ENTRANTS)
        else:
            self.entrants.append(player)

    def withdraw(self, player: str) -> None:
        if player in self.still_in():
            if self.stage == "signing_up":
                self.entrants.remove(player)
            else:
                self.withdrawn.append(player)

    def start(self, random: Random) -> None:
        if self.stage != "signing_up":
            raise Refusal(Reason.started_already)
        if (count := len(self.entrants)) < MIN_ENTRANTS:
            raise Refusal(Reason.too_few_entrants, least=MIN_ENTRANTS, entrants=count)
        Lots(random(16)).shuffle(self.entrants)
        self.stage = "playing"
        if self.kind == "knockout":
            self.rounds = (count - 1).bit_length()
        else:
            self.rounds = min(self.rounds, pairings.most_league_rounds(count))
        self._begin_round((), random)

    # Results

    def note_match(self, pairing: Pairing, winner: str, counts: list[int], forfeit: bool, random: Random) -> None:
        """Record a match's result. A draw stands in a league, and is played again in a knockout.

        `counts` are each side's cards at the end, or just before a forfeit. They are empty if no card was turned.
        """
        pairing.counts = counts
        if forfeit:
            pairing.before_forfeit = counts
            self.note_forfeit(pairing, winner)
        elif winner or self.kind == "league":
            pairing.decision, pairing.winner = "played", winner
        elif pairing.draws + 1 >= MAX_DRAWS:
            pairing.decision, pairing.winner = "lot", Lots(random(16)).choice(pairing.sides)
        else:
            pairing.table, pairing.counts, pairing.draws = random(ID_SIZE).hex(), [], pairing.draws + 1
            pairing.sudden_death, pairing.hurried = pairing.sudden_death or pairing.hurried, False

    def note_forfeit(self, pairing: Pairing, winner: str) -> None:
        """Record a forfeit. If there is no winner, both sides forfeited."""
        pairing.decision, pairing.winner = "forfeit", winner
        self.absent += [player for player in pairing.sides if player != winner and player not in self.absent]

    def move_on(self, here: Container[str], today: str, random: Random) -> bool:
        """If every pairing is decided, begin the next round or end. Return whether it did either."""
        if self.stage != "playing" or self.open_pairings:
            return False
        still_in = self.still_in()
        if len(self.history) >= self.rounds or not self._has_a_match_for(still_in):
            self.end(today)
        elif self.kind == "knockout" or self._has_a_match_for(still_in.difference(self._still_absent(here))):
            self._begin_round(here, random)
        else:
            return False  # it waits for an absent player, or for the host to finish it
        return True

    def _has_a_match_for(self, players: set[str]) -> bool:
        """Whether two of these players could be paired. Anyone has met at most one rival in each round."""
        if len(players) < 2 or self.kind == "knockout":
            return len(players) >= 2
        return len(players) > len(self.history) + 1 or pairings.has_new_pair(players, self._rivals(self.history))

    def _still_absent(self, here: Container[str]) -> list[str]:
        return [player for player in self.absent if player not in here]

    def pair_returners(self, here: Container[str], random: Random) -> list[str]:
        """Add to a league's new round the absent players who have come back, and return those who were added.

        One who cannot be given a match has a bye, unless they have had one before.
        """
        returners = [each for each in self.absent if each in here and each not in self.withdrawn]
        byes = [each.winner for each in self.history[-1] if each.decision == "bye"]
        unpaired = returners + [each for each in byes if each in here and each not in self.withdrawn]
        if len(unpaired) >= 2:
            self._add_matches(unpaired, random)
        added = []
        for player in returners:
            if not any(player in each.sides for each in self.history[-1]):
                if self._byes()[player]:
                    continue
                self.history[-1].append(_new_pairing([player], random))
            self.absent.remove(player)
            added.append(player)
        return added

    def _add_matches(self, unpaired: list[str], random: Random) -> None:
        """Give a match to as many of these players as possible. Pairings that need not change keep their tables."""
        round = self.history[-1]
        pairs = [each.sides for each in self.open_pairings if set(each.sides).isdisjoint(self.withdrawn)]
        new_pairs = pairings.pairs_to_add(pairs, unpaired, self._rivals(self.history[:-1]))
        moved = {player for pair in new_pairs for player in pair}
        round[:] = [each for each in round if moved.isdisjoint(each.sides)]
        for pair in new_pairs:
            round.insert(len(self.open_pairings), _new_pairing(pair, random))

    def end(self, today: str) -> None:
        self.stage, self.ended_on = "over", today

    def _begin_round(self, here: Container[str], random: Random) -> None:
        self.absent = self._still_absent(here)
        self.history.append([_new_pairing(sides, random) for sides in self._next_pairs()])

    def _next_pairs(self) -> list[list[str]]:
        if self.kind == "league":
            left_out = {*self.withdrawn, *self.absent}
            field = [player for player in self.entrants if player not in left_out]
            return pairings.league_round(field, len(self.history), self._rivals(self.history), self._byes())
        if not self.history:
            return pairings.first_knockout_round(self.entrants)
        winners, still_in = [each.winner for each in self.history[-1]], self.still_in()
        return [[player for player in winners[at : at + 2] if player in still_in] for at in range(0, len(winners), 2)]

    def _rivals(self, rounds: list[list[Pairing]]) -> pairings.Rivals:
        """Whom each entrant has been paired with in these rounds."""
        rivals: dict[str, set[str]] = {player: set() for player in self.entrants}
        for pairing in chain.from_iterable(rounds):
            if len(pairing.sides) == 2:
                one, other = pairing.sides
                rivals[one].add(other)
                rivals[other].add(one)
        return rivals

    def _byes(self) -> Counter[str]:
        return Counter(pairing.winner for pairing in self.pairings() if pairing.decision == "bye")

    def pairings(self) -> Iterator[Pairing]:
        return (pairing for round in self.history for pairing in round)


def _new_pairing(sides: list[str], random: Random) -> Pairing:
    if len(sides) == 2:
        return Pairing(sides, random(ID_SIZE).hex())
    return Pairing(sides, decision="bye", winner=sides[0] if sides else "")
