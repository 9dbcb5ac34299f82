"""The command-line options that choose a game: `--variant`, `--rule` and `--players`."""

import argparse

from war_game.options import OPTIONS
from war_game.rules import MAX_SEATS, VARIANTS, Rules, make_rules, split_settings, takes_text, value_text
from war_shell.arguments import Parser, number


def game_parser(prog: str, description: str, examples: str) -> Parser:
    """Make a parser with those options, whose `--help` lists every variant and rule."""
    variants = [f"  {name:15}{variant.meaning}" for name, variant in VARIANTS.items()]
    options = []
    for name, option in OPTIONS.items():
        values = takes_text(name)
        default = value_text(option.default)
        options.append(f"  {name:18}{option.question.english} ({values}; default {default})")
    cli = Parser(prog, description, "\n".join(["variants:", *variants, "", "rules:", *options, "", examples]))
    game = cli.add_argument_group("the game")
    game.add_argument("--variant", metavar="NAME", help="a set of rules (default: classic; for people, family)")
    game.add_argument("--rule", metavar="KEY=VALUE", action="append", default=[], help="change a rule; may be repeated")
    game.add_argument("--players", metavar="N", type=number(int, 1, MAX_SEATS), help="the number of seats")
    return cli


def chosen_rules(args: argparse.Namespace) -> Rules:
    settings = [setting for typed in args.rule for setting in split_settings(typed)]
    rules = make_rules(args.variant or "classic", settings)
    if args.players:
        rules.check_seats(args.players)
    return rules
