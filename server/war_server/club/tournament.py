"""A tournament as it is stored, and how it moves from round to round. It knows nothing of tables or time."""

from collections.abc import Callable, Container, Iterator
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
    draws: Count = 0
    hurried: bool = False
    """Whether the host has called time on its match."""
    sudden_death: bool = False
    """Whether a hurried match was drawn, so that the next has only one round."""


class Tournament(Struct):
    """A knockout or a league. Players are their ids."""

    kind: Kind
    rules: Text
    rounds: Count
    stage: Stage = "signing_up"
    entrants: list[str] = []
    """In the order that they signed up, until the start shuffles them. That order is the last tie-break."""
    withdrawn: list[str] = []
    absent: list[str] = []
    """Those who forfeited their last match. A league pairs them again only when they are back."""
    history: list[list[Pairing]] = []
    ended_on: str = ""

    def __post_init__(self) -> None:
        """Check that the parts fit together, so that a damaged record is left out when it is read."""
        parse_rules(self.rules)
        paired = {player for pairing in self.pairings() for player in pairing.sides}
        if not (self.rules.strip() and paired.issubset(self.entrants)) or (
            self.stage == "playing" and not self.history
        ):
            raise ValueError("its rules, rounds and entrants do not fit together")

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
        """Record a match's result. A draw stands in a league, and is played again in a knockout."""
        pairing.counts = counts
        if forfeit:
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
        if len(self.history) >= self.rounds or len(self.still_in()) < 2:
            self.end(today)
        elif (
            self.kind == "league"
            and len([each for each in self.still_in() if each in here or each not in self.absent]) < 2
        ):
            return False  # it waits for a second player, or for the host to finish it
        else:
            self._begin_round(here, random)
        return True

    def pair_returners(self, here: Container[str], random: Random) -> list[str]:
        """Add to a league's new round the absent players who have come back, and return those who were added.

        Each plays someone who has a bye and is here, or else has a bye. Nobody meets a rival or has a bye twice.
        """
        added = []
        round = self.history[-1]
        for player in [each for each in self.absent if each in here and each not in self.withdrawn]:
            met = self._met()
            byes = [each for each in round if each.decision == "bye" and each.winner not in self.withdrawn]
            free = [each for each in byes if each.winner in here and frozenset([player, each.winner]) not in met]
            if free:
                round.remove(free[0])
                round.insert(len(self.open_pairings), _new_pairing([free[0].winner, player], random))
            elif frozenset([player, pairings.BYE]) not in met:
                round.append(_new_pairing([player], random))
            else:
                continue
            self.absent.remove(player)
            added.append(player)
        return added

    def end(self, today: str) -> None:
        self.stage, self.ended_on = "over", today

    def _begin_round(self, here: Container[str], random: Random) -> None:
        self.absent = [player for player in self.absent if player not in here]
        self.history.append([_new_pairing(sides, random) for sides in self._next_pairs()])

    def _next_pairs(self) -> list[list[str]]:
        if self.kind == "league":
            field = [player for player in self.entrants if player not in (*self.withdrawn, *self.absent)]
            return pairings.league_round(field, len(self.history), self._met())
        if not self.history:
            return pairings.first_knockout_round(self.entrants)
        winners, still_in = [each.winner for each in self.history[-1]], self.still_in()
        return [[player for player in winners[at : at + 2] if player in still_in] for at in range(0, len(winners), 2)]

    def _met(self) -> set[frozenset[str]]:
        """The pairs who have met in a league. A bye counts as a player."""
        return {frozenset([*each.sides, pairings.BYE][:2]) for each in self.pairings()}

    def pairings(self) -> Iterator[Pairing]:
        return (pairing for round in self.history for pairing in round)


def _new_pairing(sides: list[str], random: Random) -> Pairing:
    if len(sides) == 2:
        return Pairing(sides, random(ID_SIZE).hex())
    return Pairing(sides, decision="bye", winner=sides[0] if sides else "")
