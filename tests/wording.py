"""For tests that games are named in words wherever they are shown."""

import re
from contextlib import suppress

from war_client.presenter.flows.house_rules import with_option
from war_game.errors import BadInput
from war_game.options import OPTIONS
from war_game.rules import VARIANTS

_ORDINARY_WORDS = {"jokers", "prisoners", "sums", "fractions"}
_HYPHENATED = [word for name, option in OPTIONS.items() for word in (name, *option.words) if "-" in str(word)]
_TYPED_ONLY = {*VARIANTS, *_HYPHENATED, "skat"} - _ORDINARY_WORDS - {"face-down"}
_AS_TYPED = re.compile(rf"\w=\w|\b({'|'.join(_TYPED_ONLY)})\b(?! table)|^(jokers|prisoners|sums|fractions)\b")


def assert_in_words(*lines):
    """Fail if a line has a setting, or a name or value that belongs on the command line."""
    for line in lines:
        assert not _AS_TYPED.search(line), line


def changed_games(variant):
    """A variant's rules, and then those with each option at each value in turn, or at its first ten."""
    rules = VARIANTS[variant].rules
    yield rules
    for name in rules.options():
        for value in OPTIONS[name].values[:10]:
            with suppress(BadInput):
                if (changed := with_option(rules, name, value)) != rules:
                    yield changed
