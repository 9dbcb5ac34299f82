"""The emoji that stand for the people and bots at a table."""

from war_protocol.messages import Sitter
from war_protocol.pictures import emoji_of

ROBOT = "🤖"
NO_ANIMAL = "🙂"
"""Stands for someone who has no animal, such as a guest, where a face is needed."""


def animal_of(sitter: Sitter) -> str:
    """A sitter's animal, or a robot for one of the house's bots. It is "" for anyone else who has none."""
    return ROBOT if sitter.state == "house" else emoji_of(sitter.animal)
