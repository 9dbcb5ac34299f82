"""The match in plain sentences."""

from collections.abc import Iterable, Iterator, Sequence

from war_client.presenter import sums
from war_client.presenter.card_names import card_name, card_sign
from war_game.events import Note, Result, Reveal
from war_game.rules import ROUND_LIMIT, Rules
from war_game.war import maths
from war_words import tr, tr_as

CHANT = ("One,", "two,", "three,", "four,", "I declare war!")
RECONNECTING = "The connection was lost. Reconnecting..."
_NOTES = {
    "two": "{seat} turns a 2, and that means war.",
    "short": "{seat} has only {cards} left, so the last one goes face up.",
    "stands": "{seat} has no cards left, so that last card must stand.",
    "price": "This war takes {cards} each.",
    "unopposed": "{seat} is the only one left in the war.",
    "unbreakable": "Nobody in the tie has a card left to break it.",
    "cannot_pay": "{seat} has too few cards for the war, and is out.",
    "restart": "{seat} has too few cards for the war, so all the cards are dealt again.",
    "reload": "{seat} has too few cards for the war, so {other} hands over {cards}.",
    "short_draw": "{seat} has too few cards for the war, so the match is a draw.",
    "split": "The tie cannot be broken, so everyone scores their own cards.",
    "underdog": "{seat} had a jack face down, and steals the war from {other}!",
    "consolation": "{seat} lost the war, and takes the {cards} that began it.",
    "prisoner": "{seat} plays a prisoner: {card}.",
    "captured": "{seat} takes a prisoner: {card}.",
    "out": "{seat} has no cards left, and is out.",
    "resigned": "{seat} resigns.",
    "forfeited": "The server takes {seat} out of the match, as a forfeit.",
    "won": "{seat} wins {chips}.",
    "lost": "{seat} loses {chips}.",
    "tie_won": "{seat} wins {chips} on the tie bet!",
    "tie_lost": "{seat} loses a tie bet of {chips}.",
    "tied": "{seat} ties with the house!",
    "surrendered": "{seat} surrenders {chips}.",
    "broke": "{seat} cannot bet any more, and is out.",
    "finish_early": "Everyone has agreed to finish early.",
    "time_called": "Time is up: the host has ended the match.",
    "new_shoe": "The shoe was shuffled.",
}
_REASONS = {
    "last_seat": "Nobody else has any cards.",
    "round_limit": "That was the last round, so most cards wins.",
    "wars_won": "Winning enough wars won the match.",
    "most_won": "Most cards won decides it.",
    "most_chips": "That was the last round, so most chips wins.",
    "no_cards": "The cards ran out in a tie.",
    "all_short": "Nobody could pay for the war.",
    "short_draw": "A war could not be paid for.",
    "endless": "The same piles came round again, so the match could never end.",
    "resigned": "The last rival resigned.",
    "forfeited": "The last rival forfeited.",
}


def chant() -> tuple[str, ...]:
    """The five beats that are called out while a war's cards are laid."""
    return (
        tr_as("chant", "One,"),
        tr_as("chant", "two,"),
        tr_as("chant", "three,"),
        tr_as("chant", "four,"),
        tr_as("chant", "I declare war!"),
    )


def reconnecting() -> str:
    return tr("The connection was lost. Reconnecting...")


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def unit(rules: Rules) -> str:
    return "chip" if rules.game == "casino" else "card"


def war_title(wars: int) -> str:
    return ("War!", "Double war!", "Triple war!")[max(1, wars) - 1] if wars <= 3 else f"War number {wars}!"


def narrate(
    rules: Rules,
    reveal: Reveal,
    names: Sequence[str],
    spoken: bool,
    reasons: Iterable[str] = (),
    staked: Sequence[int] = (),
) -> Iterator[str]:
    """What happened in a reveal. With `spoken` the cards are named too, for someone who cannot see them."""
    name = card_name if spoken else card_sign
    if spoken and any(reveal.down):
        yield " ".join(chant())
    if reveal.second:
        yield from _answers(rules, reveal, names, spoken)
    elif spoken:
        yield from (f"{names[seat]}: {name(card)}." for seat, card in enumerate(reveal.cards) if card)
        if reveal.house:
            yield f"House: {name(reveal.house)}."
    yield from reasons
    if reveal.at_war and reveal.cards and not reveal.house:
        if not any(note.kind == "two" for note in reveal.notes):
            yield "A tie."
        yield war_title(reveal.wars)
    for seat, cards in enumerate(reveal.stakes if spoken else ()):
        if cards:
            yield f"{names[seat]} had laid face down: {', '.join(map(name, cards))}."
    after = [note for note in reveal.notes if note.kind in ("out", "consolation")]
    yield from (_note(note, names, spoken) for note in reveal.notes if note not in after and note.kind in _NOTES)
    if reveal.at_war and reveal.cards and reveal.sitting_out:
        fighters = [name for seat, name in enumerate(names) if seat not in (*reveal.out, *reveal.sitting_out)]
        yield f"Only {listed(fighters)} fight it."
    if reveal.winner is not None:
        takes = "wins the war and takes" if reveal.wars else "takes"
        yield f"{names[reveal.winner]} {takes} {counted(reveal.pot, 'card')}."
    if reveal.cards:
        yield from (_staked(reveal, seat, names[seat], count) for seat, count in enumerate(staked) if count)
    yield from (_note(note, names, spoken) for note in after)


def _answers(rules: Rules, reveal: Reveal, names: Sequence[str], spoken: bool) -> Iterator[str]:
    """The table shows the right answers, so only a listener is told of those."""
    for seat, name in enumerate(names):
        if view := sums.sum_view(rules, reveal, seat):
            fact, answer = sums.fact(rules, sums.pair(reveal, seat), spoken), reveal.answers[seat]
            if answer is None:
                yield f"{name} gave no answer: {fact}."
            elif not view.right:
                value = maths.value(rules, sums.pair(reveal, seat))
                yield f"Good try, {name}: {fact}{sums.correction(answer, value, spoken)}."
            elif spoken:
                yield f"{name} is right: {fact}."


def _staked(reveal: Reveal, seat: int, name: str, count: int) -> str:
    cards = "the top card" if count == 1 else f"{count} top cards"
    if reveal.winner is None:
        return f"{name} has {cards} at stake too."
    return f"{name} {'keeps' if reveal.winner == seat else 'also loses'} {cards} at stake."


def _note(note: Note, names: Sequence[str], spoken: bool) -> str:
    return _NOTES["stands" if note.kind == "short" and not note.count else note.kind].format(
        seat=names[note.seat or 0],
        other=names[note.other or 0],
        cards=counted(note.count, "card"),
        chips=counted(note.count, "chip"),
        card=(card_name if spoken else card_sign)(note.card),
    )


def headline(result: Result, names: Sequence[str], you: int | None) -> str:
    if result.winner is None:
        return "The house wins." if result.reason == "house" else "It is a draw."
    return "You win!" if result.winner == you else f"{names[result.winner]} wins!"


def summary(result: Result) -> str:
    limit = f" No match runs past {ROUND_LIMIT:,} rounds." if result.rounds == ROUND_LIMIT else ""
    reason = _REASONS.get(result.reason, "")
    return f"{counted(result.rounds, 'round')} and {counted(result.wars, 'war')}. {reason}{limit}".strip()


def place(result: Result, seat: int) -> str:
    number = result.places[seat]
    if result.reason == "house":  # then the house is first
        number += 1
    return ordinal(number)


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def biggest_war(history: Sequence[Reveal], names: Sequence[str]) -> str:
    wars = [reveal for reveal in history if reveal.wars and reveal.winner is not None]
    if not wars:
        return ""
    war = max(wars, key=lambda reveal: reveal.pot)
    return f"Biggest war: {names[war.winner or 0]} took {counted(war.pot, 'card')} in round {war.round:,}."
