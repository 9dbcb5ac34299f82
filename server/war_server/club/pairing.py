"""Who meets whom. Players are ids, and one alone in a pair has a bye."""

from collections.abc import Container, Sequence

BYE = ""
Pair = tuple[str, str]


def first_knockout_round(players: Sequence[str]) -> list[list[str]]:
    """All the byes come now, so nobody has two. They are spread out, so that few meet another who had one."""
    pairs = 1 << (len(players) - 1).bit_length() - 1
    byes, waiting = 2 * pairs - len(players), list(reversed(players))
    has_bye = [(index + 1) * byes // pairs > index * byes // pairs for index in range(pairs)]
    return [[waiting.pop()] if bye else [waiting.pop(), waiting.pop()] for bye in has_bye]


def most_league_rounds(players: int) -> int:
    return players if players % 2 else players - 1


def league_round(players: Sequence[str], played: int, met: Container[frozenset[str]]) -> list[list[str]]:
    """No two meet again. The bye is a player too, so nobody has a second while another way is open.

    With the same players all along, this is a round robin, which can go on until everyone has met everyone.
    """
    field = [*players, BYE] if len(players) % 2 else list(players)
    planned = _round_robin(field, played)
    pairs = [pair for pair in planned if frozenset(pair) not in met]
    spare = [player for pair in planned if frozenset(pair) in met for player in pair]
    alone: list[Pair] = []
    while spare:
        player = spare.pop()
        if not _fit_in(player, spare, pairs, met):
            alone.append((player, BYE))
    sides = [[player for player in pair if player != BYE] for pair in (*pairs, *alone)]
    return sorted(filter(None, sides), key=len, reverse=True)


def _round_robin(field: list[str], played: int) -> list[Pair]:
    """The last keeps its place, and the rest move round by one each time."""
    *circle, last = field
    turn = played % len(circle)
    order = [*circle[turn:], *circle[:turn], last]
    return [(order[index], order[-1 - index]) for index in range(len(order) // 2)]


def _fit_in(player: str, spare: list[str], pairs: list[Pair], met: Container[frozenset[str]]) -> bool:
    """Pair a player with another who is spare, or split a pair between them.

    One or the other always works while nobody has met more than half the field.
    """
    for other in spare:
        if frozenset((player, other)) not in met:
            spare.remove(other)
            pairs.append((player, other))
            return True
    for other in spare:
        for pair in pairs:
            for first, second in (pair, pair[::-1]):
                if frozenset((player, first)) not in met and frozenset((other, second)) not in met:
                    spare.remove(other)
                    pairs.remove(pair)
                    pairs += [(player, first), (other, second)]
                    return True
    return False
