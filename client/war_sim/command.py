"""The `war-sim` command."""

import argparse
import gc
import json
import os
import sys
from contextlib import closing
from pathlib import Path

from war_client.bots import strategies
from war_client.bots.faults import Faults
from war_client.commands.budget_options import add_budget_options, chosen_budget
from war_game.cards import Card
from war_game.deals import parse_piles
from war_game.errors import BadInput
from war_game.rules import Rules
from war_shell.arguments import number
from war_shell.folders import expanded
from war_shell.game_options import chosen_rules, game_parser
from war_shell.spreadsheet import csv_bytes
from war_sim import page, report
from war_sim.api import new_seed
from war_sim.batch import Batch
from war_sim.deal_file import read_deal
from war_sim.outputs import Outputs, opened
from war_sim.progress import progress_bar, warn
from war_sim.seating import deal_round
from war_sim.tally import Tally
from war_sim.workers import play_all

EXAMPLES = f"""examples:
  war-sim --games 100000 --players 3
  war-sim --variant original --strategy expert,smart
  war-sim --deal "AS 10D | KH 2C" --rule pickup=winner-first --json
  war-sim --deal-file deck.txt --players 3
  war-sim --games 20000 --csv matches.csv
  war-sim --contest entries {report.CONTEST_GAME} --check
  war-sim --contest entries {report.CONTEST_GAME} --against random,smart,expert --html results.html
"""


def main() -> None:
    cli = game_parser("war-sim", "Play many matches of War with no network, and count.", EXAMPLES)
    add = cli.add_argument
    add("--games", metavar="N", type=number(int, 1, 10**10),
        help="default: 10,000; 1 with a deal; in a contest, up to 200 deals for each pair")  # fmt: skip
    add("--seed", metavar="N", type=number(int, -(2**64), 2**64), help="the same seed gives the same result")
    add("--strategy", metavar="A,B", help="default, random, smart, expert or FILE.py:NAME, dealt round the seats")
    deal = cli.add_mutually_exclusive_group().add_argument
    deal("--deal", metavar="PILES", help='the piles, top first, as in "AS 10D | KH 2C" or "K 3 9 | 4 Q 2"')
    deal("--deal-file", metavar="FILE", type=Path, help="a pile on each line, or a deck with a card on each line")
    add("--jobs", metavar="N", type=number(int, 1, 1024), default=os.cpu_count() or 1, help="default: every core")
    add("--json", action="store_true", help="print the result as JSON")
    add("--csv", metavar="FILE", type=Path, help="write a row for each match, or for each entry of a contest")
    add("--html", metavar="FILE", type=Path, help="write the results as a page")
    add = cli.add_argument_group("contests").add_argument
    add("--contest", metavar="DIR", type=Path, help="rank every strategy in this folder")
    add("--against", metavar="A,B", action="append", default=[], help="enter these built-in strategies too")
    add("--check", action="store_true", help="only try each entry, and say what is wrong")
    add("--logs", metavar="DIR", type=Path, help="where to keep what entries print (default: a temporary folder)")
    add_budget_options(cli).add_argument("--contest-time", metavar="S", type=number(float, 0.01, 10**7),
        help="seconds for an entry's whole contest (default: 5, and 0.001 for each call)")  # fmt: skip
    cli.run(simulate)


def simulate(args: argparse.Namespace) -> None:
    # Collect garbage rarely. Thousands of matches may be under way, and scanning them all frees nothing.
    gc.set_threshold(50_000)
    rules = chosen_rules(args)
    seed = new_seed() if args.seed is None else args.seed
    if not args.contest and (args.against or args.check or args.logs or args.contest_time):
        raise BadInput("--against, --check, --logs and --contest-time go with --contest DIR.")
    if args.check and (args.json or args.csv or args.html):
        raise BadInput("--check plays no contest, so it has no --json, --csv or --html.")
    with opened(args.csv, args.html) as outputs:
        if args.contest:
            from war_sim.contest.command import play_contest  # a plain simulation starts sooner without it

            play_contest(args, rules, seed, outputs)
        else:
            play_matches(args, rules, seed, outputs)


def given_piles(args: argparse.Namespace, rules: Rules) -> list[list[Card]] | None:
    """The piles from --deal or --deal-file, or None if the cards are to be shuffled."""
    if args.deal is None and args.deal_file is None:
        return None
    option = "--deal-file" if args.deal_file else "--deal"
    if rules.game == "casino":
        raise BadInput(f"{option} does not go with casino, which deals from a shoe.")
    piles = (
        read_deal(expanded(args.deal_file), rules, args.players) if args.deal_file else parse_piles(args.deal, rules)
    )
    if args.players not in (None, len(piles)):
        raise BadInput(f"{option} has {len(piles)} piles, but --players is {args.players}.")
    return piles


def play_matches(args: argparse.Namespace, rules: Rules, seed: int, outputs: Outputs) -> None:
    """Run an ordinary simulation, and print and write its results."""
    piles = given_piles(args, rules)
    size = len(piles) if piles else args.players or 2
    rules.check_seats(size)
    specs = strategies.split(args.strategy or "")
    if len(specs) > size:
        raise BadInput(f"--strategy names {len(specs)} strategies for {size} seats. Add --players.")
    seats = deal_round(specs, size)
    games = args.games or (1 if piles else 10_000)
    whole = Batch(rules.text, seats, seed, range(games), piles, chosen_budget(args), wants_rows=bool(outputs.csv))
    total = Tally()
    faults = Faults(warn)
    with progress_bar(games, "matches") as bar, closing(play_all(whole, args.jobs)) as tallies:
        for tally in tallies:
            if outputs.csv:  # it is all ASCII, and so needs no byte-order mark
                heading = [] if total.games else [tally.rows[0].keys()]
                outputs.csv.write(csv_bytes([*heading, *(row.values() for row in tally.rows)], "ascii"))
            total.merge(tally)
            bar(tally.games)
            for fault in tally.faults:
                faults.add(fault)
    about = f"{games:,} {'match' if games == 1 else 'matches'} of {rules.title}, seed {seed}"
    names = list(map(str, seats))
    if args.json:
        print(json.dumps(report.as_json(total, size)))
    else:
        print(about, "", *report.as_text(total, names), sep="\n")
    idle = list(report.idle_strategies(total, names, rules))
    sys.stdout.flush()  # so that the warnings come last, where they are seen
    for warning in idle:
        warn(warning)
    if outputs.html:
        outputs.html.write(
            page.simulation("War simulation", " ".join([f"{about}.", *idle]), total, names).encode(errors="replace")
        )
