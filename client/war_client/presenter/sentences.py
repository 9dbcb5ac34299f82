"""A match told in sentences: what happened in each reveal."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from war_client.presenter import sums
from war_client.presenter.card_names import card_name, card_sign
from war_client.session.session import Session
from war_game.cards import TWO, rank
from war_game.events import Note, Reveal
from war_game.rules import Rules
from war_game.war import maths
from war_game.war.board import Board
from war_game.war.rescue import rescues
from war_protocol.messages import LONGEST_MATCH
from war_words import Phrase, Plural, listed, tr, tr_as, trn

_NOTES: dict[str, Phrase | Plural] = {
    "two": Phrase("{name} turns a 2, and that means war."),
    "short": Plural(
        "{name} has only {count} card left, so the last one goes face up.",
        "{name} has only {count} cards left, so the last one goes face up.",
    ),
    "price": Plural("This war takes {count} card each.", "This war takes {count} cards each."),
    "unopposed": Phrase("{name} is the only one left in the war."),
    "unbreakable": Phrase("Nobody in the tie has a card left to break it."),
    "cannot_pay": Phrase("{name} has too few cards for the war, and is out."),
    "restart": Phrase("{name} has too few cards for the war, so all the cards are dealt again."),
    "reload": Plural(
        "{name} has too few cards for the war, so {other} hands over {count} card.",
        "{name} has too few cards for the war, so {other} hands over {count} cards.",
    ),
    "short_draw": Phrase("{name} has too few cards for the war, so the match is a draw."),
    "split": Phrase("The tie cannot be broken, so everyone scores their own cards."),
    "rescue": Plural(
        "{name} has run out of cards, so {other} hands over {count} card.",
        "{name} has run out of cards, so {other} hands over {count} cards.",
    ),
    "underdog": Phrase("{name} had a jack face down, and steals the war from {other}!"),
    "consolation": Plural(
        "{name} lost the war, and takes the {count} card that began it.",
        "{name} lost the war, and takes the {count} cards that began it.",
    ),
    "prisoner": Phrase("{name} plays a prisoner: {card}."),
    "captured": Phrase("{name} takes a prisoner: {card}."),
    "out": Phrase("{name} has no cards left, and is out."),
    "resigned": Phrase("{name} resigns."),
    "forfeited": Phrase("The server takes {name} out of the match, as a forfeit."),
    "won": Plural("{name} wins {count} chip.", "{name} wins {count} chips."),
    "lost": Plural("{name} loses {count} chip.", "{name} loses {count} chips."),
    "tie_won": Plural("{name} wins {count} chip on the tie bet!", "{name} wins {count} chips on the tie bet!"),
    "tie_lost": Plural("{name} loses a tie bet of {count} chip.", "{name} loses a tie bet of {count} chips."),
    "tied": Phrase("{name} ties with the house!"),
    "surrendered": Plural("{name} surrenders {count} chip.", "{name} surrenders {count} chips."),
    "broke": Phrase("{name} cannot bet any more, and is out."),
    "finish_early": Phrase("Everyone has agreed to finish early."),
    "time_called": Phrase("Time is up: the host has ended the match."),
    "new_shoe": Phrase("The shoe was shuffled."),
}
"""The sentence for each kind of note that the engine attaches to a reveal."""
DEPARTURES = ("resigned", "forfeited")
"""The kinds of note for a seat that leaves the match without being beaten."""
_TOLD_LAST = ("out", "consolation", "rescue")
"""The kinds of note that follow from who took the pot, and so are told after it."""


def chant(rules: Rules, war: Reveal) -> tuple[str, ...]:
    """The beats that are called out in a war, five at most. They count the cards laid, with those that will turn.

    With three face down and one face up, that is "One, two, three, four, I declare war!"
    """
    count = max(war.down) + rules.cards_up if any(war.down) else 0
    numbers = [tr_as("chant", "One,"), tr_as("chant", "two,"), tr_as("chant", "three,"), tr_as("chant", "four,")]
    if count > len(numbers):
        numbers[-1] = trn("{count} in all,", "{count} in all,", count)
    return *numbers[:count], tr_as("chant", "I declare war!")


def why_offline(session: Session) -> str:
    """Say why there is no connection. The session goes on trying either way, in case the host starts again."""
    if session.server_has_stopped:
        return tr("The host has stopped War. Wait for it to start again, or leave.")
    return tr("The connection was lost. Reconnecting...")


def war_title(wars: int) -> str:
    """Announce a war, given how many there have been in this round."""
    if wars <= 1:
        return tr("War!")
    if wars == 2:
        return tr("Double war!")
    if wars == 3:
        return tr("Triple war!")
    return tr("War number {number}!", number=wars)


def put_aside(rules: Rules, seats: int) -> str:
    """Say how many cards are left out of the deal because they cannot be shared equally, if any are."""
    count = len(Board(rules, seats, key=bytes(32)).unused)
    if not count:
        return ""
    return trn(
        "{count} card is put aside, so that everyone starts with the same number.",
        "{count} cards are put aside, so that everyone starts with the same number.",
        count,
    )


def narrate(
    rules: Rules,
    reveal: Reveal,
    names: Sequence[str],
    spoken: bool,
    reasons: Iterable[str] = (),
    staked: Sequence[int] = (),
    standing: Collection[int] = (),
    private: Collection[int] = (),
) -> Iterator[str]:
    """Tell what happened in a reveal. With `spoken` the cards are named too, for someone who cannot see them.

    `reasons` say why the best card won. `staked` is how many top cards each seat has risked by playing prisoners.
    `standing` has the seats that had nothing to lay, whose sums are those of an earlier reveal.
    `private` has the seats whose mistakes are not for this reader.
    """
    if spoken and any(reveal.down):
        yield " ".join(chant(rules, reveal))
    if reveal.second:
        yield from _answers(rules, reveal, names, spoken, standing, private)
    elif spoken:
        yield from _cards_turned(rules, reveal, names)
    yield from reasons
    if reveal.at_war and reveal.cards and not reveal.house:
        if not any(note.kind == "two" for note in reveal.notes):
            yield tr("A tie.")
        yield war_title(reveal.wars)
    if spoken and reveal.stakes:
        yield from _cards_laid_face_down(rules, reveal, names)
    if reveal.notes:
        yield from _notes_before_the_pot(rules, reveal, names, spoken)
    if reveal.at_war and reveal.cards and reveal.sitting_out:
        yield _who_fights(reveal, names)
    if reveal.winner is not None:
        yield _pot_taken(reveal, names[reveal.winner])
        if rules.for_points:
            yield tr("That is a point for {name}.", name=names[reveal.winner])
    if reveal.cards and any(staked):
        yield from (_top_cards_at_stake(reveal, seat, names[seat], count) for seat, count in enumerate(staked) if count)
    if reveal.notes:
        yield from _notes_after_the_pot(rules, reveal, names, spoken)


def _notes_before_the_pot(rules: Rules, reveal: Reveal, names: Sequence[str], spoken: bool) -> Iterator[str]:
    for note in reveal.notes:
        if note.kind in _NOTES and note.kind not in _TOLD_LAST:
            yield _note(rules, note, reveal, names, spoken)
    if reveal.pot and any(note.kind in DEPARTURES for note in reveal.notes):
        yield trn("The pot now holds {count} card.", "The pot now holds {count} cards.", reveal.pot)


def _notes_after_the_pot(rules: Rules, reveal: Reveal, names: Sequence[str], spoken: bool) -> Iterator[str]:
    for note in reveal.notes:
        if note.kind in _TOLD_LAST:
            yield _note(rules, note, reveal, names, spoken)
    for seat in dict.fromkeys(seat for giver, taker, _ in rescues(reveal) for seat in (taker, giver)):
        yield trn(
            "{name} now has {count} card.", "{name} now has {count} cards.", reveal.counts[seat], name=names[seat]
        )


def _cards_turned(rules: Rules, reveal: Reveal, names: Sequence[str]) -> Iterator[str]:
    for seat, card in enumerate(reveal.cards):
        if card:
            yield tr("{name}: {card}.", name=names[seat], card=card_name(card, rules.has_numbers))
    if reveal.house:
        yield tr("House: {card}.", card=card_name(reveal.house))


def _cards_laid_face_down(rules: Rules, reveal: Reveal, names: Sequence[str]) -> Iterator[str]:
    for seat, cards in enumerate(reveal.stakes):
        if cards:
            said = ", ".join(card_name(card, rules.has_numbers) for card in cards)
            yield tr("{name} had laid face down: {cards}.", name=names[seat], cards=said)


def _answers(
    rules: Rules,
    reveal: Reveal,
    names: Sequence[str],
    spoken: bool,
    standing: Collection[int],
    private: Collection[int],
) -> Iterator[str]:
    """Tell how each seat's sum went. Right answers are only spoken, since the table already shows them."""
    for seat, name in enumerate(names):
        if not (cards := sums.pair(reveal, seat)):
            continue
        fact = sums.fact(rules, cards, spoken)
        value = maths.value(rules, cards)
        answer = reveal.answers[seat]
        if seat in private and not maths.is_right(answer, value):
            if spoken:
                yield tr("The sum for {name}: {fact}.", name=name, fact=fact)
        elif answer is None:
            yield tr("{name} gave no answer: {fact}.", name=name, fact=fact)
        elif maths.is_right(answer, value):
            if spoken and rules.for_points and seat not in standing:
                yield tr("{name} is right, and gets a point: {fact}.", name=name, fact=fact)
            elif spoken:
                yield tr("{name} is right: {fact}.", name=name, fact=fact)
        elif sums.is_equal_fraction(answer, value):
            yield tr("Good try, {name}: {fact} in lowest terms.", name=name, fact=fact)
        else:
            yield tr(
                "Good try, {name}: {fact}, not {answer}.", name=name, fact=fact, answer=sums.number(answer, spoken)
            )


def _who_fights(reveal: Reveal, names: Sequence[str]) -> str:
    fighters = [name for seat, name in enumerate(names) if seat not in (*reveal.out, *reveal.sitting_out)]
    return trn("Only {names} fights it.", "Only {names} fight it.", len(fighters), names=listed(fighters))


def _pot_taken(reveal: Reveal, name: str) -> str:
    if reveal.wars:
        return trn(
            "{name} wins the war and takes {count} card.",
            "{name} wins the war and takes {count} cards.",
            reveal.pot,
            name=name,
        )
    return trn("{name} takes {count} card.", "{name} takes {count} cards.", reveal.pot, name=name)


def _top_cards_at_stake(reveal: Reveal, seat: int, name: str, count: int) -> str:
    if reveal.winner is None:
        return trn(
            "{name} has the top card at stake too.", "{name} has {count} top cards at stake too.", count, name=name
        )
    if reveal.winner == seat:
        return trn("{name} gets the top card back.", "{name} gets {count} top cards back.", count, name=name)
    return trn(
        "{name} also loses the top card at stake.", "{name} also loses {count} top cards at stake.", count, name=name
    )


def _note(rules: Rules, note: Note, reveal: Reveal, names: Sequence[str], spoken: bool) -> str:
    name = names[note.seat or 0]
    if note.kind == "two" and len(twos := _seats_that_turned_twos(note, reveal)) > 1:
        return tr("{names} each turn a 2, and that means war.", names=listed(names[seat] for seat in twos))
    if note.kind == "split" and rules.rescue:
        return tr("Everyone takes back their own cards.")
    if note.kind == "short_draw" and rules.for_points:
        return tr("{name} has too few cards for the war, so the match ends here.", name=name)
    if note.kind == "short" and rules.cards_up > 1 and note.count:
        return trn(
            "{name} has only {count} card left, so the last two go face up.",
            "{name} has only {count} cards left, so the last two go face up.",
            note.count,
            name=name,
        )
    if note.kind == "short" and rules.cards_up > 1:
        return tr("{name} has no cards left, so those last two cards must stand.", name=name)
    if note.kind == "short" and not note.count:
        return tr("{name} has no cards left, so that last card must stand.", name=name)
    if note.kind == "surrendered" and reveal.cards and reveal.cards[note.seat or 0]:  # at the tie itself, unasked
        return trn(
            "{name} ties, but has too few chips for a war, and so surrenders {count} chip.",
            "{name} ties, but has too few chips for a war, and so surrenders {count} chips.",
            note.count,
            name=name,
        )
    if note.kind == "time_called" and reveal.round >= LONGEST_MATCH:
        return tr("Time is up: the match has reached the round limit.")
    card = card_name(note.card, rules.has_numbers) if spoken else card_sign(note.card, rules.has_numbers)
    return _NOTES[note.kind](count=note.count, name=name, other=names[note.other or 0], card=card)


def _seats_that_turned_twos(note: Note, reveal: Reveal) -> list[int]:
    """The note names only the first. In a war, a seat with no cards left may be showing a 2 that it turned before."""
    twos = [seat for seat, card in enumerate(reveal.cards) if rank(card) == TWO]
    return [seat for seat in twos if seat == note.seat or not reveal.down or reveal.down[seat] or reveal.counts[seat]]
