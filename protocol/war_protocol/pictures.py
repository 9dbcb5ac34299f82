"""The animals that stand for players, and the pictures from which their secrets are made."""

from typing import Annotated, NamedTuple

from msgspec import Meta

from war_words import Phrase


class Picture(NamedTuple):
    emoji: str
    word: Phrase


ANIMALS = {
    "fox": Picture("🦊", Phrase("fox")),
    "panda": Picture("🐼", Phrase("panda")),
    "tiger": Picture("🐯", Phrase("tiger")),
    "frog": Picture("🐸", Phrase("frog")),
    "koala": Picture("🐨", Phrase("koala")),
    "lion": Picture("🦁", Phrase("lion")),
    "penguin": Picture("🐧", Phrase("penguin")),
    "owl": Picture("🦉", Phrase("owl")),
    "rabbit": Picture("🐰", Phrase("rabbit")),
    "monkey": Picture("🐒", Phrase("monkey")),
    "bear": Picture("🐻", Phrase("bear")),
    "cat": Picture("🐈", Phrase("cat")),
    "dog": Picture("🐶", Phrase("dog")),
    "unicorn": Picture("🦄", Phrase("unicorn")),
    "turtle": Picture("🐢", Phrase("turtle")),
    "octopus": Picture("🐙", Phrase("octopus")),
    "whale": Picture("🐳", Phrase("whale")),
    "bee": Picture("🐝", Phrase("bee")),
    "butterfly": Picture("🦋", Phrase("butterfly")),
    "elephant": Picture("🐘", Phrase("elephant")),
    "horse": Picture("🐴", Phrase("horse")),
    "dolphin": Picture("🐬", Phrase("dolphin")),
    "ladybird": Picture("🐞", Phrase("ladybird")),
    "crab": Picture("🦀", Phrase("crab")),
    "duck": Picture("🦆", Phrase("duck")),
    "wolf": Picture("🐺", Phrase("wolf")),
    "mouse": Picture("🐁", Phrase("mouse")),
    "dragon": Picture("🐲", Phrase("dragon")),
    "hamster": Picture("🐹", Phrase("hamster")),
    "shark": Picture("🦈", Phrase("shark")),
}
"""The animals, by the name that is stored and sent. There are enough for a class to have one each."""

SECRET_PICTURES = {
    1: Picture("🍎", Phrase("apple")),
    2: Picture("🚗", Phrase("car")),
    3: Picture("⭐", Phrase("star")),
    4: Picture("🌳", Phrase("tree")),
    5: Picture("⚽", Phrase("ball")),
    6: Picture("🏠", Phrase("house")),
    7: Picture("🌙", Phrase("moon")),
    8: Picture("🎂", Phrase("cake")),
    9: Picture("🚀", Phrase("rocket")),
}
"""The pictures, by the number that is typed for each. No animal is among them, so a child cannot mix the two up."""

SECRET_LENGTH = 3
Pictures = Annotated[tuple[Annotated[int, Meta(ge=1, le=len(SECRET_PICTURES))], ...], Meta(max_length=SECRET_LENGTH)]
"""A player's secret: three of those numbers, in order, which may repeat. Empty if there is none."""


def emoji_of(animal: str) -> str:
    """An animal's emoji. It is empty for no animal, or for one from a newer release."""
    return ANIMALS[animal].emoji if animal in ANIMALS else ""
