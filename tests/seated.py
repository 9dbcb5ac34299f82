"""A match between strategies, one reveal at a time, with the mishaps of a real table."""

from war_game.events import Move
from war_game.strategy import SeatedStrategy
from war_game.view import View


def reveals(match, strategies, random=None, resigning=0, dropping=0):
    """Yield each reveal. `resigning` is the chance that a seat leaves before one, and `dropping` that a seat misses it.

    A strategy's error or illegal move is raised.
    """
    game = match.game
    players = [
        SeatedStrategy(strategy, View(game.rules, seat, match.opening()), bytes([seat]))
        for seat, strategy in enumerate(strategies)
    ]
    while not game.result:
        if resigning and random.random() < resigning:
            reveal = match.move(Move(game.n + 1, seat=random.choice(game.playing)))
        elif turned := match.run(1):
            [reveal] = turned
        else:
            choices = [players[seat].answer(match.asks[seat]) if seat in match.asks else None for seat in game.seats]
            reveal = match.move(Move(game.n + 1, choices))
        for player in players:
            if not (dropping and random.random() < dropping):
                player.see(reveal)
        yield reveal
