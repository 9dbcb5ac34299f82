"""The view of the cards: each seat, and the pot or the house between them."""

from collections.abc import Callable, Collection, Sequence

from msgspec import structs

from war_client.presenter import sentences, sums
from war_client.presenter.card_names import card_sign
from war_client.presenter.faces import NO_ANIMAL
from war_client.presenter.rules_summary import heading, surprise
from war_client.presenter.table.playback import LANDED, TURN, Playback
from war_client.presenter.view import (
    Crossing,
    FeltView,
    Gain,
    HouseView,
    PotView,
    SeatView,
    Status,
    SumView,
    TableNumber,
)
from war_game.cards import Card
from war_game.casino import STARTING_CHIPS
from war_game.events import Reveal
from war_game.rules import Rules
from war_words import tr, tr_as, trn

MOST_LAID = 40
_CHIP_SIGNS = {"won": 1, "tie_won": 1, "lost": -1, "tie_lost": -1, "surrendered": -1}


def felt_view(
    playback: Playback,
    rules: Rules,
    names: Sequence[str],
    you: int | None,
    status: Callable[[int], Status | None],
    animal: Callable[[int], str] = lambda seat: "",
    private: Collection[int] = (),
) -> FeltView:
    """Describe the reveal on show. `private` has the seats whose wrong answers are not for this screen."""
    seats = [
        _seat(playback, rules, seat, name, you, status(seat), animal(seat), seat in private)
        for seat, name in enumerate(names)
    ]
    beat = playback.beat if playback.war else None
    pot = house = None
    if rules.game == "casino":
        house = HouseView(tr("The house"), _house_card(playback, you), tr("TIE!") if playback.now.at_war else "")
    else:
        pot = _pot(playback, rules, names, you, [seat.animal or NO_ANIMAL for seat in seats])
    return FeltView(
        tuple(seats),
        pot,
        house,
        beat,
        heading(rules).in_brief,
        playback.turned.round,
        rules.cards_up,
        numbers=rules.has_numbers,
        has_sums=rules.is_maths,
        number=_table_number(playback, rules) if rules.tables else None,
        crossings=_crossings(playback),
    )


def _table_number(playback: Playback, rules: Rules) -> TableNumber | None:
    """The number for the cards that were last turned. A card that stands was multiplied by an earlier one."""
    if playback.chant or playback.rescues_on_show:
        return None
    turned = playback.turned
    pairs = (sums.pair(turned, seat) for seat in range(len(turned.cards)) if seat not in playback.standing)
    return sums.table_number(rules, next(filter(None, pairs), ()))


def _crossings(playback: Playback) -> tuple[Crossing, ...]:
    if not playback.rescue or playback.rescue_step == LANDED:
        return ()
    return tuple(Crossing(*rescue, playback.rescue_step / LANDED) for rescue in playback.rescues_on_show)


def as_last_round(felt: FeltView) -> FeltView:
    """Label the cards on the table, so that nobody takes them for those of the round being asked about."""
    seats = (structs.replace(seat, laid_when=tr("Last round")) if seat.laid else seat for seat in felt.seats)
    return structs.replace(felt, seats=tuple(seats))


def while_others_are_asked(felt: FeltView, now: Reveal) -> FeltView:
    """Return the table as a watcher sees it during a question. The table's number is secret until the reveal."""
    if now.at_war:
        return structs.replace(felt, number=None)
    pot = PotView("held", tr("Everyone is working out a sum"), 0) if felt.has_sums else felt.pot
    return as_last_round(structs.replace(felt, pot=pot, number=None))


def holding(rules: Rules, count: int) -> str:
    """Label a seat's count of cards or chips."""
    if rules.game == "casino":
        return trn("{count} chip", "{count} chips", count)
    return trn("{count} card", "{count} cards", count)


def _seat(
    playback: Playback,
    rules: Rules,
    seat: int,
    name: str,
    you: int | None,
    status: Status | None,
    animal: str,
    private: bool,
) -> SeatView:
    now = playback.now
    casino = rules.game == "casino"
    out = seat in now.out
    count = now.counts[seat]
    if out and not (status and status.kind == "left"):
        status = Status("out", tr_as("seat", "out"))
    elif seat in now.sitting_out and now.at_war and not (status and status.kind in ("away", "left")):
        status = Status("sitting_out", tr_as("seat", "sits out"))
    won = playback.war is None and playback.turned.winner == seat and not (out or playback.rescues_on_show)
    gain = _pot_gained(rules, playback.turned) if won else _rescue_gained(playback, seat)
    if casino and playback.war is None:
        gain = _chips_gained(playback, seat, _house_card(playback, you))
    fair_share = STARTING_CHIPS if casino else _cards_in_play(now) / len(now.counts)
    return SeatView(
        name=name,
        you=seat == you,
        status=status,
        out=out,
        count=count,
        count_text=holding(rules, count),
        score_text=_score(rules, now, seat),
        thickness=min(1000, round(500 * count / fair_share)) / 1000,
        laid=tuple(playback.laid[seat][-MOST_LAID:]),
        won=won,
        gain=gain,
        prisoners=tuple(sorted(now.prisoners[seat], reverse=True)) if now.prisoners else (),
        staked=playback.staked[seat],
        staked_text=_fate_of_staked(playback, seat) if playback.staked[seat] else "",
        sum=_sum(playback, rules, seat, private) if rules.is_maths else None,
        animal=animal,
    )


def _sum(playback: Playback, rules: Rules, seat: int, private: bool) -> SumView | None:
    return None if playback.chant else sums.sum_view(rules, playback.turned, seat, seat in playback.standing, private)


def _pot_gained(rules: Rules, reveal: Reveal) -> Gain:
    """What a pot adds to the figure that decides the match: a point, or its cards."""
    return Gain(f"★ +{1 if rules.for_points else reveal.pot}")


def _rescue_gained(playback: Playback, seat: int) -> Gain | None:
    """How many cards a seat gets or gives in the rescues on show, if it has a part in them."""
    if not (rescues := playback.rescues_on_show):
        return None
    got = sum(count for _, taker, count in rescues if taker == seat)
    given = sum(count for giver, _, count in rescues if giver == seat)
    if got:
        return Gain(trn("gets {count}", "gets {count}", got))
    return Gain(trn("gives {count}", "gives {count}", given)) if given else None


def _score(rules: Rules, now: Reveal, seat: int) -> str:
    if rules.for_points:
        return trn("{count} point", "{count} points", now.points[seat] if now.points else 0)
    if rules.wars_to_win:
        won = now.wars_won[seat] if now.wars_won else 0
        return trn("{won} of {count} war", "{won} of {count} wars", rules.wars_to_win, won=won)
    return trn("{count} won", "{count} won", now.scores[seat]) if now.scores else ""


def _fate_of_staked(playback: Playback, seat: int) -> str:
    count = playback.staked[seat]
    if playback.war or playback.turned.winner is None:
        return trn("top card at stake", "{count} top cards at stake", count)
    if playback.turned.winner == seat:
        return trn("top card kept", "{count} top cards kept", count)
    return trn("top card lost", "{count} top cards lost", count)


def _cards_in_play(now: Reveal) -> int:
    in_the_pot = now.pot if now.winner is None else 0
    return max(1, sum(now.counts) + sum(now.scores) + in_the_pot)


def _house_card(playback: Playback, you: int | None) -> Card:
    """The house's card to show: the one that the reader played against, even after another seat's war."""
    if you is not None and playback.against[you]:
        return playback.against[you]
    return playback.turned.house


def _chips_gained(playback: Playback, seat: int, house_card: Card) -> Gain | None:
    """What a seat has won or lost in this round. It names the house's card if that is not the one on show."""
    notes = [note for note in playback.notes if note.seat == seat]
    if not notes:
        return None
    if notes[-1].kind == "tied":
        return Gain(tr("tie"))
    chips = sum(_CHIP_SIGNS.get(note.kind, 0) * note.count for note in notes)
    text = f"{chips:+}"
    if (against := playback.against[seat]) and against != house_card:
        text = tr("{chips} vs {card}", chips=text, card=card_sign(against))
    return Gain(text, loss=chips < 0)


def _in_the_pot(reveal: Reveal) -> str:
    return trn("{count} card in the pot", "{count} cards in the pot", reveal.pot)


def pot_left_over(reveal: Reveal) -> PotView | None:
    """The cards that wait in the middle for the next round's winner, such as those of a player who has resigned."""
    return PotView("held", _in_the_pot(reveal), reveal.pot) if reveal.pot and reveal.winner is None else None


def _pot(
    playback: Playback, rules: Rules, names: Sequence[str], you: int | None, faces: Sequence[str]
) -> PotView | None:
    now = playback.now
    turned = playback.turned
    if playback.war:
        if playback.beat < TURN:
            return PotView("war", playback.chant, now.pot)
        return PotView("stakes", tr("And what was at stake?"), now.pot)
    if rescues := playback.rescues_on_show:
        gifts = [_gift(giver, taker, count, names, you) for giver, taker, count in rescues]
        text = " ".join([tr("Rescue!"), "\n".join(gifts)])
        pictures = tuple(f"{faces[giver]}🎁→{faces[taker]}" for giver, taker, _ in rescues)
        return PotView("rescue", text, sum(count for _, _, count in rescues), pictures=pictures)
    why = surprise(rules, turned)
    if now.at_war:
        return PotView("war", f"{sentences.war_title(now.wars).upper()}   {_in_the_pot(now)}", now.pot, why)
    if now is not turned and (left_over := pot_left_over(now)):
        return left_over
    if turned.winner is not None:
        text = _who_takes(rules, turned.pot, names, turned.winner, you)
        return PotView("taken", text, turned.pot, why, (faces[turned.winner],))
    if now.pot:
        return PotView("held", _in_the_pot(now), now.pot, why)
    return PotView("held", why, 0) if why else None


def _who_takes(rules: Rules, pot: int, names: Sequence[str], winner: int, you: int | None) -> str:
    name = names[winner]
    if rules.for_points and winner == you:
        return trn("You take {count} card: +1 point", "You take {count} cards: +1 point", pot)
    if rules.for_points:
        return trn("{name} takes {count} card: +1 point", "{name} takes {count} cards: +1 point", pot, name=name)
    if winner == you:
        return trn("You take {count} card", "You take {count} cards", pot)
    return trn("{name} takes {count} card", "{name} takes {count} cards", pot, name=name)


def _gift(giver: int, taker: int, count: int, names: Sequence[str], you: int | None) -> str:
    if taker == you:
        return trn("{giver} gives you {count} card.", "{giver} gives you {count} cards.", count, giver=names[giver])
    if giver == you:
        return trn("You give {name} {count} card.", "You give {name} {count} cards.", count, name=names[taker])
    return trn(
        "{giver} gives {name} {count} card.",
        "{giver} gives {name} {count} cards.",
        count,
        giver=names[giver],
        name=names[taker],
    )
