"""Who meets whom. Players are ids, and one alone in a pair has a bye."""

from collections.abc import Mapping, Sequence

from war_server.club.matching import ALONE, maximum_matching

Rivals = Mapping[str, set[str]]
"""For each player, those whom they have been paired with."""


def first_knockout_round(players: Sequence[str]) -> list[list[str]]:
    """Pair a knockout's first round, which has all its byes. They are spread out, so that few who have one meet."""
    pairs = 1 << ((len(players) - 1).bit_length() - 1)  # half the next power of two
    byes, waiting = 2 * pairs - len(players), list(reversed(players))
    has_bye = [(index + 1) * byes // pairs > index * byes // pairs for index in range(pairs)]
    return [[waiting.pop()] if bye else [waiting.pop(), waiting.pop()] for bye in has_bye]


def most_league_rounds(players: int) -> int:
    return players if players % 2 else players - 1


def has_new_pair(players: set[str], rivals: Rivals) -> bool:
    """Whether any two of these players have yet to meet."""
    return any(players - rivals[player] - {player} for player in players)


def league_round(players: Sequence[str], played: int, rivals: Rivals, byes: Mapping[str, int]) -> list[list[str]]:
    """Pair as many players as possible with someone new. The rest have byes, which go to those who have had fewest.

    With the same players all along, this is a round robin, which can go on until everyone has met everyone.
    """
    strangers = _strangers(players, rivals)
    planned = [(one, other) for one, other in _round_robin(len(players), played) if other in strangers[one]]
    mates = maximum_matching(strangers, planned, priority=[byes[player] for player in players])
    pairs = [[players[index], players[mate]] for index, mate in enumerate(mates) if index < mate]
    return pairs + [[players[index]] for index, mate in enumerate(mates) if mate == ALONE]


def pairs_to_add(pairs: Sequence[Sequence[str]], unpaired: Sequence[str], rivals: Rivals) -> list[list[str]]:
    """The new pairs that leave as few of the `unpaired` as possible without a match.

    One of the existing `pairs` is split only if that helps, and then both its players are in new pairs.
    """
    players = [*unpaired, *(player for pair in pairs for player in pair)]
    existing = [(index, index + 1) for index in range(len(unpaired), len(players), 2)]
    mates = maximum_matching(_strangers(players, rivals), existing, priority=[0] * len(players))
    new = [(index, mate) for index, mate in enumerate(mates) if index < mate and (index, mate) not in existing]
    return [[players[index], players[mate]] for index, mate in new]


def _strangers(players: Sequence[str], rivals: Rivals) -> list[list[int]]:
    """For each player, the indexes of those whom they have yet to meet."""
    return [
        [index for index, other in enumerate(players) if other != player and other not in rivals[player]]
        for player in players
    ]


def _round_robin(players: int, played: int) -> list[tuple[int, int]]:
    """One round's pairs, by index. The last place is fixed, and the rest move round by one each time.

    With an odd number of players the last place is empty, so its pair names an index that nobody has.
    """
    last = most_league_rounds(players)
    order = [(played + index) % last for index in range(last)] + [last]
    return [(order[index], order[-1 - index]) for index in range(len(order) // 2)]
