"""A tournament's pairings, as lines and as a bracket."""

from collections.abc import Sequence

from msgspec import structs

from war_client.presenter.screen.slides import ROWS, split, with_animal
from war_client.presenter.screen_view import Column, Fed, Mark, PlayerLine, Slide
from war_game.names import rules_if_known
from war_game.rules import as_served
from war_protocol.club import MAX_ENTRANTS, Entrant, Pairing, Tournament
from war_words import Phrase, tr, tr_as

Match = tuple[PlayerLine, PlayerLine]
MATCHES = ROWS // 2
"""The most matches that fit in one column."""
_LAST_ROUNDS = {1: Phrase("Final"), 2: Phrase("Semi-finals"), 4: Phrase("Quarter-finals")}
"""By the number of pairings in the round."""


def label(entrant: Entrant) -> str:
    return with_animal(entrant.name, entrant.animal)


def pairings_of(tournament: Tournament, round: int) -> list[Pairing]:
    return [pairing for pairing in tournament.pairings if pairing.round == round][: MAX_ENTRANTS // 2]


def knockout_round_name(round: int, pairings: int) -> str:
    return _LAST_ROUNDS[pairings]() if pairings in _LAST_ROUNDS else tr("Knockout round {round}", round=round)


def match_of(tournament: Tournament, pairing: Pairing) -> Match:
    lines = [_side(tournament, pairing, side) for side in pairing.sides]
    if len(lines) == 2:
        return lines[0], lines[1]
    return (lines[0], PlayerLine()) if lines else (PlayerLine(note=tr("nobody")), PlayerLine())


def _side(tournament: Tournament, pairing: Pairing, side: int) -> PlayerLine:
    name = label(tournament.entrants[side])
    mark, note = _mark_and_note(tournament, pairing, side)
    if pairing.match_round and _is_maths(tournament):
        how_far, part_played = _how_far(tournament, pairing.match_round)
        return PlayerLine(name, note=note or how_far, mark=mark, share=part_played)
    if len(pairing.counts) != 2 or pairing.decision not in ("", "played") or _is_maths(tournament):
        return PlayerLine(name, note=note, mark=mark)
    count = pairing.counts[pairing.sides.index(side)]
    share = None if pairing.decision else round(count / max(1, sum(pairing.counts)), 2)
    return PlayerLine(name, note=note, figures=(str(count),), mark=mark, share=share)


def _how_far(tournament: Tournament, turn: int) -> tuple[str, float | None]:
    """Say how far a match has got, in words and as a share. It is the same for both players, whoever is ahead."""
    rules = rules_if_known(tournament.rules)
    if not (limit := rules and as_served(rules).max_rounds):
        return tr("turn {number}", number=turn), None
    turn = min(turn, limit)
    return tr("turn {number} of {limit}", number=turn, limit=limit), round(turn / limit, 2)


def _is_maths(tournament: Tournament) -> bool:
    """Whether a match's figures would tell the room how many sums a child got wrong."""
    rules = rules_if_known(tournament.rules)
    return rules is not None and rules.is_maths


def _mark_and_note(tournament: Tournament, pairing: Pairing, side: int) -> tuple[Mark, str]:
    if not pairing.decision:
        if not tournament.entrants[side].here:
            return "away", tr("away")
        return "", tr_as("a drawn match is played again", "replay") if pairing.draws else ""
    if side == pairing.winner:
        return "won", {"bye": tr_as("a round without a rival", "bye"), "lot": tr("by lot")}.get(pairing.decision, "")
    if pairing.decision == "forfeit":
        return "lost", tr("forfeit")
    if pairing.decision == "played" and not pairing.counts:
        return "", tr("not played")
    if pairing.winner is None:
        return "", tr_as("a match that nobody won", "draw")
    return "lost" if tournament.kind == "knockout" else "", ""


def each_player(tournament: Tournament) -> dict[int, PlayerLine]:
    """Give each entrant in this round one line on how it is going, for when there is no room to show rivals."""
    lines = {}
    for pairing in pairings_of(tournament, tournament.round):
        match = match_of(tournament, pairing)
        for side, (own, rival) in zip(pairing.sides, (match, match[::-1]), strict=False):
            score = "-".join((*own.figures, *rival.figures))
            if pairing.decision or own.mark:
                note = own.note or (tr("won") if own.mark == "won" else "")
            else:
                note = score or own.note
            lines[side] = structs.replace(own, note=note, figures=())
    return lines


def bracket(tournament: Tournament) -> list[Slide]:
    """Lay out a knockout from this round to the final.

    If this round is too long for one column, each slide has two wings that face each other, as far as the next round.
    """
    pairings = pairings_of(tournament, tournament.round)
    if len(pairings) > MATCHES:
        wings = split(pairings, MATCHES)
        return [Slide(_facing(tournament, wings[at : at + 2], len(pairings))) for at in range(0, len(wings), 2)]
    last_round = pairings_of(tournament, tournament.round - 1)  # shown too, or its last result would never be seen
    rounds = [last_round, pairings] if 0 < len(last_round) <= MATCHES else [pairings]
    matches = [[match_of(tournament, pairing) for pairing in round] for round in rounds]
    while len(matches[-1]) > 1:
        matches.append(_next_round(matches[-1]))
    first = tournament.round - len(rounds) + 1
    columns = []
    for round, each in enumerate(matches, first):
        fed_from: Fed = "" if round == first else "left"
        name = knockout_round_name(round, len(each))
        columns.append(Column(name, matches=tuple(each), fed_from=fed_from, minor=round != tournament.round))
    return [Slide(tuple(columns))]


def _facing(tournament: Tournament, wings: Sequence[Sequence[Pairing]], pairings: int) -> tuple[Column, ...]:
    columns: list[Column] = []
    sides: tuple[Fed, Fed] = "left", "right"
    for side, wing in zip(sides, wings, strict=False):
        matches = tuple(match_of(tournament, pairing) for pairing in wing)
        now = Column(knockout_round_name(tournament.round, pairings), matches=matches)
        name = knockout_round_name(tournament.round + 1, pairings // 2)
        then = Column(name, matches=tuple(_next_round(matches)), fed_from=side, minor=True)
        columns += [now, then] if side == "left" else [then, now]
    return tuple(columns)


def _next_round(matches: Sequence[Match]) -> list[Match]:
    """Pair up the winners so far, leaving empty places for matches that are not decided."""
    through = [next((PlayerLine(line.name) for line in match if line.mark == "won"), PlayerLine()) for match in matches]
    return list(zip(through[::2], through[1::2], strict=False))
