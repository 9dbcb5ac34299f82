"""The form in which an option is described: the values that it takes, and all that people are told about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from war_words import Phrase, Plural

YES_NO = (False, True)


@dataclass(frozen=True)
class Words:
    """What players are told about one value of an option. Any part may be left out."""

    name: Phrase | None = None
    """The value's name in the house-rules menu. A number needs none."""
    brief: Phrase | Plural | None = None
    """A few words for the line above the cards. `{count}` is the value, if that is a number."""
    help: Phrase | Plural | None = None
    """Whole sentences for the Help page, with the same `{count}`."""
    why: Phrase | None = None
    """The reason to give when the option makes the card `{best}` win, where `{beaten}` would have won without it."""
    tag: Phrase | Plural | None = None
    """Two or three words to follow a game's name, as in "Adding, up to 5", when this is the one option changed."""


@dataclass(frozen=True)
class Option:
    """The description of one option."""

    label: Phrase
    question: Phrase
    """What the option decides. The house-rules menu asks it, and `--help` prints it."""
    values: Sequence[Any]
    default: Any
    words: Mapping[Any, Words]
    """The words for each value that has its own."""
    other_words: Words
    """The words for every other value. The default takes only their `tag`."""
    games: Sequence[str]
    """The games in which the option can be set: "war", "casino" or both."""

    def words_for(self, value: object) -> Words:
        if value in self.words:
            return self.words[value]
        return Words(tag=self.other_words.tag) if value == self.default else self.other_words

    def value_name(self, value: object) -> str:
        name = self.words_for(value).name
        return name() if name else str(value)


def yes_or_no(
    label: Phrase,
    question: Phrase,
    brief: Phrase,
    help: Phrase | None = None,
    why: Phrase | None = None,
    games: Sequence[str] = ("war",),
) -> Any:
    """Declare an option that is off by default. `brief`, `help` and `why` are its `Words` while it is on."""
    words = {False: Words(Phrase("no")), True: Words(Phrase("yes"), brief, help, why)}
    return _field(Option(label, question, YES_NO, False, words, Words(), games))


def one_of(label: Phrase, question: Phrase, words: Mapping[Any, Words], games: Sequence[str] = ("war",)) -> Any:
    """Declare an option whose values are the keys of `words`. The first is the default."""
    values = tuple(words)
    return _field(Option(label, question, values, values[0], words, Words(), games))


def number(
    label: Phrase,
    question: Phrase,
    values: Sequence[Any],
    default: int,
    words: Words,
    special: Mapping[Any, Words] | None = None,
    games: Sequence[str] = ("war",),
) -> Any:
    """Declare an option that takes a number. Its values share `words`, except for those that `special` lists."""
    return _field(Option(label, question, values, default, special or {}, words, games))


def _field(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})
