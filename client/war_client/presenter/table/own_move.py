"""A choice that the person has made and no reveal has shown yet, and how the table looks meanwhile."""

from msgspec import Struct, structs

from war_client.presenter import sums
from war_client.presenter.card_names import the_card
from war_client.presenter.table.felt_view import pot_left_over
from war_client.presenter.view import FeltView, Gain, SeatView, SumView
from war_game.cards import NO_CARD, Card
from war_game.events import MIN_BET, Ask, Choice, Reveal
from war_game.rules import Rules
from war_words import tr, trn


def round_of(ask: Ask, before: Reveal) -> int:
    """The round that a question belongs to, given the reveal before it."""
    return before.round + 1 if ask.turns_cards and not before.at_war else before.round


class OwnMove(Struct, frozen=True):
    """The person's answer to the question that follows the reveal on show."""

    rules: Rules
    ask: Ask
    choice: Choice

    def in_words(self) -> str:
        """Say what was chosen, for someone who cannot see the table."""
        match self.ask.kind:
            case "answer" if self.choice is None:
                return tr("You passed.")
            case "answer" if self.choice is not None:
                return tr("You said {answer}.", answer=sums.number(self.choice, spoken=True))
            case "bet":
                return trn("You bet {count} chip.", "You bet {count} chips.", self._chips_bet)
            case "war":
                return tr("You surrender.") if self.choice == 0 else tr("You go to war.")
            case "play" | "prisoner" if self._card:
                return tr("You play {card}.", card=the_card(self._card, self.rules.has_numbers))
            case "prisoner":
                return tr("You play your next card.")
        return ""

    def on(self, felt: FeltView, before: Reveal, you: int) -> FeltView:
        """Return the table with this move on it. A move that begins a round clears the last round away."""
        number = round_of(self.ask, before)
        if number != before.round:
            house = felt.house and structs.replace(felt.house, card=NO_CARD)
            cleared = tuple(map(_cleared, felt.seats))
            felt = structs.replace(felt, seats=cleared, pot=pot_left_over(before), house=house, round=number)
        seats = [structs.replace(seat, sum=None) if self.ask.kind == "answer" else seat for seat in felt.seats]
        seats[you] = self._on_own_seat(seats[you])
        return structs.replace(felt, seats=tuple(seats), number=sums.table_number(self.rules, self.ask.cards))

    def _on_own_seat(self, seat: SeatView) -> SeatView:
        match self.ask.kind:
            case "answer":
                cards = sums.own_cards(self.rules, self.ask.cards)
                return structs.replace(seat, laid=(*seat.laid, *cards), sum=self._unmarked_sum())
            case "bet":
                return structs.replace(seat, gain=Gain(tr("bet {chips}", chips=self._chips_bet)))
            case "war":
                return structs.replace(seat, gain=Gain(tr("surrenders") if self.choice == 0 else tr("goes to war")))
            case "play":
                return structs.replace(seat, laid=(*seat.laid, self._card))
            case "prisoner":
                prisoners = list(seat.prisoners)
                if self._card in prisoners:
                    prisoners.remove(self._card)
                return structs.replace(seat, laid=(*seat.laid, self._card), prisoners=tuple(prisoners))
        return seat

    def _unmarked_sum(self) -> SumView:
        remark = tr("you passed") if self.choice is None else tr("you said {answer}", answer=sums.number(self.choice))
        return SumView(sums.question(self.rules, self.ask.cards), remark, right=False)

    @property
    def _card(self) -> Card:
        """The card that is played. It is NO_CARD for the top of the pile, which nobody has seen."""
        if isinstance(self.choice, int):
            return self.choice
        return self.ask.cards[0] if self.ask.kind == "play" else NO_CARD

    @property
    def _chips_bet(self) -> int:
        return sum(self.choice) if isinstance(self.choice, list) else MIN_BET


def _cleared(seat: SeatView) -> SeatView:
    return structs.replace(seat, laid=(), won=False, gain=None, staked=0, staked_text="", sum=None)
