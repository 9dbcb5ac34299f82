"""Plays each strategy against each one before it, from both seats: `python ladder.py RULES DEALS STRATEGY...`."""

import sys

from war_sim import simulate

rules, deals, *strategies = sys.argv[1:]
for index, strategy in enumerate(strategies):
    for rival in strategies[:index]:
        first = [match["winner"] for match in simulate(rules, int(deals), strategies=[strategy, rival], seed=1)]
        second = [match["winner"] for match in simulate(rules, int(deals), strategies=[rival, strategy], seed=1)]
        wins = first.count(1) + second.count(2)
        losses = first.count(2) + second.count(1)
        draws = 2 * int(deals) - wins - losses
        share = wins / max(1, wins + losses)
        print(f"{strategy} against {rival}: {share:.0%} of decided matches ({wins} won, {losses} lost, {draws} drawn)")
