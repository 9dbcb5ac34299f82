"""The host of an evening, who knows only what the server answers to the host's commands."""

from collections import Counter
from functools import partial

from war_protocol import club
from war_protocol import host_commands as h

TOURNAMENT_GAMES = ["quick max-rounds=3", "family max-rounds=8", "sums max-rounds=2", "times tables=7 max-rounds=2"]
NEW_NAMES = ["Pia", "Quin", "Rosa"]
SIGN_UP_TIME = 25
PATIENCE = 30
"""Seconds after which the host finishes a round that is on hold."""


class Host:
    """Locks and unlocks the door, lets in those who ask, and renames a few people.

    A teacher also keeps a class list, and runs tournaments until the faults stop.
    """

    def __init__(self, evening, is_teacher):
        self.evening = evening
        self.random = evening.random
        self.is_teacher = is_teacher
        self.state = None  # of the tournament
        self.state_since = 0
        self.next_look = 0
        self.new_names = list(NEW_NAMES)

    def hand_out_cards(self):
        """Put everyone on the class list, and tell each their pictures."""
        world = self.evening.world
        for person in self.evening.people:
            assert world.obey(h.Add(person.name)).ok
        assert world.obey(h.CloseList(self.random.random() < 0.5)).ok
        pictures = {pupil.name: pupil.pictures for pupil in world.obey(h.ShowClass()).pupils}
        for person in self.evening.people:
            person.pictures = pictures[person.name]

    def step(self):
        world = self.evening.world
        if world.now < self.next_look or not world.hub:
            return
        self.next_look = world.now + self.random.uniform(3, 10)
        world.hub.obey(h.Who(), self._later(self._answer_requests))
        wants_to_rename = self.evening.is_stormy and self.new_names and self.random.random() < 0.1
        if wants_to_rename and self.evening.is_well:  # a name that cannot be saved may or may not last
            self._rename(self.random.choice(self.evening.people), self.new_names.pop())
        if self.evening.is_stormy and self.random.random() < 0.1:
            self._order(h.Lock(self.random.random() < 0.7))
        if self.is_teacher:
            world.hub.obey(h.ShowStandings(), self._later(self._run_the_tournament))

    def _later(self, take):
        """Take an answer outside the hub's own call."""
        return lambda answer: self.evening.world.later(0.5, lambda: take(answer))

    def _order(self, command, on_done=lambda: None):
        if hub := self.evening.world.hub:
            self.evening.note(f"the host orders {command}")
            hub.obey(command, lambda answer: answer.ok and on_done())

    def _rename(self, person, name):
        self._order(h.Rename(person.name, name), partial(self.evening.rename, person, name))

    def _answer_requests(self, answer):
        """Of two newcomers who want one name, only the first can have it, so the checks are told of neither."""
        requests = answer.requests if isinstance(answer, h.People) else []
        newcomers = Counter(request.name for request in requests if request.new)
        for request in requests:
            if self.evening.is_stormy and self.random.random() < 0.2:
                self._order(h.Deny(request.name, request.id))
            elif newcomers[request.name] > 1:
                self._order(h.Give(request.name, request=request.id))
            else:
                self._order(h.Give(request.name, request=request.id), partial(self.evening.let_in, request.name))

    def _run_the_tournament(self, answer):
        if not isinstance(answer, h.Report):
            return
        tournament = answer.tournament
        now = self.evening.world.now
        state = tournament.stage, tournament.round, tournament.on_hold
        if state != self.state:
            self.state = state
            self.state_since = now
        lasted = now - self.state_since
        if tournament.stage in ("none", "over") and self.evening.is_stormy and lasted > 5:
            kind = self.random.choice(["knockout", "league"])
            self._order(h.OpenSignUp(kind, self.random.choice(TOURNAMENT_GAMES), rounds=2))
        elif tournament.stage == "signing_up" and lasted > SIGN_UP_TIME:
            if len(tournament.entrants) >= club.MIN_ENTRANTS:
                self._order(h.Start())
            elif not self.evening.is_stormy:
                self._order(h.CallOff())
        elif tournament.on_hold and lasted > PATIENCE:
            self._order(h.FinishRound())
