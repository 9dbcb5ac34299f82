"""The simulator: the real engine with no network. `simulate` is its Python API; see docs/bots.md."""

from war_sim.api import Matches, simulate

__all__ = ["Matches", "simulate"]
