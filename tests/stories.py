"""Short games from stacked piles."""

from war_game.cards import card_text, parse_card
from war_game.deals import parse_piles
from war_game.events import Move
from war_game.match import Match
from war_game.rules import make_rules


class Story:
    """`Story("KS 2S | KH 3H", "face-down=0")`. Pots are picked up winner first unless the story says otherwise."""

    def __init__(self, deal, rules=""):
        piles = parse_piles(deal)
        self.match = Match(make_rules("classic", ["pickup=winner-first", *rules.split()]), len(piles), b"key", piles)
        self.game = self.match.game

    def ask(self, seat):
        assert not self.match.run(1)
        return self.match.asks[seat]

    def step(self, *choices):
        """One reveal. Choices are by seat: cards as text, with None for the default."""
        if reveals := self.match.run(1):
            assert not choices
            return reveals[0]
        choices = [*choices, *[None] * len(self.game.seats)][: len(self.game.seats)]
        return self.match.move(Move(self.game.n + 1, [self._choice(seat, text) for seat, text in enumerate(choices)]))

    def _choice(self, seat, text):
        cards = text and [parse_card(word) for word in text.split()]
        return cards and (cards if self.match.asks[seat].kind == "pickup" else cards[0])

    def round(self):
        while (reveal := self.step()).at_war:
            pass
        return reveal

    def leave(self, seat, why="resigned"):
        return self.match.move(Move(self.game.n + 1, seat=seat, why=why))

    def finish(self):
        while not self.game.result:
            self.step()
        return self.game.result

    def held(self, seat):
        return text(self.game.holdings[seat].in_play())


def text(cards):
    return " ".join(map(card_text, cards))


def notes(reveal):
    return [(note.kind, note.seat) for note in reveal.notes]
