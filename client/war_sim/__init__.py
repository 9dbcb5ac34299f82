"""The simulator: the real engine with no network."""
