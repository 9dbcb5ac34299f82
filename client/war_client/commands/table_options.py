"""Turns a command's game options into the request for a table."""

import argparse

from war_protocol.fairness import SECRET_SIZE
from war_protocol.messages import Join
from war_protocol.text import MAX_NAME, clean, table_code
from war_shell.game_options import chosen_rules


def chosen_table(args: argparse.Namespace, name: str, bot: bool = False) -> Join:
    """The `join` that the options ask for. The session fills in its hash."""
    rules = chosen_rules(args).text
    return Join(
        clean(name, MAX_NAME),
        bytes(SECRET_SIZE),
        rules if args.variant or args.rule else None,
        args.players or 0,
        None if args.table is None else table_code(args.table),
        bot=bot,
    )
