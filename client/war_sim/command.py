"""The `war-sim` command."""

import argparse
import json
import os
import secrets
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from sys import stderr

from tqdm import tqdm

from war_client.bots import strategies
from war_client.bots.watchdog import Stuck
from war_game.cards import Card
from war_game.deals import parse_piles
from war_game.errors import BadInput
from war_game.rules import Rules
from war_shell import Failure
from war_shell.arguments import number
from war_shell.folders import expanded
from war_shell.game_options import chosen_rules, game_parser
from war_sim import report
from war_sim.batch import Batch, play_batch
from war_sim.contest import run_contest
from war_sim.deal_file import read_deal
from war_sim.tally import Tally
from war_sim.workers import play_batches, progress_bar, split_batch, workers

EXAMPLES = """examples:
  war-sim --games 100000 --players 3
  war-sim --variant tactical --strategy smart,default
  war-sim --deal "AS 10D | KH 2C" --rule pickup=winner-first --json
  war-sim --deal-file deck.txt --players 3
  war-sim --contest entries --variant prisoners
"""


def main() -> None:
    cli = game_parser("war-sim", "Play many matches of War with no network, and count.", EXAMPLES)
    add = cli.add_argument
    add("--games", metavar="N", type=number(int, 1, 10**10),
        help="default: 10,000; 1 with a deal; in a contest, 200 deals for each pair")  # fmt: skip
    add("--seed", metavar="N", type=number(int, -(2**64), 2**64), help="the same seed gives the same result")
    add("--strategy", metavar="A,B", help="default, random, smart or FILE.py:NAME, dealt round the seats")
    deal = cli.add_mutually_exclusive_group().add_argument
    deal("--deal", metavar="PILES", help='the piles, top first, as in "AS 10D | KH 2C" or "K 3 9 | 4 Q 2"')
    deal("--deal-file", metavar="FILE", type=Path, help="a pile on each line, or a deck with a card on each line")
    add("--contest", metavar="DIR", type=Path, help="rank every strategy in this folder")
    add("--jobs", metavar="N", type=number(int, 1, 1024), default=os.cpu_count() or 1, help="default: every core")
    add("--json", action="store_true", help="print the result as JSON")
    cli.run(simulate)


def simulate(args: argparse.Namespace) -> None:
    rules = chosen_rules(args)
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    faults = strategies.Faults(lambda fault: tqdm.write(f"war-sim: {fault}", stderr))
    if args.contest:
        play_contest(args, rules, seed, faults)
    else:
        play_matches(args, rules, seed, faults)


def given_piles(args: argparse.Namespace, rules: Rules) -> list[list[Card]] | None:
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


def play_matches(args: argparse.Namespace, rules: Rules, seed: int, faults: strategies.Faults) -> None:
    piles = given_piles(args, rules)
    size = len(piles) if piles else args.players or 2
    rules.check_seats(size)
    specs = strategies.split(args.strategy or "")
    if len(specs) > size:
        raise BadInput(f"--strategy names {len(specs)} strategies for {size} seats. Add --players.")
    seats = tuple(specs[seat % len(specs)] for seat in range(size))
    games = args.games or (1 if piles else 10_000)
    batches, total = split_batch(Batch(rules.text, seats, seed, range(games), piles)), Tally()
    jobs = min(args.jobs, len(batches))
    with ExitStack() as stack:
        # A user's own code always runs in a worker, where the watchdog can stop it.
        if jobs > 1 or any(map(strategies.file_of, seats)):
            tallies = play_batches(stack.enter_context(workers(jobs)), batches)
        else:
            tallies = map(play_batch, batches)
        bar = stack.enter_context(progress_bar(games))
        try:
            for tally in tallies:
                total.merge(tally)
                bar.update(tally.games)
                for fault in sorted(tally.faults):
                    faults.add(fault)
        except Stuck as stuck:
            raise Failure(stuck.args[1]) from None
    if args.json:
        print(json.dumps(report.as_json(total, size)))
    else:
        print(f"{games:,} {'match' if games == 1 else 'matches'} of {rules.title}, seed {seed}\n")
        print(*report.as_text(total, seats), sep="\n")


def play_contest(args: argparse.Namespace, rules: Rules, seed: int, faults: strategies.Faults) -> None:
    if args.strategy or args.deal or args.deal_file or args.players not in (None, 2):
        raise BadInput("A contest is for two seats at a time, and takes no --strategy, --deal or --deal-file.")
    if not rules.has_choices:
        faults.add(f"{rules.title} has no choices, so all entries will tie. Try --variant tactical.")
    games = args.games or 200
    with workers(args.jobs) as pool:
        standings = run_contest(expanded(args.contest), Batch(rules.text, (), seed, range(games)), pool, faults)
    if args.json:
        print(json.dumps({"games": games, "seed": seed, "standings": list(map(asdict, standings))}))
    else:
        print(f"{rules.title}: each pair plays {games:,} deals from both seats, seed {seed}\n")
        print(*report.ranking(standings), sep="\n")
