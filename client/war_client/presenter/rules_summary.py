"""The rules in force at a table, for someone who has just sat down."""

from collections.abc import Iterator

from war_client.presenter.sentences import counted
from war_game.casino import STARTING_CHIPS, TIE_PAYS
from war_game.rules import CLASSIC, OPTIONS, Rules

_SETTINGS = {
    "deck=skat": "The deck has 32 cards, from seven to ace.",
    "deal=by-colour": "One player is dealt the red cards, the other the black.",
    "short=last-card": "Too few cards for a war? Your last card goes face up.",
    "short=lose": "Too few cards for a war? You are out.",
    "short=restart": "Too few cards for a war? All the cards are dealt again.",
    "short=reload": "Too few cards for a war? The richest player gives you some.",
    "short=draw": "Too few cards for a war? The match is a draw.",
    "pickup=chosen": "The winner chooses the order in which the pot comes up again.",
    "winnings=side-pile": "Won cards wait in a side pile, shuffled when your pile runs out.",
    "twos-war=yes": "Any 2 turned face up starts a war.",
    "underdog=yes": "Lose a war with a jack face down, and you steal the pot.",
    "prisoners=yes": "A round's winner may keep a rival's card as a prisoner, to play later in place of a top card.",
    "hand=3": "Open each round with a card from your hand. A war's loser takes the cards that tied.",
}
_TOLD_ABOVE = ("low-wins", "face-down", "max-rounds", "winnings")


def explain(rules: Rules) -> Iterator[str]:
    if rules.game == "casino":
        yield f"You start with {STARTING_CHIPS} play chips. Bet that your card beats the house's."
        yield "On a tie, surrender half your bet, or go to war: match your bet and get a new card."
        yield f"Higher or equal then wins one bet{', equal two' if rules.tie_bonus else ''}. Lower loses both."
        yield f"A tie bet pays {TIE_PAYS} to 1 if the first cards tie. The shoe has {counted(rules.decks, 'deck')}."
        yield f"Most chips after {counted(rules.last_round, 'round')} wins."
        return
    yield f"Everyone turns a card. The {'lowest' if rules.low_wins else 'highest'} takes them all. Aces are high."
    lays = f"lays {counted(rules.face_down, 'card')} face down and " if rules.face_down else ""
    yield f"A tie for best is a war: everyone {lays}turns one more."
    if rules.winnings == "scored":
        yield "The piles are played through once. Most cards won wins."
    else:
        yield "With no cards you are out. The last player with cards wins."
    if rules.max_rounds:
        yield f"After {counted(rules.max_rounds, 'round')}, most cards wins."
    for name, option in OPTIONS.items():
        if rules.setting(name) in _SETTINGS:
            yield _SETTINGS[rules.setting(name)]
        elif name not in _TOLD_ABOVE and rules.value(name) != CLASSIC.value(name):
            yield f"{rules.setting(name)}: {option.metadata['meaning']}."
