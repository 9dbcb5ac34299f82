"""War itself: cards, rules and the engine. The names here are all that a bot needs."""

from war_game.cards import Card, card_text, cards_text, rank
from war_game.events import Ask, Result, Reveal
from war_game.strategy import Strategy
from war_game.view import View

__version__ = "0.3.0"
__all__ = ["Ask", "Card", "Result", "Reveal", "Strategy", "View", "card_text", "cards_text", "rank"]
