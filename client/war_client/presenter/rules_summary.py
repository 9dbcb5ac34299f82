"""The rules in force at a table: in brief above the cards, in full on request, and when one decides a round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from war_client.presenter.card_names import card_sign
from war_client.presenter.sentences import counted
from war_client.presenter.sums import pair
from war_game.cards import JOKER, Card, rank
from war_game.casino import STARTING_CHIPS, TIE_PAYS
from war_game.events import Reveal
from war_game.rules import CLASSIC, OPTIONS, VARIANTS, Rules
from war_game.war import maths
from war_game.war.judge import Strengths, strongest, twisted, verdicts

Beaten = Callable[[Rules, str, Sequence[Card]], Card | None]
"""Given an option's name and the face-up cards: the card that one would have expected to win, if it has not."""


def _best(rules: Rules, cards: Sequence[Card]) -> Card:
    return cards[verdicts(rules).of(cards)[0][0]]


def _best_without_it(rules: Rules, name: str, cards: Sequence[Card]) -> Card | None:
    usual = _best(replace(rules, **{OPTIONS[name].name: CLASSIC.value(name)}), cards)
    return usual if usual != _best(rules, cards) else None


def _best_but_for_a_joker(rules: Rules, name: str, cards: Sequence[Card]) -> Card | None:
    others = [card for card in cards if card and rank(card) != JOKER]
    return max(others) if others and rank(_best(rules, cards)) == JOKER else None


class Telling(NamedTuple):
    """How a rule is put. `{value}` is the option's value, and in `why`, `{best}` has beaten `{beaten}`."""

    brief: str
    full: str = ""  # none if `explain` begins with it
    why: str = ""  # none if the engine leaves a note instead
    beaten: Beaten = _best_without_it


TELLINGS = {
    "low-wins": Telling("Lowest card wins", why="The lowest card wins, so {best} beats {beaten}."),
    "twos-war": Telling("Any 2 starts a war", "Any 2 turned face up starts a war, even in a war."),
    "underdog": Telling("A face-down jack steals a war", "Lose a war with a jack face down, and you steal the pot."),
    "maths=sum": Telling("Add your two cards"),
    "maths=difference": Telling("Larger less smaller"),
    "maths=product": Telling("Multiply your cards"),
    "maths=fraction": Telling("Smaller over larger"),
    "lowest-beats-ace": Telling(
        "The lowest card beats an ace",
        "While an ace is face up, the deck's lowest card beats it, and all that it would beat.",
        "The lowest card beats an ace, so {best} beats {beaten}.",
    ),
    "wars-to-win": Telling("Wars to win: {value}", "Wars that win the match at once: {value}."),
    "face-down=rank": Telling("A tie of 9s lays 9 cards", "An ace counts 11, a jack 12, a queen 13 and a king 14."),
    "fight=tied": Telling("Only the tied go to war", "The others sit the war out, and their cards stay in the pot."),
    "jokers": Telling(
        "Jokers are higher than aces",
        "Jokers in the deck: {value}. A joker is higher than an ace.",
        "A joker is the highest card, so it beats {beaten}.",
        _best_but_for_a_joker,
    ),
    "prisoners": Telling(
        "Win a round, take a prisoner",
        "A round's winner may keep a rival's card as a prisoner, to play later in place of a top card. "
        "That top card is at stake too: lose the round, and you lose both.",
    ),
    "hand": Telling(
        "Play from a hand of {value}",
        "Open each round with a card from your hand of {value}. A war's loser takes the cards that tied.",
    ),
    "pickup=chosen": Telling(
        "The winner orders the pot", "The winner chooses the order in which the pot comes up again."
    ),
    "winnings=scored": Telling("One pass: most cards won wins"),
    "winnings=side-pile": Telling(
        "Won cards go to a side pile", "Won cards wait in a side pile, shuffled when your pile runs out."
    ),
    "deal=by-colour": Telling("Red against black", "One player is dealt the red cards, the other the black."),
    "max-rounds": Telling("Most cards after round {value} wins"),
    "face-down=0": Telling("Wars: none face down"),
    "face-down": Telling("Wars: {value} face down"),
    "deck=skat": Telling("Only 7 to ace", "The deck has 32 cards, from seven to ace."),
    "deck=thirty-six": Telling("Only 6 to ace", "The deck has 36 cards, from six to ace."),
    "highest": Telling("Numbers up to {value}"),
    "deck=numbers": Telling("Only numbers"),
    "short=last-card": Telling("", "Too few cards for a war? Your last card goes face up."),
    "short=lose": Telling(
        "Too few for a war: out", "Too few cards for a war? You are out, unless everyone is short and you have most."
    ),
    "short=restart": Telling("Too few for a war: new deal", "Too few cards for a war? All the cards are dealt again."),
    "short=reload": Telling(
        "Too few for a war: get some", "Too few cards for a war? The richest player gives you some, if they can."
    ),
    "short=draw": Telling("Too few for a war: a draw", "Too few cards for a war? The match is a draw."),
    "pickup": Telling("Pickup: {value}", "Won cards go under the pile unshuffled, in the order called {value}."),
    "tie-bonus": Telling("A second tie pays double"),
    "decks": Telling("Decks: {value}"),
}
"""By setting, or by option for any value but `classic`'s. A narrow screen has room for the first."""
_VALUES = {
    "sum": "their sum",
    "difference": "the larger less the smaller",
    "product": "their product",
    "fraction": "the smaller over the larger, in lowest terms",
}
_NOTED = {
    "two": "A 2 means WAR!",
    "underdog": "A face-down jack steals the war!",
    "consolation": "The war's loser takes the cards that tied.",
    "split": "A last tie: everyone scores their own cards.",
}


def _in_force(rules: Rules) -> Iterator[tuple[str, Telling]]:
    """An option that has no telling yet is put as `--help` puts it."""
    keys = {}
    for name in rules.options():
        if rules.setting(name) in TELLINGS:
            keys[rules.setting(name)] = name
        elif rules.value(name) != CLASSIC.value(name):
            keys[name] = name
    yield from ((keys[key], telling) for key, telling in TELLINGS.items() if key in keys)
    for name in keys:
        if name not in TELLINGS:
            yield name, Telling(rules.setting(name), f"{rules.setting(name)}: {OPTIONS[name].metadata['meaning']}.")


def in_brief(rules: Rules) -> tuple[str, ...]:
    """What sets this game apart, the most telling first."""
    briefs = {name: told.brief.format(value=rules.value(name)) for name, told in _in_force(rules) if told.brief}
    if rules.game == "casino":
        briefs.pop("max-rounds", None)
        return "Beat the house's card to win your bet", *briefs.values()
    if rules.is_maths:  # these go without saying
        briefs.pop("deck")
        if rules.face_down == VARIANTS["sums"].rules.face_down:
            briefs.pop("face-down")
    return tuple(briefs.values()) or ("Highest card wins", "Aces are high", "A tie is war")


def reasons(rules: Rules, reveal: Reveal, card_words: Callable[[Card], str]) -> Iterator[str]:
    """Why the best card is not the one that a newcomer would expect."""
    if rules.is_maths:
        yield from _maths_reasons(rules, reveal)
        return
    if rules.game == "casino" or not any(reveal.cards):
        return
    best, _ = verdicts(rules).of(reveal.cards)
    if len(best) == 1 and reveal.winner is None:
        return  # something other than the best card made it a war
    for name, told in _in_force(rules):
        if told.why and (beaten := told.beaten(rules, name, reveal.cards)):
            yield told.why.format(best=card_words(reveal.cards[best[0]]), beaten=card_words(beaten))


def _maths_reasons(rules: Rules, reveal: Reveal) -> Iterator[str]:
    pairs = {seat: cards for seat in range(len(reveal.second)) if (cards := pair(reveal, seat))}
    values: Strengths = {seat: maths.value(rules, cards) for seat, cards in pairs.items()}
    wrong = {seat for seat, value in values.items() if not maths.is_right(reveal.answers[seat], value)}
    if len(values) < 2:
        return
    if len(wrong) == len(values):
        yield "Nobody had it this time, so the cards decide."
    elif wrong.intersection(strongest(twisted(rules, values))):
        yield "Only right answers can win."
    elif rules.low_wins:
        yield "The lowest value wins."


def surprise(rules: Rules, reveal: Reveal) -> str:
    """The one reason to put beside the cards, if there is any."""
    noted = [_NOTED[note.kind] for note in reveal.notes if note.kind in _NOTED]
    return next(chain(noted, reasons(rules, reveal, card_sign)), "")


def explain(rules: Rules) -> Iterator[str]:
    if rules.game == "casino":
        yield from _explain_casino(rules)
        return
    best = "lowest" if rules.low_wins else "highest"
    if rules.is_maths:
        yield f"Everyone turns two cards, and works out {_VALUES[rules.maths]}."
        yield f"The {best} right answer takes all the cards. If nobody is right, the cards decide."
    else:
        yield f"Everyone turns a card. The {best} takes them all."
    if rules.deck == "numbers":
        yield f"The cards go from 1 to {rules.highest}."
    else:
        yield f"From low to high: {rules.ranks[0]} to 10, jack, queen, king, ace."
    yield f"A tie for best is a war: everyone {'who tied ' if rules.fight == 'tied' else ''}{_what_a_war_lays(rules)}."
    if rules.winnings == "scored":
        yield "The piles are played through once. Most cards won wins."
        yield "If the last cards tie, everyone scores their own cards from the pot."
    else:
        yield "With no cards you are out. The last player left wins."
    if rules.max_rounds:
        yield f"After {counted(rules.max_rounds, 'round')}, most cards wins. Equal most is a draw."
    never_short = rules.winnings == "scored" and not rules.face_down
    for name, told in _in_force(rules):
        if told.full and not (name == "short" and never_short):
            yield told.full.format(value=rules.value(name))


def _what_a_war_lays(rules: Rules) -> str:
    if rules.face_down == "rank":
        return "lays as many cards as the tied card counts, the last face up"
    turns = "turns two more" if rules.is_maths else "turns one more"
    return f"lays {counted(rules.face_down, 'card')} face down and {turns}" if rules.face_down else turns


def _explain_casino(rules: Rules) -> Iterator[str]:
    yield f"You start with {STARTING_CHIPS} play chips. Bet an even number that your card beats the house's."
    yield "On a tie, surrender half your bet, or go to war: match your bet, if you can, and get a new card."
    yield f"Higher or equal then wins one bet{', equal two' if rules.tie_bonus else ''}. Lower loses both."
    yield f"A tie bet pays {TIE_PAYS} to 1 if the first cards tie. Aces are high, in {counted(rules.decks, 'deck')}."
    yield f"Most chips after {counted(rules.last_round, 'round')} wins. Alone, you win if you are ahead."
