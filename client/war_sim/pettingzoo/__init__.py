"""War for reinforcement learning: a PettingZoo environment, and a strategy for what it trains. See docs/training.md."""

try:
    from war_sim.pettingzoo.encoding import ACTIONS, FEATURES, Observation, Policy
    from war_sim.pettingzoo.environment import parallel_env
except ModuleNotFoundError as error:
    raise ImportError(
        f'war_sim.pettingzoo needs {error.name}: in War\'s folder, run pip install ".[pettingzoo]".'
    ) from None

__all__ = ["ACTIONS", "FEATURES", "Observation", "Policy", "parallel_env"]
