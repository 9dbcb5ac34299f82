"""Pupils with long histories, for the tests and the benchmark of progress."""

import random
from collections import Counter
from datetime import date, timedelta
from itertools import combinations_with_replacement

from war_game.cards import HIGHEST_NUMBER
from war_game.war import maths
from war_protocol.club import Tally
from war_protocol.progress import LATEST_ANSWERS, Day, Fact
from war_protocol.wire import pack
from war_server.club import history
from war_server.club.players import Player, Score
from war_server.club.sums import Sums

LAST_DAY = date(2027, 1, 31)


def pupil(name, days, every=1):
    """A player and their history. They have met every fact, and played once in `every` days, on so many days.

    Their totals have nine matches more, from before those days.
    """
    luck = random.Random(name)
    facts = []
    for operation in maths.OPERATIONS:
        for smaller, larger in combinations_with_replacement(range(1, HIGHEST_NUMBER + 1), 2):
            answers = [luck.random() < 0.85 for _ in range(13)]
            latest = tuple(answers[-LATEST_ANSWERS:])
            facts.append(Fact(operation, smaller, larger, sum(answers), answers.count(False), latest))
    dates = [LAST_DAY - timedelta(days=every * ago) for ago in reversed(range(days))]
    played = tuple(Day(each.isoformat(), 2, luck.randint(0, 2), 40, luck.randint(30, 40)) for each in dates)
    kept = sum(played, Day())
    written = [maths.written(*fact.key) for fact in facts]
    missed = tuple(Counter(luck.choices(written, k=kept.answered - kept.right + 20)).most_common())
    ever = Score(Tally(kept.played + 9, kept.won + 4), Sums(kept.answered + 180, missed))
    player = Player(luck.randbytes(8).hex(), name, ever=ever, day=played[-1].date, animal="owl")
    return player, history.History(played, tuple(facts))


def progress_of(name, days, every=1):
    return history.progress(*pupil(name, days, every))


def store_pupils(store, names, days):
    """Put such pupils in a database. The first device to ask for one's name becomes them."""
    rows = {}
    for name in names:
        player, kept = pupil(name, days)
        rows[player.id] = pack(player)
        rows[history.HISTORY_PREFIX + player.id] = pack(kept)
    store.commit([], [], 0, rows)
