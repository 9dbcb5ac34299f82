"""The `war-bot` command."""

import argparse
import asyncio
import json
import os
import sys
from contextlib import ExitStack
from functools import partial

from msgspec import structs

from war_client.bots import strategies
from war_client.bots.adviser import Adviser, BuiltInAdviser, ProcessAdviser
from war_client.bots.bot import Bot, rivals_at
from war_client.bots.entrant import TournamentBot
from war_client.bots.faults import Faults
from war_client.commands.budget_options import add_budget_options, chosen_budget
from war_client.commands.table_options import chosen_table
from war_client.presenter import verdict
from war_client.session.connection import Removed, stay_connected
from war_client.session.destination import Destination
from war_client.session.session import Session
from war_client.session.tracker import MatchTracker
from war_game.errors import BadInput
from war_game.names import rules_if_known
from war_protocol import messages as m
from war_protocol.text import parse_address
from war_shell import Failure
from war_shell.arguments import Parser, number
from war_shell.event_loop import run_loop
from war_shell.file_limit import raise_file_limit
from war_shell.game_options import game_parser

EXAMPLES = """examples:
  war-bot 192.168.1.20                          one bot, for one match with whoever is waiting
  war-bot localhost --count 4 --players 4 --games 10 --json
  war-bot localhost --table den --variant tactical --strategy mybot.py:Mine --pace 0.5
  war-bot 192.168.1.20 --tournament --name Robo --strategy mybot.py:Mine
"""


def parser() -> Parser:
    cli = game_parser("war-bot", "Join a War server with bots, each an ordinary client.", EXAMPLES)
    add = cli.add_argument
    add("address", metavar="HOST[:PORT]")
    add("--name", default="Bot", help="numbered if there are several (default: %(default)s)")
    add("--count", metavar="N", type=number(int, 1, 10_000), default=1, help="how many bots (default: 1)")
    add("--games", metavar="N", type=number(int, 1, 10**9), default=1, help="matches for each to play (default: 1)")
    add("--table", metavar="CODE", help="join this private table, or open it")
    add("--tournament", action="store_true", help="sign up for the host's tournament, and play until out")
    add(
        "--strategy",
        metavar="A,B",
        default="default",
        help="default, random, smart, expert or FILE.py:NAME, dealt round",
    )
    add("--pace", metavar="S", type=number(float, 0, 3600), default=0, help="pause before each move (default: 0)")
    add("--patience", metavar="S", type=number(float, 0, 10**6), default=60,
        help="seconds to keep trying a server that has gone (default: 60)")  # fmt: skip
    add_budget_options(cli)
    add("--json", action="store_true", help="print each finished match as a line of JSON")
    return cli


def main() -> None:
    parser().run(lambda args: run_loop(BotGroup(args).play()))


def _chooses_a_table(args: argparse.Namespace) -> bool:
    return bool(args.table or args.variant or args.rule or args.players)


class BotGroup:
    """All the bots of one command."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.destination = Destination(parse_address(args.address))
        self.faults = Faults(self.warn)
        self.last_warning = ""
        self.unverified = 0
        self.turned_away = 0
        self.removed = 0
        self.failure: Failure | None = None  # the reason why a bot left early, if one did
        self.joins = [self._join_for(index) for index in range(args.count)]
        self.names = {join.name for join in self.joins}

    def _join_for(self, index: int) -> m.Join:
        """Make one bot's request for a seat. If the options name no game or table, it goes where people are waiting."""
        args = self.args
        name = args.name if args.count == 1 else f"{args.name[:18]} {index + 1}"
        anywhere = not (args.tournament or _chooses_a_table(args))
        return structs.replace(chosen_table(args, name, bot=True), others=anywhere)

    def warn(self, message: str) -> None:
        if message != self.last_warning:  # a thousand bots hear the same news
            print(f"war-bot: {message}", file=sys.stderr)
        self.last_warning = message

    async def play(self) -> None:
        args = self.args
        count = args.count
        if args.tournament and (_chooses_a_table(args) or args.games != 1):
            raise BadInput("With --tournament, the host chooses the tables, the game and how many matches.")
        if raise_file_limit(count + 64) < count + 64:
            raise Failure(f"The system's limit on open files is too low for {count} bots. Raise it, or use fewer.")
        with ExitStack() as processes:
            await self._play_with(self._advisers(processes))
        if self.failure:
            raise self.failure
        if self.turned_away:
            raise Failure(f"{self.turned_away} of the bots could not enter the tournament.")
        if self.unverified:
            raise Failure(f"{self.unverified} of the matches could not be verified.")

    def _advisers(self, processes: ExitStack) -> list[Adviser]:
        """An adviser for each name in --strategy. A strategy that is named twice has the same one both times."""
        named = list(map(strategies.find, strategies.split(self.args.strategy)))
        advisers: dict[object, Adviser] = {}
        for strategy in dict.fromkeys(named):
            if isinstance(strategy, strategies.InFile):
                advisers[strategy] = adviser = ProcessAdviser(strategy, chosen_budget(self.args), self.faults)
                processes.callback(adviser.close)
            else:
                advisers[strategy] = BuiltInAdviser(strategy, self.faults)
        return [advisers[strategy] for strategy in named]

    async def _play_with(self, advisers: list[Adviser]) -> None:
        in_processes = {adviser for adviser in advisers if isinstance(adviser, ProcessAdviser)}
        advising = [asyncio.create_task(adviser.run()) for adviser in in_processes]
        try:
            await asyncio.gather(*(self.run_bot(n, advisers[n % len(advisers)]) for n in range(self.args.count)))
            for adviser in in_processes:
                await adviser.caught_up()
        finally:
            for task in advising:
                task.cancel()

    async def run_bot(self, index: int, adviser: Adviser) -> None:
        """Connect one bot, and play until it is done."""
        args = self.args
        session = Session(os.urandom)
        loop = asyncio.get_running_loop()
        join = self.joins[index]
        connection = asyncio.ensure_future(stay_connected(session, self.destination, args.patience))
        done = partial(loop.call_soon, connection.cancel)
        kind = TournamentBot if args.tournament else Bot
        bot = kind(session, join, adviser, args.games, args.pace, loop.call_later, self.show, done, self.warn)
        if join.others:
            bot.on_seat = self.show_seat
        bot.start()
        try:
            await connection
        except asyncio.CancelledError:
            if bot.games:
                raise
        except Removed as removal:
            self.removed += 1
            if self.removed == args.count:
                raise
            self.warn(f"{join.name}: {removal}")
            return
        if bot.failure:
            self.failure = bot.failure
        elif isinstance(bot, TournamentBot):
            self.show_place(bot)

    def show_seat(self, table: m.Table) -> None:
        """Say where a bot is sitting, unless it is only with other bots of this command."""
        assert table.you is not None
        name = table.seats[table.you].name
        rules = rules_if_known(table.rules)
        game = rules.title if rules else "a game that needs a newer release"
        rivals = rivals_at(table)
        if not rivals:
            self.warn(f"{name} is waiting for a rival ({game}).")
        elif not self.names.issuperset(rivals):
            self.warn(f"{name} sat down with {', '.join(rivals)} ({game}).")

    def show_place(self, bot: TournamentBot) -> None:
        """Report how a bot's tournament ended."""
        membership = bot.session.club
        if bot.turned_away:
            self.turned_away += 1
        elif membership.entry.state == "none":
            self.warn("The host has called the tournament off.")
        elif not self.args.json:
            outcome = f"place {membership.entry.place}" if membership.entry.place else "out"
            print(f"{membership.name}: {outcome} in the tournament.", flush=True)

    def show(self, match: MatchTracker) -> None:
        """Print a finished match, and warn of anything wrong with it."""
        assert match.record and match.record.result and match.you is not None
        result = match.record.result
        for remark in [*match.problems, *verdict.forfeits(match.record)]:
            self.warn(f"Match {match.id}: {remark}")
        if not match.verified:
            self.unverified += 1
        if self.args.json:
            winner = None if result.winner is None else result.winner + 1
            line = json.dumps({
                "match": match.id, "seat": match.you + 1, "winner": winner, "rounds": result.rounds,
                "cards": result.counts, "reconnects": match.reconnects, "verified": match.verified,
                "names": match.names,
            })  # fmt: skip
        else:
            outcome = "a draw" if result.winner is None else f"{match.names[result.winner]} won"
            checked = "verified" if match.verified else "NOT verified"
            line = f"{match.names[match.you]}: {outcome} after {result.rounds} rounds ({checked})."
        print(line, flush=True)
