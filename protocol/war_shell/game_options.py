"""The GAME options of `war-client`, `war-bot` and `war-sim`."""

import argparse
import re

from war_game.rules import MAX_SEATS, OPTIONS, VARIANTS, Rules, make_rules, value_text, values_text
from war_shell.arguments import Parser, number


def game_parser(prog: str, description: str, examples: str) -> Parser:
    variants = [f"  {name:15}{variant.meaning}" for name, variant in VARIANTS.items()]
    options = []
    for name, option in OPTIONS.items():
        values, default = values_text(option.metadata["values"]), value_text(option.default)
        options.append(f"  {name:18}{option.metadata['meaning']} ({values}; default {default})")
    cli = Parser(prog, description, "\n".join(["variants:", *variants, "", "rules:", *options, "", examples]))
    game = cli.add_argument_group("the game")
    game.add_argument("--variant", metavar="NAME", help="a named set of rules (default: classic)")
    game.add_argument("--rule", metavar="KEY=VALUE", action="append", default=[], help="change a rule; may be repeated")
    game.add_argument("--players", metavar="N", type=number(int, 1, MAX_SEATS), help="the number of seats")
    return cli


def _settings(typed: str) -> list[str]:
    """One --rule may hold several settings, as in "face-down=1, short=lose"."""
    return re.split(r"[,;\s]+(?=[\w-]+\s*=)", typed.strip(" ,;")) if typed.count("=") > 1 else [typed.strip(" ,;")]


def chosen_rules(args: argparse.Namespace) -> Rules:
    settings = [setting for typed in args.rule for setting in _settings(typed)]
    rules = make_rules(args.variant or "classic", settings)
    if args.players:
        rules.check_seats(args.players)
    return rules
