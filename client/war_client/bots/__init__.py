"""Strategies at work: loading them from users' files, and playing them through a session."""
