"""Shows that the simulated evenings can find faults: it puts back some that release 0.2.0 had, one at a time.

python tests/evenings_planted.py [FAULT...]      for each, prints the first seed that fails with it and passes without
"""

import sys
from contextlib import ExitStack
from unittest.mock import patch

from evening_checks import Broken
from evenings import run
from war_client.presenter.table.elsewhere import Elsewhere
from war_server.club import giving
from war_server.lobby.directory import Directory
from war_server.table import waiting

MOST_SEEDS = 60


def nothing(*args, **options):
    return None


def absent_dealer():
    """Dad gives a name and closes the page, and the others wait for him to deal."""
    yield patch.object(waiting, "pass_on_the_dealing", nothing)
    yield patch.object(waiting, "leave_out_the_absent", nothing)


def scattered_family():
    """Next day, the people who open the page land at different tables, and nothing leads them to the others."""
    yield patch.object(Directory, "with_people", nothing)
    yield patch.object(Directory, "move_for", nothing)
    yield patch.object(Elsewhere, "_leading_action", None)


def merged_records():
    """The host lets Chloé be herself on Ella's tablet, and Ella's record is added to hers."""
    give = giving.give

    def give_and_merge(club, name, request_id, step):
        player = club.register.called(name)
        for request in giving._requests_for(club, name, request_id):
            other = club.records.players.get(club.register.devices.get(request.device).own)
            if player and other and other is not player:
                return giving.merge(club, player, other, step)
        return give(club, name, request_id, step)

    yield patch.object(giving, "give", give_and_merge)


FAULTS = {fault.__name__: fault for fault in (absent_dealer, scattered_family, merged_records)}


def failure_of(seed, patches=()):
    """The check that an evening fails, or None."""
    with ExitStack() as stack:
        for each in patches:
            stack.enter_context(each)
        try:
            run(seed)
        except Broken as error:
            return error
    return None


def find(fault):
    for seed in range(MOST_SEEDS):
        if (failure := failure_of(seed, fault())) and not failure_of(seed):
            return f"seed {seed}: {failure}"
    sys.exit(f"{fault.__name__} was not found in {MOST_SEEDS} evenings")


if __name__ == "__main__":
    for name in sys.argv[1:] or FAULTS:
        print(f"{name} is found by {find(FAULTS[name])}", flush=True)
