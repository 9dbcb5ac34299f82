"""A language in which nothing looks like English, so that any English word on a screen is one that was missed."""

import re
from gettext import NullTranslations

CODE_FIELDS = {"alias", "id", "type", "kind", "stage", "keys", "flip", "code", "mark", "fed_from"}
"""The fields of a view that hold an id or a code."""


class Marking(NullTranslations):
    """Puts each word of a sentence into Cyrillic, so that an English word that fills a placeholder still shows."""

    def gettext(self, sentence):
        return re.sub(r"(\{.*?\})|[A-Za-z]+", lambda found: found[1] or "\N{CYRILLIC SMALL LETTER ZHE}", sentence)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, meaning, words):
        return self.gettext(words)


def texts(value):
    """Yield every text that a view shows, given the view as built-in types."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from texts([each for field, each in value.items() if field not in CODE_FIELDS])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from texts(each)
