"""Casino War: each seat bets play chips that its card beats the house's."""

from collections.abc import Sequence

from war_game.cards import NO_CARD, Card, new_deck, rank
from war_game.events import MIN_BET, Ask, Departure, Note, Reveal, Script
from war_game.game import Game
from war_game.rules import Rules

STARTING_CHIPS = 100
TIE_PAYS = 10
BURNT = 3
"""How many cards the dealer discards before a war."""


class Casino(Game):
    """A match of Casino War: the seats' chips, the shoe, and the script that plays its rounds."""

    def __init__(self, rules: Rules, seats: int, key: bytes) -> None:
        super().__init__(rules, seats, key)
        self.chips = [STARTING_CHIPS] * seats
        self.shoe: list[Card] = []
        # Totals from which the simulator works out the house's edge. Tie bets are not in them.
        self.hands = 0
        self.ties = 0
        self.staked = 0
        self.house_won = 0

    def counts(self) -> list[int]:
        return self.chips.copy()

    def leave(self, seat: int, why: Departure) -> None:
        self.pay(seat, -self.chips[seat], "lost")
        self.put_out(seat, why, between_rounds=not self.at_war)
        if len(self.playing) <= 1:
            self.finish_level(why, self.playing)

    def pay(self, seat: int, chips: int, why: str) -> None:
        """Give a seat chips, or take them if `chips` is negative. `why` is the kind of note that reports it."""
        self.chips[seat] += chips
        self.notes.append(Note(why, seat, count=abs(chips)))

    def settle(self, seat: int, chips: int, why: str = "") -> None:
        """Pay or collect a main bet, and count it in the house's winnings."""
        self.pay(seat, chips, why or ("won" if chips > 0 else "lost"))
        self.house_won -= chips

    def play(self) -> Script:
        while self.result is None:
            choices = yield {seat: Ask(self.n + 1, "bet", chips=self.chips[seat]) for seat in self.playing}
            self.round += 1
            self.refill_shoe()
            cards, house = self.deal(self.playing)
            tied = {}
            for seat in self.playing:
                choice = choices[seat]
                bet, tie_bet = choice if isinstance(choice, list) else (MIN_BET, 0)
                if self.settle_first_card(seat, rank(cards[seat]) - rank(house), bet, tie_bet):
                    tied[seat] = bet
            self.at_war = bool(tied)
            if not self.at_war:
                self.end_round()
            yield self.reveal(cards, house, wars=1 if self.at_war else 0)
            if self.at_war:
                yield from self.war({seat: bet for seat, bet in tied.items() if seat in self.playing})

    def settle_first_card(self, seat: int, lead: int, bet: int, tie_bet: int) -> bool:
        """Settle a seat's bets on its first card, which is `lead` ranks above the house's.

        Return whether the seat tied and can afford a war.
        """
        self.hands += 1
        self.staked += bet
        if tie_bet and lead == 0:
            self.pay(seat, TIE_PAYS * tie_bet, "tie_won")
        elif tie_bet:
            self.pay(seat, -tie_bet, "tie_lost")
        if lead != 0:
            self.settle(seat, bet if lead > 0 else -bet)
            return False
        self.ties += 1
        if self.chips[seat] < 2 * bet:
            self.settle(seat, -bet // 2, "surrendered")
            return False
        self.notes.append(Note("tied", seat, count=bet))
        return True

    def war(self, bets: dict[int, int]) -> Script:
        """Ask the seats that tied whether they go to war or surrender, and play the war. `bets` is by seat."""
        choices = (yield {seat: Ask(self.n + 1, "war", chips=bet) for seat, bet in bets.items()}) if bets else ()
        self.at_war = False
        for seat in [seat for seat in bets if choices[seat] == 0]:
            self.settle(seat, -bets.pop(seat) // 2, "surrendered")
        if not bets:
            self.end_round()
            yield self.reveal()
            return
        self.wars += 1
        del self.shoe[-BURNT:]
        cards, house = self.deal(list(bets))
        for seat, bet in bets.items():
            lead = rank(cards[seat]) - rank(house)
            if lead < 0:
                self.settle(seat, -2 * bet)
            elif lead == 0 and self.rules.tie_bonus:
                self.settle(seat, 2 * bet)
            else:
                self.settle(seat, bet)
        self.end_round()
        yield self.reveal(cards, house, wars=1)

    def refill_shoe(self) -> None:
        """Shuffle a new shoe if less than a quarter is left, or too little for a round with a war."""
        full_round = 2 * (len(self.playing) + 1) + BURNT
        if len(self.shoe) < max(13 * self.rules.decks, full_round):
            self.shoe = self.shuffle(new_deck() * self.rules.decks)
            if self.round > 1:
                self.notes.append(Note("new_shoe"))

    def deal(self, seats: list[int]) -> tuple[list[Card], Card]:
        """Deal a card to each of these seats and to the house. Return the cards by seat, and the house's."""
        return [self.shoe.pop() if seat in seats else NO_CARD for seat in self.seats], self.shoe.pop()

    def reveal(self, cards: Sequence[Card] = (), house: Card = NO_CARD, wars: int = 0) -> Reveal:
        """Make the next public step."""
        self.n += 1
        return Reveal(
            self.n,
            self.round,
            tuple(cards),
            tuple(self.chips),
            out=tuple(self.out),
            at_war=self.at_war,
            wars=wars,
            house=house,
            notes=self.take_notes(),
        )

    def end_round(self) -> None:
        """Put out the seats that cannot bet, and end the match if nobody is left or that was the last round."""
        for seat in [seat for seat in self.playing if self.chips[seat] < MIN_BET]:
            self.put_out(seat, "broke")
        if self.playing and self.round < self.last_round:
            return
        behind_alone = len(self.seats) == 1 and self.chips[0] <= STARTING_CHIPS
        if behind_alone or not self.playing:
            self.finish("house", {})
        else:
            self.finish("most_chips", {seat: self.chips[seat] for seat in self.playing})
