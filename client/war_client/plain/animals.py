"""Players' animals in words, since a screen reader or a pipe may make nothing of an emoji."""

from war_protocol.pictures import ANIMALS
from war_words import tr


def animal_word(emoji: str) -> str:
    """The word for an animal's emoji, or "" for any other."""
    return next((animal.word() for animal in ANIMALS.values() if animal.emoji == emoji), "")


def with_animal(name: str, emoji: str) -> str:
    word = animal_word(emoji)
    return tr("{name} ({animal})", name=name, animal=word) if word and word != name else name
