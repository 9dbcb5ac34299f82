"""Counting cards: what a seat with a perfect memory knows of everyone's pile."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from war_game.cards import NO_CARD, Card, is_red, new_deck
from war_game.events import Reveal
from war_game.rules import Rules
from war_game.war.judge import verdicts

Place = frozenset[Card]
"""One place in a hand or a pile, as the cards that could be there."""
_UNFOLLOWED = {"rescue", "reload", "restart", "split"}
"""The kinds of note that move cards in ways that are not followed."""


class CardCounter:
    """Follows the cards of a War match from its reveals alone, so it cannot hold a secret.

    A pot goes under a pile in an unknown order, so each of its places could be any of its cards. Whenever a card is
    shown, it is struck from every place. If reveals are missed, a seat goes out, or cards cross from pile to pile,
    the count starts afresh. It assumes that no card is in the deck twice: with repeats, it is only a guess.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._deck = frozenset(new_deck(rules.ranks, rules.jokers))
        self._unseen = self._deck
        self._held: dict[int, list[Place]] = defaultdict(list)  # by seat: the hand, and then the pile
        self._aside: dict[int, list[Place]] = defaultdict(list)  # top cards in whose place a prisoner was played
        self._pot: Place = frozenset()
        self._opening: Sequence[Card] = ()  # the cards that opened this round
        self._last = Reveal(0, 0, (), ())

    def hand(self, seat: int) -> list[Place]:
        """A seat's hand, oldest first. This and `pile` are empty until a reveal has been seen."""
        return [place or self._deck for place in self._held[seat][: self._rules.hand]]

    def pile(self, seat: int) -> list[Place]:
        """A seat's pile, top card first. Its prisoners are not in it."""
        return [place or self._deck for place in self._held[seat][self._rules.hand :]]

    def see(self, reveal: Reveal) -> None:
        """Follow one reveal. Call it for each, in order."""
        is_gap = reveal.n != self._last.n + 1
        has_lost_seat = len(reveal.out) != len(self._last.out)
        if is_gap or has_lost_seat or any(note.kind in _UNFOLLOWED for note in reveal.notes):
            self._forget()
        else:
            self._lay(reveal)
            if reveal.winner is not None:
                self._take_pot(reveal, reveal.winner)
            for note in reveal.notes:
                if note.kind == "captured" and note.seat is not None:
                    del self._held[note.seat][-1:]
                    self._strike([note.card])
        self._match_counts(reveal)
        self._last = reveal

    def _forget(self) -> None:
        self._held.clear()
        self._aside.clear()
        self._unseen = self._pot = self._deck
        self._opening = ()

    def _lay(self, reveal: Reveal) -> None:
        """Move the cards that a reveal lays from their places to the pot."""
        is_opening = not self._last.at_war
        if is_opening:
            self._opening = reveal.cards
        by_prisoner = [note.seat for note in reveal.notes if note.kind == "prisoner"]
        for seat, card in enumerate(reveal.cards):
            held = self._held[seat]
            if card == NO_CARD or not held:
                continue
            if self._rules.hand and is_opening:
                self._play(seat, card)
                continue
            down = reveal.down[seat] if reveal.down else 0
            drawn = [self._draw(held) for _ in range(min(down + self._rules.cards_up, len(held)))]
            if seat in by_prisoner:
                self._aside[seat] += drawn[down:]
        shown = [*reveal.cards, *(card for cards in reveal.stakes for card in cards)]
        if self._rules.cards_up == 2:
            shown += reveal.second
        self._strike(shown)
        self._pot |= self._deck.intersection(shown)

    def _play(self, seat: int, card: Card) -> None:
        """Take a card from a hand. If it fits several places, each that is left may have moved up by one."""
        fits = [at for at, place in enumerate(self.hand(seat)) if card in place] or [0]
        span = slice(fits[0], fits[-1] + 1)
        held = self._held[seat]
        held[span] = [older | newer for older, newer in pairwise(held[span])]

    def _draw(self, held: list[Place]) -> Place:
        """Take the top of a pile, or else the oldest of the hand."""
        return held.pop(self._rules.hand if len(held) > self._rules.hand else 0)

    def _take_pot(self, reveal: Reveal, winner: int) -> None:
        self._held[winner][:0] = self._aside.pop(winner, [])
        pot = self._pot.union(*(place for places in self._aside.values() for place in places))
        for note in reveal.notes:
            if note.kind == "consolation" and note.seat is not None:
                tied, _ = verdicts(self._rules).of(self._opening)
                share = frozenset(self._opening[seat] for seat in tied)
                self._put_away(note.seat, share or pot, note.count)  # the opening may have been forgotten
                pot -= share
        self._put_away(winner, pot, reveal.pot)
        self._aside.clear()
        self._pot = frozenset()

    def _put_away(self, seat: int, cards: Place, count: int) -> None:
        if self._rules.winnings == "under":
            self._held[seat] += [cards] * count
        elif (
            self._rules.winnings == "side-pile"
        ):  # it will be shuffled, so a card that was struck may be anywhere again
            self._held[seat].clear()
            self._unseen = self._deck

    def _strike(self, cards: Sequence[Card]) -> None:
        """Rule these cards out of every place, since they have been seen elsewhere."""
        shown = frozenset(cards)
        if not shown:
            return
        self._unseen -= shown
        for places in (*self._held.values(), *self._aside.values()):
            places[:] = [place if shown.isdisjoint(place) else place - shown for place in places]

    def _match_counts(self, reveal: Reveal) -> None:
        """Give each seat as many places as it has cards. Those that were not followed are the oldest."""
        for seat, count in enumerate(reveal.counts):
            held = self._held[seat]
            jailed = len(reveal.prisoners[seat]) if reveal.prisoners else 0
            missing = count - jailed - len(self._aside[seat]) - len(held)
            unknown = self._unseen
            if reveal.n == 1 and self._rules.deal == "by-colour" and self._rules.winnings != "side-pile":
                unknown = frozenset(card for card in unknown if is_red(card) == (seat == 0))  # seat 0 has red
            held[: max(0, -missing)] = [unknown] * missing
