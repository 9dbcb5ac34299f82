"""The limits on a user's strategy, as options of `war-bot` and `war-sim`."""

import argparse

from war_client.bots.budget import LOAD_TIME, MOVE_TIME, Budget
from war_shell.arguments import number


def add_budget_options(cli: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = cli.add_argument_group("limits on a strategy's file")
    add = group.add_argument
    seconds = number(float, 0.01, 86_400)
    add("--move-time", metavar="S", type=seconds, default=MOVE_TIME, help="seconds for a move (default: %(default)g)")
    add("--load-time", metavar="S", type=seconds, default=LOAD_TIME, help="seconds to load (default: %(default)g)")
    add("--memory", metavar="MIB", type=number(int, 64, 10**7),
        help="default: half of this computer's, or 1,024 in a contest")  # fmt: skip
    return group


def chosen_budget(args: argparse.Namespace) -> Budget:
    return Budget(args.move_time, args.load_time, args.memory)
