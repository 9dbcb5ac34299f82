"""The form in which an option is described: the values that it takes, and all that people are told about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from war_words import Phrase, Plural, listed

YES_NO = (False, True)


@dataclass(frozen=True)
class Words:
    """What players are told about one value of an option. Any part may be left out."""

    name: Phrase | None = None
    """The value's name in the house-rules menu. A number needs none."""
    brief: Phrase | Plural | None = None
    """A few words for the line above the cards. `{count}` is the value, or `{numbers}` if it is several."""
    help: Phrase | Plural | None = None
    """Whole sentences for the Help page, with the same placeholder."""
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

    @property
    def takes_several(self) -> bool:
        """Whether its value is a tuple of any of the `values`, and not just one of them."""
        return isinstance(self.default, tuple)

    def words_for(self, value: object) -> Words:
        if value in self.words:
            return self.words[value]
        return Words(tag=self.other_words.tag) if value == self.default else self.other_words

    def value_name(self, value: object) -> str:
        name = self.words_for(value).name
        if name:
            return name()
        return listed(map(str, value)) if isinstance(value, tuple) else str(value)


def with_value(words: Phrase | Plural, value: Any) -> str:
    """Translate one part of an option's `Words`, and fill in the option's value."""
    if isinstance(words, Phrase) and isinstance(value, tuple):
        return words(numbers=listed(map(str, value)))
    return words(count=value)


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


def some_of(label: Phrase, question: Phrase, values: Sequence[int], words: Words, none: Words) -> Any:
    """Declare an option that takes any of these numbers, as a sorted tuple. By default it has `none` of them."""
    return _field(Option(label, question, values, (), {(): none}, words, ("war",)))


def _field(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})
