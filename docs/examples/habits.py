"""Three simple ways to play from a hand, as rungs of the ladder."""

from war_game import Strategy


class Highest(Strategy):
    def play(self, view, ask):
        return max(ask.cards, key=view.strength)


class Middle(Strategy):
    def play(self, view, ask):
        return sorted(ask.cards, key=view.strength)[len(ask.cards) // 2]


class Lowest(Strategy):
    def play(self, view, ask):
        return min(ask.cards, key=view.strength)
