"""War and all its variants, one battle at a time. Casino War has a script of its own, in `war_game.casino`."""
