"""Learns to play `prisoners`, and then plays it as a strategy. See docs/training.md.

Train it with `python learner.py [GENERATIONS [SEED]]`, which saves learner.npy beside this file.
"""

import sys
from pathlib import Path

import numpy as np

from war_sim.pettingzoo import ACTIONS, FEATURES, Policy, parallel_env

WEIGHTS = Path(__file__).with_suffix(".npy")
HEIGHT = (np.arange(len(ACTIONS)) - 8) / 6  # a card's action is its rank, so this is -1 for a two and 1 for an ace


def best_action(weights, observation):
    """Score each card on a straight line, which depends on the question and on whether it is war."""
    numbers = observation["observation"]
    base, slope = weights[numbers[FEATURES["question"]].argmax(), int(numbers[FEATURES["at_war"]].item())]
    scores = base + slope * HEIGHT
    scores[0] = 0  # the default move, which a card has to beat
    return np.where(observation["action_mask"], scores, -np.inf).argmax()


def reward(env, weights, seed):
    """Play one match. The rival is given no action, so it makes the default moves."""
    observations, _ = env.reset(seed=seed)
    while env.agents:
        observations, rewards, *_ = env.step({"player_0": best_action(weights, observations["player_0"])})
    return rewards["player_0"]


def train(generations=8, seed=0):
    """The cross-entropy method: try many weights, and draw the next ones from around the best."""
    random = np.random.default_rng(seed)
    env = parallel_env("prisoners max-rounds=100")
    mean, spread = np.zeros((4, 2, 2)), 1
    for generation in range(generations):
        tries = random.normal(mean, spread, (40, *mean.shape))
        deals = random.integers(2**32, size=12)
        scores = [np.mean([reward(env, weights, deal) for deal in deals]) for weights in tries]
        best = tries[np.argsort(scores)[-8:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.2
        print(f"Generation {generation + 1}: mean reward {np.mean(scores):+.2f}")
    return mean


class Learner(Policy):
    def __init__(self):
        self.weights = np.load(WEIGHTS)

    def act(self, observation):
        return best_action(self.weights, observation)


if __name__ == "__main__":
    np.save(WEIGHTS, train(*map(int, sys.argv[1:])))
