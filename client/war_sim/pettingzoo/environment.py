"""A match as a PettingZoo parallel environment. A step answers the open questions, and plays on to the next."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import ParallelEnv

from war_game.errors import BadInput
from war_game.events import Move, Reveal
from war_game.match import Match
from war_game.rules import parse_rules
from war_game.view import View
from war_sim.pettingzoo.encoding import ACTIONS, DEFAULT, OBSERVATION_SIZE, Observation, choose, observe

MAX_ROUNDS = 400
"""The round limit for rules that have none."""
Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class WarEnv(ParallelEnv[str, Any, Any], EzPickle):
    """Matches with an agent in each seat. A copy or a pickle of it has the same rules, and no match yet."""

    metadata = {"name": "war_v0", "render_modes": []}  # noqa: RUF012
    render_mode = None

    def __init__(self, variant: str, players: int) -> None:
        EzPickle.__init__(self, variant, players)
        rules = parse_rules(variant)
        if rules.is_maths or not (rules.hand or rules.asks_winner):
            raise BadInput(f"{rules.title} cannot be trained here. Use original, prisoners or tactical.")
        rules.check_seats(players)
        self.rules = replace(rules, max_rounds=rules.max_rounds or MAX_ROUNDS)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents = []
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (OBSERVATION_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._keys = np.random.default_rng()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """Deal a new match. A seed decides this deal and all that follow it. There are no `options`."""
        if seed is not None:
            self._keys = np.random.default_rng(seed)
        self.agents = self.possible_agents.copy()
        self._match = Match(self.rules, len(self.agents), self._keys.bytes(16))
        opening = self._match.opening()
        self._views = {agent: View(self.rules, seat, opening) for seat, agent in enumerate(self.agents)}
        self._play_on(opening)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Make each agent's move, or the default move for one that is left out.

        Nothing is ever truncated: the round limit is one of the rules, and decides the match.
        """
        if not self.agents:
            raise BadInput("No match is being played. Call reset first.")
        for agent in actions.keys() - self._views.keys():
            raise BadInput(f"There is no agent {agent!r}. They are {', '.join(self._views)}.")
        match = self._match
        choices = [
            choose(view, match.asks.get(view.seat), actions.get(agent, DEFAULT)) for agent, view in self._views.items()
        ]
        if match.asks:  # a match can be over before its first question
            self._play_on(match.move(Move(match.game.n + 1, choices)))
        observations = self._observations()
        outcomes = {agent: self._outcome(self._views[agent].seat) for agent in self.agents}
        self.agents = [agent for agent, outcome in outcomes.items() if outcome is None]
        rewards = {agent: outcome or 0.0 for agent, outcome in outcomes.items()}
        terminations = {agent: outcome is not None for agent, outcome in outcomes.items()}
        return observations, rewards, terminations, dict.fromkeys(outcomes, False), {agent: {} for agent in outcomes}

    def _play_on(self, latest: Reveal) -> None:
        """Play to the next question or the end, and show every seat the latest reveal."""
        while reveals := self._match.run():
            latest = reveals[-1]
        for view in self._views.values():
            view.now = latest

    def _observations(self) -> Observations:
        views = {agent: self._views[agent] for agent in self.agents}
        return {agent: observe(view, self._match.asks.get(view.seat)) for agent, view in views.items()}

    def _outcome(self, seat: int) -> float | None:
        """1 if the seat has won, 0 if it has drawn, -1 if it has lost, and None while it plays on."""
        game = self._match.game
        if game.result is None:
            return -1.0 if seat in game.out else None
        if game.result.places[seat] > 1:
            return -1.0
        return 1.0 if game.result.winner == seat else 0.0


def parallel_env(rules: str = "original", players: int = 2) -> WarEnv:
    """Make an environment for a variant, with any options after it, as in "tactical max-rounds=100".

    Raises ValueError for a game that it cannot play.
    """
    return WarEnv(rules, players)
